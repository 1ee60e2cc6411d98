package check

import (
	"context"
	"slices"

	"github.com/irdl/irdl"
	"github.com/irdl/irdl/internal/command/inputs"
	"github.com/irdl/irdl/ir"
)

// form is the IR that a pass reads, and so the checks that count in it.
type form uint8

const (
	// either is that of modules which come in one form only.
	either form = iota
	unoptimised
	built
)

// pass runs some of the checks on one form of the modules.
type pass struct {
	*run
	rules       *irdl.Program
	form        form
	newDatabase func(irdl.Options, ...*ir.Module) *irdl.Database
	// second tells that another pass has counted the modules.
	second bool
}

// isOptimised reports whether some module of the job can also be had unoptimised.
func (j Job) isOptimised() bool {
	return slices.ContainsFunc(j.New, func(input inputs.Input) bool {
		_, differs := input.Unoptimised()
		return differs
	})
}

// passes returns the one for modules of one form, and those for modules of two, if the checks tell the forms apart.
func (r *run) passes(ctx context.Context) (whole *pass, split []*pass, err error) {
	if whole, err = r.newPass(ctx, r.Program, either); err != nil || r.Split == nil || !slices.ContainsFunc(r.jobs, Job.isOptimised) {
		return whole, nil, err
	}
	early, late, err := r.Split()
	if err != nil || early == nil {
		return whole, nil, err
	}
	first, err := r.newPass(ctx, early, unoptimised)
	if err != nil || late == nil {
		return whole, []*pass{first}, err
	}
	second, err := r.newPass(ctx, late, built)
	second.second = true
	return whole, []*pass{first, second}, err
}

func (r *run) newPass(ctx context.Context, rules *irdl.Program, f form) (p *pass, err error) {
	const manyJobs = 8 // they repay deriving ahead what they have in common
	p = &pass{run: r, rules: rules, form: f, newDatabase: irdl.NewDatabase}
	if len(r.jobs) >= manyJobs && r.Options.Profile == nil {
		p.newDatabase, err = rules.Databases(ctx)
	}
	return p, err
}
