package table

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/irdl/irdl/engine/value"
)

// Column returns the position of the column with a name.
func (t Table) Column(name string) (int, error) {
	if at := slices.Index(t.Columns, name); at >= 0 {
		return at, nil
	}
	return 0, fmt.Errorf("the goal has no variable %q; it has %s", name, cmp.Or(strings.Join(t.Columns, ", "), "none"))
}

// SortedBy returns the table sorted by some columns: rising, or falling for a name after a minus.
// Rows that tie keep their order.
func (t Table) SortedBy(keys []string) (Table, error) {
	if len(keys) == 0 {
		return t, nil
	}
	columns := make([]int, len(keys))
	for i, key := range keys {
		var err error
		if columns[i], err = t.Column(strings.TrimPrefix(key, "-")); err != nil {
			return t, err
		}
	}
	t.Rows = slices.Values(slices.SortedStableFunc(t.Rows, func(a, b []value.ID) int {
		for i, column := range columns {
			if strings.HasPrefix(keys[i], "-") && a[column] != b[column] {
				return t.Values.Compare(b[column], a[column])
			} else if a[column] != b[column] {
				return t.Values.Compare(a[column], b[column])
			}
		}
		return 0
	}))
	return t, nil
}

// Window returns the table with at most count rows, after skipping some. A count of 0 is no limit.
func (t Table) Window(skip, count int) Table {
	rows := t.Rows
	t.Rows = func(yield func([]value.ID) bool) {
		at := 0
		for row := range rows {
			if at++; at > skip && (!yield(row) || at-skip == count) {
				return
			}
		}
	}
	return t
}
