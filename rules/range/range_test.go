package range_test

import (
	"fmt"
	"math"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/irdl/irdl/internal/llvm/llvmtest"
	"github.com/irdl/irdl/rules/internal/packtest"
)

const claims = `
observed(Call, Block, Value) :- call(Call, "@observe"), inst(Call, Block, _), call_arg(Call, 0, Value).
claim(Call, Low, High) :- observed(Call, Block, Value), range.at(Block, Value, Low, High).
`

// The harness ends a run that has made too many laps by a jump back to main.
const harness = `
#include <setjmp.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
static jmp_buf back;
static int fuel, checks;
static const int64_t numbers[] = {%s};
int64_t input(void) { return (uint64_t)numbers[rand() %% (sizeof numbers / sizeof *numbers)] + rand() %% 3 - 1; }
void enter(void) { if (--fuel < 0) longjmp(back, 1); }
int check(int64_t value, int64_t low, int64_t high) {
  checks += low > INT64_MIN || high < INT64_MAX;
  if (value < low || value > high) { printf("%%lld is not in %%lld to %%lld\n", (long long)value, (long long)low, (long long)high); exit(1); }
  return 0;
}
static void run(void (*function)(void)) { for (volatile int i = 0; i < 100; i++) { fuel = 600; if (!setjmp(back)) function(); } }
int main(void) { %s printf("%%d", checks); }
`

func compiled(t *testing.T, level string) string {
	return llvmtest.Run(t, "clang", randomProgram(), "-xc", "-", "-w", "-fwrapv", level, "-S", "-emit-llvm", "-o", "-",
		"-fno-discard-value-names", "-Xclang", "-disable-O0-optnone")
}

func TestRangesHoldInRuns(t *testing.T) {
	header, observation := regexp.MustCompile(`^define .*(@\w+)\(`), regexp.MustCompile(`(%\S+) = .*call i32 @observe\(i64 noundef (\S+)\)`)
	for _, level := range []string{"-O0", "-O2"} {
		text := compiled(t, level)
		bounds := map[string]string{}
		for _, claim := range packtest.Load(t, text, claims).Cells("claim(Call, Low, High)") {
			bounds[claim[0]] = fmt.Sprintf("i64 %s, i64 %s", claim[1], claim[2])
		}

		var checked strings.Builder
		var function string
		for line := range strings.Lines(text) {
			if match := header.FindStringSubmatch(line); match != nil {
				function = match[1]
			} else if match := observation.FindStringSubmatch(line); match != nil {
				within, claimed := bounds[function+":"+match[1]]
				if !claimed {
					within = "i64 1, i64 0" // it must never run
				}
				line = fmt.Sprintf("%s = call i32 @check(i64 %s, %s)\n", match[1], match[2], within)
			}
			checked.WriteString(line)
		}
		checked.WriteString("declare i32 @check(i64, i64, i64)\n")

		object, program := filepath.Join(t.TempDir(), "checked.o"), filepath.Join(t.TempDir(), "checked")
		llvmtest.Run(t, "clang", checked.String(), "-xir", "-", "-c", "-o", object)
		main := fmt.Sprintf(harness, strings.ReplaceAll(boundaries, " ", ", "), packtest.Pieces(*programs, "void f#(void); run(f#);\n"))
		llvmtest.Run(t, "clang", main, object, "-xc", "-", "-o", program)
		output, err := exec.CommandContext(t.Context(), program).CombinedOutput()
		if err != nil || string(output) == "0" {
			t.Errorf("%s: %v: %s", level, err, output)
		}
		t.Logf("%s: %s checks ran", level, output)
	}
}

func TestRangesAreTheSameAfterMem2reg(t *testing.T) {
	text := compiled(t, "-O0")
	before, after := packtest.Load(t, text, claims), packtest.Load(t, llvmtest.Run(t, "opt", text, "-S", "-passes=mem2reg"), claims)
	for _, goal := range []string{"claim(Call, Low, High)", "range.laps(Loop, Least, Most)"} {
		packtest.Same(t, goal, before.Rows(goal), after.Rows(goal))
	}
}

