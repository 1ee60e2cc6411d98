package guard_test

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/irdl/irdl/internal/llvm/llvmtest"
	"github.com/irdl/irdl/rules/internal/packtest"
)

// A claim is about the argument of a call of @observe, and is written as the IR would test it.
const claims = `
claim(Call, Predicate, Number) :-
  call(Call, "@observe"), inst(Call, Block, _), call_arg(Call, 0, Value), !int_value(Value, _),
  ssa.value(Value, Origin), !int_value(Origin, _), guard.compares(Block, Value, Predicate, Right), int_value(Right, Number).
`

// The harness ends a run that has entered too many blocks by a jump back to main.
const harness = `
#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>
static jmp_buf back;
static int fuel, checks;
int input(void) { return rand() %% 5 - 2; }
int observe(int value) { return value; }
void enter(void) { if (--fuel < 0) longjmp(back, 1); }
void check(int holds, int claim) { checks++; if (!holds) { fprintf(stderr, "claim %%d fails\n", claim); exit(1); } }
static void run(void (*function)(int)) { for (int i = 0; i < 50; i++) { fuel = 100; if (!setjmp(back)) function(input()); } }
int main(void) { %s printf("%%d", checks); }
`

func TestGuardsAreTheSameAfterMem2reg(t *testing.T) {
	text := packtest.RandomModule()
	after := llvmtest.Run(t, "opt", text, "-S", "-passes=mem2reg")
	const goal = "claim(Call, Predicate, Number)"
	packtest.Same(t, "claims", packtest.Load(t, text, claims).Rows(goal), packtest.Load(t, after, claims).Rows(goal))
}

func TestGuardsHoldInRuns(t *testing.T) {
	text := packtest.RandomModule()
	tests := map[string][]string{}
	for claim, row := range packtest.Load(t, text, claims).Rows("claim(Call, Predicate, Number)") {
		cells := strings.Split(row, " | ")
		tests[cells[0]] = append(tests[cells[0]], fmt.Sprintf(
			"%%c%d = icmp %s i32 VALUE, %s\n%%z%[1]d = zext i1 %%c%[1]d to i32\ncall void @check(i32 %%z%[1]d, i32 %[1]d)\n", claim, cells[1], cells[2]))
	}

	var checked, calls strings.Builder
	var function string
	header, observation := regexp.MustCompile(`^define void (@\w+)`), regexp.MustCompile(`(%\w+) = call i32 @observe\(i32 (\S+)\)`)
	for line := range strings.Lines(text) {
		checked.WriteString(line)
		if match := header.FindStringSubmatch(line); match != nil {
			function = match[1]
			fmt.Fprintf(&calls, "void %s(int); run(%[1]s);\n", function[1:])
		} else if match := observation.FindStringSubmatch(line); match != nil {
			checked.WriteString(strings.ReplaceAll(strings.Join(tests[function+":"+match[1]], ""), "VALUE", match[2]))
		}
	}
	checked.WriteString("declare void @check(i32, i32)\n")

	object, program := filepath.Join(t.TempDir(), "checked.o"), filepath.Join(t.TempDir(), "checked")
	llvmtest.Run(t, "clang", checked.String(), "-xir", "-", "-c", "-o", object)
	llvmtest.Run(t, "clang", fmt.Sprintf(harness, calls.String()), object, "-xc", "-", "-o", program)
	output, err := exec.CommandContext(t.Context(), program).CombinedOutput()
	if err != nil || string(output) == "0" {
		t.Errorf("%v: %s", err, output)
	}
	t.Logf("%s checks ran", output)
}
