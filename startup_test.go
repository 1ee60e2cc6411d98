package irdl_test

import (
	"testing"

	"github.com/irdl/irdl"
)

// BenchmarkStart does all that a process does for a small module: it loads and checks the packs anew.
func BenchmarkStart(b *testing.B) {
	const findings, trees = "finding(Rule, Entity, Message)", "types.marked_tree(Value, Tree)"
	own := irdl.File{Name: "own.mg", Text: `finding("leaf", F, "calls nothing") :- function(F, _), !calls.edge(F, _).`}
	for _, job := range []struct {
		name, goal string
		config     irdl.Config
	}{
		{"check", findings, irdl.Config{Packs: []string{"faults"}}},
		{"own-rule", findings, irdl.Config{Packs: []string{"faults"}, Files: []irdl.File{own}}},
		{"alloc", "alloc.access(Inst, Mode, Object, Offset, Size)", irdl.Config{}},
		{"types", trees, irdl.Config{}},
		{"setting", trees, irdl.Config{Settings: []string{"types.max_depth=2"}}},
	} {
		job.config.PackPath = []string{"examples"} // a pack of the user's gives the set a compiler of its own
		b.Run(job.name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				if err := start(b, job.config, job.goal); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func start(b *testing.B, config irdl.Config, goal string) error {
	set, err := irdl.NewRuleSet(config)
	if err != nil {
		return err
	}
	program, err := set.Compile(goal)
	if err != nil {
		return err
	}
	db, err := irdl.Open(b.Context(), irdl.Options{}, "testdata/example.ll")
	if err == nil {
		_, err = db.Run(b.Context(), program)
	}
	return err
}
