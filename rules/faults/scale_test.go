package faults_test

import (
	"fmt"
	"testing"

	"github.com/irdl/irdl/rules/internal/packtest"
)

// Each function ends in a fault behind a test of %state, so that all its branches are looked at.
func TestLargeFunctionsTakeLinearlyManyRows(t *testing.T) {
	for name, piece := range map[string]string{
		"a state that many branches set": "b#:\nbr i1 %input, label %set#, label %b^\nset#:\nstore i32 #, ptr %state\nbr label %b^\n",
		"a ladder of tests":              "b#:\n%s# = load i32, ptr %state\n%c# = icmp sge i32 %s#, 0\nbr i1 %c#, label %b^, label %out\n",
		"one loop after another":         "b#:\n%s# = load i32, ptr %state\nstore i32 %s#, ptr %state\nbr i1 %input, label %b#, label %b^\n",
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			module := func(size int) string {
				return "define void @f(i1 %input) {\n%state = alloca i32\n%byte = alloca i8\nstore i32 0, ptr %state\nbr label %b0\n" +
					packtest.Pieces(size, piece) + fmt.Sprintf("b%d:\n", size) +
					"%last = load i32, ptr %state\n%zero = icmp eq i32 %last, 0\nbr i1 %zero, label %fault, label %out\n" +
					"fault:\nstore i32 0, ptr %byte\nbr label %out\nout:\nret void\n}\n"
			}
			const goal = "finding(Rule, _, _)"
			packtest.GrowsLinearly(t, goal, 1100, module, "Use faults!")
			packtest.Load(t, module(1100), "Use faults!").Expect(goal, packtest.Expected{"out-of-bounds": true})
		})
	}
}
