// Package check runs rules over many modules, and reports what they find.
package check

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"runtime"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/irdl/irdl"
	"github.com/irdl/irdl/diag"
	"github.com/irdl/irdl/internal/inputs"
	"github.com/irdl/irdl/ir"
)

// Checker is rules that are ready to run.
type Checker struct {
	Programs *irdl.Programs
	Options  irdl.Options
	Sources  *Sources
	// Comparing tells that there is an older build, even if some job has no part of it.
	Comparing bool
	// Opened, if set, is called when a new module has been read, from any goroutine.
	Opened func()
}

// Report is the outcome of a run. It does not depend on the number of workers.
type Report struct {
	Findings []*Finding
	// Checked counts the modules that the rules ran on, and Failed the others.
	Checked, Failed int
	Errors          []error
	// Warnings are about the rules.
	Warnings diag.List
	// needs tells, for each thing that the rules must find to work on, whether some module has it.
	needs map[need]bool
	// Known counts the findings that a baseline took out, and Fixed its entries that matched none.
	Known, Fixed int
}

// run collects what the jobs find.
type run struct {
	*Checker
	mutex    sync.Mutex
	report   Report
	findings map[identity]*Finding
	foundBy  map[identity]int // the job that each is from
	errors   map[int][]error
}

// Run does the jobs, several at once. Only an end of the context stops it.
func (c *Checker) Run(ctx context.Context, jobs []Job) (*Report, error) {
	r := &run{Checker: c, findings: map[identity]*Finding{}, foundBy: map[identity]int{}, errors: map[int][]error{}}
	r.report.needs = map[need]bool{}
	inputs.Batch(modulesOf(jobs))
	var workers errgroup.Group
	workers.SetLimit(c.workers())
	for index, job := range jobs {
		if ctx.Err() == nil {
			workers.Go(func() error { return r.job(ctx, index, job, len(jobs) == 1) })
		}
	}
	if err := cmp.Or(workers.Wait(), ctx.Err()); err != nil {
		return nil, err
	}
	return r.finish(), nil
}

func (c *Checker) workers() int { return cmp.Or(c.Options.Workers, runtime.GOMAXPROCS(0)) }

// sharedSize is that of a job worth sharing among workers, even beside other jobs.
const sharedSize = 1 << 20

func (r *run) job(ctx context.Context, index int, job Job, alone bool) error {
	options := r.Options
	if !alone {
		options.Progress = nil // several runs cannot share its one line
		if job.size() < sharedSize {
			options.Workers = 1
		}
	}
	for _, program := range r.open(ctx, index, job, options) {
		r.check(ctx, index, program, options)
	}
	return ctx.Err()
}

// program is the modules of a job to which the same packs apply.
type program struct {
	current, old []*ir.Module
	dormant      []string
}

func (r *run) open(ctx context.Context, index int, job Job, options irdl.Options) []*program {
	all := slices.Concat(job.New, job.Old)
	modules, dormant, errs := make([]*ir.Module, len(all)), make([][]string, len(all)), make([]error, len(all))
	var readers errgroup.Group
	readers.SetLimit(cmp.Or(options.Workers, r.workers()))
	for i, input := range all {
		readers.Go(func() error {
			var opened []*ir.Module
			if opened, errs[i] = input.Open(ctx); errs[i] == nil {
				modules[i] = opened[0]
				dormant[i], errs[i] = r.vet(ctx, modules[i], len(all) > 1)
			}
			if r.Opened != nil && i < len(job.New) {
				r.Opened()
			}
			return nil
		})
	}
	_ = readers.Wait() // each module has its own error
	var programs []*program
	for i, module := range modules {
		if errs[i] != nil {
			r.fail(index, 1, errs[i])
			continue
		}
		at := slices.IndexFunc(programs, func(p *program) bool { return slices.Equal(p.dormant, dormant[i]) })
		if at < 0 {
			at, programs = len(programs), append(programs, &program{dormant: dormant[i]})
		}
		if i < len(job.New) {
			programs[at].current = append(programs[at].current, module)
		} else {
			programs[at].old = append(programs[at].old, module)
		}
	}
	return programs
}

