package rewrite

import (
	"maps"
	"slices"
	"sort"
	"strconv"
	"strings"

	"github.com/irdl/irdl/engine/value"
	"github.com/irdl/irdl/ir"
	"github.com/irdl/irdl/rewrite/splice"
)

// signature is the changes to the parameters of a function. It has none if only the calling convention changes.
type signature struct {
	cause   *row
	fixed   int // how many it had
	dropped map[int]*row
	added   []*row
}

// collectSignatures reads the rows, and makes each use of a dropped parameter a fault.
func (e *editor) collectSignatures() {
	for _, rows := range e.byFirstCell(dropsParam, addsParam) {
		function := e.editableTarget(rows, ir.KindGlobal)
		if function == 0 {
			continue
		}
		g := e.global(function)
		if g.Kind != ir.Function || g.Span.End == 0 {
			e.fail(rows[0], "%s is not a function that the module declares or defines", e.values.Text(rows[0].cells[0]))
			continue
		}
		s := &signature{cause: rows[0], fixed: g.EndParam - g.FirstParam, dropped: map[int]*row{}}
		for _, r := range rows {
			switch index, _ := e.values.Int(r.cells[1]); {
			case r.relation == addsParam && len(s.added) > 0 && s.added[len(s.added)-1].cells[1] == r.cells[1]:
				e.clash(s.added[len(s.added)-1], r)
			case r.relation == addsParam:
				s.added = append(s.added, r)
			case index < 0 || index >= int64(s.fixed):
				e.fail(r, "%s has no parameter %d", e.values.Text(r.cells[0]), index)
			default:
				param := ir.MakeRef(ir.KindParam, g.FirstParam+int(index))
				s.dropped[int(index)] = r
				e.gone.set(param, r)
				e.lose(r, param)
			}
		}
		if e.functionAttribute(e.parts(s.cause, function), "naked") != "" {
			e.fail(s.cause, "%s is naked, so its assembly reads the parameters where they are now", e.values.Text(s.cause.cells[0]))
		}
		e.signatures[function] = s
		e.forbidDebuggerCalls(s.cause, function)
	}
	e.collectConventions()
}

func (s *signature) changesParameters() bool { return len(s.dropped)+len(s.added) > 0 }

// useWithOldSignature returns what stands for a use of a function whose signature changes. Its direct calls are
// rewritten over this, so any that is left would call it in the old way.
func (e *editor) useWithOldSignature(function ir.Ref, name token) *substitute {
	s, with := e.signatures[function], e.uses.replaced[function]
	inMetadata := sort.Search(len(e.module.Nodes), func(i int) bool { return int(e.module.Nodes[i].Span.End) > name.start }) <
		sort.Search(len(e.module.Nodes), func(i int) bool { return int(e.module.Nodes[i].Span.Start) > name.start })
	if with != nil && with.spell != nil || inMetadata || e.isBlockAddress(name) || e.isInRecord(name.start) {
		return with
	}
	change := "the parameters of " + name.text + " change"
	if !s.changesParameters() {
		change = "the calling convention of " + name.text + " changes"
	}
	return &substitute{row: s.cause, stale: change}
}

// isInRecord reports whether an offset lies in a debug record.
func (e *editor) isInRecord(offset int) bool {
	i := sort.Search(len(e.code.Insts), func(i int) bool { return int(e.code.Insts[i].Span.End) > offset })
	return i < len(e.code.Insts) && int(e.code.Insts[i].Span.Start) <= offset && e.code.Insts[i].Op.IsRecord()
}

// noValue is what a debug record gives for a variable whose value is gone.
func (e *editor) noValue() string {
	if e.module.TypedPointers {
		return "undef"
	}
	return "poison"
}

// keptCalls returns the calls that keep their target, by that target.
func (e *editor) keptCalls() map[ir.Ref][]ir.Ref {
	if e.callers != nil {
		return e.callers
	}
	e.callers = map[ir.Ref][]ir.Ref{}
	retargeted := map[ir.Ref]bool{}
	for _, r := range e.rows[setsOperand] {
		if index, _ := e.values.Int(r.cells[1]); index == -1 {
			retargeted[e.Ref(r.cells[0])] = true
		}
	}
	for i := range e.code.Insts {
		if call := ir.MakeRef(ir.KindInst, i); e.op(call).IsCall() && !retargeted[call] && e.goneWith(call) == nil {
			callee := e.code.OperandsOf(i)[0]
			e.callers[callee] = append(e.callers[callee], call)
		}
	}
	return e.callers
}

// directCalls returns the calls of a function that stay so after the edits.
func (e *editor) directCalls(function ir.Ref) []ir.Ref {
	if with := e.uses.replaced[function]; with != nil && with.spell != nil {
		return nil
	}
	return e.keptCalls()[function]
}

// argument names what one call passes for one new parameter.
type argument struct {
	call ir.Ref
	key  value.ID
}

