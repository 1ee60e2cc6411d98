package rewrite

import (
	"strings"

	"github.com/irdl/irdl/ir"
)

// addBundles writes the new operand bundles of each call after those that it has.
func (e *editor) addBundles() {
	for _, rows := range e.byFirstCell(addsBundle) {
		call := e.editableTarget(rows, ir.KindInst)
		if call == 0 {
			continue
		}
		if !e.op(call).IsCall() {
			e.fail(rows[0], "only a call has operand bundles")
			continue
		}
		var bundles []string
		for _, r := range rows {
			bundles = append(bundles, e.fragment(r, r.cells[1], e.function(call)))
		}
		parts := e.parts(rows[0], call)
		place, _ := findPart(parts, ir.PartAttributePlace, ir.FunctionSlot)
		end := place.Span.End
		for _, attribute := range attributesAt(parts, ir.FunctionSlot) {
			end = max(end, attribute.Span.End)
		}
		if nextToken(e.module.Text, int(end)).text != "[" {
			e.write(rows[0], emptyAt(end), " [ "+strings.Join(bundles, ", ")+" ]")
		} else {
			e.write(rows[0], emptyAt(e.endBefore(uint32(bracketEnd(e.module.Text, int(end))-1))), ", "+strings.Join(bundles, ", "))
		}
	}
}
