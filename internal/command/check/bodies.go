package check

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/irdl/irdl"
	"github.com/irdl/irdl/diag"
	"github.com/irdl/irdl/internal/command/extract"
	"github.com/irdl/irdl/internal/command/inputs"
	"github.com/irdl/irdl/internal/link"
	"github.com/irdl/irdl/ir"
)

// wanted is a function into which a check would have followed a call, had it been given the body.
type wanted struct {
	symbol, module string
	// whole tells that the module's program has a main, so that no other module with one is a part of it.
	whole bool
	weak  bool
}

func compareWanted(a, b wanted) int {
	return cmp.Or(cmp.Compare(a.module, b.module), cmp.Compare(a.symbol, b.symbol))
}

// missedIn returns an error if a module that was checked apart has a body that was wanted.
func missedIn(module *ir.Module, wants []wanted, advice string) error {
	for _, want := range wants {
		if !want.mayBeIn(module) {
			continue
		}
		call := "the call of '" + link.SourceName(want.symbol) + "' into"
		if want.symbol == "" {
			call = "a call through a pointer, which may lead into"
		}
		return errors.New(diag.Printable(fmt.Sprintf("%s: a check must follow %s %s, %s", want.module, call, module.Name, advice)))
	}
	return nil
}

func (w wanted) mayBeIn(module *ir.Module) bool {
	switch {
	case w.whole && link.HasMain(module) || isFormOf(w.module, module.Name):
		return false
	case w.symbol == "":
		return slices.ContainsFunc(module.Globals, func(g ir.Global) bool { return g.Kind == ir.Function && g.Defined() })
	case w.weak:
		return link.Overrides(module, w.symbol)
	}
	return link.Defines(module, w.symbol)
}

// isFormOf reports whether two names are those of one module, which an extracted folder may hold in two forms.
func isFormOf(a, b string) bool {
	return strings.TrimSuffix(a, extract.UnoptimisedEnding) == strings.TrimSuffix(b, extract.UnoptimisedEnding)
}

func (r *run) noteWanted(index int, p *program, bodies []irdl.WantedBody) {
	wants := make([]wanted, len(bodies))
	for i, body := range bodies {
		wants[i] = wanted{strings.Clone(body.Symbol), body.Module.Name, slices.ContainsFunc(p.current, link.HasMain), body.Weak}
	}
	// Code for another target is out of a pointer's reach, unless a symbol shows that the two are linked.
	named := slices.DeleteFunc(slices.Clone(wants), func(want wanted) bool { return want.symbol == "" })
	for _, module := range p.apart {
		if err := missedIn(module, named, "but different packs apply to the two"); err != nil {
			r.fail(index, err)
		}
	}
	r.mutex.Lock()
	defer r.mutex.Unlock()
	for _, want := range wants {
		r.report.wants[want] = true
	}
}

// RequireBodies adds an error to a report if a check stopped at a function that the module of another job defines.
// It reads the modules again, as keeping their symbols would make every run grow with the project.
func (c *Checker) RequireBodies(ctx context.Context, report *Report, jobs []Job) error {
	if len(report.wants) == 0 || len(jobs) < 2 {
		return nil
	}
	wants := slices.SortedFunc(maps.Keys(report.wants), compareWanted)
	var all []inputs.Input
	for _, job := range jobs {
		all = append(all, job.New...)
	}
	for batch := range slices.Chunk(all, workerCount(c.Options)) {
		errs := make([]error, len(batch))
		var readers errgroup.Group
		for i, input := range batch {
			readers.Go(func() error {
				input, _ = input.Unoptimised()  // it has the same symbols, and is made sooner
				modules, err := input.Open(ctx) // its own job reports an error
				for j := 0; err == nil && j < len(modules); j++ {
					errs[i] = cmp.Or(errs[i], missedIn(modules[j], wants, "so pass --whole-program"))
				}
				return ctx.Err()
			})
		}
		if err := readers.Wait(); err != nil {
			return err
		}
		if err := cmp.Or(errs...); err != nil {
			report.Errors = append(report.Errors, err)
			break
		}
	}
	return nil
}
