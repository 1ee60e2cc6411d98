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
	// Split, if set, is [irdl.RuleSet.SplitChecks] for the rules of Program.
	Split   func() (unoptimised, built *irdl.Program, err error)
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
	// Follows holds, in order, what the checks follow through calls.
	Follows []string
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
	mutex    sync.Mutex
	report   Report
	findings map[identity]*Finding
	foundBy  map[identity]int // the job that each is from
	errors   map[int][]error
	jobs     []Job
}

// Run does the jobs, several at once. Only an end of the context stops it.
func (c *Checker) Run(ctx context.Context, jobs []Job) (*Report, error) {
	r := &run{Checker: c, jobs: jobs, findings: map[identity]*Finding{}, foundBy: map[identity]int{}, errors: map[int][]error{}}
	r.report = Report{needs: map[need]bool{}, assets: map[asset]bool{}, wants: map[wanted]bool{}}
	whole, split, err := r.passes(ctx)
	if err != nil {
		return nil, err
	}
	inputs.Batch(modulesOf(jobs))
	var workers errgroup.Group
	workers.SetLimit(workerCount(c.Options))
	for index, job := range jobs {
		if ctx.Err() == nil {
			workers.Go(func() error {
				if split == nil || !job.isOptimised() {
					return whole.job(ctx, index, job)
				}
				for _, p := range split {
					if err := p.job(ctx, index, job); err != nil {
						return err
					}
				}
				return nil
			})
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

func (r *pass) job(ctx context.Context, index int, job Job) error {
	options := r.Options
	if len(r.jobs) > 1 {
		options.Progress = nil // several runs cannot share its one line
		if job.size() < sharedSize {
			options.Workers = 1
		}
	}
	r.check(ctx, index, r.programs(ctx, index, job, options), options)
	return ctx.Err()
}

// check evaluates a job's programs. A module counts once, however many of them have it.
func (r *pass) check(ctx context.Context, index int, programs []*program, options irdl.Options) {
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
	for _, ok := range checked {
		r.count(ok)
	}
}

func (r *pass) count(checked bool) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	switch {
	case r.second:
	case checked:
		r.report.Checked++
	default:
		r.report.Failed++
	}
}

// checkProgram returns the modules that could not be checked.
func (r *pass) checkProgram(ctx context.Context, index int, p *program, options irdl.Options) (failed []*ir.Module) {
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
		r.fail(index, err)
		failed = append(failed, broken...)
		p.current = slices.DeleteFunc(slices.Clone(p.current), func(m *ir.Module) bool { return slices.Contains(broken, m) })
	}
	return failed
}

func (r *pass) evaluate(ctx context.Context, index int, p *program, options irdl.Options) error {
	db, err := r.database(p, options)
	if err != nil {
		return err
	}
	found, err := db.Findings(ctx, r.rules)
	if err != nil {
		return err
	}
	DropOld(found, p.old)
	r.keep(index, p, found)
	r.noteWanted(index, p, found.WantedBodies)
	return nil
}

func (r *pass) database(p *program, options irdl.Options) (*irdl.Database, error) {
	if r.Comparing {
		return NewComparison(options, p.current, p.old)
	}
	return r.newDatabase(options, p.current...), nil
}

func (r *pass) keep(index int, p *program, found *irdl.Findings) {
	enabled := slices.DeleteFunc(found.List, func(finding irdl.Finding) bool {
		return slices.Contains(r.Disabled, finding.Rule) || r.form != either && finding.Unoptimised != (r.form == unoptimised)
	})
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
	r.report.Follows = slices.Compact(slices.Sorted(slices.Values(append(r.report.Follows, found.Follows...))))
	r.report.Warnings = append(r.report.Warnings, found.Warnings...).Sorted()
}

// fail keeps only the text of an error, which may otherwise hold on to its module.
func (r *run) fail(index int, err error) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.errors[index] = append(r.errors[index], inputs.Detach(err))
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
