package rewrite

import (
	"slices"

	"github.com/irdl/irdl/internal/lazy"
	"github.com/irdl/irdl/ir"
)

// collectConventions makes it a fault to take the address of a function whose calling convention changes. Rules that
// also set the convention of some indirect call have seen to that themselves, and no call leads to a kernel or a handler.
func (e *editor) collectConventions() {
	var changes []*row
	for _, r := range slices.Concat(e.rows[setsProperty], e.rows[dropsProperty]) {
		switch ref := e.Ref(r.cells[0]); {
		case e.values.Text(r.cells[1]) != "cc":
		case ref.Kind() == ir.KindInst && e.op(ref).IsCall() && e.code.OperandsOf(ref.Index())[0].Kind() != ir.KindGlobal:
			return
		case ref.Kind() == ir.KindGlobal && e.global(ref).Kind == ir.Function && e.span(ref).End > 0 && e.goneWith(ref) == nil:
			changes = append(changes, r)
		}
	}
	for _, r := range changes {
		function, before, after := e.Ref(r.cells[0]), "ccc", "ccc"
		for _, part := range e.parts(r, function) {
			if isSetting(part) && part.Name == "cc" {
				before = e.module.Slice(part.Span)
			}
		}
		if r.relation == setsProperty {
			after = e.data(r, r.cells[2])
		}
		if g := e.global(function); after != before && !entryConvention().MatchString(after) && e.signatures[function] == nil {
			e.signatures[function] = &signature{cause: r, fixed: g.EndParam - g.FirstParam}
		}
	}
}

var entryConvention = lazy.Regexp(`(_kernel|_intrcc|_signalcc)$`)
