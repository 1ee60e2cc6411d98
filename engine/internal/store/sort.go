package store

import (
	"slices"

	"github.com/irdl/irdl/engine/value"
)

// Sorted returns a table's rows end to end, in the order of their values. It compares
// each column's distinct values once and then sorts the rows by counting, last column first.
func (t *Table) Sorted(values *value.Table) []value.ID {
	rows, spare := slices.Concat(t.blocks...), make([]value.ID, t.rows*t.width)
	for column := t.width - 1; column >= 0 && t.rows > 1; column-- {
		distinct := Distinct(func(yield func(*Table, int) bool) { yield(t, column) })
		slices.SortFunc(distinct, values.Compare)
		var next directory // first each value's count, then where its next row goes
		for at := column; at < len(rows); at += t.width {
			*next.slot(rows[at])++
		}
		place := value.ID(0)
		for _, id := range distinct {
			slot := next.slot(id)
			*slot, place = place, place+*slot
		}
		for from := rows; len(from) > 0; from = from[t.width:] {
			slot := next.slot(from[column])
			copyRow(spare[int(*slot)*t.width:], from[:t.width])
			*slot++
		}
		rows, spare = spare, rows
	}
	return rows
}
