// Package alloc_test checks the pack against real runs of instrumented programs.
package alloc_test

import (
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"testing"

	"github.com/irdl/irdl"
	"github.com/irdl/irdl/internal/command/inputs"
	"github.com/irdl/irdl/internal/llvm/llvmtest"
	"github.com/irdl/irdl/ir"
)

const example = "../../examples/trace/"

var programs = flag.String("programs", "", "also run the modules that match this `glob`; each is a whole program")

// mergeable marks the constants that a linker may lay over each other, which the runtime cannot tell apart.
var mergeable = regexp.MustCompile(`(?m)^(@.*) unnamed_addr `)

// run is a module and the folder that holds what its instrumented copy observed.
type run struct {
	module *ir.Module
	facts  string
}

func must[T any](result T, err error) func(*testing.T) T {
	return func(t *testing.T) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return result
	}
}

func newRun(t *testing.T, text, runtime string) run {
	t.Helper()
	r := run{must(ir.Parse("program.ll", mergeable.ReplaceAllString(text, "$1 ")))(t), t.TempDir()}
	rewriter := must(irdl.NewRewriter(nil, must(inputs.ReadRules(example+"trace.mg"))(t)...))(t)
	traced := must(rewriter.Rewrite(t.Context(), irdl.Options{}, r.module))(t).Text
	if again := must(rewriter.Rewrite(t.Context(), irdl.Options{}, must(ir.Parse("traced.ll", traced))(t)))(t); again.Text != traced {
		t.Error("a second rewrite changes the module")
	}
	program := filepath.Join(r.facts, "program")
	llvmtest.Run(t, "clang", traced, "--driver-mode=g++", "-w", runtime, "-x", "ir", "-", "-o", program)
	command := exec.CommandContext(t.Context(), program)
	command.Dir = r.facts
	if output, err := command.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	return r
}

func (r run) rows(t *testing.T, goal, settings string) [][]string {
	t.Helper()
	rules := append(must(inputs.ReadRules(example+"check.mg"))(t), irdl.File{Name: "settings.mg", Text: settings})
	result := must(irdl.NewDatabase(irdl.Options{FactsDir: r.facts}, r.module).Query(t.Context(), goal, rules...))(t)
	return slices.Collect(result.Strings())
}

func (r run) check(t *testing.T) {
	t.Helper()
	observed := len(r.rows(t, "observed(Inst, Mode, Origin, _)", ""))
	if t.Logf("%d pairs of an access and an allocation", observed); observed < 50 {
		t.Error("the run observed too little")
	}
	for _, settings := range []string{"", "alloc.whole_program().", "alloc.whole_program(). alloc.limit(1)."} {
		if missed := r.rows(t, "missed(Inst, What, Which, Offset)", settings); len(missed) > 0 {
			t.Errorf("with %q, %d observations were not derived, such as %q", settings, len(missed), missed[:min(len(missed), 5)])
		}
	}
}

func compile(t *testing.T, name, level string, flags ...string) string {
	t.Helper()
	path := filepath.Join("testdata", name)
	if filepath.Ext(name) != ".rs" {
		return llvmtest.Run(t, "clang", "", append(flags, "-S", "-emit-llvm", "-g", "-w", "-O"+level, "-o", "-", path)...)
	}
	module := filepath.Join(t.TempDir(), "program.ll")
	command := exec.CommandContext(t.Context(), llvmtest.Program(t, "rustc"), "--edition=2021", "--crate-type=staticlib",
		"--emit=link,llvm-ir="+module, "-Clto", "-Cpanic=abort", "-Cdebug-assertions=off", "-Ccodegen-units=1", "-Copt-level="+level, "--out-dir", filepath.Dir(module), path)
	if output, err := command.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	return string(must(os.ReadFile(module))(t))
}

func TestEveryObservedAccessAndCallWasDerived(t *testing.T) {
	runtime := filepath.Join(t.TempDir(), "runtime.o")
	llvmtest.Run(t, "clang", "", "-c", example+"runtime.cpp", "-o", runtime)
	for _, name := range []string{"pointers.c", "library.c", "objects.cpp", "containers.cpp", "text.cpp", "puns.c", "calls.c", "classes.cpp", "traits.rs"} {
		for _, level := range []string{"0", "2"} {
			t.Run(name+"-O"+level, func(t *testing.T) {
				t.Parallel()
				newRun(t, compile(t, name, level), runtime).check(t)
			})
		}
	}
	for _, path := range must(filepath.Glob(*programs))(t) {
		t.Run(filepath.Base(path), func(t *testing.T) {
			newRun(t, string(must(os.ReadFile(path))(t)), runtime).check(t)
		})
	}

	t.Run("without strict aliasing", func(t *testing.T) {
		t.Parallel()
		newRun(t, compile(t, "puns.c", "2", "-DLOOSE", "-fno-strict-aliasing"), runtime).check(t)
	})

	t.Run("strings and streams are known", func(t *testing.T) {
		t.Parallel()
		r := newRun(t, compile(t, "text.cpp", "2"), runtime)
		if unknown := r.rows(t, "observed(Inst, Mode, _, _), alloc.unknown(Inst, Mode)", "alloc.whole_program()."); len(unknown) > 0 {
			t.Errorf("these accesses are unknown: %q", unknown)
		}
	})

	t.Run("unknown is the exception", func(t *testing.T) {
		t.Parallel()
		// Calling everything unknown would pass the check above.
		r := newRun(t, compile(t, "pointers.c", "0"), runtime)
		functions := r.rows(t, `observed(Inst, Mode, _, _), alloc.unknown(Inst, Mode), inst(Inst, Block, _), block(Block, Function), function(Function, Name)`, "")
		for _, row := range functions {
			if name := row[len(row)-1]; !slices.Contains([]string{"integers", "by_item", "library"}, name) {
				t.Errorf("%s is unknown, though its addresses never pass through the C library", row[0])
			}
		}
		if len(r.rows(t, "missed(Inst, _, _, _)", `alloc.harmless("@qsort").`)) == 0 {
			t.Error("the check passes though the analysis was told that qsort calls nothing")
		}
	})
}
