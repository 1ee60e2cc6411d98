// Package packtest gives the tests of packs modules to ask about: random ones, and real ones on request.
package packtest

import (
	"flag"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/irdl/irdl"
	"github.com/irdl/irdl/engine"
	"github.com/irdl/irdl/ir"
)

var modules = flag.String("modules", "", "also test on the modules that match this `glob`")

// Module is IR that a test asks about.
type Module struct {
	tb    testing.TB
	db    *irdl.Database
	rules irdl.File
}

// Load parses a module. Its goals may use the given rules.
func Load(tb testing.TB, text, rules string) Module {
	tb.Helper()
	return load(tb, irdl.Options{}, text, rules)
}

func load(tb testing.TB, options irdl.Options, text, rules string) Module {
	tb.Helper()
	module, err := ir.Parse("test.ll", text)
	if err != nil {
		tb.Fatal(err)
	}
	return Module{tb, irdl.NewDatabase(options, module), irdl.File{Name: "test.mg", Text: rules}}
}

// Rows returns the sorted answers to a goal, each with " | " between its cells.
func (m Module) Rows(goal string) []string {
	m.tb.Helper()
	var rows []string
	for _, cells := range m.Cells(goal) {
		rows = append(rows, strings.Join(cells, " | "))
	}
	slices.Sort(rows)
	return rows
}

// RowsDerived returns how many rows all relations together get while a goal is answered.
func RowsDerived(tb testing.TB, text, goal string, rules ...string) int64 {
	tb.Helper()
	var profile engine.Profile
	load(tb, irdl.Options{Profile: &profile}, text, strings.Join(rules, "\n")).Rows(goal)
	var rows int64
	for _, entry := range profile.Entries() {
		rows += entry.Rows
	}
	return rows
}

// Missing returns the rows of a sorted list that another lacks.
func Missing(rows, from []string) []string {
	return slices.DeleteFunc(slices.Clone(rows), func(row string) bool {
		_, found := slices.BinarySearch(from, row)
		return found
	})
}

// Same fails the test unless two sorted lists have the same rows, and some.
func Same(tb testing.TB, what string, got, want []string) {
	tb.Helper()
	if len(want) == 0 {
		tb.Errorf("%s: there is nothing to compare", what)
	}
	None(tb, what+": missing", Missing(want, got))
	None(tb, what+": surplus", Missing(got, want))
}

// None fails the test if there are rows, and shows the first.
func None(tb testing.TB, what string, rows []string) {
	tb.Helper()
	if len(rows) > 0 {
		tb.Errorf("%s: %d rows\n%s", what, len(rows), strings.Join(rows[:min(len(rows), 20)], "\n"))
	}
}

// ForRealModules runs a check on the text of each module that the flag -modules names, and of those at some further paths.
func ForRealModules(t *testing.T, check func(t *testing.T, text string), further ...string) {
	paths, err := filepath.Glob(*modules)
	if err != nil || *modules != "" && len(paths) == 0 {
		t.Fatalf("-modules matches nothing: %v", err)
	}
	for _, path := range append(paths, further...) {
		t.Run(filepath.Base(path), func(t *testing.T) {
			text, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			check(t, string(text))
		})
	}
}
