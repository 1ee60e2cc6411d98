package setplan

import (
	"slices"

	"github.com/irdl/irdl/engine/internal/logic"
)

// roles sorts the premises of a rule by what they do with the members of its head.
type roles struct {
	// The first of the sources is the atom that hands the member on. The others filter it, perhaps by only a part.
	sources, drops []*logic.Premise
	excluded       []logic.Term // values from which the member must differ
	keys           []*logic.Premise
	// masks are groups of premises that test the member and nothing else; late are the others that look at it.
	masks [][]*logic.Premise
	late  []*logic.Premise
}

// variables is a set of those of a rule.
type variables = logic.Bindings

func (d *draft) variablesOf(terms []logic.Term, premises ...*logic.Premise) variables {
	set := make(variables, len(d.Variables))
	set.Learn(terms)
	for _, p := range premises {
		set.Learn(p.Args)
	}
	return set
}

func mentions(terms []logic.Term, set variables) bool {
	return slices.ContainsFunc(terms, func(t logic.Term) bool { return t.IsVariable() && set[t.Variable] })
}

func termsOf(set variables, keep func(variable int) bool) (terms []logic.Term) {
	for variable, in := range set {
		if in && keep(variable) {
			terms = append(terms, logic.Term{Variable: variable})
		}
	}
	return terms
}

func without(premises, some []*logic.Premise) []*logic.Premise {
	return slices.DeleteFunc(slices.Clone(premises), func(p *logic.Premise) bool { return slices.Contains(some, p) })
}

// columnsOf returns where some variables stand among terms, or nil unless they differ and each does so exactly once.
func columnsOf(wanted, terms []logic.Term) (columns []int) {
	for _, term := range wanted {
		same := func(other logic.Term) bool { return other.IsVariable() && other.Variable == term.Variable }
		at := slices.IndexFunc(terms, same)
		if !term.IsVariable() || at < 0 || slices.Contains(columns, at) || slices.ContainsFunc(terms[at+1:], same) {
			return nil
		}
		columns = append(columns, at)
	}
	return columns
}

// others returns the columns of a relation that are not listed.
func others(width int, listed []int) (rest []int) {
	for column := range width {
		if !slices.Contains(listed, column) {
			rest = append(rest, column)
		}
	}
	return rest
}

// draft is a rule on its way to a link, with its head in two parts.
type draft struct {
	*logic.Rule
	origin        int
	keys, members []logic.Term
	// foreseen is set if all members can be listed beforehand, and the rule runs often enough to repay filters on a part of them.
	foreseen bool
}

// partOf returns the columns in which an atom has variables of the member, and which those are. Each must stand there once.
func (d *draft) partOf(atom *logic.Premise) (columns, part []int) {
	for at, member := range d.members {
		if mentions(atom.Args, d.variablesOf([]logic.Term{member})) {
			part = append(part, at)
		}
	}
	return columnsOf(logic.At(d.members, part), atom.Args), part
}

// separable reports whether the member is made of variables that stand nowhere else in the head.
func (d *draft) separable() bool {
	return columnsOf(d.members, slices.Concat(d.keys, d.members)) != nil
}

// groups sorts premises into those that variables other than the ignored ones connect.
func (d *draft) groups(premises []*logic.Premise, ignored variables) (groups [][]*logic.Premise) {
	for left := slices.Clone(premises); len(left) > 0; left = without(left, groups[len(groups)-1]) {
		group, reached := []*logic.Premise{left[0]}, d.variablesOf(nil)
		for i := 0; i < len(group); i++ {
			for _, arg := range group[i].Args {
				if arg.IsVariable() && !ignored[arg.Variable] {
					reached[arg.Variable] = true
				}
			}
			for _, p := range left {
				if mentions(p.Args, reached) && !slices.Contains(group, p) {
					group = append(group, p)
				}
			}
		}
		groups = append(groups, group)
	}
	return groups
}

