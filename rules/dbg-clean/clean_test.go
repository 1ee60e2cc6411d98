package dbgclean_test

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/irdl/irdl"
	"github.com/irdl/irdl/internal/llvm/llvmtest"
	"github.com/irdl/irdl/rules/internal/packtest"
)

func clean(tb testing.TB, text string, files ...irdl.File) string {
	tb.Helper()
	return packtest.Rewritten(tb, text, []string{"dbg-clean"}, files...)
}

func TestDbgCleanFixtures(t *testing.T) {
	for _, name := range []string{"records.ll", "coroutines.ll"} {
		for form, text := range map[string]string{"records": packtest.ReadFile(t, "testdata/"+name), "intrinsics": packtest.AsIntrinsics(packtest.ReadFile(t, "testdata/"+name))} {
			t.Run(name+"/"+form, func(t *testing.T) {
				got := clean(t, strings.ReplaceAll(text, " ; goes\n", "\n"))
				if want := regexp.MustCompile(`.* ; goes\n`).ReplaceAllString(text, ""); got != want {
					t.Fatalf("got:\n%s\nwant:\n%s", got, want)
				}
				if clean(t, got) != got {
					t.Error("a second run deletes more")
				}
				llvmtest.Verify(t, got)
			})
		}
	}
}

func TestDbgCleanUsersAddSuspendPoints(t *testing.T) {
	const repeated = "#dbg_value(i32 %a, !21, !DIExpression(), !24)"
	own := irdl.File{Name: "own.mg", Text: `coro.boundary(Inst) :- call(Inst, "@use").`}
	if !strings.Contains(clean(t, packtest.ReadFile(t, "testdata/records.ll"), own), repeated) {
		t.Error("a repeat after a suspend point is gone")
	}
}

func TestDbgCleanOldOffsetOperand(t *testing.T) {
	const module = `define void @f(i32 %a) {
  call void @llvm.dbg.value(metadata i32 %a, i64 0, metadata !0, metadata !1), !dbg !2
  call void @llvm.dbg.value(metadata i32 %a, i64 8, metadata !0, metadata !1), !dbg !2
  ret void
}
declare void @llvm.dbg.value(metadata, i64, metadata, metadata)
!0 = !DILocalVariable(tag: DW_TAG_auto_variable, name: "x", scope: !3)
!1 = !DIExpression()
!2 = !DILocation(line: 1, scope: !3)
!3 = !DISubprogram(name: "f")
`
	if got := clean(t, module); got != module {
		t.Errorf("records with different offsets were compared:\n%s", got)
	}
	if got := clean(t, strings.Replace(module, "i64 8", "i64 0", 1)); strings.Count(got, "call void") != 1 {
		t.Errorf("one of two equal records should go:\n%s", got)
	}
}

func TestDbgCleanCompiledCode(t *testing.T) {
	before := llvmtest.Run(t, "clang", packtest.ReadFile(t, "testdata/sums.c"), "--target=x86_64-linux-gnu", "-xc", "-O2", "-g", "-S", "-emit-llvm", "-o-", "-")
	after := clean(t, before)
	if strings.Count(after, "#dbg_") >= strings.Count(before, "#dbg_") {
		t.Error("no record was deleted")
	}
	machineCode := func(module string) string {
		object := llvmtest.Run(t, "llc", module, "-disable-auto-upgrade-debug-info", "-filetype=obj")
		return llvmtest.Run(t, "llvm-objdump", object, "-dr", "-")
	}
	if got, want := machineCode(after), machineCode(before); got != want {
		t.Errorf("the machine code changed from\n%s\nto\n%s", want, got)
	}
	if further := llvmtest.Run(t, "opt", after, "-S", "-passes=redundant-dbg-inst-elim"); strings.Count(further, "#dbg_") != strings.Count(after, "#dbg_") {
		t.Error("LLVM's own pass finds more to delete")
	}
}

// locations plays a function as a debugger would, and returns what it shows at each instruction.
// As in LLVM's back end, a fragment ends every earlier one that it overlaps.
func locations(text string) []string {
	type fragment struct {
		instance, location string
		from, to           int
	}
	var (
		live  []fragment
		shown []string
	)
	record := regexp.MustCompile(`#dbg_value\(i8 (\w+), (!\d), !DIExpression\((.*?)(?:DW_OP_LLVM_fragment, (\d+), (\d+))?\), (!\d)\)`)
	for line := range strings.Lines(text) {
		if strings.Contains(line, "fence") {
			slices.SortFunc(live, func(a, b fragment) int { return strings.Compare(fmt.Sprint(a), fmt.Sprint(b)) })
			shown = append(shown, fmt.Sprint(live))
		}
		if m := record.FindStringSubmatch(line); m != nil {
			from, _ := strconv.Atoi(m[4])
			size, _ := strconv.Atoi(cmp.Or(m[5], "64"))
			f := fragment{m[2] + m[6], m[1] + m[3], from, from + size}
			live = slices.DeleteFunc(live, func(g fragment) bool { return g.instance == f.instance && g.from < f.to && f.from < g.to })
			if m[1] != "poison" {
				live = append(live, f)
			}
		}
	}
	return shown
}

func TestDbgCleanShowsADebuggerTheSame(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pick := func(choices ...string) string { return choices[random.IntN(len(choices))] }
	deleted := 0
	for range 100 {
		text := "define void @f() {\n"
		for range 60 {
			fragment := fmt.Sprintf("DW_OP_LLVM_fragment, %d, %d", 8*random.IntN(4), 8+8*random.IntN(3))
			text += fmt.Sprintf("#dbg_value(i8 %s, %s, !DIExpression(%s), %s)\n%s", pick("0", "1", "poison"), pick("!0", "!1"),
				pick("", "DW_OP_not", fragment, "DW_OP_not, "+fragment), pick("!2", "!3"), pick("", "", "fence seq_cst\n"))
		}
		text += "fence seq_cst\nret void\n}\n!0 = !DILocalVariable(scope: !4)\n!1 = !DILocalVariable(scope: !4, line: 1)\n" +
			"!2 = !DILocation(scope: !4)\n!3 = !DILocation(scope: !4, inlinedAt: !2)\n!4 = distinct !DISubprogram()\n"
		got := clean(t, text)
		if !slices.Equal(locations(got), locations(text)) || clean(t, got) != got {
			t.Fatalf("locations differ, or a second run deletes more:\n%s\nbecame\n%s", text, got)
		}
		deleted += strings.Count(text, "#dbg") - strings.Count(got, "#dbg")
	}
	if deleted == 0 {
		t.Error("no record was deleted")
	}
}
