package rewrite

import (
	"cmp"
	"slices"
	"strings"

	"github.com/irdl/irdl/ir"
)

// flow is what the edits do to control flow. New text may cut a block of the input into pieces,
// and the blocks on its edges are pieces of it too.
type flow struct {
	// changed holds the blocks whose ways out may differ, each with a row that is a cause.
	changed map[ir.Ref]*row
	// passages holds the new texts of each block that may have a label, a branch or a phi, as indices of splices.
	passages map[ir.Ref][]int
	routes   map[edge]*route
	// arrivals holds the names of the phis that tell whether control came by one edge.
	arrivals map[string]bool
	// rewritten holds the phis that have got new entries, with any edit.set_operand made.
	rewritten       map[ir.Ref]bool
	predecessors    map[ir.Ref][]ir.Ref // see predecessorsOf
	jumpAttachments map[ir.Ref]string   // see jump
}

func newFlow() flow {
	return flow{
		changed: map[ir.Ref]*row{}, passages: map[ir.Ref][]int{}, routes: map[edge]*route{}, arrivals: map[string]bool{},
		rewritten: map[ir.Ref]bool{}, predecessors: map[ir.Ref][]ir.Ref{}, jumpAttachments: map[ir.Ref]string{},
	}
}

func (f *flow) change(block ir.Ref, cause *row) {
	f.changed[block] = cmp.Or(f.changed[block], cause)
}

// notePassage takes note of the last splice, which writes code in a block.
func (e *editor) notePassage(r *row, block ir.Ref) {
	last := len(e.edits) - 1
	text := e.edits[last].Text
	branches := strings.Contains(text, ":") || strings.Contains(text, "label")
	if branches {
		e.flow.change(block, r)
	}
	if branches || strings.Contains(text, "phi") {
		e.flow.passages[block] = append(e.flow.passages[block], last)
	}
}

// noteLoss takes note of an entity that is deleted or replaced.
func (e *editor) noteLoss(r *row, ref ir.Ref) {
	if ref.Kind() == ir.KindBlock {
		e.flow.change(ref, r)
	} else if ref.Kind() == ir.KindInst && e.op(ref).IsTerminator() {
		e.flow.change(e.parent(ref), r)
	}
}

// passagesOf returns those of a block in the order of the output.
func (e *editor) passagesOf(block ir.Ref) []int {
	passages := e.flow.passages[block]
	slices.SortStableFunc(passages, func(a, b int) int { return cmp.Compare(e.edits[a].Start, e.edits[b].Start) })
	return passages
}

// walk follows some code that starts in the block of a name, and visits each label that it branches to.
// It returns the name of the block in which the code ends, and whether that has no terminator yet.
func walk(code, block string, visit func(from string, to token)) (last string, open bool) {
	var previous token
	depth, open := 0, true
	for t := range tokens(code, 0) {
		switch depth += t.depth(); {
		case previous.text == "label" && t.text[0] == '%':
			if visit != nil {
				visit(block, t)
			}
		case depth > 0:
		case t.text == ":":
			block, open = symbol("%"+previous.text), true
		case opcodes()[t.text].IsTerminator():
			open = false
		}
		previous = t
	}
	return block, open
}

func labelOf(block string) string { return block[1:] + ":" }

func (e *editor) op(inst ir.Ref) ir.Opcode { return e.code.Insts[inst.Index()].Op }

func (e *editor) terminator(block ir.Ref) ir.Ref {
	return ir.MakeRef(ir.KindInst, int(e.code.Blocks[block.Index()].End)-1)
}

// labelsOf returns the blocks that a terminator or a phi names, in the order of the text.
func (e *editor) labelsOf(inst ir.Ref) (blocks []ir.Ref) {
	for _, operand := range e.code.OperandsOf(inst.Index()) {
		if operand.Kind() == ir.KindBlock {
			blocks = append(blocks, operand)
		}
	}
	return blocks
}

func (e *editor) successorsOf(block ir.Ref) []ir.Ref { return e.labelsOf(e.terminator(block)) }

// predecessorsOf returns the start of each edge into a block of the input, in order.
func (e *editor) predecessorsOf(block ir.Ref) []ir.Ref {
	known, function := e.flow.predecessors, e.parent(block)
	if _, indexed := known[function]; !indexed {
		known[function] = nil
		first, end := e.code.BlocksOf(function)
		for i := first; i < end; i++ {
			from := ir.MakeRef(ir.KindBlock, i)
			for _, to := range e.successorsOf(from) {
				known[to] = append(known[to], from)
			}
		}
	}
	return known[block]
}

// phisOf returns the phis of a block of the input, and the instruction after them.
func (e *editor) phisOf(block ir.Ref) (phis []ir.Ref, next ir.Ref) {
	for next = ir.MakeRef(ir.KindInst, int(e.code.Blocks[block.Index()].First)); e.op(next) == ir.OpPhi; next++ {
		phis = append(phis, next)
	}
	return phis, next
}

func (e *editor) hasPhis(block ir.Ref) bool {
	return e.code.Insts[e.code.Blocks[block.Index()].First].Op == ir.OpPhi
}

// padOf returns the instruction with which a block catches an exception, or 0.
func (e *editor) padOf(block ir.Ref) ir.Ref {
	if _, next := e.phisOf(block); e.leadsBlock(next.Index()) {
		return next
	}
	return 0
}
