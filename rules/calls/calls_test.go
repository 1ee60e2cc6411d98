package calls_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/irdl/irdl"
	"github.com/irdl/irdl/engine"
	"github.com/irdl/irdl/rules/internal/packtest"
)

func TestOnlyAGoalThatFollowsPointersRunsPointsToAnalysis(t *testing.T) {
	module := packtest.Parse(t, "a.ll", "@hook = global ptr @f\ndefine void @f(ptr %p) {\ncall void %p(ptr %p)\nret void\n}\n")
	for goal, want := range map[string]bool{"calls.edge(Caller, Callee)": false, "calls.may_call(Call, Callee)": true} {
		var profile engine.Profile
		if _, err := irdl.NewDatabase(irdl.Options{Profile: &profile}, module).Query(t.Context(), goal); err != nil {
			t.Fatal(err)
		}
		ran := slices.ContainsFunc(profile.Entries(), func(entry engine.ProfileEntry) bool { return strings.HasPrefix(entry.Relation, "alloc.") })
		if ran != want {
			t.Errorf("%s: pack alloc ran: %v", goal, ran)
		}
	}
}

func TestARingOfCallsTakesLinearlyManyRows(t *testing.T) {
	ring := func(length int) string {
		return packtest.Pieces(length, "define void @f#() {\ncall void @f^()\nret void\n}\n") +
			fmt.Sprintf("define void @f%d() {\ncall void @f1()\nret void\n}\n", length)
	}
	for _, goal := range []string{"function(F, _), !calls.recursive(F)", `function(F, _), !calls.reaches("@f99", F)`} {
		packtest.GrowsLinearly(t, goal, 500, ring)
		packtest.Load(t, ring(2000), "").Expect(goal, packtest.Expected{"@f0": true})
	}
}

func TestCallsOfOneSignatureShareTheirTargets(t *testing.T) {
	packtest.GrowsLinearly(t, "calls.member(Group, Function)", 200, func(size int) string {
		return packtest.Pieces(size, "@taken# = global ptr @f#\ndefine void @f#(ptr %p) {\ncall void %p(ptr %p)\nret void\n}\n")
	})
}

func TestOnlyWhatIsReadOfAnotherPackIsChecked(t *testing.T) {
	for goal, want := range map[string]bool{"calls.edge(Caller, Callee)": false, "calls.edge(Caller, _), pointer.cast(_, Caller)": true} {
		program, err := irdl.Compile(irdl.Input{Goal: goal})
		if err != nil {
			t.Fatal(err)
		}
		_, hasCast := program.Declaration("pointer.cast")
		if _, hasSize := program.Declaration("pointer.size"); !hasCast || hasSize != want {
			t.Errorf("%s: the program has pointer.cast: %v, and pointer.size: %v", goal, hasCast, hasSize)
		}
	}
}
