package packtest

import (
	"maps"
	"slices"
	"strings"
)

// Expected is the rows that an independent source gives.
type Expected map[string]bool

// Add adds the row of some cells.
func (e Expected) Add(cells ...string) { e[strings.Join(cells, " | ")] = true }

// Cells returns the answers to a goal.
func (m Module) Cells(goal string) [][]string {
	m.tb.Helper()
	result, err := m.db.Query(m.tb.Context(), goal, m.rules)
	if err != nil {
		m.tb.Fatal(err)
	}
	return slices.Collect(result.Strings())
}

// Expect fails the test unless a goal has exactly these rows, which may be none.
func (m Module) Expect(goal string, expected Expected) {
	m.tb.Helper()
	got, want := m.Rows(goal), slices.Sorted(maps.Keys(expected))
	None(m.tb, goal+": missing", Missing(want, got))
	None(m.tb, goal+": surplus", Missing(got, want))
}
