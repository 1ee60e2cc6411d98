package rewrite

import (
	"slices"

	"github.com/irdl/irdl/ir"
)

func (e *editor) editOperands() {
	for _, rows := range e.byFirstCell(setsOperand, setsArgument) {
		ref := e.editableTarget(rows, ir.KindInst, ir.KindGlobal)
		if ref == 0 {
			continue
		}
		parts := e.parts(rows[0], ref)
		for _, r := range rows {
			index, _ := e.values.Int(r.cells[1])
			operand, ok := findPart(parts, ir.PartOperand, int(index))
			text := e.fragment(r, r.cells[2], e.function(ref))
			switch {
			case r.relation == setsOperand && ok && e.flow.rewritten[ref]:
			case r.relation == setsOperand && ok:
				e.write(r, operand.Value, text)
			case r.relation == setsOperand:
				e.fail(r, "%s has no operand %d", e.values.Text(r.cells[0]), index)
			case !ok || !isArgument(parts, operand):
				e.fail(r, "%s has no argument %d", e.values.Text(r.cells[0]), index)
			default:
				e.write(r, operand.Span, text)
				e.retypeParameter(r, ref, parts, int(index), leadingType(text))
			}
		}
	}
}

func isArgument(parts []ir.Part, operand ir.Part) bool {
	return slices.ContainsFunc(parts, func(part ir.Part) bool {
		return part.Kind == ir.PartArguments && part.Span.Start <= operand.Span.Start && operand.Span.End <= part.Span.End
	})
}

// retypeParameter keeps the function type that a call spells out in step with a new argument.
func (e *editor) retypeParameter(r *row, call ir.Ref, parts []ir.Part, index int, newType string) {
	if call.Kind() != ir.KindInst || e.code.Insts[call.Index()].TypeOperand == 0 {
		return
	}
	parameters, _ := elements(e.module.Text, e.spelledParameters(parts))
	if index < len(parameters) && e.module.Text[parameters[index].start:parameters[index].end] != "..." {
		e.write(r, spanOf(parameters[index].start, parameters[index].end), newType)
	}
}

// spelledParameters returns the offset of the parameters in the function type that a call spells out.
func (e *editor) spelledParameters(parts []ir.Part) (opening int) {
	written, _ := findPart(parts, ir.PartType, 0)
	depth := 0
	for t := range tokens(e.module.Text[:written.Span.End], int(written.Span.Start)) {
		if depth += t.depth(); depth == 1 && t.text == "(" {
			opening = t.start
		}
	}
	return opening
}

// leadingType returns the type that an argument starts with.
func leadingType(argument string) string {
	first := nextToken(argument, 0)
	end := first.end()
	if first.text != "" && first.depth() > 0 {
		end = bracketEnd(argument, 0)
	}
	for {
		switch next := nextToken(argument, end); next.text {
		case "*":
			end = next.end()
		case "(", "addrspace":
			end = bracketEnd(argument, end)
		default:
			return argument[:end]
		}
	}
}
