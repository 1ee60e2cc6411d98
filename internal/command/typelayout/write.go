package typelayout

import (
	"bufio"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"

	"github.com/irdl/irdl/internal/command/table"
)

// WriteJSON writes layouts as an array.
func WriteJSON(w io.Writer, layouts []Layout) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(layouts)
}

// WriteText writes layouts for people, with a mark at each multiple of cacheLine bytes.
func WriteText(w io.Writer, layouts []Layout, cacheLine int64) error {
	p := printer{Writer: bufio.NewWriter(w), cacheLine: cacheLine}
	for i, layout := range layouts {
		if i > 0 {
			p.line("")
		}
		p.layout(layout)
	}
	return p.Flush()
}

type printer struct {
	*bufio.Writer
	cacheLine int64
	nameWidth int
}

// maxNameWidth keeps one long name from pushing every type off the screen.
const maxNameWidth = 32

func (p *printer) line(format string, args ...any) {
	p.WriteString(table.Line(strings.TrimRight(fmt.Sprintf(format, args...), " ")) + "\n")
}

func (p *printer) layout(l Layout) {
	heading := l.Name
	if keyword := map[string]bool{"struct": true, "class": true, "union": true, "enum": true}; keyword[l.Kind] {
		heading = l.Kind + " " + l.Name
	}
	if l.File != "" {
		heading += fmt.Sprintf("  (%s:%d)", l.File, l.Line)
	}
	p.line("%s", heading)
	if p.nameWidth = min(max(nameWidth(l.Parts), len("member")), maxNameWidth); l.Parts != nil {
		p.row("offset", "size", "member", "type")
		p.outermost(l)
	}
	for _, base := range l.VirtualBases {
		if !slices.ContainsFunc(l.Parts, func(part Part) bool { return part.Virtual && part.Type == base }) {
			p.row("", "", "(base)", "virtual "+base)
		}
	}
	for _, enumerator := range l.Enumerators {
		p.line("  %s = %d", enumerator.Name, enumerator.Value)
	}
	p.line("  %s", p.summary(l))
	if l.Smaller != nil {
		p.line("")
		p.line("  In this order it would take %s, %d fewer:", bytes(l.Smaller.Size), l.Size-l.Smaller.Size)
		for _, member := range l.Smaller.Members {
			p.part(member, "")
		}
	}
}

// outermost writes a type's own parts, and between them the boundaries of cache lines.
func (p *printer) outermost(l Layout) {
	shown := int64(0) // the last cache line that has a mark
	mark := func(byteOffset int64) {
		line := byteOffset / p.cacheLine
		if line > shown && line*p.cacheLine < l.Size {
			late := ""
			if past := byteOffset % p.cacheLine; past > 0 {
				late = ", " + bytes(past) + " ago"
			}
			shown = line
			p.line("  -------- cache line %d starts at byte %d%s", line, line*p.cacheLine, late)
		}
	}
	for _, part := range l.Parts {
		mark(part.Offset / 8)
		p.part(part, "")
	}
	mark(l.Size)
}

func (p *printer) part(part Part, indent string) {
	offset, size := fmt.Sprint(part.Offset/8), fmt.Sprint(part.Bits/8)
	if part.BitField || part.Offset%8 != 0 || part.Bits%8 != 0 {
		offset, size = fmt.Sprintf("%s:%d", offset, part.Offset%8), fmt.Sprintf("%s:%d", size, part.Bits%8)
	}
	typeName := part.Type
	switch {
	case part.Virtual:
		typeName = "virtual " + typeName
	case part.Role == Variant && part.Value != nil:
		typeName = fmt.Sprintf("variant %d", *part.Value)
	case part.Role == Variant:
		typeName = "variant of any other value"
	}
	p.row(offset, size, indent+label(part), typeName)
	for _, inner := range part.Parts {
		p.part(inner, indent+"  ")
	}
}

func (p *printer) row(offset, size, name, typeName string) {
	p.line("  %8s %7s  %-*s  %s", offset, size, p.nameWidth, name, typeName)
}

func label(part Part) string {
	if part.Role == Member {
		return cmp.Or(part.Name, "(anonymous)")
	}
	return cmp.Or(part.Name, "("+string(part.Role)+")")
}

func nameWidth(parts []Part) (width int) {
	for _, part := range parts {
		width = max(width, len(label(part)), 2+nameWidth(part.Parts))
	}
	return width
}

func (p *printer) summary(l Layout) string {
	switch {
	case l.Opaque && l.Size == 0:
		return "only declared in this module"
	case l.Opaque:
		return bytes(l.Size) + "; only declared in this module (Clang's -fstandalone-debug would define it)"
	}
	facts := []string{fmt.Sprintf("%s, aligned to %d", bytes(l.Size), l.Align)}
	if l.PackedAlign > 0 {
		facts[0] += fmt.Sprintf(" (%d if packed)", l.PackedAlign)
	}
	if lines := (l.Size + p.cacheLine - 1) / p.cacheLine; lines > 1 {
		facts = append(facts, fmt.Sprintf("%d cache lines", lines))
	}
	holes, wasted := 0, map[Role]int64{}
	for _, part := range l.Parts {
		if wasted[part.Role] += part.Bits; part.Role == Hole {
			holes++
		}
	}
	if holes > 0 {
		facts = append(facts, amount(wasted[Hole])+" in "+english.Plural(holes, "hole", ""))
	}
	if wasted[Padding] > 0 {
		facts = append(facts, amount(wasted[Padding])+" of tail padding")
	}
	return strings.Join(facts, "; ")
}

func bytes(n int64) string { return english.Plural(int(n), "byte", "") }

func amount(bits int64) string {
	odd := english.Plural(int(bits%8), "bit", "")
	switch {
	case bits%8 == 0:
		return bytes(bits / 8)
	case bits < 8:
		return odd
	}
	return bytes(bits/8) + " and " + odd
}
