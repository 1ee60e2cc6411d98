package coro_test

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/diff"

	"github.com/irdl/irdl"
	"github.com/irdl/irdl/internal/llvm/llvmtest"
	"github.com/irdl/irdl/rules/internal/packtest"
)

var yieldIsBoundary = irdl.File{Name: "runtime.mg", Text: `coro.boundary(Call) :- call(Call, "@yield").`}

// restate runs the coro pack, and then any others.
func restate(tb testing.TB, text string, others ...string) string {
	tb.Helper()
	return packtest.Rewritten(tb, text, append([]string{"coro"}, others...), yieldIsBoundary)
}

// coroFixture returns a fixture before and after the changes that its comments mark.
func coroFixture(t *testing.T, name string) (before, after string) {
	t.Helper()
	text := packtest.ReadFile(t, "testdata/"+name)
	added, removed := regexp.MustCompile(`(.*) (?:;|//) added\n`), regexp.MustCompile(`(.*) ; removed\n`)
	return removed.ReplaceAllString(added.ReplaceAllString(text, ""), "$1\n"),
		added.ReplaceAllString(removed.ReplaceAllString(text, ""), "$1\n")
}

func expectRestated(t *testing.T, before, after string) {
	t.Helper()
	for what, got := range map[string]string{
		"the first run": restate(t, before), "a second run": restate(t, after), "dbg-clean": restate(t, before, "dbg-clean"),
	} {
		if changes := diff.Diff("want", []byte(after), "got", []byte(got)); changes != nil {
			t.Fatalf("after %s:\n%s", what, changes)
		}
	}
}

func TestCoroFixtures(t *testing.T) {
	calls := func(text string) string {
		return packtest.AsIntrinsics(strings.ReplaceAll(text, "    #dbg_", "  #dbg_"))
	}
	for _, name := range []string{"paths.ll", "dispatch.ll", "continuations.ll", "runtime.ll", "hoisting.ll"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			before, after := coroFixture(t, name)
			expectRestated(t, before, after)
			expectRestated(t, calls(before), calls(after))
			for _, text := range []string{after, calls(after)} {
				llvmtest.Verify(t, text)
			}
		})
	}
}

func TestCoroOnSIL(t *testing.T) {
	for _, name := range []string{"boundaries.sil", "variables.sil"} {
		t.Run(name, func(t *testing.T) {
			before, after := coroFixture(t, name)
			expectRestated(t, before, after)
			windows := func(text string) string { return "\uFEFF" + strings.ReplaceAll(strings.TrimSpace(text), "\n", "\r\n") }
			expectRestated(t, windows(before), windows(after))
		})
	}
}

func TestCoroKnowsTheOldAttribute(t *testing.T) {
	old := strings.NewReplacer("presplitcoroutine", `"coroutine.presplit"="0"`)
	before, after := coroFixture(t, "dispatch.ll")
	expectRestated(t, old.Replace(before), old.Replace(after))
}

func TestCoroLeavesAModuleWithoutDebugInfo(t *testing.T) {
	before, _ := coroFixture(t, "continuations.ll")
	stripped := llvmtest.Run(t, "opt", before, "-S", "-strip-debug")
	expectRestated(t, stripped, stripped)
}

func TestCoroCopiesSurviveTheSplit(t *testing.T) {
	continuations := regexp.MustCompile(`(?s)define [^\n]*@(\w+\.resume\.0|asyncT\w+)\(.*?\n}`)
	located := func(text string) (count int) {
		split := llvmtest.Run(t, "opt", text, "-S", "-passes=coro-early,cgscc(coro-split),coro-cleanup")
		for _, body := range continuations.FindAllString(split, -1) {
			if strings.Contains(body, "#dbg_value(ptr %") {
				count++
			}
		}
		return count
	}
	before, _ := coroFixture(t, "continuations.ll")
	if without, with := located(before), located(restate(t, before)); without != 0 || with != 4 {
		t.Errorf("x is in the frame of %d continuations without copies and %d with them; want 0 and 4", without, with)
	}
}

// coroutineOf writes a coroutine in clang's shape, with a ladder of cleanup blocks. records gives those before each suspend.
func coroutineOf(suspends, variables int, records func(suspend int) string) string {
	return "define void @f(i64 %v0, i1 %ready) presplitcoroutine {\n  br label %step0\n" + packtest.Repeat(suspends, func(i int) string {
		return fmt.Sprintf(`step%d:
%s  br i1 %%ready, label %%step%d, label %%wait%[1]d, !dbg !1
wait%[1]d:
  %%how%[1]d = call i8 @llvm.coro.suspend(token none, i1 false), !dbg !1
  switch i8 %%how%[1]d, label %%leave [ i8 0, label %%step%[3]d  i8 1, label %%cleanup%[3]d ]
cleanup%[3]d:
  br label %%cleanup%[1]d
`, i, records(i), i+1)
	}) + fmt.Sprintf("step%d:\n  br label %%leave\ncleanup0:\n  br label %%leave\nleave:\n  ret void\n}\n", suspends) +
		"declare i64 @next(i64)\n!0 = distinct !DISubprogram()\n!1 = !DILocation(scope: !0)\n" +
		packtest.Repeat(variables, func(i int) string { return fmt.Sprintf("!%d = !DILocalVariable(scope: !0, line: %[1]d)\n", 2+i) })
}

