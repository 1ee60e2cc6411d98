package rewrite

import (
	"slices"

	"github.com/irdl/irdl/ir"
	"github.com/irdl/irdl/rewrite/splice"
)

// editSIL makes the edits that treat an instruction as a line of text. SIL's numbers are mere
// names and it has no metadata, so there is nothing to tidy, and reading the result finds any
// use of what is deleted.
func (e *editor) editSIL() *Output {
	for _, r := range e.origins {
		e.checkSILEdit(r)
	}
	if len(e.faults) > 0 {
		return nil
	}
	e.deleteEntities()
	e.insertItems()
	e.replaceEntities()
	edits := e.arrange()
	if len(e.faults) > 0 || len(edits) == 0 {
		return &Output{Text: e.module.Text, Module: e.module}
	}
	text := splice.Apply(e.module.Text, edits)
	return &Output{Text: text, Module: e.check(text, edits)}
}

func (e *editor) checkSILEdit(r *row) {
	switch {
	case r.relation == deletes || r.relation == replaces:
		if ref := e.target(r, 0, ir.KindInst, ir.KindBlock, ir.KindGlobal); e.implied(ref) != "" {
			e.fail(r, "this record is a part of its allocation; edit that instead")
		}
	case slices.Contains([]*relation{inserts, copies, unverifiable, ordersFields, makesNode}, r.relation):
	default:
		if span := e.span(e.Ref(r.cells[0])); span.End > 0 {
			r.place = int(span.Start)
		}
		e.fail(r, "%s does not apply to SIL, where edits can insert, copy, replace and delete", r.relation.name)
	}
}

// implied returns the debug_value that stands for the record of a SIL allocation, or "".
func (e *editor) implied(ref ir.Ref) string {
	if e.module.SIL == nil {
		return ""
	}
	return e.module.SIL.Implied[ref]
}
