package rules_test

import (
	"path/filepath"
	"testing"

	"github.com/irdl/irdl"
	"github.com/irdl/irdl/internal/fixture"
	"github.com/irdl/irdl/rules"
)

func TestPacksCompileAloneWithoutWarnings(t *testing.T) {
	for _, pkg := range rules.BuiltIn.Packages() {
		program, err := irdl.Compile(irdl.Input{Packs: []string{pkg}})
		if err != nil {
			t.Errorf("%s:\n%v", pkg, err)
		} else if warnings := program.Warnings(); len(warnings) > 0 {
			t.Errorf("%s:\n%v", pkg, warnings)
		}
	}
}

// TestFixtures checks each module in a pack's tests folder against the rows in its comments.
func TestFixtures(t *testing.T) {
	paths, err := filepath.Glob("*/tests/*.ll")
	if err != nil || len(paths) == 0 {
		t.Fatalf("no fixtures: %v", err)
	}
	for _, path := range paths {
		t.Run(path, func(t *testing.T) {
			t.Parallel()
			failures, err := fixture.Check(t.Context(), path)
			if err != nil {
				t.Fatal(err)
			}
			if len(failures) > 0 {
				t.Errorf("\n%v", failures)
			}
		})
	}
}
