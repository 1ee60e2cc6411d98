package rewrite

import (
	"cmp"
	"slices"
	"sort"
	"strings"

	"github.com/irdl/irdl/ir"
)

// gap is a place between two items of a block. What leans on the item before the gap,
// or on the start of the block, goes first; then what leans on the item after it.
type gap struct {
	next        int // in Code.Insts
	leansOnNext bool
}

func (g gap) order() int {
	if g.leansOnNext {
		return 2*g.next + 1
	}
	return 2 * g.next
}

// insertion is the text of one edit.insert or edit.copy.
type insertion struct {
	gap
	row   *row
	items []string
}

func (e *editor) insertItems() {
	var all []insertion
	for _, r := range slices.Concat(e.rows[inserts], e.rows[copies]) {
		if in, ok := e.locate(r); ok {
			all = append(all, in)
		}
	}
	slices.SortStableFunc(all, func(a, b insertion) int {
		return cmp.Or(cmp.Compare(a.order(), b.order()),
			e.values.Compare(a.row.cells[2], b.row.cells[2]), e.values.Compare(a.row.cells[3], b.row.cells[3]))
	})
	scopeOf := func(in insertion) ir.Ref { return e.function(ir.MakeRef(ir.KindInst, in.next)) }
	for _, inFunction := range runs(all, scopeOf) {
		gaps := runs(inFunction, func(in insertion) gap { return in.gap })
		for _, atGap := range e.missing(scopeOf(inFunction[0]), gaps) {
			for _, in := range atGap {
				e.writeInsertion(in)
			}
		}
	}
}

// locate finds the gap that a row names, and spells its text.
func (e *editor) locate(r *row) (in insertion, ok bool) {
	anchor := e.target(r, 1, ir.KindInst, ir.KindBlock)
	if anchor == 0 {
		return in, false
	}
	block, inBlock := anchor, anchor.Kind() == ir.KindInst
	if inBlock {
		block = e.parent(anchor)
	}
	first, end := int(e.code.Blocks[block.Index()].First), int(e.code.Blocks[block.Index()].End)
	switch place := e.values.Text(r.cells[0]); {
	case place == "/before" && inBlock:
		in.gap = gap{anchor.Index(), true}
	case place == "/after" && inBlock:
		in.gap = gap{anchor.Index() + 1, false}
	case place == "/start" && !inBlock:
		in.gap = gap{first, false}
	case place == "/end" && !inBlock:
		in.gap = gap{end - 1, true}
	default:
		e.fail(r, "the place must be /before or /after an instruction or record, or the /start or /end of a block")
		return in, false
	}
	if !e.editable(r, block) {
		return in, false
	}
	in.row, in.items = r, e.insertedItems(r, e.function(block))
	// Only a phi may precede a phi or the instruction that catches an exception.
	if in.next < end && e.leadsBlock(in.next) && opcodeOf(in.items[0][skipName(in.items[0], 0):]) != ir.OpPhi {
		if in.leansOnNext {
			e.fail(r, "only a phi can go before a %s; use the /start of the block", e.code.Insts[in.next].Op)
			return in, false
		}
		in.next = first + sort.Search(end-first, func(i int) bool { return !e.leadsBlock(first + i) })
	}
	if in.next == end {
		e.fail(r, "nothing can follow the %s that ends a block", e.code.Insts[end-1].Op)
	}
	return in, in.next < end
}

var leadingOpcodes = []ir.Opcode{ir.OpPhi, ir.OpLandingPad, ir.OpCatchPad, ir.OpCleanupPad, ir.OpCatchSwitch}

func (e *editor) leadsBlock(index int) bool {
	return slices.Contains(leadingOpcodes, e.code.Insts[index].Op)
}

// insertedItems spells the instructions and records of a row. A copy is one, however many lines it takes.
func (e *editor) insertedItems(r *row, scope ir.Ref) []string {
	items := []string{""}
	if r.relation == inserts {
		items = strings.Split(e.statements(r, r.cells[3], scope), "\n")
	} else if e.target(r, 3, ir.KindInst) != 0 {
		items[0] = speller{e, r, scope}.original(r.cells[3])
	}
	e.checkStart(r, strings.Join(items, "\n"))
	for i, item := range items {
		items[i] = e.nameResult(r, strings.Trim(item, space), scope)
	}
	return items
}

func (e *editor) writeInsertion(in insertion) {
	next := e.code.Insts[in.next]
	lines := make([]string, len(in.items))
	for i, item := range in.items {
		lines[i] = e.indentFor(next.Block, item) + item
	}
	if in.leansOnNext || in.next == int(e.code.Blocks[next.Block.Index()].First) {
		e.add(in.row, e.lines.Before(int(next.Span.Start), strings.Join(lines, "\n")))
	} else {
		e.add(in.row, e.lines.After(int(e.code.Insts[in.next-1].Span.End), strings.Join(lines, "\n")))
	}
}

// missing leaves out the insertions that an earlier run has made in a function.
// Those that name new values depend on each other, so they count as made only all together;
// their keys then name the values that are there.
func (e *editor) missing(scope ir.Ref, gaps [][]insertion) [][]insertion {
	var missing, withNames [][]insertion
	names, allPresent := map[string]string{}, true
	for _, atGap := range gaps {
		var wanted []string
		for _, in := range atGap {
			wanted = append(wanted, words(strings.Join(in.items, "\n"))...)
		}
		isNew := func(word string) bool { return e.isFreshLocal(scope, word) }
		present := slices.EqualFunc(wanted, e.wordsAt(atGap[0].gap, len(wanted)), func(want, have string) bool {
			if isNew(want) && strings.HasPrefix(have, freshPrefix) {
				names[want] = cmp.Or(names[want], have)
				return names[want] == have
			}
			return want == have
		})
		if slices.ContainsFunc(wanted, isNew) {
			withNames, allPresent = append(withNames, atGap), allPresent && present
		} else if !present {
			missing = append(missing, atGap)
		}
	}
	if allPresent {
		e.adoptLocals(scope, names)
		return missing
	}
	missing = append(missing, withNames...)
	slices.SortStableFunc(missing, func(a, b []insertion) int { return cmp.Compare(a[0].order(), b[0].order()) })
	return missing
}

// wordsAt returns the tokens of the unchanged items that adjoin a gap on the side that it leans away from,
// up to the item that makes them as many as wanted.
func (e *editor) wordsAt(at gap, wanted int) []string {
	block := e.code.Blocks[e.code.Insts[at.next].Block.Index()]
	index, step := at.next, 1
	if at.leansOnNext {
		index, step = at.next-1, -1
	}
	var items [][]string
	for ; wanted > 0 && index >= int(block.First) && index < int(block.End); index += step {
		span := e.code.Insts[index].Span
		if e.isModified(ir.MakeRef(ir.KindInst, index)) || len(e.usesIn(span)) > 0 {
			break
		}
		items = append(items, words(e.module.Slice(span)))
		wanted -= len(items[len(items)-1])
	}
	if at.leansOnNext {
		slices.Reverse(items)
	}
	return slices.Concat(items...)
}
