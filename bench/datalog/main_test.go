package main

import (
	"io/fs"
	"strings"
	"testing"

	"github.com/irdl/irdl"
)

// TestEveryWorkloadDerivesRows keeps the programs, their twins and the generators in step.
func TestEveryWorkloadDerivesRows(t *testing.T) {
	dir := t.TempDir()
	if err := writeFacts(dir, 2); err != nil {
		t.Fatal(err)
	}
	programs, _ := fs.Glob(workloads, "workloads/*.mg")
	for _, name := range programs {
		rules, _ := workloads.ReadFile(name)
		twin, err := workloads.ReadFile(strings.TrimSuffix(name, ".mg") + ".dl")
		if err != nil {
			t.Fatal(err)
		}
		program, err := irdl.CompilePlain(irdl.Input{Files: []irdl.File{{Name: name, Text: string(rules)}}, Goal: goalOf(twin)})
		if err != nil {
			t.Fatal(err)
		}
		result, err := irdl.NewDatabase(irdl.Options{FactsDir: dir}).Run(t.Context(), program)
		if err != nil {
			t.Fatal(err)
		}
		if result.Len() == 0 || len(result.Warnings)+len(program.Warnings()) > 0 {
			t.Errorf("%s has %d rows, and warnings %v %v", name, result.Len(), program.Warnings(), result.Warnings)
		}
	}
}
