package irdl_test

import (
	"slices"
	"testing"

	"github.com/irdl/irdl"
	"github.com/irdl/irdl/ir"
)

func TestOneProgramHeedsEachModulesTarget(t *testing.T) {
	program, err := irdl.Compile(irdl.Input{Goal: "finding(Rule, Function, _)", Files: []irdl.File{{Name: "arm.mg", Text: `Package arm!
applies(Module) :- target.family(Module, "arm").
finding("any", Function, "a function") :- function(Function, _).`}}})
	require(t, err)
	for _, test := range []struct {
		triple   string
		findings int
	}{{"x86_64-linux-gnu", 0}, {"thumbv7m-none-eabi", 1}, {"x86_64-linux-gnu", 0}} {
		module, err := ir.Parse("a.ll", `target triple = "`+test.triple+`" define void @f() { ret void }`)
		require(t, err)
		db := irdl.NewDatabase(irdl.Options{}, module)
		rows, err := db.Run(t.Context(), program)
		require(t, err)
		found, err := db.Findings(t.Context(), program)
		require(t, err)
		if rows.Len() != test.findings || len(found.List) != test.findings {
			t.Errorf("%s: %d rows and %d findings, want %d", test.triple, rows.Len(), len(found.List), test.findings)
		}
		program, err = program.For(t.Context(), db) // which must not bind it to this target
		require(t, err)
		if want := []irdl.Condition{{Package: "arm", Chosen: true, Applies: test.findings > 0}}; !slices.Equal(program.Conditions(), want) {
			t.Errorf("%s: got %v", test.triple, program.Conditions())
		}
	}
}
