package rewrite

import (
	"strings"

	"github.com/irdl/irdl/engine/value"
	"github.com/irdl/irdl/ir"
)

// guardInstructions returns the code around each instruction that runs only if some conditions hold:
//
//	  br i1 %condition, label %holds, label %fails
//	fails:
//	  br label %join
//	holds:
//	  %guarded = the instruction
//	  br label %join
//	join:
//	  %result = phi [ otherwise, %fails ], [ %guarded, %holds ]
func (e *editor) guardInstructions() (all []insertion) {
	for _, rows := range e.byFirstCell(guards) {
		switch inst := e.editableTarget(rows, ir.KindInst); {
		case inst == 0:
		case e.isRecord(inst):
			e.fail(rows[0], "a debug record does not run, so it cannot be guarded")
		case e.leadsBlock(inst.Index()):
			e.fail(rows[0], "a %s must start its block, so it cannot be guarded", e.op(inst))
		default:
			all = append(all, e.guard(inst, rows)...)
		}
	}
	return all
}

func (e *editor) guard(inst ir.Ref, rows []*row) (all []insertion) {
	var (
		function, location = e.function(inst), e.locationOf(rows[0], inst)
		yields             = e.number(inst) != ir.NoResult
		holds, join        string
		entries            []string
	)
	for _, r := range rows {
		items, condition := e.codeWithValue(r, r.cells[2], function)
		if condition == "" {
			e.fail(r, "the condition must be a value, or code whose last instruction gives one")
		}
		otherwise, substitute := e.codeWithValue(r, r.cells[3], function)
		fails := e.unusedLocal(function)
		holds = e.unusedLocal(function)
		items = append(append(items, "br i1 "+condition+", label "+holds+", label "+fails+location, labelOf(fails)), otherwise...)
		switch last, open := walk(strings.Join(otherwise, "\n"), fails, nil); {
		case !open:
		case e.op(inst).IsTerminator() && e.op(inst) != ir.OpInvoke:
			e.fail(r, "nothing follows a %s, so the code that runs instead needs a terminator", e.op(inst))
		case yields && substitute == "":
			e.fail(r, "this instruction has a result, so what stands in for it must end in a value or a terminator")
		default:
			if join == "" {
				join = e.joinAfter(r, inst)
			}
			items, entries = append(items, "br label "+join+location), append(entries, phiEntry(substitute, last))
		}
		all = append(all, insertion{gap{inst.Index(), true}, r, testsGuard, append(items, labelOf(holds))})
	}
	if join == "" {
		return all
	}
	joining := insertion{gap{inst.Index() + 1, false}, rows[0], joinsGuard, nil}
	if yields {
		guarded := e.unusedLocal(function)
		e.write(rows[0], ir.Span{Start: e.span(inst).Start, End: e.body(inst).Start}, guarded+" = ")
		joining.items = []string{e.newName(inst) + " = phi " + e.module.Type(e.typeOf(inst)).Spelling + " " +
			strings.Join(append(entries, phiEntry(guarded, holds)), ", ") + location}
	}
	if e.op(inst) == ir.OpInvoke {
		route := e.normalRoute(rows[0], inst)
		joining.gap = gap{}
		route.code = append(route.code, joining)
		return all
	}
	joining.items = append([]string{"br label " + join + location, labelOf(join)}, joining.items...)
	return append(all, joining)
}

// joinAfter names the block that follows a guarded instruction.
func (e *editor) joinAfter(r *row, inst ir.Ref) string {
	if e.op(inst) == ir.OpInvoke {
		return e.needBlock(e.normalRoute(r, inst))
	}
	return e.unusedLocal(e.function(inst))
}

// normalRoute returns that of the edge which an invoke takes when its callee returns.
func (e *editor) normalRoute(r *row, invoke ir.Ref) *route {
	return e.routeOf(r, edge{e.parent(invoke), e.labelsOf(invoke)[0]})
}

// codeWithValue spells lines of code, of which the last may be a bare value. It also returns the value that they end in, if any.
func (e *editor) codeWithValue(r *row, text value.ID, function ir.Ref) (items []string, result string) {
	switch kind := e.values.Kind(text); {
	case kind == value.Entity:
		return nil, e.fragment(r, text, function)
	case kind == value.List && len(e.values.Items(text)) == 0, kind == value.String && e.values.Text(text) == "":
		return nil, ""
	}
	items = strings.Split(e.statements(r, text, function), "\n")
	for i, item := range items {
		items[i] = e.nameResult(r, strings.Trim(item, space), function)
	}
	last := items[len(items)-1]
	_, open := walk(strings.Join(items, "\n"), "", nil)
	switch first := nextToken(last, 0); {
	case skipName(last, 0) > 0:
		result = first.text
	case open && opcodeOf(last) == ir.OpNone && !isRecordText(last) && nextToken(last, first.end()).text != ":":
		items, result = items[:len(items)-1], last
	}
	e.checkStart(r, strings.Join(items, "\n"))
	return items, result
}
