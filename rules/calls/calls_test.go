package calls_test

import (
	"fmt"
	"testing"

	"github.com/irdl/irdl"
	"github.com/irdl/irdl/rules/internal/packtest"
)

func TestCallsAloneDoesNotLoadAlloc(t *testing.T) {
	for rules, want := range map[string]bool{"": false, "Use resolve_calls!": true} {
		program, err := irdl.Compile(irdl.Input{Goal: "calls.edge(Caller, Callee)", Files: []irdl.File{{Name: "test.mg", Text: rules}}})
		if err != nil {
			t.Fatal(err)
		}
		if _, loaded := program.Declaration("alloc.callee"); loaded != want {
			t.Errorf("with rules %q, alloc is loaded: %v", rules, loaded)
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
	packtest.GrowsLinearly(t, "calls.fits(Signature, Function)", 200, func(size int) string {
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
		if _, hasBase := program.Declaration("pointer.base"); !hasCast || hasBase != want {
			t.Errorf("%s: the program has pointer.cast: %v, and pointer.base: %v", goal, hasCast, hasBase)
		}
	}
}
