package value

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"codeberg.org/TauCeti/mangle-go/ast"
)

// Text returns a constant as a table cell shows it: a string or an entity bare,
// a whole float without its point, and all else as Literal writes it.
func (t *Table) Text(id ID) string {
	if kind := t.Kind(id); kind == Float {
		return floatText(t.Float64(id))
	} else if kind < Entity || kind == Bytes || kind > Name {
		return t.Literal(id)
	}
	p, slot := t.locate(id)
	if p.spread != nil {
		return p.spread.Spell(int(id - p.spread.first))
	}
	return p.texts[slot]
}

// Content returns the bytes of a string, byte string or name.
func (t *Table) Content(id ID) string {
	p, slot := t.locate(id)
	return p.texts[slot]
}

// Literal returns a constant as a rule would write it.
func (t *Table) Literal(id ID) string {
	if t.Kind(id) < Pair {
		return t.simpleLiteral(id)
	}
	return string(t.appendLiteral(nil, id, math.MaxInt))
}

// Brief is Literal for messages: it ends a long one with "...".
func (t *Table) Brief(id ID) string {
	const most = 200
	text := t.appendLiteral(nil, id, most)
	if len(text) <= most {
		return string(text)
	}
	return strings.ToValidUTF8(string(text[:most]), "") + "..."
}

// Literals returns the literals of several constants, separated by commas.
func (t *Table) Literals(ids []ID) string { return string(t.appendItems(nil, ids, ", ", math.MaxInt)) }

func (t *Table) simpleLiteral(id ID) string {
	switch t.Kind(id) {
	case Number:
		return strconv.FormatInt(t.Bits(id), 10)
	case Float:
		return floatLiteral(t.Float64(id))
	case Time:
		return ast.Time(t.Bits(id)).String()
	case Duration:
		return ast.Duration(t.Bits(id)).String()
	case Entity, String:
		return Quote(t.Text(id))
	case Bytes:
		return ast.Bytes([]byte(t.Content(id))).String()
	default:
		return t.Content(id)
	}
}

// appendLiteral may leave out what comes after the text has passed enough bytes.
func (t *Table) appendLiteral(text []byte, id ID, enough int) []byte {
	kind, items := t.Kind(id), t.Items(id)
	opening, afterKey, closing := "[", ": ", "]"
	switch {
	case kind == String && len(t.Content(id)) > enough:
		return append(text, Quote(t.Content(id)[:enough])...)
	case kind < Pair:
		return append(text, t.simpleLiteral(id)...)
	case kind == Pair:
		opening, closing = "fn:pair(", ")"
	case kind == Struct:
		opening, closing = "{", "}"
	case kind == Map && len(items) == 0:
		opening, closing = "fn:map(", ")"
	case len(items) > 0 && t.Kind(items[0]) < Entity && t.simpleLiteral(items[0])[0] == '-':
		opening = "[ " // Mangle would read "[-" as a temporal operator
	}
	if kind < Map {
		afterKey = ", "
	}
	return append(t.appendItems(append(text, opening...), items, afterKey, enough), closing...)
}

func (t *Table) appendItems(text []byte, items []ID, afterKey string, enough int) []byte {
	for i := 0; i < len(items) && len(text) <= enough; i++ {
		if i%2 == 1 {
			text = append(text, afterKey...)
		} else if i > 0 {
			text = append(text, ", "...)
		}
		text = t.appendLiteral(text, items[i], enough)
	}
	return text
}

// Quote writes any text as a Mangle string literal.
func Quote(text string) string {
	var out strings.Builder
	out.WriteByte('"')
	for len(text) > 0 {
		r, size := utf8.DecodeRuneInString(text)
		switch {
		case r == '"' || r == '\\':
			out.WriteString(`\` + text[:1])
		case r == '\n':
			out.WriteString(`\n`)
		case r == '\t':
			out.WriteString(`\t`)
		case size == 1 && (r == utf8.RuneError || unicode.IsControl(r)):
			fmt.Fprintf(&out, `\x%02x`, text[0])
		case !unicode.IsGraphic(r):
			fmt.Fprintf(&out, `\u{%04x}`, r)
		default:
			out.WriteString(text[:size])
		}
		text = text[size:]
	}
	out.WriteByte('"')
	return out.String()
}