// vet returns the packs that do not apply to a module. One that will share a database has its
// code decoded now, so that a fault in it does not stop the others.
func (r *run) vet(ctx context.Context, module *ir.Module, shared bool) (dormant []string, err error) {
	if shared {
		_, err = module.Code()
	}
	if err == nil && len(r.Programs.Conditional) > 0 {
		dormant, err = r.Programs.Dormant(ctx, irdl.NewDatabase(r.Options, module))
	}
	return dormant, inputs.Blame(module.Name, err)
}

func (r *run) check(ctx context.Context, index int, p *program, options irdl.Options) {
	for len(p.current) > 0 {
		found, unseen, err := r.evaluate(ctx, p, options)
		if err == nil {
			r.keep(index, p, found)
			for _, part := range unseen {
				r.fail(index, 0, part)
			}
			return
		}
		// Metadata is decoded late. The others go on without a module that turns out to be broken.
		message, positioned := errors.AsType[*diag.Message](err)
		rest := slices.DeleteFunc(slices.Clone(p.current), func(m *ir.Module) bool { return !positioned || m.Name == message.File })
		if len(rest) == len(p.current) {
			rest = nil
		}
		if _, refused := errors.AsType[*irdl.Refusal](err); !refused && len(p.current) == 1 {
			err = inputs.Blame(p.current[0].Name, err)
		}
		r.fail(index, len(p.current)-len(rest), err)
		p.current = rest
	}
}

func (r *run) evaluate(ctx context.Context, p *program, options irdl.Options) (*irdl.Findings, []irdl.Unseen, error) {
	rules, err := r.Programs.Without(p.dormant)
	if err != nil {
		return nil, nil, err
	}
	db := irdl.NewDatabase(options, slices.Concat(p.current, p.old)...)
	if r.Comparing {
		if err := db.SetBuilds(len(p.current)); err != nil {
			return nil, nil, err
		}
	}
	found, err := db.Findings(ctx, rules)
	if err != nil {
		return nil, nil, err
	}
	unseen, err := db.Unseen(ctx, rules)
	return found, unseen, err
}

func (r *run) keep(index int, p *program, found *irdl.Findings) {
	findings := r.Sources.Distinct(found.List)
	r.mutex.Lock()
	defer r.mutex.Unlock()
	for _, finding := range findings {
		// The gravest stands for the rest, as a pack may raise a severity for its own target.
		kept := r.findings[finding.identity]
		if kept == nil || !kept.Severity.AtLeast(finding.Severity) || kept.Severity == finding.Severity && index < r.foundBy[finding.identity] {
			r.findings[finding.identity], r.foundBy[finding.identity] = finding, index
		}
	}
	r.noteNeeds(p.dormant, found)
	r.report.Checked += len(p.current)
	r.report.Warnings = append(r.report.Warnings, found.Warnings...).Sorted()
}

// fail keeps only the text of an error, which may otherwise hold on to its module.
func (r *run) fail(index, modules int, err error) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.errors[index] = append(r.errors[index], inputs.Detach(err))
	r.report.Failed += modules
}

func (r *run) finish() *Report {
	report, told := &r.report, map[string]bool{}
	for _, index := range slices.Sorted(maps.Keys(r.errors)) {
		for _, err := range r.errors[index] {
			if !told[err.Error()] {
				told[err.Error()], report.Errors = true, append(report.Errors, err)
			}
		}
	}
	report.Findings = slices.SortedFunc(maps.Values(r.findings), compareFindings)
	var places []*Place
	for _, finding := range report.Findings {
		places = append(places, &finding.Place)
		for i := range finding.Notes {
			places = append(places, &finding.Notes[i].Place)
		}
	}
	r.Sources.readCode(places)
	return report
}