func assignment(variable, value int, expression string) string {
	return fmt.Sprintf("  #dbg_value(i64 %d, !%d, !DIExpression(%s), !1)\n", value, 2+variable, expression)
}

// largeCoroutines have size n, and about n copies or none. A dense dataflow would take n*n steps on most.
var largeCoroutines = map[string]func(n int) string{
	"suspends": func(n int) string {
		return coroutineOf(n, 2, func(i int) string { return assignment(0, 0, "") + assignment(1, i, "") })
	},
	"reassigned": func(n int) string {
		return coroutineOf(n, 1, func(i int) string {
			return fmt.Sprintf("  %%v%d = call i64 @next(i64 %%v%d)\n  #dbg_value(i64 %%v%[1]d, !2, !DIExpression(), !1)\n", i+1, i)
		})
	},
	"variables": func(n int) string {
		return coroutineOf(1, n, func(int) string { return packtest.Repeat(n, func(i int) string { return assignment(i, i, "") }) })
	},
	"fragments": func(n int) string {
		return coroutineOf(1, 1, func(int) string {
			return packtest.Repeat(n, func(i int) string { return assignment(0, i, fmt.Sprintf("DW_OP_LLVM_fragment, %d, 64", 64*i)) })
		})
	},
	"conditional": func(n int) string {
		return coroutineOf(n, n, func(i int) string {
			return fmt.Sprintf("  br i1 %%ready, label %%set%d, label %%on%[1]d\nset%[1]d:\n%s  br label %%on%[1]d\non%[1]d:\n", i, assignment(i, i, ""))
		})
	},
	"declared": func(n int) string {
		return coroutineOf(n, n, func(i int) string {
			return fmt.Sprintf("  %%slot%d = alloca i64\n  #dbg_declare(ptr %%slot%[1]d, !%d, !DIExpression(), !1)\n", i, 2+i)
		})
	},
	"short-lived": func(n int) string {
		return coroutineOf(n, n, func(i int) string {
			return fmt.Sprintf("  %%slot%d = alloca i64\n  #dbg_value(ptr %%slot%[1]d, !%d, !DIExpression(DW_OP_deref), !1)\n"+
				"  call void @llvm.lifetime.end.p0(ptr %%slot%[1]d)\n", i, 2+i)
		})
	},
}

func TestCoroOnLargeInputs(t *testing.T) {
	const n, goal = 400, "coro.restates(Inst, Record)"
	// In "suspends" only the cleanup blocks and the last step lack records, and the second variable agrees in just two.
	for name, copies := range map[string]int{
		"suspends": n + 3, "reassigned": n + 1, "variables": 2 * n, "fragments": 2 * n, "conditional": 0, "declared": 0, "short-lived": 0,
	} {
		t.Run(name, func(t *testing.T) {
			if got := len(packtest.Load(t, largeCoroutines[name](n), "").Cells(goal)); got != copies {
				t.Errorf("%d copies, want %d", got, copies)
			}
			packtest.GrowsLinearly(t, goal, n, largeCoroutines[name])
		})
	}
}

func TestLocationsInLargeCoroutines(t *testing.T) {
	const n = 400
	for name, test := range map[string]struct{ goal, row string }{
		"reassigned":  {`dbg.value("@f:%how300", _, _, _, Value)`, "@f:%v301"},
		"conditional": {`dbg.holds(At, "!302", _, _, _)`, "@f:%set300:0"},
		"fragments":   {"dbg.coverage(_, Variables, _, InScope, Covered)", "1 | 2 | 2"},
	} {
		packtest.Load(t, largeCoroutines[name](n), "").Expect(test.goal, packtest.Expected{test.row: true})
		packtest.GrowsLinearly(t, test.goal, n, largeCoroutines[name])
	}
}

func BenchmarkCoro(b *testing.B) {
	for name, coroutine := range largeCoroutines {
		for _, n := range []int{3000, 30_000} {
			text := coroutine(n)
			b.Run(fmt.Sprint(name, "/", n), func(b *testing.B) {
				for b.Loop() {
					restate(b, text)
				}
			})
		}
	}
}
