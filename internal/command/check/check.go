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
	"github.com/irdl/irdl/internal/command/inputs"
	"github.com/irdl/irdl/ir"
)

// Checker is rules that are ready to run.
type Checker struct {
	Program *irdl.Program
	Options irdl.Options
	Sources *Sources
	// Disabled names the checks whose findings are dropped.
	Disabled []string
	// Baseline is the findings that are accepted, or nil.
	Baseline *Baseline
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
	// needs holds what the rules must find to work on, and assets what the modules have of it.
	needs  map[need]bool
	assets map[asset]bool
	wants  map[wanted]bool
	// Known counts the findings that a baseline took out, and Fixed its entries that matched none.
	Known, Fixed int
}

// run collects what the jobs find.
type run struct {
	*Checker
	mutex       sync.Mutex
	report      Report
	findings    map[identity]*Finding
	foundBy     map[identity]int // the job that each is from
	errors      map[int][]error
	jobs        []Job
	newDatabase func(irdl.Options, ...*ir.Module) *irdl.Database
}

// manyJobs repay deriving ahead what they have in common.
const manyJobs = 8

// Run does the jobs, several at once. Only an end of the context stops it.
func (c *Checker) Run(ctx context.Context, jobs []Job) (*Report, error) {
	r := &run{Checker: c, jobs: jobs, findings: map[identity]*Finding{}, foundBy: map[identity]int{}, errors: map[int][]error{}}
	r.report = Report{needs: map[need]bool{}, assets: map[asset]bool{}, wants: map[wanted]bool{}}
	if r.newDatabase = irdl.NewDatabase; len(jobs) >= manyJobs && c.Options.Profile == nil {
		var err error
		if r.newDatabase, err = c.Program.Databases(ctx); err != nil {
			return nil, err
		}
	}
	inputs.Batch(modulesOf(jobs))
	var workers errgroup.Group
	workers.SetLimit(workerCount(c.Options))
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

func workerCount(options irdl.Options) int { return cmp.Or(options.Workers, runtime.GOMAXPROCS(0)) }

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
	r.check(ctx, index, r.programs(ctx, index, job, options), options)
	return ctx.Err()
}

// check evaluates a job's programs. A module counts once, however many of them have it.
func (r *run) check(ctx context.Context, index int, programs []*program, options irdl.Options) {
	checked := map[*ir.Module]bool{}
	for _, p := range programs {
		for _, module := range p.current {
			if _, seen := checked[module]; !seen {
				checked[module] = true
			}
		}
		for _, module := range r.checkProgram(ctx, index, p, options) {
			checked[module] = false
		}
	}
	r.mutex.Lock()
	defer r.mutex.Unlock()
	for _, ok := range checked {
		if ok {
			r.report.Checked++
		} else {
			r.report.Failed++
		}
	}
}

// checkProgram returns the modules that could not be checked.
func (r *run) checkProgram(ctx context.Context, index int, p *program, options irdl.Options) (failed []*ir.Module) {
	for len(p.current) > 0 {
		err := r.evaluate(ctx, index, p, options)
		if err == nil {
			break
		}
		// Metadata is decoded late. The others go on without a module that turns out to be broken.
		broken := p.current
		if message, positioned := errors.AsType[*diag.Message](err); positioned {
			if at := slices.IndexFunc(p.current, func(m *ir.Module) bool { return m.Name == message.File }); at >= 0 {
				broken = p.current[at : at+1]
			}
		}
		if _, refused := errors.AsType[*irdl.Refusal](err); !refused && len(p.current) == 1 {
			err = inputs.Blame(p.current[0].Name, err)
		}
		r.fail(index, 0, err)
		failed = append(failed, broken...)
		p.current = slices.DeleteFunc(slices.Clone(p.current), func(m *ir.Module) bool { return slices.Contains(broken, m) })
	}
	return failed
}

func (r *run) evaluate(ctx context.Context, index int, p *program, options irdl.Options) error {
	db, err := r.database(p, options)
	if err != nil {
		return err
	}
	found, err := db.Findings(ctx, r.Program)
	if err != nil {
		return err
	}
	DropOld(found, p.old)
	r.keep(index, p, found)
	r.noteWanted(index, p, found.WantedBodies)
	return nil
}

func (r *run) database(p *program, options irdl.Options) (*irdl.Database, error) {
	if r.Comparing {
		return NewComparison(options, p.current, p.old)
	}
	return r.newDatabase(options, p.current...), nil
}

func (r *run) keep(index int, p *program, found *irdl.Findings) {
	enabled := slices.DeleteFunc(found.List, func(finding irdl.Finding) bool { return slices.Contains(r.Disabled, finding.Rule) })
	findings, module := r.Sources.Distinct(enabled), r.jobs[index].stem()
	r.mutex.Lock()
	defer r.mutex.Unlock()
	for _, finding := range findings {
		kept := r.findings[finding.identity]
		finding.home = module
		finding.atHome = slices.ContainsFunc(r.Baseline.entries(finding.Fingerprint), func(entry Known) bool { return entry.livesIn(module) })
		if kept != nil {
			kept.shareHome(finding)
		}
		// The gravest stands for the rest, as a pack may raise a severity for its own target.
		if kept == nil || !kept.Severity.AtLeast(finding.Severity) || kept.Severity == finding.Severity && index < r.foundBy[finding.identity] {
			r.findings[finding.identity], r.foundBy[finding.identity] = finding, index
		}
	}
	r.noteNeeds(p.conditions, found)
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
	r.Sources.ReadCode(report.Findings)
	return report
}
