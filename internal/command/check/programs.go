package check

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/irdl/irdl"
	"github.com/irdl/irdl/internal/command/inputs"
	"github.com/irdl/irdl/internal/link"
	"github.com/irdl/irdl/ir"
)

// program is modules that are linked together, and to which the same packs apply.
type program struct {
	current, old []*ir.Module
	conditions   []irdl.Condition
	// apart holds the modules of its job to which other packs apply.
	apart []*ir.Module
}

// file is an input that has been read.
type file struct {
	units []*link.Unit
	// conditions tells which packs apply to it.
	conditions []irdl.Condition
	err        error
}

// target is the units of a job to which the same packs apply.
type target struct {
	current, old []*link.Unit
	conditions   []irdl.Condition
}

// programs reads the modules of a job, and sorts them by the packs that apply and by what can be linked.
func (r *pass) programs(ctx context.Context, index int, job Job, options irdl.Options) (programs []*program) {
	var targets []*target
	for i, f := range r.read(ctx, job, options) {
		if f.err != nil {
			r.fail(index, f.err)
			r.count(false)
			continue
		}
		at := slices.IndexFunc(targets, func(t *target) bool { return slices.Equal(t.conditions, f.conditions) })
		if at < 0 {
			at, targets = len(targets), append(targets, &target{conditions: f.conditions})
		}
		if i < len(job.New) {
			targets[at].current = append(targets[at].current, f.units...)
		} else {
			targets[at].old = append(targets[at].old, f.units...)
		}
	}
	for _, t := range targets {
		if len(t.current) == 0 {
			continue
		}
		linked, errs := link.Programs(t.current)
		for _, err := range errs {
			r.fail(index, err)
		}
		var apart []*ir.Module
		for _, other := range targets {
			if other != t {
				apart = append(apart, link.Modules(other.current)...)
			}
		}
		programs = append(programs, t.programs(linked, apart)...)
	}
	return programs
}

// programs gives each set of linked units those of the older build that they have come from.
func (t *target) programs(linked [][]*link.Unit, apart []*ir.Module) (programs []*program) {
	var counterparts map[*link.Unit]*link.Unit
	if len(linked) > 1 {
		counterparts = link.Counterparts(t.old, t.current)
	}
	for _, units := range linked {
		old := slices.DeleteFunc(slices.Clone(t.old), func(u *link.Unit) bool { return len(linked) > 1 && !slices.Contains(units, counterparts[u]) })
		programs = append(programs, &program{link.Modules(units), link.Modules(old), t.conditions, apart})
	}
	return programs
}

func (r *pass) read(ctx context.Context, job Job, options irdl.Options) []file {
	all := slices.Concat(job.New, job.Old)
	files := make([]file, len(all))
	var readers errgroup.Group
	readers.SetLimit(workerCount(options))
	for i, input := range all {
		readers.Go(func() error {
			files[i] = r.readFile(ctx, input, len(all) > 1)
			if r.Opened != nil && !r.second && i < len(job.New) {
				r.Opened()
			}
			return nil
		})
	}
	_ = readers.Wait() // each file has its own error
	return files
}

// readFile decodes the code of a file that will share a database, so that a fault in it does not stop the others.
func (r *pass) readFile(ctx context.Context, input inputs.Input, shared bool) (f file) {
	if r.form == unoptimised {
		input, _ = input.Unoptimised()
	}
	modules, err := input.Open(ctx)
	if err != nil {
		return file{err: err}
	}
	for _, module := range modules {
		if isHollow(module) {
			return file{err: fmt.Errorf("%s: the module holds no code or data, nor a compiler's mark; did the command that writes it fail?", module.Name)}
		}
		if shared && err == nil {
			_, err = module.Sections()
		}
	}
	if err == nil && len(r.rules.Conditions()) > 0 {
		f.conditions, err = r.conditionsOf(ctx, modules[0])
	}
	object := input.Output()
	if object == "" {
		object, _ = filepath.Abs(input.Name) // it was just opened
	}
	f.units, f.err = link.Units(modules, object), inputs.Blame(modules[0].Name, err)
	return f
}

func (r *pass) conditionsOf(ctx context.Context, module *ir.Module) ([]irdl.Condition, error) {
	program, err := r.rules.For(ctx, irdl.NewDatabase(r.Options, module))
	if err != nil {
		return nil, err
	}
	return program.Conditions(), nil
}

// isHollow reports whether a module has nothing, not even the metadata that compilers give an empty source file.
func isHollow(m *ir.Module) bool {
	return len(m.Globals)+len(m.NamedMetadata)+len(m.Asm)+len(m.NamedTypes) == 0
}
