package setplan

import (
	"slices"

	"github.com/irdl/irdl/engine/internal/columns"
	"github.com/irdl/irdl/engine/internal/logic"
)

// If many sets meet at some values and go on from there to many keys, their union should be made once, and not for each key.
// So a rule is split at such values: a part gathers the members for them, and the rest hands that on.

// Guesses for relations that have no rows yet.
const (
	typicalSize    = 16 // of a set
	typicalSharing = 4  // keys with one set
	typicalFanout  = 2
	// These are what a filter on sets and the node of a part cost, in links.
	filterLinks, nodeLinks = 0.5, 3
)

// splitOff moves the premises that make a draft's member to sets of their own, with as many more as pay.
func (w *rewriter) splitOff(d *draft) (rest *draft, split bool) {
	if !d.separable() {
		return d, false
	}
	members, head := d.variablesOf(d.members), d.variablesOf(slices.Concat(d.keys, d.members))
	part := d.mentioning(members)
	if r := w.roles(d); r.sources != nil && r.late == nil {
		// A filter that is the same for all keys is cheapest at the source.
		keyless := func(p *logic.Premise) bool { return d.border([]*logic.Premise{p}) == nil }
		part = slices.Concat(r.sources[:1], slices.Concat(r.masks...))
		part = append(part, slices.DeleteFunc(slices.Concat(r.sources[1:], r.drops), func(p *logic.Premise) bool { return !keyless(p) })...)
	}
	widest := max(len(d.keys), len(d.border(part)), 2)
	for {
		var best []*logic.Premise
		for _, term := range termsOf(d.variablesOf(nil, part...), func(v int) bool { return !head[v] }) {
			more := append(slices.Clip(part), without(d.mentioning(d.variablesOf([]logic.Term{term})), part)...)
			if len(more) > len(part) && (best == nil || len(d.border(more)) < len(d.border(best))) {
				best = more
			}
		}
		if part = best; part == nil || len(part) == len(d.Body) {
			return d, false
		}
		if len(d.border(part)) <= widest && (w.Eager || w.pays(d, part)) {
			if rest, split = w.splitAt(d, part); split {
				return rest, true
			}
		}
	}
}

func (d *draft) mentioning(set variables) []*logic.Premise {
	return slices.DeleteFunc(slices.Clone(d.Body), func(p *logic.Premise) bool { return !mentions(p.Args, set) })
}

// border returns the variables, other than the member, that a part has in common with the rest of the rule.
func (d *draft) border(part []*logic.Premise) []logic.Term {
	members, outside := d.variablesOf(d.members), d.variablesOf(d.keys, without(d.Body, part)...)
	return termsOf(d.variablesOf(nil, part...), func(v int) bool { return outside[v] && !members[v] })
}

func (w *rewriter) pays(d *draft, part []*logic.Premise) bool {
	border, rest, members := d.border(part), without(d.Body, part), d.variablesOf(d.members)
	in, out := w.fanout(d, part, border), w.fanout(d, rest, border)
	if slices.ContainsFunc(rest, func(p *logic.Premise) bool { return mentions(p.Args, members) }) {
		out += filterLinks
	}
	return (in-1)*(out-1) >= nodeLinks
}

// fanout estimates how many links some premises make for each value of some variables.
func (w *rewriter) fanout(d *draft, premises []*logic.Premise, from []logic.Term) float64 {
	known, product := d.variablesOf(from), 1.0
	for left := slices.Clone(premises); ; {
		var next *logic.Premise
		least := 0.0
		for _, p := range left {
			rows := 1.0
			if p.Scans() {
				rows = w.atomFanout(d, p, known.Known(p.Args))
			} else if !d.Ready(p, known) {
				continue
			}
			if next == nil || rows < least {
				next, least = p, rows
			}
		}
		if next == nil {
			return product
		}
		product, left = product*least, without(left, []*logic.Premise{next})
		known.Apply(next)
	}
}