func (e *editor) editSignatures() {
	stated := map[argument]*row{}
	for _, r := range e.rows[addsArgument] {
		key := argument{e.target(r, 0, ir.KindInst), r.cells[1]}
		if earlier := stated[key]; earlier != nil {
			e.clash(earlier, r)
		}
		stated[key] = r
	}
	for _, function := range slices.Sorted(maps.Keys(e.signatures)) {
		s := e.signatures[function]
		if !e.editable(s.cause, function) || s.changesParameters() && !e.seesAllCalls(s.cause, function) {
			continue
		}
		types := make([]string, len(s.added))
		for i, r := range s.added {
			types[i] = e.fragment(r, r.cells[2], 0)
		}
		e.editHeader(function, s, types)
		for _, call := range e.directCalls(function) {
			e.editCall(call, function, s, types, stated)
		}
	}
	for _, r := range e.rows[addsArgument] {
		if call := e.Ref(r.cells[0]); stated[argument{call, r.cells[1]}] == r && call.Kind() == ir.KindInst && len(e.faults) == 0 && e.editable(r, call) {
			e.fail(r, "this is no direct call of a function that gains a parameter with the key %s", shorten(e.values.Literal(r.cells[1])))
		}
	}
}

// seesAllCalls refuses a function that an unseen module could go on calling in the old way.
func (e *editor) seesAllCalls(r *row, function ir.Ref) bool {
	g := e.global(function)
	_, renamed := e.renamed[function]
	if e.program != nil || !g.Linkable() || !g.Defined() || renamed || isLocalLinkage(e.settings[function]["linkage"].text) {
		return true
	}
	e.fail(r, "other modules may call %s with its old parameters; use --whole-program, or also rename it or make it internal", e.values.Text(r.cells[0]))
	return false
}

func (e *editor) editHeader(function ir.Ref, s *signature, types []string) {
	parts := e.parts(s.cause, function)
	parameters, _ := findPart(parts, ir.PartArguments, 0)
	e.editParameterList(s, int(parameters.Span.Start), func(i int) string {
		if e.global(function).Defined() {
			return types[i] + " " + e.freshLocal(function, s.added[i].cells[1])
		}
		return types[i]
	})
	if len(s.dropped) > 0 {
		e.attach(s.cause, function, parts, "callback", "") // it counts the parameters
	}
}

func (e *editor) editCall(call, function ir.Ref, s *signature, types []string, stated map[argument]*row) {
	parts, spelled := e.parts(s.cause, call), e.code.Insts[call.Index()].TypeOperand
	arguments, _ := findPart(parts, ir.PartArguments, 0)
	passed, _ := elements(e.module.Text, int(arguments.Span.Start))
	if spelled != 0 && spelled != e.global(function).Type || len(passed) < s.fixed {
		return // so its use of the function is a fault
	}
	callee, _ := findPart(parts, ir.PartOperand, -1)
	e.write(s.cause, callee.Value, e.globalName(function))
	e.editParameterList(s, int(arguments.Span.Start), func(i int) string {
		r, text, key := s.added[i], s.added[i].cells[3], argument{call, s.added[i].cells[1]}
		if own := stated[key]; own != nil {
			r, text = own, own.cells[2]
			delete(stated, key)
		}
		return types[i] + " " + e.fragment(r, text, e.function(call))
	})
	if spelled != 0 {
		e.editParameterList(s, e.spelledParameters(parts), func(i int) string { return leadingType(types[i]) })
	}
}

// editParameterList edits the bracketed parameters, arguments or types at an offset. New ones follow those that are fixed.
func (e *editor) editParameterList(s *signature, opening int, added func(i int) string) {
	list, closing := elements(e.module.Text, opening)
	lastKept := len(list) - 1
	for lastKept >= 0 && s.dropped[lastKept] != nil {
		lastKept--
	}
	for _, i := range slices.Sorted(maps.Keys(s.dropped)) {
		removal := splice.Edit{Start: list[i].start, End: list[i].end, Removal: true}
		if i < lastKept {
			removal.End = list[i+1].start
		} else if i > 0 {
			removal.Start = list[i-1].end
		}
		e.add(s.dropped[i], removal)
	}
	for i, r := range s.added {
		switch {
		case len(list) > s.fixed:
			e.write(r, spanOf(list[s.fixed].start, list[s.fixed].start), added(i)+", ")
		case i > 0 || lastKept >= 0:
			e.write(r, spanOf(closing, closing), ", "+added(i))
		default:
			e.write(r, spanOf(closing, closing), added(i))
		}
	}
}

// renumberAllocsize keeps the attribute that names parameters by their indices true, on the functions and their calls.
func (e *editor) renumberAllocsize() {
	for function, s := range e.signatures {
		if len(s.dropped) == 0 || e.goneWith(function) != nil {
			continue
		}
		for _, owner := range append([]ir.Ref{function}, e.directCalls(function)...) {
			if old := e.functionAttribute(e.parts(s.cause, owner), "allocsize"); old != "" {
				e.impliedAttributes[owner] = &attributeEdit{row: s.cause, name: "allocsize", text: s.allocsize(old)}
			}
		}
	}
}

// allocsize returns that attribute with the new indices, or "" if one of its parameters is dropped.
func (s *signature) allocsize(old string) string {
	var indices []string
	list, _ := elements(old, 0)
	for _, el := range list {
		index, _ := strconv.Atoi(old[el.start:el.end])
		if s.dropped[index] != nil {
			return ""
		}
		indices = append(indices, strconv.Itoa(index-sort.SearchInts(slices.Sorted(maps.Keys(s.dropped)), index)))
	}
	return "allocsize(" + strings.Join(indices, ",") + ")"
}
