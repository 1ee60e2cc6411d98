package rewrite

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/irdl/irdl/ir"
	"github.com/irdl/irdl/rewrite/splice"
)

func phiEntry(value, block string) string { return "[ " + value + ", " + block + " ]" }

// exit is an edge of the output that leaves a piece of a changed block.
type exit struct {
	piece string
	route *route // that it belongs to, or nil
	// added tells that it comes from inserted code, and not from the block's terminator.
	added bool
}

// inflow holds the exits into one block, for each changed block that leads there or did.
type inflow map[ir.Ref][]exit

// entry is one of a phi.
type entry struct {
	block string // as the output names it; "" if it is deleted
	// origin is the changed block that it is for, or 0 if it stays as it is.
	origin ir.Ref
	// input is the block that it names in the input, and source its value there. New text has neither.
	input, source ir.Ref
	// value is spelled on demand, since that of an entry which is dropped may be deleted.
	value func() string
}

// phiRepair gives the phis of one function an entry for each edge of the output.
type phiRepair struct {
	*editor
	function ir.Ref
	wholes   map[string]ir.Ref // the changed block that each piece is of
	inflows  map[ir.Ref]inflow
	stated   map[edge]*row         // the rows of edit.incoming, by block and phi
	operands map[ir.Ref][]*row     // the rows of edit.set_operand, by phi
	bypassed map[ir.Ref]*phiValues // of the phis in blocks that an edge now goes round
}

func (e *editor) repairPhis() {
	p := phiRepair{editor: e, stated: map[edge]*row{}, operands: map[ir.Ref][]*row{}, bypassed: map[ir.Ref]*phiValues{}}
	for _, r := range e.rows[statesIncoming] {
		switch phi, from := e.target(r, 0, ir.KindInst), e.target(r, 1, ir.KindBlock); {
		case phi == 0 || from == 0:
		case e.op(phi) != ir.OpPhi:
			e.fail(r, "%s is not a phi", e.values.Text(r.cells[0]))
		case p.stated[edge{from, phi}] != nil:
			e.clash(p.stated[edge{from, phi}], r)
		default:
			p.stated[edge{from, phi}] = r
		}
	}
	if len(e.flow.changed) == 0 {
		return
	}
	for _, r := range e.rows[setsOperand] {
		if phi := e.Ref(r.cells[0]); phi.Kind() == ir.KindInst && e.op(phi) == ir.OpPhi {
			p.operands[phi] = append(p.operands[phi], r)
		}
	}
	for _, blocks := range runs(slices.Sorted(maps.Keys(e.flow.changed)), e.parent) {
		if p.function = e.parent(blocks[0]); e.goneWith(p.function) == nil {
			p.findInflows(blocks)
			for _, block := range slices.Sorted(maps.Keys(p.inflows)) {
				p.repairBlock(block)
			}
		}
	}
}

// findInflows finds the blocks that may have phis, and that some changed blocks lead to or did.
func (p *phiRepair) findInflows(changed []ir.Ref) {
	p.wholes, p.inflows = map[string]ir.Ref{}, map[ir.Ref]inflow{}
	joins := map[string]ir.Ref{}
	for i, end := p.code.BlocksOf(p.function); i < end; i++ {
		if block := ir.MakeRef(ir.KindBlock, i); (p.hasPhis(block) || p.startsWithNewPhi(block)) && p.deleter(block) == nil {
			joins[p.newName(block)] = block
		}
	}
	if len(joins) == 0 {
		return
	}
	for _, origin := range changed {
		note := func(to ir.Ref, exits ...exit) {
			if p.inflows[to] == nil {
				p.inflows[to] = inflow{}
			}
			p.inflows[to][origin] = append(p.inflows[to][origin], exits...)
		}
		for _, to := range p.successorsOf(origin) {
			if joins[p.newName(to)] == to {
				note(to)
			}
		}
		if p.deleter(origin) == nil {
			p.wholes[p.newName(origin)] = origin
			p.visitExits(origin, func(x exit, target string) {
				if p.wholes[x.piece] = origin; joins[symbol(target)] != 0 {
					note(joins[symbol(target)], x)
				}
			})
		}
	}
}

func (p *phiRepair) startsWithNewPhi(block ir.Ref) bool {
	return slices.ContainsFunc(p.flow.passages[block], func(index int) bool { return strings.Contains(p.edits[index].Text, "phi") })
}

// visitExits visits each branch of the pieces of a block, with the name of its target.
func (p *phiRepair) visitExits(block ir.Ref, visit func(x exit, target string)) {
	piece, replacer := p.newName(block), p.goneWith(p.terminator(block))
	for _, index := range p.passagesOf(block) {
		added := p.origins[p.edits[index].Origin] != replacer
		piece, _ = walk(p.edits[index].Text, piece, func(from string, to token) { visit(exit{piece: from, added: added}, to.text) })
	}
	seen := map[*route]bool{}
	for _, to := range p.successorsOf(block) {
		route := p.flow.routes[edge{block, to}]
		if replacer == nil {
			visit(exit{piece: piece, route: route}, p.destination(edge{block, to}))
		}
		if route != nil && !seen[route] {
			seen[route] = true
			walk(route.text, "", func(from string, to token) { visit(exit{piece: from, route: route}, to.text) })
		}
	}
}

