// Package table writes rows of constants as an aligned table, TSV, CSV or JSON.
// Whatever bytes a constant holds, the output is UTF-8 that cannot drive a terminal.
package table

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"io"
	"iter"

	"github.com/irdl/irdl/engine/value"
)

// Format is the name of an output format.
type Format string

// The output formats.
const (
	Aligned Format = "table"
	TSV     Format = "tsv"
	CSV     Format = "csv"
	JSON    Format = "json"
)

// Formats lists the output formats.
var Formats = []Format{Aligned, TSV, CSV, JSON}

// Table is rows of constants under named columns. Without columns it is a truth value:
// one empty row for true, none for false.
type Table struct {
	Values  *value.Table
	Columns []string
	Rows    iter.Seq[[]value.ID]
}

// Write writes the table. It stops at the first error, and between two rows when the context ends.
func (t Table) Write(ctx context.Context, w io.Writer, format Format) error {
	var interrupted error
	rows := t.Rows
	t.Rows = func(yield func([]value.ID) bool) {
		for row := range rows {
			if interrupted = ctx.Err(); interrupted != nil || !yield(row) {
				return
			}
		}
	}
	out := bufio.NewWriterSize(w, 64<<10)
	var err error
	switch {
	case format == JSON:
		err = t.writeJSON(out)
	case len(t.Columns) == 0:
		t.writeTruth(out, format)
	case format == Aligned:
		err = t.writeAligned(out)
	case format == TSV:
		err = t.writeLines(out, '\t', t.oneLine)
	case format == CSV:
		err = t.writeCSV(out)
	default:
		err = fmt.Errorf("unknown format %q", format)
	}
	if err != nil {
		return err
	}
	return cmp.Or(out.Flush(), interrupted)
}

// writeTruth keeps to one line a row, except where a person reads it.
func (t Table) writeTruth(out *bufio.Writer, format Format) {
	for range t.Rows {
		out.WriteString("true\n")
		return
	}
	if format == Aligned {
		out.WriteString("false\n")
	}
}

func (t Table) writeLines(out *bufio.Writer, separator byte, render func(value.ID) string) error {
	cell := Cached(render)
	for row := range t.Rows {
		for column, id := range row {
			if column > 0 {
				out.WriteByte(separator)
			}
			out.WriteString(cell(id))
		}
		if err := out.WriteByte('\n'); err != nil {
			return err
		}
	}
	return nil
}
