package typelayout

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/irdl/irdl"
	"github.com/irdl/irdl/diag"
	"github.com/irdl/irdl/engine/value"
	"github.com/irdl/irdl/internal/command/table"
)

// Types is what a database says of its source types.
type Types struct {
	// Warnings name the nodes of debug info that had to be left out.
	Warnings diag.List

	db    *irdl.Database
	nodes map[value.ID]*node
	// titled is the types that have a title, in the order of the text.
	titled []value.ID
}

// node is what is known of one type or one part.
type node struct {
	layout      Layout // without parts
	title, name string
	qualified   string
	spelling    string
	bare        value.ID
	bitField    bool
	inline      bool // it shows within its owner
	value       *int64
	parts       []placed
	smallerSize int64
	smaller     []placed
}

// placed is a part within its owner. A hole has no node, and a discriminant or virtual base has that of its type.
type placed struct {
	role         Role
	node, of     value.ID
	offset, bits int64
	virtual      bool
}

var views = irdl.File{Name: "<layout>", Text: `
class(Type) :- md_keyword(Type, "tag", "DW_TAG_class_type").
packed_align(Type, Least) :- source.align_bounds(Type, Least, _), source.align(Type, Likely), Least < Likely.
placed_base(Class, Part, Offset, Bits) :- source.base(Class, Part, Offset, _), source.base_bits(Part, Bits).
placed_member(Struct, Part, Offset, Bits, Type) :- source.member(Struct, Part, Offset, _, Type), source.member_bits(Part, Bits).
own_pointer(Class, Offset, Bits) :- source.table_pointer(Class, Offset, Bits), !source.virtual_part(Class, _, Offset, Bits).
moved_member(Struct, Index, Part, Offset, Bits) :- source.smaller_order(Struct, Index, Part, Offset), source.member_bits(Part, Bits).`}

// Read evaluates the source pack.
func Read(ctx context.Context, db *irdl.Database) (*Types, error) {
	program, err := irdl.Compile(irdl.Input{Files: []irdl.File{views}})
	if err != nil {
		return nil, err
	}
	t := &Types{db: db, nodes: map[value.ID]*node{}}
	questions := slices.Concat(t.aboutNodes(), t.aboutParts())
	relations := make([]string, len(questions))
	for i, question := range questions {
		relations[i] = question.relation
	}
	if _, err := db.Derive(ctx, program, relations...); err != nil {
		return nil, err
	}
	for _, question := range questions {
		result, err := db.Relation(ctx, program, question.relation)
		if err != nil {
			return nil, err
		}
		for row := range result.Sorted() {
			question.note(t.node(row[0]), row)
		}
	}
	return t, nil
}

// question is a relation whose first column is a node, and what to note of that node from each row.
type question struct {
	relation string
	note     func(n *node, row []value.ID)
}

func (t *Types) aboutNodes() []question {
	number := t.db.Values.Bits
	text := func(id value.ID) string { return table.UTF8(t.db.Values.Text(id)) }
	return []question{
		{"source.kind", func(n *node, row []value.ID) { n.layout.Kind = text(row[1]) }},
		{"class", func(n *node, _ []value.ID) { n.layout.Kind = "class" }},
		{"source.bare", func(n *node, row []value.ID) { n.bare = row[1] }},
		{"source.size", func(n *node, row []value.ID) { n.layout.Size = number(row[1]) }},
		{"source.align", func(n *node, row []value.ID) { n.layout.Align = number(row[1]) }},
		{"packed_align", func(n *node, row []value.ID) { n.layout.PackedAlign = number(row[1]) }},
		{"source.opaque", func(n *node, _ []value.ID) { n.layout.Opaque = true }},
		{"source.name", func(n *node, row []value.ID) { n.name = text(row[1]) }},
		{"source.qualified_name", func(n *node, row []value.ID) { n.qualified = text(row[1]) }},
		{"source.spelling", func(n *node, row []value.ID) { n.spelling = text(row[1]) }},
		{"source.bit_field", func(n *node, _ []value.ID) { n.bitField = true }},
		{"source.variant_value", func(n *node, row []value.ID) { n.value = new(number(row[1])) }},
		{"source.smaller_size", func(n *node, row []value.ID) { n.smallerSize = number(row[1]) }},
		{"source.title", func(n *node, row []value.ID) { n.title, t.titled = text(row[1]), append(t.titled, row[0]) }},
		{"source.malformed", func(_ *node, row []value.ID) { t.warn(row[0], text(row[1])) }},
		{"source.virtual_ancestor", func(n *node, row []value.ID) {
			n.layout.VirtualBases = append(n.layout.VirtualBases, t.node(row[1]).title)
		}},
		{"source.enumerator", func(n *node, row []value.ID) {
			n.layout.Enumerators = append(n.layout.Enumerators, Enumerator{text(row[1]), number(row[2])})
		}},
	}
}

