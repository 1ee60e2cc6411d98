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

// insertion is the new code of one row.
type insertion struct {
	gap
	row   *row
	rank  rank
	items []string
}

// rank orders the insertions at one gap or on one edge. Those that rules write themselves are then sorted by their Order.
type rank int

const (
	testsArrival rank = iota - 3
	followsArrival
	joinsGuard
	inserted
	onEdge
	testsGuard
)

func (e *editor) compareInsertions(a, b insertion) int {
	if order := cmp.Or(cmp.Compare(a.order(), b.order()), cmp.Compare(a.rank, b.rank)); order != 0 || a.rank != inserted && a.rank != onEdge {
		return order
	}
	return cmp.Or(e.values.Compare(a.row.cells[2], b.row.cells[2]), e.values.Compare(a.row.cells[3], b.row.cells[3]))
}

func (e *editor) insertItems() {
	var all []insertion
	for _, r := range slices.Concat(e.rows[inserts], e.rows[copies]) {
		if in, ok := e.locate(r); ok {
			all = append(all, in)
		}
	}
	all = append(all, e.guardInstructions()...)
	all = append(all, e.placeEdgeCode()...)
	slices.SortStableFunc(all, e.compareInsertions)
	e.keepAllocasStatic(all)
	for _, in := range all {
		e.writeInsertion(in)
	}
}

// keepAllocasStatic moves the code that would split an entry block, and what follows it, behind the leading allocas.
// In any other block LLVM would neither promote them, nor give them a fixed place that debuggers and handlers can find.
func (e *editor) keepAllocasStatic(sorted []insertion) {
	entry, behind := ir.Ref(0), 0
	for i := range sorted {
		in := &sorted[i]
		if block := e.code.Insts[in.next].Block; block != entry && e.isEntry(block) && in.splits() {
			entry, behind = block, e.afterAllocas(int(e.code.Blocks[block.Index()].First))
		}
		if in.next < behind {
			in.gap = gap{behind, false}
		}
	}
}

func (in *insertion) splits() bool {
	label, _ := walk(strings.Join(in.items, "\n"), "", nil)
	return label != ""
}

func (e *editor) isEntry(block ir.Ref) bool {
	first, _ := e.code.BlocksOf(e.parent(block))
	return block.Index() == first
}

// afterAllocas skips the allocas of a constant size at an index, up to one whose edits could need the new code.
func (e *editor) afterAllocas(start int) (end int) {
	isVariable := func(operand ir.Ref) bool { return operand.Kind() != ir.KindConstant }
	end = start
	for ref := ir.MakeRef(ir.KindInst, start); !e.isModified(ref) || e.deleter(ref) != nil; ref++ {
		if e.op(ref) == ir.OpAlloca && !slices.ContainsFunc(e.code.OperandsOf(ref.Index()), isVariable) {
			end = ref.Index() + 1
		} else if !e.isRecord(ref) {
			break
		}
	}
	return end
}

// endOf returns the index before which a block ends. Nothing may part a musttail call from its return.
func (e *editor) endOf(block ir.Ref) int {
	terminator := e.terminator(block)
	for i := terminator.Index() - 1; e.op(terminator) == ir.OpRet && i >= int(e.code.Blocks[block.Index()].First); i-- {
		ref := ir.MakeRef(ir.KindInst, i)
		if e.op(ref) == ir.OpCall && nextToken(e.module.Text, int(e.body(ref).Start)).text == "musttail" {
			return ref.Index()
		} else if e.op(ref) != ir.OpBitCast && !e.isRecord(ref) {
			break
		}
	}
	return terminator.Index()
}

// locate finds the gap that a row names, and spells its text. What follows an invoke goes to the route of its normal edge instead.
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
		in.gap = gap{e.endOf(block), true}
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
	if in.next == end && e.code.Insts[end-1].Op == ir.OpInvoke && e.module.SIL == nil {
		if invoke := e.terminator(block); e.editable(r, invoke) {
			route := e.normalRoute(r, invoke)
			route.code = append(route.code, insertion{row: r, items: in.items})
		}
	} else if in.next == end {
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
	if r.relation != copies {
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
	e.notePassage(in.row, next.Block)
}
