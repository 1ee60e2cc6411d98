package table

import (
	"bufio"
	"math"
	"strings"
	"unicode"

	"github.com/irdl/irdl/engine/value"
)

func (t Table) writeCSV(out *bufio.Writer) error {
	out.WriteString(strings.Join(t.Columns, ",") + "\n")
	return t.writeLines(out, ',', t.csvCell)
}

func (t Table) csvCell(id value.ID) string {
	text := t.Values.Text(id)
	if kind := t.Values.Kind(id); kind == value.Number || kind == value.Float && !math.IsInf(t.Values.Float64(id), 0) {
		return text
	}
	formula := startsFormula(text)
	if text = escape(text, unsafeInCSV); formula {
		text = "'" + text
	}
	// Spreadsheets also split at semicolons and tabs, and skip a line that is blank.
	if formula || strings.ContainsAny(text, "\",;\t\n") || text != strings.TrimSpace(text) || text == "" && len(t.Columns) == 1 {
		return `"` + strings.ReplaceAll(text, `"`, `""`) + `"`
	}
	return text
}

// startsFormula reports whether a spreadsheet may evaluate a cell. It looks past apostrophes,
// so that the one which guards a cell can be told from those of its text.
func startsFormula(text string) bool {
	rest := strings.TrimLeftFunc(text, func(r rune) bool {
		return r == '\'' || unicode.In(r, unicode.Zs, unicode.Cf)
	})
	return strings.IndexAny(rest, "=+-@\t\r\n＝＋－＠") == 0
}

// unsafeInCSV spares what the format's own quoting carries.
func unsafeInCSV(r rune) bool {
	return r != '\n' && r != '\t' && unsafeInLine(r)
}
