package engine_test

import (
	"context"
	"slices"
	"strings"
	"testing"

	"github.com/irdl/irdl/engine"
	"github.com/irdl/irdl/engine/value"
)

// fixture is a database without a host, and the rules to query it with.
type fixture struct {
	*engine.Database
	values   *value.Table
	compiler *engine.Compiler
	rules    string
}

func newFixture(rules string, options engine.Options) *fixture {
	values := value.NewTable()
	return &fixture{engine.NewDatabase(values, nil, options), values, engine.NewCompiler(engine.Schema{}, nil), rules}
}

func (f *fixture) compile(goal string) (*engine.Program, error) {
	return f.compiler.Compile(engine.Input{Files: []engine.File{{Name: "rules.mg", Text: f.rules}}, Goal: goal})
}

// try returns the goal's rows in order, each as its literals.
func (f *fixture) try(ctx context.Context, goal string) ([]string, error) {
	program, err := f.compile(goal)
	if err != nil {
		return nil, err
	}
	result, err := f.Query(ctx, program)
	if err != nil {
		return nil, err
	}
	rows := []string{}
	for row := range result.Sorted() {
		rows = append(rows, f.values.Literals(row))
	}
	return rows, nil
}

func (f *fixture) rows(t testing.TB, goal string) []string {
	t.Helper()
	rows, err := f.try(t.Context(), goal)
	if err != nil {
		t.Fatalf("%s: %v\nrules:\n%s", goal, err, f.rules)
	}
	return rows
}

// expect compares the goal's rows with a list separated by semicolons.
func (f *fixture) expect(t *testing.T, goal, want string) {
	t.Helper()
	if got := strings.Join(f.rows(t, goal), "; "); got != want {
		t.Errorf("%s\n got: %s\nwant: %s", goal, got, want)
	}
}

func (f *fixture) setNumbers(relation string, rows [][]int) {
	ids := make([][]value.ID, len(rows))
	for i, row := range rows {
		for _, n := range row {
			ids[i] = append(ids[i], f.values.Number(int64(n)))
		}
	}
	f.SetFacts(relation, ids)
}

func sameRows(a, b []string) bool {
	return slices.Equal(slices.Sorted(slices.Values(a)), slices.Sorted(slices.Values(b)))
}
