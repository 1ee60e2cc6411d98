package facts

import (
	"iter"
	"strings"

	"github.com/irdl/irdl/engine/value"
	"github.com/irdl/irdl/ir"
)

func (x *extractor) records() iter.Seq2[value.ID, *ir.Record] {
	return func(yield func(value.ID, *ir.Record) bool) {
		records := ofItems(x, x.code.Records, func(r *ir.Record) ir.Ref { return r.Inst })
		for i := range records {
			if !yield(x.numbered(records[i].Inst), &records[i]) {
				return
			}
		}
	}
}

func dbgRecordRows(x *extractor) {
	kinds := x.source.opcodes()
	for id, record := range x.records() {
		inst := &x.code.Insts[record.Inst.Index()]
		x.add(id, x.numbered(inst.Block), kinds[inst.Op])
	}
}

func dbgBeforeRows(x *extractor) {
	var next value.ID
	for id, item := range x.items() {
		if item.Op.IsRecord() {
			if id > next {
				next = x.itemID(x.instAfter(x.itemIndex(id)))
			}
			x.add(id, next)
		}
	}
}

func dbgVariableRows(x *extractor) {
	for id, record := range x.records() {
		x.addRef(id, record.Variable)
	}
}

func dbgOperandRows(x *extractor) {
	for id, record := range x.records() {
		x.addOperands(id, 0, x.code.OperandsOf(record.Inst.Index())[:record.Values])
	}
}

func dbgArgListRows(x *extractor) {
	for id, record := range x.records() {
		if record.ArgList {
			x.add(id, x.number(int(record.Values)))
		}
	}
}

func dbgExpressionRows(x *extractor) {
	for id, record := range x.records() {
		x.addRef(id, record.Expression)
	}
}

func dbgLocationRows(x *extractor) {
	for id, inst := range x.items() {
		x.addRef(id, inst.Location)
	}
}

func dbgAssignRows(x *extractor) {
	for id, record := range x.records() {
		if record.AssignID != 0 {
			x.add(id, x.id(record.AssignID), x.id(record.AddressExpression))
		}
	}
}

func dbgAddressRows(x *extractor) {
	for id, record := range x.records() {
		for _, address := range x.code.OperandsOf(record.Inst.Index())[record.Values:] {
			x.addRef(id, address)
		}
	}
}

func dbgIntrinsicRows(x *extractor) {
	for id, record := range x.records() {
		x.addRef(id, record.Callee)
	}
}

func dbgOffsetRows(x *extractor) {
	for id, record := range x.records() {
		if record.Offset.Kind() == ir.KindConstant {
			x.add(id, x.number64(x.Constant(record.Offset).Int))
		}
	}
}

// expressionElements visits each element of a DIExpression with the index of its operator
// and its position among that one's arguments, which is -1 for the operator itself.
func (x *extractor) expressionElements(fields []ir.Field, visit func(index, position int, text string)) (operators int) {
	position := 0
	for _, field := range fields {
		text := x.Slice(field.Value)
		if operators == 0 || field.Kind == ir.FieldKeywords && !strings.HasPrefix(text, "DW_ATE_") {
			operators, position = operators+1, -1
		}
		visit(operators-1, position, text)
		position++
	}
	return operators
}

func expressionOpRows(x *extractor) {
	x.eachNode(inlinesPart, isExpression, func(id value.ID, _ string, fields []ir.Field) {
		x.expressionElements(fields, func(index, position int, text string) {
			if position < 0 {
				x.add(id, x.number(index), x.word(text))
			}
		})
	})
}

func expressionArgRows(x *extractor) {
	x.eachNode(inlinesPart, isExpression, func(id value.ID, _ string, fields []ir.Field) {
		x.expressionElements(fields, func(index, position int, text string) {
			if position >= 0 {
				x.add(id, x.number(index), x.number(position), x.numberOrWord(text))
			}
		})
	})
}

func diLocationRows(x *extractor) {
	x.eachNode(namedInlinesPart, isLocation, func(id value.ID, _ string, fields []ir.Field) {
		if n := (node{x.Module, fields}); n.ref("scope") != 0 {
			x.add(id, x.number(n.number("line")), x.number(n.number("column")), x.id(n.ref("scope")))
		}
	})
}

func inlinedAtRows(x *extractor) {
	x.eachNode(namedInlinesPart, isLocation, func(id value.ID, _ string, fields []ir.Field) {
		x.addRef(id, node{x.Module, fields}.ref("inlinedAt"))
	})
}

func sourcePositionRows(x *extractor) {
	if x.SIL != nil {
		silSourceRows(x)
		return
	}
	for _, a := range x.globalAttachments() {
		if x.Trait(a.Name).Name != "dbg" || x.merged(a.Owner) {
			continue
		}
		if at, ok := x.positions.at(a.Node); ok {
			x.addOnce(x.numbered(a.Owner), x.word(at.File), x.number(at.Line), x.number(at.Column))
		}
	}
	for id, item := range x.items() {
		if at, ok := x.positions.at(item.Location); ok {
			x.add(id, x.word(at.File), x.number(at.Line), x.number(at.Column))
		}
	}
	x.fail(x.positions.err)
}
