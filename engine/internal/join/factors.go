package join

import (
	"slices"

	"github.com/irdl/irdl/engine/internal/columns"
	"github.com/irdl/irdl/engine/internal/logic"
	"github.com/irdl/irdl/engine/internal/store"
	"github.com/irdl/irdl/engine/value"
)

// An atom whose table is in the form of sets takes two steps: one matches the heads, and one lists or tests a set's members.

// split returns an atom's terms for the heads, of which the last is a new variable for the set, and for the members.
func (c *compiler) split(atom *logic.Premise, f *store.Factors) (head, members []logic.Term) {
	head = append(logic.At(atom.Args, f.Keys), logic.Term{Variable: len(c.known)})
	c.known, c.register = append(c.known, false), append(c.register, noRegister)
	c.constants, c.remaining = append(c.constants, value.None), append(c.remaining, 1)
	return head, logic.At(atom.Args, f.Members)
}

// unread reports whether any member will do, so that a head alone shows a match.
func (c *compiler) unread(members []logic.Term) bool {
	return !slices.ContainsFunc(members, func(term logic.Term) bool { return c.known.Knows(term) || c.remaining[term.Variable] > 1 })
}

func (c *compiler) scanFactors(atom *logic.Premise, f *store.Factors) {
	head, members := c.split(atom, f)
	layout, _ := c.source(f.Heads, head)
	c.note("scan", atom, nil)
	c.watch(atom)
	if c.known.Known(members) == columns.All(len(members)) {
		member := c.pattern(members)
		var holding []value.ID
		for _, heads := range c.plan.Source {
			holding = appendHolding(holding, heads, len(layout), f.Sets, member)
		}
		c.plan.Source = [][]value.ID{holding}
		c.consume(slices.Concat(head, members))
		c.scan(head, layout)
		return
	}
	c.thenMembers(head, members, f, !c.Counted && c.unread(members), func() { c.scan(head, layout) })
}

// lookupFactors reports whether it has matched the atom. It cannot negate one that knows only part of a member.
func (c *compiler) lookupFactors(atom *logic.Premise, f *store.Factors) bool {
	members := logic.At(atom.Args, f.Members)
	tests, unread := c.known.Known(members) == columns.All(len(members)), c.unread(members) && (atom.Negated || !c.Counted)
	if atom.Negated && !tests && !unread {
		return false
	}
	head, _ := c.split(atom, f)
	index := f.Heads.Index(c.known.Known(head))
	heads := c.finderOf(index, head)
	if tests {
		holding := &holdingFinder{heads: heads, sets: f.Sets, member: c.operands(members)}
		c.consume(slices.Concat(head, members))
		c.match(holding, head, index.Rest, atom.Negated)
	} else {
		c.thenMembers(head, members, f, unread, func() { c.match(heads, head, index.Rest, atom.Negated) })
	}
	return true
}

// thenMembers lets read match the heads, and then lists the members unless they are unread.
func (c *compiler) thenMembers(head, members []logic.Term, f *store.Factors, unread bool, read func()) {
	keys, set := head[:len(f.Keys)], head[len(f.Keys):]
	if c.consume(keys); unread {
		c.consume(slices.Concat(set, members))
		read()
		return
	}
	read()
	step := &listing{sets: f.Sets, set: c.register[set[0].Variable]}
	c.consume(slices.Concat(set, members))
	step.match = c.match(step, members, columns.First(len(members)), false)
	c.steps[len(c.steps)-1] = step
}

// holdingFinder finds the heads whose set has a member.
type holdingFinder struct {
	heads  *indexFinder
	sets   *store.Sets
	member []int
}

func (h *holdingFinder) find(w *Worker, f *frame, n int) {
	h.heads.find(w, f, n)
	f.gathered, f.rows = w.interleave(f.gathered[:0], h.member, n), f.rows[:0]
	for row, heads := range f.found[:n] {
		start := len(f.rows)
		f.rows = appendHolding(f.rows, heads, len(h.heads.index.Rest), h.sets, f.gathered[row*len(h.member):][:len(h.member)])
		f.found[row] = f.rows[start:] // if a later append moves the rows, this keeps the old copy
	}
}

func appendHolding(to, heads []value.ID, width int, sets *store.Sets, member []value.ID) []value.ID {
	for ; len(heads) > 0; heads = heads[width:] {
		if sets.Holds(heads[width-1], member) {
			to = append(to, heads[:width]...)
		}
	}
	return to
}

// listing matches the members of each row's set.
type listing struct {
	*match
	sets *store.Sets
	set  int
}

// listedWords is about how many members are listed before they go on, since a batch of sets may have billions.
const listedWords = 1 << 13

func (l *listing) run(w *Worker, n int) {
	f := w.frames[l.frame]
	if !l.expands {
		l.match.run(w, n)
		return
	}
	for row := 0; row < n && !w.stop.Load(); {
		clear(f.found[:row])
		for f.rows = f.rows[:0]; row < n && len(f.rows) < listedWords; row++ {
			l.list(w, f, row)
		}
		l.take(w, f.found[:row])
	}
}

func (l *listing) find(w *Worker, f *frame, n int) {
	f.rows = f.rows[:0]
	for row := range n {
		l.list(w, f, row)
	}
}

func (l *listing) list(w *Worker, f *frame, row int) {
	start := len(f.rows)
	f.rows = l.sets.Expand(w.registers[l.set][row], f.rows)
	f.found[row] = f.rows[start:]
}
