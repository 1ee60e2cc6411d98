package table

import (
	"bufio"
	"slices"
	"strings"

	"github.com/rivo/uniseg"

	"github.com/irdl/irdl/engine/value"
)

// maxWidth keeps one long name from pushing every row off the screen. A wider cell is
// written whole, and shifts only its own row.
const maxWidth = 60

// column is the shape of one column on the screen.
type column struct {
	width     int
	alignLeft bool // false for a column of numbers
}

func (t Table) writeAligned(out *bufio.Writer) error {
	cell := Cached(t.oneLine)
	columns := make([]column, len(t.Columns))
	for i, name := range t.Columns {
		columns[i].width = width(name)
	}
	var ids []value.ID
	for row := range t.Rows {
		ids = append(ids, row...)
		for i, id := range row {
			c := &columns[i]
			c.width = max(c.width, min(width(cell(id)), maxWidth))
			c.alignLeft = c.alignLeft || t.Values.Kind(id) > value.Float
		}
	}
	line := make([]string, len(columns))
	for i, c := range columns {
		line[i] = strings.Repeat("-", c.width)
	}
	for _, heading := range [][]string{t.Columns, line} {
		if err := writeLine(out, columns, heading); err != nil {
			return err
		}
	}
	for row := range slices.Chunk(ids, len(columns)) {
		for i, id := range row {
			line[i] = cell(id)
		}
		if err := writeLine(out, columns, line); err != nil {
			return err
		}
	}
	return nil
}

func writeLine(out *bufio.Writer, columns []column, cells []string) error {
	owed := 0 // spaces are written only when text follows them
	for i, cell := range cells {
		padding := max(0, columns[i].width-width(cell))
		if !columns[i].alignLeft {
			owed, padding = owed+padding, 0
		}
		if cell != "" {
			out.WriteString(strings.Repeat(" ", owed))
			out.WriteString(cell)
			owed = 0
		}
		owed += padding + 2
	}
	return out.WriteByte('\n')
}

// width returns how many columns of a terminal a text fills.
func width(text string) int {
	if strings.ContainsFunc(text, func(r rune) bool { return r > '~' }) {
		return uniseg.StringWidth(text)
	}
	return len(text)
}