// Pack constant, which is tested against LLVM, folds each operation on the numbers that its operands may be.
func TestOperationsCoverWhatFoldingGives(t *testing.T) {
	samples := map[int][]int64{
		4:  {-8, -7, -6, -5, -4, -3, -2, -1, 0, 1, 2, 3, 4, 5, 6, 7},
		64: {math.MinInt64, math.MinInt64 + 1, -1 << 32, -3, -1, 0, 1, 2, 62, 63, 1 << 31, 1 << 62, math.MaxInt64 - 1, math.MaxInt64},
	}
	for bits, numbers := range samples {
		var text, rules strings.Builder
		for _, number := range numbers {
			fmt.Fprintf(&rules, "sample(%d).\n", number)
		}
		for seed := range 2 * *programs {
			d := seeded(seed)
			fmt.Fprintf(&text, "define void @f%d(i%d %%a, i%[2]d %%b) {\n", seed, bits)
			for _, name := range []string{"a", "b"} {
				low := d.IntN(len(numbers))
				fmt.Fprintf(&rules, "range.assume(\"@f%d:%%%s\", %d, %d).\n", seed, name, numbers[low], numbers[min(low+d.IntN(6), len(numbers)-1)])
			}
			for opcode := range strings.FieldsSeq("add sub mul and or xor shl lshr ashr sdiv srem udiv urem") {
				fmt.Fprintf(&text, "%%%s = %[1]s i%d %%a, %%b\n", opcode, bits)
			}
			for name := range strings.FieldsSeq("smin smax umin umax") {
				fmt.Fprintf(&text, "%%%s = call i%d @llvm.%[1]s.i%[2]d(i%[2]d %%a, i%[2]d %%b)\n", name, bits)
			}
			text.WriteString("ret void\n}\n")
		}
		module := packtest.Load(t, text.String(), rules.String()+`
possible(Param, Number) :- range.assume(Param, Low, High), sample(Number), Low <= Number, Number <= High.
yields(Inst, A, B, Result) :- operand(Inst, 0, Left), possible(Left, A), operand(Inst, 1, Right), possible(Right, B), constant.folds(Inst, A, B, Result).`)
		packtest.None(t, "results outside the range", module.Rows("yields(Inst, A, B, Result), inst(Inst, Block, _), !range.may_be(Block, Inst, Result)"))
		if len(module.Rows(`yields(Inst, _, _, _), inst(Inst, Block, _), !range.may_be(Block, Inst, -3)`)) == 0 {
			t.Error("no range leaves anything out")
		}
	}
}

func TestLapsAreThoseOfScalarEvolution(t *testing.T) {
	text := countedLoops()
	report := llvmtest.Analysis(t, "scalar-evolution", text)
	module := packtest.Load(t, text, "")
	laps, ranges := module.Rows("range.laps(Loop, Least, Most)"), module.Rows("range.of(Value, Low, High)")
	counts := regexp.MustCompile(`(?s)^(@\w+).*?-->.*? S: \[(-?\d+),(-?\d+)\).*Loop %loop: backedge-taken count is i\d+ (\d+)\n`)
	var compared int
	for part := range strings.SplitSeq(report, "Classifying expressions for: ") {
		match := counts.FindStringSubmatch(part)
		if match == nil {
			continue
		}
		// LLVM also solves for a counter that wraps many times before it meets its end.
		if count, err := strconv.Atoi(match[4]); err != nil || count > 100 || wraps(text, match[1], count) {
			continue
		}
		compared++
		if want := fmt.Sprintf("%s:%%loop | %s | %[2]s", match[1], match[4]); !slices.Contains(laps, want) {
			t.Errorf("no laps %s", want)
		}
		until, _ := strconv.Atoi(match[3])
		if want := fmt.Sprintf("%s:%%i | %s | %d", match[1], match[2], until-1); !slices.Contains(ranges, want) {
			t.Errorf("no range %s", want)
		}
	}
	if compared < *programs {
		t.Errorf("only %d loops were compared", compared)
	}
	t.Logf("%d loops were compared", compared)
}

// wraps tells whether a counter of countedLoops leaves the signed numbers of 8 bits.
func wraps(text, function string, laps int) bool {
	match := regexp.MustCompile(`(?s)` + function + `\(.*?\[(-?\d+),.*?%i, (-?\d+)`).FindStringSubmatch(text)
	start, _ := strconv.Atoi(match[1])
	step, _ := strconv.Atoi(match[2])
	end := start + step*(laps+1)
	return end < math.MinInt8 || end > math.MaxInt8
}

func TestWorkGrowsLinearly(t *testing.T) {
	for name, piece := range map[string]string{
		"increments": "b#:\n%more# = add i32 %x#, 1\n%c# = call i1 @input()\nbr i1 %c#, label %t#, label %j#\nt#:\nbr label %j#\n" +
			"j#:\n%x^ = phi i32 [%x#, %b#], [%more#, %t#]\nbr label %b^\n",
		"guards": "b#:\n%c# = icmp ne i32 %n, #\n%x^ = add i32 %n, 1\nbr i1 %c#, label %b^, label %done\n",
		"loops": "b#:\nbr label %l#\nl#:\n%i# = phi i32 [0, %b#], [%x^, %l#]\n%x^ = add i32 %i#, 1\n%c# = icmp slt i32 %i#, %x#\n" +
			"br i1 %c#, label %l#, label %b^\n",
	} {
		t.Run(name, func(t *testing.T) {
			packtest.GrowsLinearly(t, "range.of(Value, Low, High)", 200, func(size int) string {
				return "declare i1 @input()\ndefine void @f(i32 %n) {\n%x0 = and i32 %n, 1\nbr label %b0\n" +
					packtest.Pieces(size, piece) + fmt.Sprintf("b%d:\nbr label %%done\ndone:\nret void\n}\n", size)
			})
		})
	}
}
