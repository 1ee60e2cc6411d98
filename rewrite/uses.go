package rewrite

import (
	"cmp"
	"maps"
	"slices"
	"sort"
	"strings"

	"github.com/irdl/irdl/ir"
	"github.com/irdl/irdl/rewrite/splice"
)

// substitutions change the names of entities wherever the input's text reaches the output: in
// place, or copied into a new text. They yield to any other edit of the same bytes.
type substitutions struct {
	places []use // sorted
	// replaced holds what stands for each entity whose uses change.
	replaced map[ir.Ref]*substitute
	// lostNumbers holds the sorted numbers of each function's deleted unnamed values.
	// Those of unnamed globals are under 0.
	lostNumbers map[ir.Ref][]int
}

type use struct {
	span ir.Span
	with *substitute
}

// substitute is the text for the uses of one entity. It is spelled on demand,
// since it may copy text in which other entities are substituted.
type substitute struct {
	row       *row
	spell     func() string // nil if the entity is deleted, and a use is a fault
	name      string        // of a deleted entity
	text      string
	pending   bool
	renumbers bool
	// stale says how the signature of a function changes, which makes this use of it a fault too.
	stale string
	// scope is the one function or variable that this is about, if any. A clone does without it.
	scope ir.Ref
	// firstUse is a place where metadata without a number is written.
	firstUse ir.Span
}

// isRename reports whether the uses of a global, of which this is the substitute or nil, stay uses of it.
func (s *substitute) isRename() bool { return s == nil || s.spell == nil && s.text != "" }

// deleter returns the row that deletes an entity, or nil.
func (e *editor) deleter(ref ir.Ref) *row {
	if r := e.goneWith(ref); r != nil && r.relation != replaces {
		return r
	}
	return nil
}

// findUses finds every place that names an entity that is deleted, replaced or renumbered.
func (e *editor) findUses() {
	u := &e.uses
	u.replaced, u.lostNumbers = map[ir.Ref]*substitute{}, map[ir.Ref][]int{}
	for _, r := range e.rows[deletes] {
		e.lose(r, e.Ref(r.cells[0]))
	}
	e.collectSignatures()
	e.collectRenames()
	e.collectSubstitutes()
	e.collectInlineEdits()
	functions, kinds := map[ir.Ref]bool{}, map[ir.Kind]bool{}
	for ref := range u.replaced {
		functions[e.function(ref)], kinds[ref.Kind()] = true, true
	}
	for function, numbers := range u.lostNumbers {
		slices.Sort(numbers)
		u.lostNumbers[function] = slices.Compact(numbers)
	}
	for _, function := range slices.Sorted(maps.Keys(functions)) {
		if function != 0 {
			e.findLocalUses(function)
		}
	}
	if kinds[ir.KindGlobal] || len(e.signatures) > 0 {
		e.findGlobalUses()
	}
	if kinds[ir.KindNode] || kinds[ir.KindInline] {
		e.findMetadataUses()
	}
	slices.SortFunc(u.places, func(a, b use) int { return cmp.Compare(a.span.Start, b.span.Start) })
}

// lose makes any remaining use of a deleted entity a fault, and frees its number.
func (e *editor) lose(r *row, ref ir.Ref) {
	var name string
	number := ir.Named
	switch ref.Kind() {
	case ir.KindGlobal:
		name = "@" + e.module.Globals[ref.Index()].Name
		if n, end := numberAfter(name, 0); end > 0 {
			number = n
		}
	case ir.KindNode:
		name = nextToken(e.module.Text, int(e.span(ref).Start)).text
	case ir.KindBlock:
		block := e.code.Blocks[ref.Index()]
		for i := block.First; i < block.End; i++ {
			e.lose(r, ir.MakeRef(ir.KindInst, int(i)))
		}
		fallthrough
	case ir.KindInst, ir.KindParam:
		if number = e.number(ref); number == ir.NoResult {
			return
		}
		name = e.localName(ref)
	default:
		return
	}
	e.uses.replaced[ref] = &substitute{row: r, name: name, scope: e.function(ref)}
	if function := e.function(ref); number >= 0 {
		e.uses.lostNumbers[function] = append(e.uses.lostNumbers[function], number)
	}
}

func (e *editor) collectSubstitutes() {
	for _, r := range e.rows[replacesUses] {
		if ref := e.target(r, 0, ir.KindParam, ir.KindInst, ir.KindBlock, ir.KindGlobal, ir.KindNode, ir.KindInline); ref != 0 {
			e.substitute(r, ref, func() string { return e.fragment(r, r.cells[1], e.function(ref)) })
		}
	}
}

func (e *editor) substitute(r *row, ref ir.Ref, spell func() string) {
	if earlier := e.uses.replaced[ref]; earlier != nil && earlier.spell != nil {
		e.clash(earlier.row, r)
	}
	e.uses.replaced[ref] = &substitute{row: r, spell: spell, scope: e.function(ref)}
}

func (e *editor) findLocalUses(function ir.Ref) {
	mentions, err := e.module.Mentions(function)
	cause := e.origins[0]
	for _, m := range mentions {
		if s := e.uses.replaced[m.Ref]; s != nil {
			cause = s.row
			break
		}
	}
	if err != nil {
		e.fail(cause, "%v", err)
	}
	for _, m := range mentions {
		if with := e.uses.replaced[m.Ref]; with != nil && !m.Definition {
			if e.goesSilently(with) && e.isInRecord(int(m.Span.Start)) {
				with = &substitute{row: with.row, text: e.noValue(), scope: function}
			}
			e.uses.places = append(e.uses.places, use{ir.Span{Start: m.Span.Start - 1, End: m.Span.End}, with})
		} else if m.Span.Start < m.Span.End && e.number(m.Ref) >= 0 {
			e.renumber(cause, function, m.Span)
		}
		if m.Definition && m.Ref.Kind() == ir.KindBlock {
			e.renumberComments(cause, m.Ref)
		}
	}
}

