package store

import (
	"iter"
	"slices"

	"github.com/irdl/irdl/engine/value"
)

// A table in the form of sets is turned into rows in so many parts, each of which takes a pass over it, within these sizes.
const sortedParts, minPartWords, maxPartWords = 8, 1 << 21, 1 << 26

// Sorted returns a table's rows in blocks, in the order of their values.
func (t *Table) Sorted(values *value.Table) iter.Seq[[]value.ID] {
	if t.factors == nil || t.rows*t.width <= minPartWords {
		return slices.Values([][]value.ID{t.sorted(values)})
	}
	return t.sortedInParts(values, min(max(t.rows*t.width/sortedParts, minPartWords), maxPartWords)/t.width)
}

// sortedInParts sorts the rows of some values of the first column at a time.
func (t *Table) sortedInParts(values *value.Table, rows int) iter.Seq[[]value.ID] {
	var parts directory // first each value's count, then its part
	for row := range t.Rows() {
		*parts.slot(row[0])++
	}
	last, size := value.ID(0), 0
	for _, id := range t.distinct(values, 0) {
		slot := parts.slot(id)
		if size += int(*slot); size > rows {
			last, size = last+1, int(*slot)
		}
		*slot = last
	}
	return func(yield func([]value.ID) bool) {
		var block []value.ID
		for part := range last + 1 {
			block = block[:0]
			for row := range t.Rows() {
				if parts.get(row[0]) == part {
					block = append(block, row...)
				}
			}
			if !yield(Of(Shape{Width: t.width}, 1, [][]value.ID{block}).sorted(values)) {
				return
			}
		}
	}
}

func (t *Table) distinct(values *value.Table, column int) []value.ID {
	distinct := Distinct(func(yield func(*Table, int) bool) { yield(t, column) })
	slices.SortFunc(distinct, values.Compare)
	return distinct
}

// sorted compares each column's distinct values once and then sorts the rows by counting, last column first.
func (t *Table) sorted(values *value.Table) []value.ID {
	rows, spare := make([]value.ID, 0, t.rows*t.width), make([]value.ID, t.rows*t.width)
	for block := range t.Stream() {
		rows = append(rows, block...)
	}
	for column := t.width - 1; column >= 0 && t.rows > 1; column-- {
		var next directory // first each value's count, then where its next row goes
		for at := column; at < len(rows); at += t.width {
			*next.slot(rows[at])++
		}
		place := value.ID(0)
		for _, id := range t.distinct(values, column) {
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
