package irdl_test

import (
	"testing"

	"github.com/irdl/irdl"
)

// BenchmarkStart does all that a process does for a small module: it loads and checks the packs anew.
func BenchmarkStart(b *testing.B) {
	for name, goal := range map[string]string{"check": "finding(Rule, Entity, Message)", "types": "types.marked_tree(Value, Tree)"} {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				// A pack of the user's gives the set a compiler of its own.
				set, err := irdl.NewRuleSet(irdl.Config{PackPath: []string{"examples"}, Packs: []string{"faults"}})
				if err != nil {
					b.Fatal(err)
				}
				program, err := set.Compile(goal)
				if err != nil {
					b.Fatal(err)
				}
				db, err := irdl.Open(b.Context(), irdl.Options{}, "testdata/example.ll")
				if err == nil {
					_, err = db.Run(b.Context(), program)
				}
				if err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