// goesSilently reports whether a value is a dropped parameter or lies in a deleted block. A debug record of it then gives no value.
func (e *editor) goesSilently(with *substitute) bool {
	return with.row.relation == dropsParam || with.row.relation == deletes && e.Ref(with.row.cells[0]).Kind() == ir.KindBlock
}

func (e *editor) findGlobalUses() {
	text, defined := e.module.Text, map[ir.Ref]bool{}
	for at := range sigils(text, '@') {
		name := nextToken(text, at)
		ref := e.module.LookupGlobal(name.text[1:])
		with := e.uses.replaced[ref]
		if e.signatures[ref] != nil {
			with = e.useWithOldSignature(ref, name)
		}
		switch span := e.span(ref); {
		case with == nil:
		case !defined[ref] && at >= int(span.Start) && at < int(span.End):
			defined[ref] = true
		default:
			e.uses.places = append(e.uses.places, use{spanOf(at, name.end()), with})
		}
	}
}

func (e *editor) findMetadataUses() {
	inline, heads := map[string]*substitute{}, map[string]bool{}
	var numbered table[*substitute]
	for ref, with := range e.uses.replaced {
		switch ref.Kind() {
		case ir.KindNode:
			numbered.set(ref, with)
		case ir.KindInline:
			spelling := e.module.Inline(ref).Spelling
			inline[canonical(spelling)], heads[nextToken(spelling, 0).text] = with, true
		}
	}
	definitions := map[int]bool{}
	for i, node := range e.module.Nodes {
		if len(heads) == 0 {
			break
		}
		if !heads["!"+e.module.Slice(node.Kind)] {
			continue
		}
		ref := ir.MakeRef(ir.KindNode, i)
		body := e.body(ref)
		definitions[int(body.Start)+strings.IndexByte(e.module.Slice(body), '!')] = true
		// Facts give a record's expression as one entity, whether it has a number or not.
		if e.module.Slice(node.Kind) == "DIExpression" && numbered.get(ref) == nil {
			numbered.set(ref, inline[canonical(e.module.Slice(body))])
		}
	}
	for _, named := range e.module.NamedMetadata {
		definitions[skipName(e.module.Text, int(named.Span.Start))] = true
	}
	text := e.module.Text
	for at := range sigils(text, nodeSigil) {
		number, end := numberAfter(text, at)
		with := numbered.get(e.module.LookupNode(uint32(number)))
		if end == 0 {
			head := nextToken(text, at)
			if !heads[head.text] || definitions[at] {
				continue
			}
			if end = head.end(); !strings.HasSuffix(head.text, `"`) {
				end = bracketEnd(text, at)
			}
			if with = inline[canonical(text[at:end])]; with != nil && with.firstUse.End == 0 {
				with.firstUse = spanOf(at, end)
			}
		}
		if with != nil && !isDefinition(text, end) {
			e.uses.places = append(e.uses.places, use{spanOf(at, end), with})
		}
	}
}

// textOf returns what a use becomes.
func (e *editor) textOf(u use) string {
	switch s := u.with; {
	case s.text != "":
	case s.stale != "":
		const advice = "; give the direct calls an edit.clone in one stage, and change that in the next"
		e.faults = append(e.faults, fault{int(u.span.Start), s.stale + ", but this use is no direct call that can follow" + advice, []*row{s.row}})
	case s.spell == nil:
		e.faults = append(e.faults, fault{int(u.span.Start), s.name + " is deleted but still used", []*row{s.row}})
	case s.pending:
		e.fail(s.row, "the new text contains a use of what it replaces")
	default:
		s.pending = true
		s.text, s.pending = s.spell(), false
	}
	return u.with.text
}

// usesIn returns the outermost substitutions inside a span.
func (e *editor) usesIn(span ir.Span) []use {
	var found []use
	places := e.uses.places
	first := sort.Search(len(places), func(i int) bool { return places[i].span.Start >= span.Start })
	for _, u := range places[first:] {
		if u.span.Start >= span.End {
			break
		}
		if u.span.Start >= span.Start && u.span.End <= span.End {
			found, span.Start = append(found, u), u.span.End
		}
	}
	return found
}

// source returns a span of the input with the substitutions made.
func (e *editor) source(span ir.Span) string {
	var edits []splice.Edit
	for _, u := range e.usesIn(span) {
		edits = append(edits, splice.Edit{Start: int(u.span.Start - span.Start), End: int(u.span.End - span.Start), Text: e.textOf(u)})
	}
	return splice.Apply(e.module.Slice(span), edits)
}

// substituteUses makes the outermost substitutions that lie between the other edits.
func (e *editor) substituteUses() {
	if len(e.uses.places) == 0 {
		return
	}
	e.edits = e.arrange()
	others, done := e.edits, uint32(0)
	for _, u := range e.uses.places {
		for len(others) > 0 && others[0].End <= int(u.span.Start) {
			others = others[1:]
		}
		if u.span.Start >= done && (len(others) == 0 || int(u.span.End) <= others[0].Start) {
			e.write(u.with.row, u.span, e.textOf(u))
			e.edits[len(e.edits)-1].Cosmetic, done = u.with.renumbers, u.span.End
		}
	}
}
