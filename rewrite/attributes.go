package rewrite

import (
	"maps"
	"slices"
	"strings"

	"github.com/irdl/irdl/engine/value"
	"github.com/irdl/irdl/ir"
)

// slot reads "function", "return" or a parameter's index.
func (e *editor) slot(r *row, id value.ID) int {
	if index, ok := e.values.Int(id); ok && index >= 0 {
		return int(index)
	}
	switch e.values.Text(id) {
	case "return":
		return ir.ReturnSlot
	case "function":
	default:
		e.fail(r, `the slot must be "function", "return" or a parameter's index, not %s`, e.values.Literal(id))
	}
	return ir.FunctionSlot
}

// attributesAt returns the attributes and groups that are written at a slot.
func attributesAt(parts []ir.Part, slot int) []ir.Part {
	var found []ir.Part
	for _, part := range parts {
		if isAttribute(part) && part.Slot == slot {
			found = append(found, part)
		}
	}
	return found
}

func isAttribute(part ir.Part) bool {
	return part.Kind == ir.PartTrait && slices.Contains([]ir.TraitKind{ir.Attribute, ir.StringAttribute, ir.Group}, part.Trait.Kind)
}

// functionAttribute returns the text of one, which may come through a group, or "".
func (e *editor) functionAttribute(parts []ir.Part, name string) string {
	for _, part := range attributesAt(parts, ir.FunctionSlot) {
		texts := []string{e.module.Slice(part.Span)}
		if part.Trait.Kind == ir.Group {
			texts = e.groupAt(part)
		}
		if i := slices.IndexFunc(texts, func(text string) bool { return attributeName(text) == name }); i >= 0 {
			return texts[i]
		}
	}
	return ""
}

// attributeName returns the keyword or the quoted key that an attribute starts with.
func attributeName(text string) string {
	name := nextToken(text, 0).text
	if strings.HasPrefix(name, `"`) {
		return ir.Quote(ir.Unquote(name))
	}
	return name
}

// holdsSeveral reports whether another attribute follows the first in a text.
func holdsSeveral(text string) bool {
	next := nextToken(text, nextToken(text, 0).end())
	switch {
	case next.text == "(":
		next = nextToken(text, bracketEnd(text, next.start))
	case next.text == "=":
		next = nextToken(text, nextToken(text, next.end()).end())
	case isNumber(next.text):
		next = nextToken(text, next.end())
	}
	return next.text != ""
}

// attributeEdit is the wish for one attribute: a text, or "" for none.
type attributeEdit struct {
	row        *row
	name, text string
	met        bool
}

// keeps reports whether an attribute that is there can stay.
func (wish *attributeEdit) keeps(attribute string) bool {
	kept := !wish.met && wish.text != "" && canonical(attribute) == canonical(wish.text)
	wish.met = wish.met || kept
	return kept
}

func (e *editor) editAttributes() {
	for _, rows := range e.byFirstCell(setsAttribute, dropsAttribute) {
		ref := e.editableTarget(rows, ir.KindInst, ir.KindGlobal)
		if ref == 0 {
			continue
		}
		if e.span(ref).End == 0 && rows[0].relation == dropsAttribute {
			continue // an intrinsic without a declaration has no attributes in the text
		}
		parts := e.parts(rows[0], ref)
		slices.SortStableFunc(rows, func(a, b *row) int { return e.values.Compare(a.cells[1], b.cells[1]) })
		for _, atSlot := range runs(rows, func(r *row) value.ID { return r.cells[1] }) {
			e.editSlot(ref, parts, e.slot(atSlot[0], atSlot[0].cells[1]), atSlot)
		}
	}
	for _, owner := range slices.Sorted(maps.Keys(e.impliedAttributes)) {
		e.editSlot(owner, e.parts(e.impliedAttributes[owner].row, owner), ir.FunctionSlot, nil)
	}
}

func (e *editor) editSlot(owner ir.Ref, parts []ir.Part, slot int, rows []*row) {
	if s := e.signatures[owner]; s != nil && s.dropped[slot] != nil {
		for _, r := range rows {
			e.editable(r, ir.MakeRef(ir.KindParam, e.global(owner).FirstParam+slot))
		}
		return
	}
	var wishes []*attributeEdit
	byName := map[string]*attributeEdit{}
	for _, r := range rows {
		text := e.fragment(r, r.cells[2], 0)
		wish := &attributeEdit{row: r, name: attributeName(text)}
		if r.relation == setsAttribute {
			wish.text = text
		} else if holdsSeveral(text) {
			e.fail(r, "%s names several attributes; drop each with a row of its own", shorten(text))
		}
		if earlier := byName[wish.name]; earlier == nil {
			wishes, byName[wish.name] = append(wishes, wish), wish
		} else if earlier.text != wish.text {
			e.clash(earlier.row, r)
		}
	}
	if implied := e.impliedAttributes[owner]; implied != nil && slot == ir.FunctionSlot {
		if delete(e.impliedAttributes, owner); byName[implied.name] == nil {
			wishes, byName[implied.name] = append(wishes, implied), implied
		}
	}
	before := len(e.edits)
	for _, part := range attributesAt(parts, slot) {
		text := e.module.Slice(part.Span)
		switch wish := byName[attributeName(text)]; {
		case part.Trait.Kind == ir.Group:
			e.editGroupUse(part, byName)
		case wish == nil || wish.keeps(text):
		case wish.text != "" && !wish.met:
			e.write(wish.row, part.Span, wish.text)
			wish.met = true
		default:
			e.cut(wish.row, part.Span)
		}
	}
	e.addAttributes(parts, slot, wishes)
	if slot == ir.FunctionSlot && len(e.edits) > before {
		e.editAttributeComment(owner, wishes)
	}
}

// addAttributes writes those that are wished for and not there.
func (e *editor) addAttributes(parts []ir.Part, slot int, wishes []*attributeEdit) {
	place, ok := findPart(parts, ir.PartAttributePlace, slot)
	for _, wish := range wishes {
		switch {
		case wish.text == "" || wish.met:
		case ok:
			e.write(wish.row, place.Span, " "+wish.text)
		case parts != nil:
			e.fail(wish.row, "%s has no slot %s for an attribute", e.values.Text(wish.row.cells[0]), e.values.Literal(wish.row.cells[1]))
		}
	}
}