// roles returns no sources unless the rule hands its member on. An atom of the plan's membership is never one.
func (d *draft) roles(grows func(*logic.Relation) bool, membership *logic.Relation) (r roles) {
	if !d.separable() {
		return r
	}
	members, keys := d.variablesOf(d.members), d.variablesOf(d.keys)
	whole := func(p *logic.Premise) bool {
		return p.Stored() && p.Relation != membership && columnsOf(d.members, p.Args) != nil
	}
	filters := func(p *logic.Premise) bool {
		columns, _ := d.partOf(p)
		return whole(p) || d.foreseen && p.Stored() && p.Relation != membership && !grows(p.Relation) && columns != nil
	}
	anchored := func(p *logic.Premise) bool { return mentions(p.Args, keys) }
	looks := func(p *logic.Premise) bool { return mentions(p.Args, members) }
	groups, merit := d.groups(d.Body, members), -1
	var main *logic.Premise
	for _, group := range groups {
		for _, p := range group {
			own := 0
			if !whole(p) || p.Negated {
				continue
			}
			if slices.ContainsFunc(group, anchored) {
				own += 4
			}
			if len(group) > 1 {
				own += 2
			}
			if grows(p.Relation) {
				own++
			}
			if own > merit {
				main, merit = p, own
			}
		}
	}
	if main == nil {
		return r
	}
	r.sources = append(r.sources, main)
	for _, group := range groups {
		private := slices.ContainsFunc(group, looks) && !slices.ContainsFunc(group, anchored) && !slices.Contains(group, main)
		if _, excludes := d.excludes(group[0]); private && (len(group) > 1 || !whole(group[0]) && !excludes) {
			r.masks = append(r.masks, group)
			continue
		}
		for _, p := range group {
			switch other, excludes := d.excludes(p); {
			case p == main:
			case !looks(p):
				r.keys = append(r.keys, p)
			case filters(p) && p.Negated:
				r.drops = append(r.drops, p)
			case filters(p):
				r.sources = append(r.sources, p)
			case excludes:
				r.excluded = append(r.excluded, other)
			default:
				r.late = append(r.late, p)
			}
		}
	}
	return r
}

// excludes returns the term from which a premise says that the member differs.
func (d *draft) excludes(p *logic.Premise) (other logic.Term, ok bool) {
	if p.Negated && p.Relation == nil && p.Op == nil && len(d.members) == 1 {
		if at := columnsOf(d.members, p.Args); at != nil {
			return p.Args[1-at[0]], true
		}
	}
	return other, false
}

// early returns the premises that can be joined to the main source before the late ones, if that drops a variable.
// It also returns the variables of theirs that the rest of the rule needs.
func (d *draft) early(r roles) (early []*logic.Premise, needed []logic.Term) {
	members := d.variablesOf(d.members)
	for _, group := range d.groups(without(d.Body, r.late), members) {
		if slices.Contains(group, r.sources[0]) {
			early = d.Evaluable(group, d.variablesOf(nil))
		}
	}
	inside, outside := d.variablesOf(nil, early...), d.variablesOf(d.keys, without(d.Body, early)...)
	dropped := termsOf(inside, func(v int) bool { return !members[v] && !outside[v] && d.uses(v) > 1 })
	needed = termsOf(inside, func(v int) bool { return !members[v] && outside[v] })
	if len(early) < 2 || dropped == nil || slices.ContainsFunc(r.late, func(p *logic.Premise) bool { return selects(p, d.variablesOf(needed)) }) {
		return nil, nil
	}
	return early, needed
}

// selects reports whether a premise could give the value of one of some variables. To leave it for later would make a cross product.
func selects(p *logic.Premise, set variables) bool {
	switch {
	case p.Negated:
		return false
	case p.Op == nil || p.IsPattern() || p.Op.OutputFirst:
		return mentions(p.Args, set)
	}
	return mentions(p.Args[len(p.Inputs()):], set)
}

// uses counts the places of a variable in the rule.
func (d *draft) uses(variable int) (uses int) {
	count := func(terms []logic.Term) {
		for _, term := range terms {
			if term.IsVariable() && term.Variable == variable {
				uses++
			}
		}
	}
	count(d.keys)
	count(d.members)
	for _, p := range d.Body {
		count(p.Args)
	}
	return uses
}

// liveColumns returns those of an atom, other than its members, that the rule looks at.
func (d *draft) liveColumns(atom *logic.Premise, members []int) []int {
	return slices.DeleteFunc(others(len(atom.Args), members), func(column int) bool {
		return atom.Args[column].IsVariable() && d.uses(atom.Args[column].Variable) == 1
	})
}

// covering returns the atom among some that has all variables of some terms, or nil.
func (d *draft) covering(terms []logic.Term, premises []*logic.Premise) *logic.Premise {
	for _, p := range premises {
		if p.Scans() && d.variablesOf(nil, p).Known(terms).Len() == len(terms) {
			return p
		}
	}
	return nil
}