func (t *Types) aboutParts() []question {
	number := t.db.Values.Bits
	gap := func(role Role) func(*node, []value.ID) {
		return func(n *node, row []value.ID) {
			n.parts = append(n.parts, placed{role: role, offset: number(row[1]), bits: number(row[2])})
		}
	}
	return []question{
		{"source.discriminant", func(n *node, row []value.ID) {
			n.parts = append(n.parts, placed{role: Discriminant, node: row[3], of: row[3], offset: number(row[1]), bits: number(row[2])})
		}},
		{"placed_base", func(n *node, row []value.ID) {
			n.parts = append(n.parts, placed{role: Base, node: row[1], offset: number(row[2]), bits: number(row[3])})
		}},
		{"placed_member", func(n *node, row []value.ID) {
			n.parts = append(n.parts, placed{role: Member, node: row[1], of: row[4], offset: number(row[2]), bits: number(row[3])})
			if of := t.node(row[4]); t.node(row[1]).name == "" && of.name == "" {
				of.inline = true
			}
		}},
		{"source.variant", func(n *node, row []value.ID) {
			of := t.node(row[3])
			n.layout.Kind, of.inline = "enum", true
			n.parts = append(n.parts, placed{role: Variant, node: row[1], of: row[3], offset: number(row[2]), bits: 8 * of.layout.Size})
		}},
		{"source.virtual_part", func(n *node, row []value.ID) {
			n.parts = append(n.parts, placed{role: Base, node: row[1], offset: number(row[2]), bits: number(row[3]), virtual: true})
		}},
		{"own_pointer", gap(Pointer)},
		{"source.hole", gap(Hole)},
		{"source.tail_padding", gap(Padding)},
		{"moved_member", func(n *node, row []value.ID) {
			n.smaller = append(n.smaller, placed{role: Member, node: row[2], offset: number(row[3]), bits: number(row[4])})
		}},
	}
}

func (t *Types) node(id value.ID) *node {
	if t.nodes[id] == nil {
		t.nodes[id] = &node{}
	}
	return t.nodes[id]
}

func (t *Types) warn(id value.ID, fault string) {
	place, _ := t.db.Source().Place(id)
	t.Warnings = append(t.Warnings, &diag.Message{
		Position: place.Position, Source: place.Source, Warning: true,
		Text: fmt.Sprintf("malformed debug info: %s %s", t.db.Values.Text(id), fault),
	})
}

// layout puts a bare type together.
func (t *Types) layout(id value.ID) Layout {
	n := t.node(id)
	layout := n.layout
	layout.Name = cmp.Or(n.title, n.spelling)
	// A broken file or line only costs the position.
	if positions, _ := t.db.Source().SourcePositions(id); len(positions) > 0 && positions[0].Line > 0 {
		layout.File, layout.Line = positions[0].File, positions[0].Line
	}
	layout.Parts = t.parts(n.parts, 0, 0, map[value.ID]bool{})
	slices.SortStableFunc(layout.Enumerators, func(a, b Enumerator) int { return cmp.Compare(a.Value, b.Value) })
	if n.smaller != nil {
		layout.Smaller = &Order{n.smallerSize, t.parts(n.smaller, 0, maxDepth, nil)}
	}
	return layout
}

// maxDepth is how many anonymous members may show within each other.
const maxDepth = 16

// parts opens each anonymous type once at most, so that shared ones cannot multiply.
func (t *Types) parts(from []placed, start int64, depth int, opened map[value.ID]bool) []Part {
	var parts []Part
	for _, p := range from {
		n := t.node(p.node)
		part := Part{Role: p.role, Type: n.spelling, Offset: start + p.offset, Bits: p.bits, BitField: n.bitField, Value: n.value}
		switch {
		case p.virtual:
			part.Virtual, part.Type = true, n.title
		case p.role != Discriminant:
			part.Name = n.name
		}
		if (p.role == Variant || p.role == Member && n.name == "") && depth < maxDepth && !opened[p.of] {
			opened[p.of] = true
			part.Parts = t.parts(t.node(p.of).parts, part.Offset, depth+1, opened)
		}
		parts = append(parts, part)
	}
	slices.SortStableFunc(parts, func(a, b Part) int { return cmp.Compare(a.Offset, b.Offset) })
	if at := slices.IndexFunc(parts, func(p Part) bool { return p.Role == Discriminant }); at > 0 {
		discriminant := parts[at]
		parts = slices.Insert(slices.Delete(parts, at, at+1), 0, discriminant)
	}
	return parts
}
