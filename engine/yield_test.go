package engine_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/irdl/irdl/engine"
)

func TestAUsersRelationWinsOverOneOfTheHostsThatYields(t *testing.T) {
	schema := testSchema
	schema.Relations, schema.Conventions = slices.Clone(schema.Relations), []string{"applies"}
	schema.Relations[1].Yields = true
	compiler := engine.NewCompiler(schema, builtInPacks{"pack": "Package pack! large(N) :- size(_, N), N > 5."})
	for rules, goals := range map[string][2]string{
		"size(1). mine(N) :- size(N).":                          {"mine(N), size(N), pack.large(M)", "1, 8"},
		"Package p! Decl size(N). size(1). mine(N) :- size(N).": {"p.mine(N), size(_, M), pack.large(M)", "1, 8"},
		"Package p [private_by_default()]! applies(1).":         {"p.applies(N)", "1"},
	} {
		f, _ := newHosted(rules)
		f.compiler = compiler
		f.expect(t, goals[0], goals[1])
		f.rules = ""
		f.expect(t, "size(_, N)", "3; 8")
		f.rules = "block(1)."
		if _, err := f.compile(""); err == nil || !strings.Contains(err.Error(), "is a built-in relation") {
			t.Errorf("got %v", err)
		}
	}
}
