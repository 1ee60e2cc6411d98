package rules_test

import (
	"errors"
	"path/filepath"
	"testing"

	"github.com/irdl/irdl"
	"github.com/irdl/irdl/internal/command/compdb"
	"github.com/irdl/irdl/internal/command/fixture"
	"github.com/irdl/irdl/internal/llvm/llvmtest"
	"github.com/irdl/irdl/rules"
)

// The packs are read from their folders, as a user's would be: built-in ones are spared the search for slips.
func TestPacksCompileAloneWithoutWarnings(t *testing.T) {
	for _, pkg := range rules.BuiltIn.Packages() {
		pack, _ := rules.BuiltIn.Find(pkg)
		set, err := irdl.NewRuleSet(irdl.Config{Packs: []string{"./" + pack.Name}})
		if err != nil {
			t.Fatal(err)
		}
		program, err := set.Compile("")
		if err != nil {
			t.Errorf("%s:\n%v", pkg, err)
		} else if warnings := program.Warnings(); len(warnings) > 0 {
			t.Errorf("%s:\n%v", pkg, warnings)
		}
	}
}

// TestFixtures does what irdl test does, on the packs as they are built in.
func TestFixtures(t *testing.T) {
	folders, err := filepath.Glob("*/tests")
	if err != nil || len(folders) == 0 {
		t.Fatalf("no fixtures: %v", err)
	}
	for _, folder := range folders {
		set, err := irdl.NewRuleSet(irdl.Config{Packs: []string{filepath.Dir(folder)}})
		paths, findErr := fixture.Find(folder)
		if err := errors.Join(err, findErr); err != nil {
			t.Fatal(err)
		}
		for _, path := range paths {
			t.Run(path, func(t *testing.T) {
				t.Parallel()
				if compdb.Compiles(path) {
					llvmtest.Tool(t, "clang")
				}
				if outcome, err := (fixture.Runner{Rules: set}).Run(t.Context(), path); err != nil || len(outcome.Failures) > 0 {
					t.Errorf("%v\n%v", err, outcome.Failures)
				}
			})
		}
	}
}
