package flow_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/irdl/irdl"
	"github.com/irdl/irdl/internal/command/fixture"
	"github.com/irdl/irdl/internal/llvm/llvmtest"
	"github.com/irdl/irdl/rules/internal/packtest"
)

// eachFixture runs the fixtures that hold at any level of optimisation with one more directive, and hands over what fails.
func eachFixture(t *testing.T, directive string, failed func(t *testing.T, failure string)) {
	llvmtest.Tool(t, "clang")
	set, err := irdl.NewRuleSet(irdl.Config{Packs: []string{"flow"}})
	if err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{"aliases.c", "builders.c", "callbacks.cpp", "calls.c", "guards.c", "lists.c", "memory.c"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			path := filepath.Join(t.TempDir(), name)
			if err := os.WriteFile(path, []byte(packtest.ReadFile(t, "tests/"+name)+"// "+directive+"\n"), 0o600); err != nil {
				t.Fatal(err)
			}
			outcome, err := fixture.Runner{Rules: set}.Run(t.Context(), path)
			if err != nil {
				t.Fatal(err)
			}
			for _, failure := range outcome.Failures {
				failed(t, failure.Error())
			}
		})
	}
}

func TestOptimisedCodeHasTheSameFlows(t *testing.T) {
	eachFixture(t, "flags: -O2", func(t *testing.T, failure string) { t.Error(failure) })
}

func TestTheCoarseSearchMissesNoFlow(t *testing.T) {
	eachFixture(t, "rule: flow.max_depth(0).", func(t *testing.T, failure string) {
		if !strings.Contains(failure, "surplus") {
			t.Error(failure)
		}
	})
}

func TestTheManualsChecksOfRust(t *testing.T) {
	t.Parallel()
	page := packtest.ReadFile(t, "../../docs/own-checks.md")
	shown := func(file string) string {
		return regexp.MustCompile("(?s)`" + file + "`:\n\n```\\w+\n(.*?)```").FindStringSubmatch(page)[1]
	}
	unchecked := shown("lookup.rs")
	checked := strings.Replace(unchecked, "unsafe {", "assert!(index < table.len()); unsafe {", 1)
	for source, want := range map[string]packtest.Expected{unchecked: {"unchecked-index": true, "bus-lock": true}, checked: {"bus-lock": true}} {
		rustc := exec.CommandContext(t.Context(), llvmtest.Program(t, "rustc"), "--crate-type=lib", "--emit=llvm-ir", "-o", "-", "-")
		rustc.Stdin, rustc.Dir = strings.NewReader(source), t.TempDir()
		module, err := rustc.Output()
		if err != nil {
			t.Fatal(err)
		}
		packtest.Load(t, string(module), shown("bus.mg")+shown("index.mg")).Expect("finding(Rule, _, _)", want)
	}
}

const (
	inputToUse = `
flow.source(/test, Call) :- call(Call, "@input").
flow.sink(/test, Call, Value) :- call(Call, "@use"), call_arg(Call, 0, Value).`
	declarations = "declare i32 @input()\ndeclare void @use(i32)\n"
	finalUse     = "%last = load i32, ptr %p\ncall void @use(i32 %last)\nret void\n}\n"
	firstStore   = "%n = call i32 @input()\nstore i32 %n, ptr %p\n"
)

func TestLongFlowsTakeLinearlyManyRows(t *testing.T) {
	for name, module := range map[string]func(size int) string{
		"a chain of calls": func(size int) string {
			return declarations + "define void @start(ptr %p) {\n" + firstStore + "call void @f0(ptr %p)\nret void\n}\n" +
				packtest.Pieces(size, "define void @f#(ptr %p) {\ncall void @f^(ptr %p)\nret void\n}\n") +
				fmt.Sprintf("define void @f%d(ptr %%p) {\n", size) + finalUse
		},
		"a ladder of overwrites": func(size int) string {
			return declarations + "define void @f(ptr %p, i1 %c) {\n" + firstStore + "br label %b0\n" +
				packtest.Pieces(size, "b#:\nbr i1 %c, label %set#, label %b^\nset#:\nstore i32 #, ptr %p\nbr label %b^\n") +
				fmt.Sprintf("b%d:\n", size) + finalUse
		},
		"many callers of one function": func(size int) string {
			return declarations + "define void @sink(ptr %p) {\n" + finalUse +
				packtest.Pieces(size, "define void @f#(ptr %p) {\n"+firstStore+"call void @sink(ptr %p)\nret void\n}\n")
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			packtest.GrowsLinearly(t, "flow.reaches(/test, _, Sink)", 300, module, inputToUse)
			loaded := packtest.Load(t, module(300), inputToUse)
			if rows := loaded.Rows("flow.reaches(/test, _, Sink)"); len(rows) != 1 {
				t.Errorf("got %v, want one use", rows)
			}
			packtest.None(t, "coarse results", loaded.Rows("flow.approximate(Flow, Sink)"))
		})
	}
}
