package rules_test

import (
	"slices"
	"testing"

	"github.com/irdl/irdl/engine"
	"github.com/irdl/irdl/internal/core"
	"github.com/irdl/irdl/rules"
)

// TestDatabasesShareOnlyWhatNoInputChanges compares every relation of every pack with that of a database of its own.
func TestDatabasesShareOnlyWhatNoInputChanges(t *testing.T) {
	c := newComparison(t, "")
	own := engine.File{Name: "own.mg", Text: `stack.estimate(). types.max_depth(2). forbidden.callee("malloc").`}
	program, err := c.saved.Compile(engine.Input{Files: []engine.File{own}, Support: core.Loading(rules.BuiltIn)})
	if err != nil {
		t.Fatal(err)
	}
	common, err := engine.NewCommon(t.Context(), program)
	if err != nil {
		t.Fatal(err)
	}
	profile := &engine.Profile{}
	alone := core.NewDatabase(engine.Options{}, c.module)
	for range 2 {
		sharing := core.NewDatabaseOn(common, engine.Options{Profile: profile}, c.module)
		for _, d := range program.Declarations() {
			if d.Deferred || d.Position.File == "" {
				continue
			}
			if got, want := rowsOf(t.Context(), sharing, program, d.Name), rowsOf(t.Context(), alone, program, d.Name); !slices.Equal(got, want) {
				t.Errorf("got %q\nwant %q", got, want)
			}
		}
	}
	if slices.ContainsFunc(profile.Entries(), func(entry engine.ProfileEntry) bool { return entry.Relation == "library.listed" }) {
		t.Error("the library's tables were parsed for each database")
	}
}
