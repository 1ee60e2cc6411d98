package rewrite

import (
	"slices"
	"strconv"

	"github.com/irdl/irdl/engine/value"
	"github.com/irdl/irdl/ir"
)

// target returns the entity in a column of a row, and shows the row's faults there.
// It returns 0, with a fault, if the entity is not of one of the kinds.
func (e *editor) target(r *row, column int, kinds ...ir.Kind) ir.Ref {
	ref := e.Ref(r.cells[column])
	span := e.span(ref)
	if span.End > 0 && r.place < 0 {
		r.place = int(span.Start)
	}
	if !slices.Contains(kinds, ref.Kind()) {
		e.fail(r, "%s does not apply to %s", r.relation.name, e.values.Literal(r.cells[column]))
		return 0
	}
	return ref
}

// span returns where an entity is defined. It is empty for one that is only ever used.
func (e *editor) span(ref ir.Ref) ir.Span {
	span, _ := e.module.Span(ref) // fails only on code that cannot be decoded, and Apply has decoded it
	return span
}

// typeOf returns the type of a value, or 0.
func (e *editor) typeOf(ref ir.Ref) ir.Ref {
	switch ref.Kind() {
	case ir.KindGlobal:
		return e.module.Globals[ref.Index()].Pointer
	case ir.KindParam:
		return e.module.Params[ref.Index()].Type
	case ir.KindInst:
		return e.code.Insts[ref.Index()].Type
	case ir.KindConstant:
		return e.module.Constant(ref).Type.Ref
	}
	return 0
}

// body returns the span of an entity without the name of an instruction's result or a node's number.
func (e *editor) body(ref ir.Ref) ir.Span {
	span := e.span(ref)
	if ref.Kind() == ir.KindInst || ref.Kind() == ir.KindNode {
		span.Start = uint32(skipName(e.module.Text, int(span.Start)))
	}
	return span
}

// parent returns the block of an instruction, or the function of a block or parameter.
func (e *editor) parent(ref ir.Ref) ir.Ref {
	switch ref.Kind() {
	case ir.KindParam:
		return e.module.Params[ref.Index()].Function
	case ir.KindBlock:
		return e.code.Blocks[ref.Index()].Function
	case ir.KindInst:
		return e.code.Insts[ref.Index()].Block
	}
	return 0
}

// function returns the function that a local entity is in, or 0 for any other entity.
func (e *editor) function(ref ir.Ref) ir.Ref {
	if ref.Kind() == ir.KindInst {
		ref = e.parent(ref)
	}
	return e.parent(ref)
}

func (e *editor) isRecord(ref ir.Ref) bool {
	return ref.Kind() == ir.KindInst && e.code.Insts[ref.Index()].Op.IsRecord()
}

// number returns the number of an unnamed local, or else ir.Named or ir.NoResult.
func (e *editor) number(ref ir.Ref) int {
	switch ref.Kind() {
	case ir.KindBlock:
		return int(e.code.Blocks[ref.Index()].Number)
	case ir.KindInst:
		return int(e.code.Insts[ref.Index()].Number)
	}
	if number, err := strconv.Atoi(e.module.Params[ref.Index()].Name); err == nil {
		return number
	}
	return ir.Named
}

// localName returns the name that a local has in the input, with its "%".
func (e *editor) localName(ref ir.Ref) string {
	switch ref.Kind() {
	case ir.KindParam:
		return "%" + e.module.Params[ref.Index()].Name
	case ir.KindBlock:
		return "%" + e.module.BlockName(&e.code.Blocks[ref.Index()])
	}
	return "%" + e.module.InstName(&e.code.Insts[ref.Index()])
}

// nodeName returns the number of a node, with its "!".
func (e *editor) nodeName(node ir.Ref) string {
	return "!" + strconv.Itoa(int(e.module.Nodes[node.Index()].Number))
}

// parts returns the pieces of an instruction, a record or a global's header.
func (e *editor) parts(r *row, ref ir.Ref) []ir.Part {
	if e.span(ref).End == 0 {
		e.fail(r, "@%s is called but not declared; declare it in an earlier stage", e.module.Globals[ref.Index()].Name)
		return nil
	}
	if e.lastRead != ref {
		parts, err := e.module.Parts(ref)
		if err != nil {
			e.fail(r, "%v", err)
		}
		e.lastRead, e.lastParts = ref, parts
	}
	return e.lastParts
}

func findPart(parts []ir.Part, kind ir.PartKind, slot int) (ir.Part, bool) {
	i := slices.IndexFunc(parts, func(part ir.Part) bool { return part.Kind == kind && part.Slot == slot })
	if i < 0 {
		return ir.Part{}, false
	}
	return parts[i], true
}

// byFirstCell gathers the rows of several relations that have the same first column, in its order.
func (e *editor) byFirstCell(relations ...*relation) [][]*row {
	var rows []*row
	for _, relation := range relations {
		rows = e.merge(rows, e.rows[relation])
	}
	return runs(rows, func(r *row) value.ID { return r.cells[0] })
}

// merge joins two lists of rows that are sorted by their first columns.
func (e *editor) merge(first, second []*row) []*row {
	merged := make([]*row, 0, len(first)+len(second))
	for len(first) > 0 && len(second) > 0 {
		if e.values.Compare(first[0].cells[0], second[0].cells[0]) <= 0 {
			merged, first = append(merged, first[0]), first[1:]
		} else {
			merged, second = append(merged, second[0]), second[1:]
		}
	}
	return append(append(merged, first...), second...)
}

// runs cuts a slice wherever the key changes.
func runs[Item any, Key comparable](items []Item, key func(Item) Key) [][]Item {
	var all [][]Item
	for start, end := 0, 1; start < len(items); end++ {
		if end == len(items) || key(items[end]) != key(items[start]) {
			all, start = append(all, items[start:end]), end
		}
	}
	return all
}

// editableTarget returns the entity that the rows all change a part of, or 0 if they cannot.
func (e *editor) editableTarget(rows []*row, kinds ...ir.Kind) ir.Ref {
	var ref ir.Ref
	for _, r := range rows {
		if ref = e.target(r, 0, kinds...); ref != 0 && !e.editable(r, ref) {
			ref = 0
		}
	}
	return ref
}
