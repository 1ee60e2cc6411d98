package rewrite

import (
	"slices"
	"sort"

	"github.com/irdl/irdl/ir"
	"github.com/irdl/irdl/rewrite/splice"
)

// Trail is where one stage changed the text. It holds neither that text nor the rows.
type Trail struct {
	changes []splice.Edit // the edits that may make a module invalid, at their places in the stage's output
	// These two, one after the other, turn the stage's input into its output.
	edits, tidying []splice.Edit
}

// The classes of edits, by how much of the result must be checked for them.
const (
	anyEdit        uint8 = iota
	newOperand           // it puts one value in the place of another
	clonedCode           // it adds a function whose attributes hold as they did
	besideFlow           // it takes away no instruction, operand or label
	attributeDrops       // it only takes away attributes
)

func (e *editor) classOf(r *row) uint8 {
	switch r.relation {
	case dropsAttribute:
		return attributeDrops
	case dropsAttachment:
		return besideFlow
	case deletes, replaces, setsOperand, setsField:
		if e.isRecord(e.Ref(r.cells[0])) {
			return besideFlow
		} else if r.relation == setsOperand {
			return newOperand
		}
	case setsArgument, addsParam, addsArgument, replacesUses:
		return newOperand
	case clones:
		return clonedCode
	}
	return anyEdit
}

// History is the trails of a rewrite's stages, in order.
type History []Trail

// Harmless reports whether the result is sure to be as valid as the input.
func (h History) Harmless() bool {
	return !slices.ContainsFunc(h, func(t Trail) bool { return len(t.changes) > 0 })
}

// Changes lists for each stage what it wrote or removed, at the places that this has in the result.
type Changes [][]splice.Edit

// Changes follows each stage's edits through the later ones.
func (h History) Changes() Changes {
	changes := make(Changes, len(h))
	for i, trail := range h {
		changes[i] = slices.DeleteFunc(slices.Clone(trail.changes), func(edit splice.Edit) bool { return edit.Cosmetic })
		for _, later := range h[i+1:] {
			splice.Follow(changes[i], later.edits)
			splice.Follow(changes[i], later.tidying)
		}
	}
	return changes
}

// Touched lists the entities of a result whose text changed.
type Touched struct {
	// In Changed a global counts without its body, an entry block stands for the control flow of
	// its function, and the module for named metadata and comdats.
	Changed []ir.Ref
	// LostAttributes holds the calls and globals from which an edit only took attributes.
	LostAttributes []ir.Ref
}

// Entities returns what the changes touch in their result.
func (c Changes) Entities(result *ir.Module) (Touched, error) {
	if err := result.DecodeValues(); err != nil {
		return Touched{}, err
	}
	code, _ := result.Code() // decoded with the values
	written := result.Globals[:sort.Search(len(result.Globals), func(i int) bool { return result.Globals[i].Span.End == 0 })]
	isCode := func(ref ir.Ref) bool { return !code.Insts[ref.Index()].Op.IsRecord() }
	var refs, lost, items []ir.Ref
	for _, edit := range slices.Concat(c...) {
		items = appendTouched(items[:0], edit, ir.KindInst, code.Insts, func(inst *ir.Inst) ir.Span { return inst.Span })
		if edit.Class == attributeDrops {
			lost = appendTouched(append(lost, items...), edit, ir.KindGlobal, written, headerOf)
			continue
		}
		refs = append(refs, items...)
		refs = appendTouched(refs, edit, ir.KindNode, result.Nodes, func(node *ir.Node) ir.Span { return node.Span })
		refs = appendTouched(refs, edit, ir.KindGlobal, written, headerOf)
		refs = appendTouched(refs, edit, ir.KindType, result.NamedTypes, func(named *ir.NamedType) ir.Span { return named.Span })
		if edit.Class != besideFlow || edit.Text != "" && slices.ContainsFunc(items, isCode) {
			for _, function := range appendTouched(nil, edit, ir.KindGlobal, written, func(g *ir.Global) ir.Span { return g.Span }) {
				if first, end := code.BlocksOf(function); first < end {
					refs = append(refs, ir.MakeRef(ir.KindBlock, first))
				}
			}
		}
		if slices.ContainsFunc(result.NamedMetadata, func(named ir.NamedMetadata) bool { return touches(edit, named.Span) }) ||
			len(appendTouched(nil, edit, ir.KindModule, result.Comdats, func(comdat *ir.Comdat) ir.Span { return comdat.Span })) > 0 {
			refs = append(refs, ir.MakeRef(ir.KindModule, 0))
		}
	}
	for _, inline := range result.Inlines() { // these have no place of their own, and compilers write none but expressions
		if inline.Kind != "DIExpression" && inline.Kind != "string" {
			refs = append(refs, inline.Ref)
		}
	}
	return Touched{distinct(refs), distinct(lost)}, nil
}

func headerOf(global *ir.Global) ir.Span {
	if global.Body.End > 0 {
		return ir.Span{Start: global.Span.Start, End: global.Body.Start}
	}
	return global.Span
}

// touches counts the edge of a span only for an edit that removes something there.
func touches(edit splice.Edit, span ir.Span) bool {
	if edit.Start == edit.End {
		return edit.Start > int(span.Start) && edit.Start <= int(span.End)
	}
	return edit.Start < int(span.End) && edit.End > int(span.Start)
}

// appendTouched adds the entities that an edit touches, of a list that is in the order of the text.
func appendTouched[Item any](refs []ir.Ref, edit splice.Edit, kind ir.Kind, items []Item, span func(*Item) ir.Span) []ir.Ref {
	first := sort.Search(len(items), func(i int) bool { return int(span(&items[i]).End) >= edit.Start })
	for i := first; i < len(items) && int(span(&items[i]).Start) <= edit.End; i++ {
		if touches(edit, span(&items[i])) {
			refs = append(refs, ir.MakeRef(kind, i))
		}
	}
	return refs
}
