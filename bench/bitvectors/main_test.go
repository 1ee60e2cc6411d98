package main

import (
	"testing"

	"github.com/irdl/irdl"
)

func TestRulesAgreeWithBitVectors(t *testing.T) {
	dir := t.TempDir()
	if err := writeInputs(dir, 4000); err != nil {
		t.Fatal(err)
	}
	want, err := countLive(dir)
	if err != nil {
		t.Fatal(err)
	}
	program, err := irdl.CompilePlain(irdl.Input{Files: []irdl.File{{Name: "liveness.mg", Text: rules}}, Goal: "live(Point, Variable)"})
	if err != nil {
		t.Fatal(err)
	}
	result, err := irdl.NewDatabase(irdl.Options{FactsDir: dir}).Run(t.Context(), program)
	if err != nil {
		t.Fatal(err)
	}
	if result.Len() != want || want < 100000 {
		t.Errorf("the rules give %d rows, and bit vectors %d", result.Len(), want)
	}
}
