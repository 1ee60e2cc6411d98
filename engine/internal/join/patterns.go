package join

import (
	"cmp"
	"slices"

	"github.com/irdl/irdl/engine/internal/builtin"
	"github.com/irdl/irdl/engine/internal/columns"
	"github.com/irdl/irdl/engine/internal/logic"
	"github.com/irdl/irdl/engine/internal/store"
	"github.com/irdl/irdl/engine/value"
)

// matchOrBuild takes a value apart if it is known, and else builds it. Only a value that may be kept is interned.
func (c *compiler) matchOrBuild(p *logic.Premise) {
	whole, parts := p.Whole(), p.Parts()
	if c.known.Knows(whole) {
		c.note("match", p, nil)
		finder := &partsFinder{whole: c.operand(whole), kind: p.Pattern, length: len(parts)}
		c.consume(p.Args)
		c.match(finder, parts, columns.First(len(parts)), false)
		return
	}
	s := &find{kind: p.Pattern}
	switch {
	case c.within(whole, p, (*logic.Premise).Scans):
	case c.onlyLookedUp(whole, p):
		s.missing = c.Values().Name("") // no rule can write it, so no table has it
	default:
		c.note("compute", p, nil)
		c.function(p, builtin.Constructor(p.Pattern), parts, whole)
		return
	}
	c.note("find", p, nil)
	s.parts, s.result = c.operands(parts), c.newRegister()
	c.consume(parts)
	s.sieve = c.newSieve(s.result)
	c.steps = append(c.steps, s)
	c.consume([]logic.Term{whole})
	c.equateRegister(s.result, whole, false)
}

func standsIn(variable logic.Term, terms []logic.Term) bool {
	return slices.ContainsFunc(terms, func(t logic.Term) bool { return t.IsVariable() && t.Variable == variable.Variable })
}

// enclosing returns the pattern of which a premise's own variable is a part, if it is nested in one.
func (c *compiler) enclosing(whole logic.Term, of *logic.Premise) *logic.Premise {
	for _, p := range c.Body[slices.Index(c.Body, of)+1:] {
		if p.IsPattern() && standsIn(whole, p.Parts()) {
			return p
		}
	}
	return nil
}

// within reports whether the value of a pattern, or one of which it is a part, is an argument of some kind of atom.
func (c *compiler) within(whole logic.Term, of *logic.Premise, atom func(*logic.Premise) bool) bool {
	if slices.ContainsFunc(c.Body, func(p *logic.Premise) bool { return atom(p) && standsIn(whole, p.Args) }) {
		return true
	}
	outer := c.enclosing(whole, of)
	return outer != nil && c.within(outer.Whole(), outer, atom)
}

// onlyLookedUp reports whether the one use of a pattern's value is to be searched for in a table.
func (c *compiler) onlyLookedUp(whole logic.Term, of *logic.Premise) bool {
	if !whole.IsVariable() || c.uses[whole.Variable] != 2 {
		return false
	}
	if outer := c.enclosing(whole, of); outer != nil {
		return c.onlyLookedUp(outer.Whole(), outer)
	}
	return c.within(whole, of, (*logic.Premise).Stored)
}

// partsFinder offers the items of a value as the one candidate.
type partsFinder struct {
	whole  int
	kind   value.Kind
	length int
}

func (x *partsFinder) find(w *Worker, f *frame, n int) {
	for row, whole := range w.registers[x.whole][:n] {
		f.found[row] = w.values.Match(whole, x.kind, x.length)
	}
}

// find builds values that matter only if a table has them. One that was never interned is missing,
// and if that is None its row is dropped.
type find struct {
	sieve
	kind    value.Kind
	parts   []int
	result  int
	missing value.ID
}

func (s *find) run(w *Worker, n int) {
	w.output = w.interleave(w.output[:0], s.parts, n)
	selection, kept, width := &w.registers[selectionRegister], 0, len(s.parts)
	for i := range n {
		found := cmp.Or(w.values.FindComposite(s.kind, w.output[i*width:][:width]), s.missing)
		w.registers[s.result][i], selection[kept&lastRow] = found, value.ID(i)
		kept += store.OneIf(found != value.None)
	}
	s.keep(w, kept, n)
}
