package table

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/irdl/irdl/engine/value"
)

// Cached returns a function like render that remembers its recent results. Most cells of a large
// result repeat a nearby one, and spelling an entity costs more than writing it.
func Cached[Cell any](render func(value.ID) Cell) func(value.ID) Cell {
	var entries [1 << 12]struct {
		id   value.ID
		cell Cell
	}
	return func(id value.ID) Cell {
		entry := &entries[int(id)%len(entries)]
		if entry.id != id {
			entry.id, entry.cell = id, render(id)
		}
		return entry.cell
	}
}

// oneLine renders a constant without tabs or line ends. Only a string has its backslashes
// doubled: those of an entity or a list are escapes already.
func (t Table) oneLine(id value.ID) string {
	text := t.Values.Text(id)
	if t.Values.Kind(id) == value.String {
		text = strings.ReplaceAll(text, `\`, `\\`)
	}
	return escape(text, unsafeInLine)
}

// Line returns any text as one line that cannot drive a terminal.
func Line(text string) string { return escape(text, unsafeInLine) }

// UTF8 spells the bytes of a text that are not UTF-8 as \xNN, and changes nothing else.
func UTF8(text string) string { return escape(text, func(rune) bool { return false }) }

func unsafeInLine(r rune) bool {
	return unicode.IsControl(r) || unicode.In(r, unicode.Bidi_Control, unicode.Zl, unicode.Zp)
}

// escape replaces unsafe characters and bytes that are not UTF-8 by \t, \n, \r or \xNN.
// Printable ASCII is always safe.
func escape(text string, unsafe func(rune) bool) string {
	var out strings.Builder
	copied := 0
	for at := 0; at < len(text); {
		if ' ' <= text[at] && text[at] <= '~' {
			at++
			continue
		}
		r, size := utf8.DecodeRuneInString(text[at:])
		if r == utf8.RuneError && size == 1 || unsafe(r) {
			out.WriteString(text[copied:at])
			for _, b := range []byte(text[at : at+size]) {
				out.WriteString(escapeByte(b))
			}
			copied = at + size
		}
		at += size
	}
	if copied == 0 {
		return text
	}
	return out.String() + text[copied:]
}

func escapeByte(b byte) string {
	switch b {
	case '\t':
		return `\t`
	case '\n':
		return `\n`
	case '\r':
		return `\r`
	}
	return fmt.Sprintf(`\x%02x`, b)
}