// atomFanout counts keys, not rows, if the atom has the member.
func (w *rewriter) atomFanout(d *draft, atom *logic.Premise, known columns.Set) float64 {
	members, all := columns.Of(columnsOf(d.members, atom.Args)), columns.All(len(atom.Args))
	fanout := w.fanouts[atom.Relation]
	switch {
	case known|members == all:
		return 1
	case fanout == nil && w.isGrowing(atom.Relation) && !w.grows(atom.Relation):
		return typicalFanout
	case fanout == nil:
		fanout = w.tableOf(atom.Relation).Fanout
	}
	if members != 0 {
		return max(1, fanout(known&^members)/fanout(all&^members))
	}
	return fanout(known)
}

func (w *rewriter) headsFanout(sets *Sets) func(columns.Set) float64 {
	return func(known columns.Set) float64 {
		switch keys := columns.All(sets.Keys); {
		case known.Has(sets.Keys):
			return typicalSharing
		case known == keys || sets.Origin == nil:
			return typicalFanout
		}
		table, keys, given := w.Table(sets.Origin), others(sets.Origin.Width(), sets.Members), columns.Set(0)
		for _, k := range known.List() {
			given |= 1 << keys[k]
		}
		return typicalFanout * max(1, table.Fanout(given)/table.Fanout(columns.Of(keys)))
	}
}

func (w *rewriter) splitAt(d *draft, part []*logic.Premise) (rest *draft, split bool) {
	border, members := d.border(part), d.variablesOf(d.members)
	others := without(d.Body, part)
	limits := slices.DeleteFunc(slices.Clone(others), func(p *logic.Premise) bool { return !p.Scans() || w.isMembership(p) || mentions(p.Args, members) })
	// A part must not go through all sets there are, and must know the inputs of its functions.
	known, limited := d.variablesOf(nil), d.variablesOf(nil, limits...)
	for _, term := range border {
		known[term.Variable] = limited[term.Variable]
	}
	named := d.variablesOf(termsOf(known, func(int) bool { return true }), slices.DeleteFunc(slices.Clone(part), w.isMembership)...)
	if len(d.Evaluable(part, known)) < len(part) || known.Known(slices.Concat(border, d.members)).Len() < len(border)+len(d.members) ||
		slices.ContainsFunc(part, func(p *logic.Premise) bool { return w.isMembership(p) && !named.Knows(p.Args[0]) }) {
		return d, false
	}
	sets, atom := w.newPart(border, d.members)
	w.link(sets, d.with(slices.Concat(part, w.guards(d, limits, d.variablesOf(border), d.variablesOf(nil)))).keyedBy(border))
	return d.with(append([]*logic.Premise{atom}, others...)), true
}

func (w *rewriter) isMembership(p *logic.Premise) bool {
	return p.Relation != nil && (p.Relation == w.Membership || w.Complete[p.Relation] != nil && w.Complete[p.Relation].Factors() != nil)
}

// guards returns atoms that allow the wanted variables every value that some atoms do, and few others.
// Each comes from one atom and the guards of those around it, which spares the join of them all.
func (w *rewriter) guards(d *draft, atoms []*logic.Premise, wanted, ignored variables) (guards []*logic.Premise) {
	for _, group := range d.groups(atoms, ignored) {
		has := func(p *logic.Premise) int {
			return len(termsOf(d.variablesOf(nil, p), func(v int) bool { return wanted[v] }))
		}
		anchor := slices.MaxFunc(group, func(a, b *logic.Premise) int { return has(a) - has(b) })
		if has(anchor) == 0 {
			continue
		}
		if len(group) == 1 && slices.Contains(ignored, true) {
			guards = append(guards, anchor)
			continue
		}
		near := d.variablesOf(nil, anchor)
		further := d.variablesOf(termsOf(wanted, func(int) bool { return true }), anchor)
		guard := &logic.Premise{Args: termsOf(d.variablesOf(nil, group...), func(v int) bool { return wanted[v] })}
		guard.Relation = w.newGrowing("the keys that the rule needs", len(guard.Args))
		body := append(w.guards(d, without(group, []*logic.Premise{anchor}), further, near), anchor)
		w.add(d.with(body), guard.Relation, guard.Args, nil)
		guards = append(guards, guard)
	}
	return guards
}