func (p *phiRepair) repairBlock(block ir.Ref) {
	phis, _ := p.phisOf(block)
	for _, phi := range phis {
		if p.goneWith(phi) == nil {
			p.repairOld(phi)
		}
	}
	for _, index := range p.passagesOf(block) {
		if more := p.repairNew(block, &p.edits[index]); !more {
			break
		}
	}
}

// repairOld repairs a phi of the input.
func (p *phiRepair) repairOld(phi ir.Ref) {
	block := p.parent(phi)
	entries := p.entriesOf(phi)
	texts, same := p.repaired(block, phi, entries)
	if same {
		return
	}
	_, list := phiEntries(p.module.Text[:p.span(phi).End], int(p.body(phi).Start))
	switch cause := p.causeOf(block); {
	case len(texts) == 0 && p.padOf(block) == 0: // LLVM 15 cannot read a phi without entries
		p.write(cause, p.body(phi), "freeze "+p.module.Type(p.typeOf(phi)).Spelling+" undef")
	case len(entries) == 0:
		p.write(cause, list, " "+strings.Join(texts, ", "))
	case canonical(strings.Join(texts, ", ")) == canonical(p.module.Slice(list)): // this only keeps substitutions away
		p.add(cause, splice.Edit{Start: int(list.Start), End: int(list.End), Text: p.module.Slice(list)})
	default:
		p.write(cause, list, strings.Join(texts, ", "))
	}
	p.flow.rewritten[phi] = true
}

// causeOf returns a row that changes the ways into a block.
func (p *phiRepair) causeOf(block ir.Ref) *row {
	origin := slices.Min(slices.Collect(maps.Keys(p.inflows[block])))
	if exits := p.inflows[block][origin]; len(exits) > 0 && exits[0].route != nil {
		return exits[0].route.cause
	}
	return p.flow.changed[origin]
}

func (p *phiRepair) entriesOf(phi ir.Ref) []entry {
	operands := p.code.OperandsOf(phi.Index())
	spans, _ := phiEntries(p.module.Text[:p.span(phi).End], int(p.body(phi).Start))
	entries := make([]entry, len(spans))
	for i, span := range spans {
		from := operands[2*i+1]
		entries[i] = entry{input: from, source: operands[2*i], value: func() string { return p.source(span.value) }}
		if p.deleter(from) == nil {
			entries[i].block = p.newName(from)
		}
		if p.flow.changed[from] != nil {
			entries[i].origin = from
		}
	}
	var previous *row
	for _, r := range p.operands[phi] {
		switch index, _ := p.values.Int(r.cells[1]); {
		case index < 0 || index >= int64(len(entries)): // editOperands says so
		case previous != nil && previous.cells[1] == r.cells[1]:
			p.clash(previous, r)
		default:
			entries[index].source, entries[index].value = 0, func() string { return p.fragment(r, r.cells[2], p.function) }
		}
		previous = r
	}
	return entries
}

// repairNew repairs the phis in a new text, and reports whether the next text still belongs to the first piece of the block.
func (p *phiRepair) repairNew(block ir.Ref, edit *splice.Edit) (more bool) {
	var edits []splice.Edit
	text, depth, name := edit.Text, 0, ""
	more = true
	for t := range tokens(text, 0) {
		if depth += t.depth(); depth == 0 && t.text == ":" {
			more = false
			break
		}
		if skipName(text, t.start) > t.start {
			name = t.text
		}
		if t.text != "phi" {
			continue
		}
		spans, list := phiEntries(text, t.start)
		var entries []entry
		for _, span := range spans {
			entries = append(entries, entry{block: span.block, origin: p.wholes[span.block], value: func() string { return text[span.value.Start:span.value.End] }})
		}
		if p.flow.arrivals[name] {
			entries = append(entries, entry{origin: anyOrigin, value: func() string { return "false" }})
		}
		if texts, same := p.repaired(block, 0, entries); !same {
			edits = append(edits, splice.Edit{Start: int(list.Start), End: int(list.End), Text: strings.Join(texts, ", ")})
		}
	}
	edit.Text = splice.Apply(text, edits)
	return more
}

// anyOrigin marks the entry that gives a value to all edges without one.
var anyOrigin = ir.MakeRef(ir.KindModule, 0)

