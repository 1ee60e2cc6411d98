// Package backend reads what code generators say of the frames and calls of the functions that they make.
package backend

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/irdl/irdl/internal/lazy"
	"github.com/irdl/irdl/internal/llvm"
	"github.com/irdl/irdl/ir"
)

// Measure asks a module's own back end, or else llc, or else the .su file beside it.
func Measure(ctx context.Context, m *ir.Module) (machine *ir.Machine, err error) {
	switch {
	case m.SIL != nil:
		err = errors.New("SIL has no back end")
	case m.BackEnd != nil:
		machine, err = m.BackEnd(ctx)
	default:
		machine, err = MeasureAlone(ctx, m)
	}
	if err != nil {
		return nil, cmp.Or(ctx.Err(), fmt.Errorf("%s: cannot measure its stack frames: %w\n"+
			"note: --stack-usage PATH takes them from a build with -fstack-usage, and -D stack.estimate settles for estimates, which are often too low", m.Name, err))
	}
	return machine, nil
}

// MeasureAlone asks llc, or else the .su file beside a module.
func MeasureAlone(ctx context.Context, m *ir.Module) (*ir.Machine, error) {
	if !slices.ContainsFunc(m.Globals, isCompiled) {
		return &ir.Machine{Reporter: ir.LLVM}, nil
	}
	machine, err := runLLC(ctx, m)
	if err == nil {
		return machine, nil
	}
	if machine, stale := listingBeside(m); machine != nil {
		return machine, nil
	} else if stale != nil {
		err = errors.Join(err, stale)
	}
	return nil, err
}

func runLLC(ctx context.Context, m *ir.Module) (*ir.Machine, error) {
	if m.LookupGlobal("llvm.coro.begin") != 0 && (strings.Contains(m.Text, " presplitcoroutine") || strings.Contains(m.Text, `"coroutine.presplit"`)) {
		return nil, errors.New("its coroutines are not split yet, so they have no frames; build it with LLVM's passes")
	}
	tools, failure := llvm.NamedProducer(m.Compilers()).CodeGenerators(ctx)
	args := []string{"-O0"}
	if optimised(m) {
		args[0] = "-O2"
	}
	if strings.Contains(m.Text, `!"PIC Level"`) {
		args = append(args, "-relocation-model=pic")
	}
	// Bitcode keeps the order of each value's uses, on which register allocation depends. llc refuses a file of several modules.
	forms := []string{withoutSummaries(m)}
	if m.Bitcode {
		forms = slices.Insert(forms, 0, m.Content)
	}
	var newest llvm.Tool
	for _, tool := range tools {
		for _, form := range forms {
			text, err := tool.LayOutFrames(ctx, form, args...)
			if machine := ReadMIR(text); len(machine.Functions) >= countCompiled(m) {
				return machine, nil
			}
			if tool.Version >= newest.Version {
				newest, failure = tool, cmp.Or(err, fmt.Errorf("%s lays out no frames for %s", tool.Path, m.Triple))
			}
		}
	}
	return nil, failure
}

// withoutSummaries leaves out the entries for ThinLTO, not all of which llc can read.
func withoutSummaries(m *ir.Module) string {
	var parts []string
	var start uint32
	for _, summary := range m.Summaries {
		parts, start = append(parts, m.Text[start:summary.Span.Start]), summary.Span.End
	}
	return strings.Join(append(parts, m.Text[start:]), "")
}

// isCompiled reports whether a global is a function that gets code in its module.
func isCompiled(g ir.Global) bool {
	return g.Kind == ir.Function && g.Defined() && g.Linkage != "available_externally"
}

func countCompiled(m *ir.Module) (count int) {
	for _, g := range m.Globals {
		if isCompiled(g) {
			count++
		}
	}
	return count
}

var optimiserMarks = lazy.Regexp(`local_unnamed_addr|!tbaa |@llvm\.lifetime\.start| tail call `)

// optimised tells -O0 from the other levels, which IR does not record. Debug info says so; without it, optimisation leaves marks.
func optimised(m *ir.Module) bool {
	if strings.Contains(m.Text, "isOptimized: ") {
		return strings.Contains(m.Text, "isOptimized: true")
	}
	return optimiserMarks().MatchString(m.Text)
}

// GlobalOf returns the global of a module that has a symbol, or 0.
func GlobalOf(m *ir.Module, symbol string) ir.Ref {
	// \01 marks a name that the source gives with asm(), and an unnamed function has its number.
	return cmp.Or(m.LookupGlobal(ir.QuoteName(symbol)), m.LookupGlobal(ir.QuoteName("\x01"+symbol)), m.LookupGlobal(symbol))
}

// FunctionOf is GlobalOf for functions only.
func FunctionOf(m *ir.Module, symbol string) ir.Ref {
	if ref := GlobalOf(m, symbol); ref != 0 && m.Globals[ref.Index()].Kind == ir.Function {
		return ref
	}
	return 0
}

func symbolOf(g ir.Global) string { return strings.TrimPrefix(ir.Unquote(g.Name), "\x01") }
