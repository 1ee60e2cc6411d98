// Package types_test checks what the pack proves against runs of random programs.
package types_test

import (
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/irdl/irdl"
	"github.com/irdl/irdl/internal/command/inputs"
	"github.com/irdl/irdl/internal/llvm/llvmtest"
	"github.com/irdl/irdl/ir"
)

var (
	seeds     = flag.Int("programs", 8, "run `N` random programs")
	firstSeed = flag.Int("first-seed", 0, "start with the program of this `seed`")
	keep      = flag.String("keep", "", "write each program and its IR to this `folder`")
)

const scenarios = 8

// All have the host's byte order and pointers, so the host can run their IR.
var targets = []string{"x86_64-linux-gnu", "aarch64-linux-gnu", "x86_64-linux-gnu", "riscv64-linux-gnu", "x86_64-linux-gnu", "powerpc64le-linux-gnu", "aarch64-linux-gnu"}

var (
	ofTarget  = regexp.MustCompile(`(?m)^target .*|^!llvm.module.flags .*|"(target|tune)-(cpu|features)"="[^"]*"`)
	undefined = regexp.MustCompile(`\b(undef|poison)\b`)
	endsRun   = regexp.MustCompile(`@(exit|abort)\(`)
)

func must[T any](result T, err error) func(*testing.T) T {
	return func(t *testing.T) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return result
	}
}

// A court runs modules, and judges what is proven of them.
type court struct {
	observer *irdl.Rewriter
	judge    string
}

func newCourt(t *testing.T, rules ...irdl.File) court {
	t.Helper()
	rules = append(rules, must(inputs.ReadRules("testdata/observe.mg"))(t)...)
	c := court{must(irdl.NewRewriter(nil, rules...))(t), filepath.Join(t.TempDir(), "judge.o")}
	llvmtest.Run(t, "clang", "", "-std=c++20", "-c", "testdata/judge.cpp", "-o", c.judge)
	return c
}

// try returns the proven entries that a run contradicts, and the number that it confirms.
func (c court) try(t *testing.T, modules ...string) (faults []string, confirmed int) {
	t.Helper()
	folder := t.TempDir()
	program := filepath.Join(folder, "program")
	link := []string{"--driver-mode=g++", "-w", "-o", program, c.judge, "-Wl,--defsym=stop_exit=fail,--defsym=stop_abort=fail"}
	for i, module := range modules {
		path := filepath.Join(folder, fmt.Sprint(i, ".ll"))
		text := must(c.observer.Rewrite(t.Context(), irdl.Options{}, must(ir.Parse(path, module))(t)))(t).Text
		// What is undefined could hold the stale bytes of a register.
		text = undefined.ReplaceAllString(ofTarget.ReplaceAllString(text, ""), "zeroinitializer")
		writeFile(t, path, endsRun.ReplaceAllString(text, "@stop_$1("))
		link = append(link, path)
	}
	llvmtest.Run(t, "clang", "", link...)
	lines := strings.Split(strings.TrimSpace(string(must(exec.CommandContext(t.Context(), program).Output())(t))), "\n")
	return lines[:len(lines)-1], must(strconv.Atoi(lines[len(lines)-1]))(t)
}

func writeFile(t *testing.T, path, text string) {
	t.Helper()
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
}

func compile(t *testing.T, source string, flags ...string) string {
	t.Helper()
	return llvmtest.Run(t, "clang", source, append(flags, "-w", "-include", "testdata/values.h", "-fPIC", "-fno-discard-value-names", "-S", "-emit-llvm", "-o-", "-")...)
}

func TestRunsConfirmWhatIsProven(t *testing.T) {
	c, enzyme := newCourt(t), must(irdl.NewRewriter([]string{"enzyme"}))(t)
	annotate := func(t *testing.T, module string) string {
		t.Helper()
		return must(enzyme.Rewrite(t.Context(), irdl.Options{}, must(ir.Parse("program.ll", module))(t)))(t).Text
	}
	for seed := *firstSeed; seed < *firstSeed+*seeds; seed++ {
		throws := seed%3 == 2
		flags := []string{"-xc", fmt.Sprint("-O", seed%4), []string{"-g0", "-g"}[seed/4%2], "--target=" + targets[seed%len(targets)]}
		if throws {
			flags[0] = "-xc++"
		}
		if seed%5 == 4 {
			flags = append(flags, "-fno-strict-aliasing")
		}
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			var modules []string
			for i, source := range randomProgram(seed, scenarios, throws) {
				modules = append(modules, compile(t, source, flags...))
				if *keep != "" {
					writeFile(t, filepath.Join(*keep, fmt.Sprintf("%d-%d.c", seed, i)), source)
					writeFile(t, filepath.Join(*keep, fmt.Sprintf("%d-%d.ll", seed, i)), modules[i])
				}
			}
			annotated := annotate(t, modules[0])
			if annotated == modules[0] || annotate(t, annotated) != annotated {
				t.Error("the enzyme pack writes nothing, or a second run writes more")
			}
			faults, confirmed := c.try(t, modules...)
			t.Logf("%s: %d entries confirmed, %d false", flags, confirmed, len(faults))
			if len(faults) > 0 {
				t.Errorf("proven, but false:\n%s", strings.Join(faults, "\n"))
			}
			if confirmed < 50 {
				t.Error("too little is proven, or observed")
			}
		})
	}
}

// The judge must be able to fail: here the library's table lies.
func TestRunsContradictAFalseProof(t *testing.T) {
	const source = `
void nothing(void *p) {}
void scenarios(void) { long long number = the_long; nothing(&number); }`
	c := newCourt(t, irdl.File{Name: "lie.mg", Text: `types.library("nothing", ".d").`})
	faults, _ := c.try(t, compile(t, source, "-xc", "-O0"))
	if want := "@scenarios:%number [-1,-1]:Float@double is Integer"; !slices.Contains(faults, want) {
		t.Errorf("got %q, want %q", faults, want)
	}
}