// repaired returns the entries that a phi needs, and whether those are the ones that it has.
func (p *phiRepair) repaired(block, phi ir.Ref, entries []entry) (texts []string, same bool) {
	values := p.indexEntries(phi, entries)
	var result []entry
	done := map[ir.Ref]bool{}
	expand := func(origin ir.Ref) {
		if !done[origin] {
			done[origin] = true
			for _, x := range p.inflows[block][origin] {
				if value := values.on(origin, x); value != nil {
					result = append(result, entry{block: x.piece, value: value})
				}
			}
		}
	}
	same = true
	for _, old := range entries {
		if same = same && p.uses.replaced[old.input] == nil; old.origin == 0 {
			result = append(result, old)
		} else {
			expand(old.origin)
		}
	}
	for _, origin := range slices.Sorted(maps.Keys(p.inflows[block])) {
		expand(origin)
	}
	if same && !values.replaced && slices.Equal(sortedBlocks(result), sortedBlocks(entries)) {
		return nil, true
	}
	for _, en := range result {
		texts = append(texts, phiEntry(en.value(), en.block))
	}
	return texts, false
}

func sortedBlocks(entries []entry) (blocks []string) {
	for _, en := range entries {
		blocks = append(blocks, en.block)
	}
	slices.Sort(blocks)
	return blocks
}

// phiValues chooses the values of one phi.
type phiValues struct {
	*phiRepair
	phi      ir.Ref // or 0 for new text
	byName   map[string]*entry
	byBlock  map[ir.Ref]*entry // of the input
	replaced bool              // some edge has got another value than its block had
}

func (p *phiRepair) indexEntries(phi ir.Ref, entries []entry) *phiValues {
	v := &phiValues{phiRepair: p, phi: phi, byName: map[string]*entry{}, byBlock: map[ir.Ref]*entry{}}
	for i := range entries {
		en := &entries[i]
		v.byName[en.block], v.byBlock[cmp.Or(en.input, en.origin)] = en, en
	}
	for i, en := range entries {
		if with := p.uses.replaced[en.input]; with != nil && with.spell != nil {
			name := symbol(p.textOf(use{with: with}))
			v.byName[name] = cmp.Or(v.byName[name], &entries[i])
		}
	}
	return v
}

// on returns the value for an exit of a block. If there is none, the check of the result will say so, or a later stage add it.
func (v *phiValues) on(origin ir.Ref, x exit) func() string {
	own, redirected := cmp.Or(v.byName[x.piece], v.byBlock[origin], v.byBlock[anyOrigin]), x.route != nil && x.route.redirected()
	if r := v.stated[edge{origin, v.phi}]; r != nil && (own == nil || redirected || x.added) {
		v.replaced = true
		return func() string { return v.fragment(r, r.cells[2], v.function) }
	}
	if redirected {
		if passed := v.bypassing(origin, x.route.to); passed != nil {
			own, v.replaced = passed, true
		} else if own == nil && v.phi != 0 && x.route.steered.relation == redirects {
			v.fail(x.route.steered, "the phi %s has no value for the new edge from %s; give it one with edit.incoming", v.localName(v.phi), v.localName(origin))
		}
	}
	if own == nil {
		return nil
	}
	return own.value
}

// bypassing returns the entry with the value that the phi had when control went from a block through another, or nil.
func (v *phiValues) bypassing(from, through ir.Ref) *entry {
	passed := v.byBlock[through]
	if passed == nil && v.deleter(through) == nil {
		passed = v.byName[v.newName(through)]
	}
	if passed == nil || passed.source.Kind() != ir.KindInst || v.op(passed.source) != ir.OpPhi || v.parent(passed.source) != through {
		return passed
	}
	if v.bypassed[passed.source] == nil {
		v.bypassed[passed.source] = v.indexEntries(passed.source, v.entriesOf(passed.source))
	}
	return v.bypassed[passed.source].byBlock[from]
}

// writtenEntry is an entry in the text of a phi.
type writtenEntry struct {
	value ir.Span
	block string
}

// phiEntries reads the phi whose opcode is at an offset. It returns the entries, and the span of them all.
func phiEntries(text string, opcode int) (entries []writtenEntry, list ir.Span) {
	start := nextToken(text, opcode).end()
	for word := nextToken(text, start); slices.Contains(fastMathFlags, word.text); word = nextToken(text, start) {
		start = word.end()
	}
	end := start + len(leadingType(text[start:]))
	list = spanOf(end, end)
	for next := nextToken(text, end); next.text == "["; {
		pair, closing := elements(text, next.start)
		if len(pair) != 2 || closing == len(text) {
			break
		}
		if len(entries) == 0 {
			list.Start = uint32(next.start)
		}
		entries, list.End = append(entries, writtenEntry{spanOf(pair[0].start, pair[0].end), symbol(text[pair[1].start:pair[1].end])}), uint32(closing+1)
		if next = nextToken(text, closing+1); next.text != "," {
			break
		}
		next = nextToken(text, next.end())
	}
	return entries, list
}

var fastMathFlags = []string{"fast", "nnan", "ninf", "nsz", "arcp", "contract", "afn", "reassoc"}
