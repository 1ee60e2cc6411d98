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
// all else as Literal writes it.
func (t *Table) Text(id ID) string {
	if kind := t.Kind(id); kind < Entity || kind == Bytes || kind > Name {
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
	switch t.Kind(id) {
	case Number:
		return strconv.FormatInt(t.Bits(id), 10)
	case Float:
		return ast.Float64(math.Float64frombits(uint64(t.Bits(id)))).String()
	case Time:
		return ast.Time(t.Bits(id)).String()
	case Duration:
		return ast.Duration(t.Bits(id)).String()
	case Entity, String:
		return Quote(t.Text(id))
	case Bytes:
		return ast.Bytes([]byte(t.Content(id))).String()
	case Name:
		return t.Content(id)
	case Pair:
		return "fn:pair(" + t.Literals(t.Items(id)) + ")"
	case List:
		return bracket(t.Literals(t.Items(id)))
	case Map:
		if len(t.Items(id)) == 0 {
			return "fn:map()"
		}
		return bracket(t.entries(id))
	default:
		return "{" + t.entries(id) + "}"
	}
}

// Literals returns the literals of several constants, separated by commas.
func (t *Table) Literals(ids []ID) string {
	parts := make([]string, len(ids))
	for i, id := range ids {
		parts[i] = t.Literal(id)
	}
	return strings.Join(parts, ", ")
}

func (t *Table) entries(id ID) string {
	var parts []string
	for items := t.Items(id); len(items) > 0; items = items[2:] {
		parts = append(parts, t.Literal(items[0])+": "+t.Literal(items[1]))
	}
	return strings.Join(parts, ", ")
}

// bracket keeps a leading minus off the bracket, where Mangle would read a temporal operator.
func bracket(inside string) string {
	if strings.HasPrefix(inside, "-") {
		return "[ " + inside + "]"
	}
	return "[" + inside + "]"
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
