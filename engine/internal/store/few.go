package store

import (
	"sync"

	"github.com/irdl/irdl/engine/value"
)

// fewComparisons is how many comparisons of rows take about as long as making a set.
const fewComparisons = 1 << 13

// fewRows stands in for a table's set at first. Most tables of a small module never need one.
type fewRows struct {
	rows        []value.ID
	comparisons int // at most so many have been made
	outgrown    sync.Once
}

// staysFew reports whether some more rows can be checked without a set, and else makes that.
func (t *Table) staysFew(rows []value.ID, shared bool) bool {
	few := t.few
	if !shared && t.set == nil {
		if few.comparisons += len(rows) * (len(few.rows) + len(rows)/2) / (t.width * t.width); few.comparisons < fewComparisons {
			return true
		}
	}
	few.outgrown.Do(func() {
		t.set = newRowSet(Shape{Width: t.width, Key: t.key, Limits: t.Limits}, t.pool)
		t.set.add(few.rows, make([]value.ID, 0, len(few.rows)), nil)
	})
	return false
}

// add records rows and returns the new ones.
func (f *fewRows) add(rows []value.ID, width int) []value.ID {
	before := len(f.rows)
	f.rows = Extend(f.rows, len(rows))[:before]
	for ; len(rows) > 0; rows = rows[width:] {
		held := f.rows
		for len(held) > 0 && !HasPrefix(held, rows[:width]) {
			held = held[width:]
		}
		if len(held) == 0 {
			f.rows = append(f.rows, rows[:width]...)
		}
	}
	return f.rows[before:]
}
