package logic

import (
	"fmt"
	"slices"

	"github.com/irdl/irdl/engine/internal/builtin"
	"github.com/irdl/irdl/engine/internal/columns"
)

// factoring turns a recursion round. Asked for path(1, Z), the rule
//
//	path(X, Z) :- edge(X, Y), path(Y, Z).
//
// needs path(Y, Z) for every Y on the way, which along a chain is quadratic. But it hands Z on untouched, so whatever
// holds for Y holds for 1. It is enough to walk from 1, and to run the other rules wherever the walk has been:
//
//	walk(1, 1).
//	walk(Start, Y) :- walk(Start, X), edge(X, Y).
//	path(Start, Z) :- walk(Start, X), edge(X, Z).
//
// A rule that hands the asked columns on stays as it is, and one that joins the relation with itself does both:
// it lets the walk go on from each answer.
type factoring struct {
	relation *Relation
	known    columns.Set
	// bound is the known columns, and those others that never change but that the rules look at.
	bound, unchanging columns.Set
	steps             map[*Rule]step
	// mirrored is set if the recursion only makes its other rows symmetric and transitive.
	mirrored bool
}

// step has the recursive atoms of a rule: the lead has the bound columns of the head, and the tail its others.
type step struct{ lead, tail *Premise }

func (r *Rule) recursiveAtoms() (atoms []*Premise) {
	for _, p := range r.Body {
		if p.Relation != nil && p.Relation.Stratum == r.Relation.Stratum {
			atoms = append(atoms, p)
		}
	}
	return atoms
}

// without returns the premises of a rule but for some.
func (r *Rule) without(dropped ...*Premise) []*Premise {
	return slices.DeleteFunc(slices.Clone(r.Body), func(p *Premise) bool { return slices.Contains(dropped, p) })
}

// shared returns the columns in which an atom has the terms of the head, and those of them that nothing else mentions.
func (r *Rule) shared(atom *Premise) (same, untouched columns.Set) {
	for column, term := range atom.Args {
		if !sameTerm(term, r.Head[column]) {
			continue
		}
		same |= 1 << column
		elsewhere := func(terms []Term) bool {
			return mentions(terms[:column], term.Variable) || mentions(terms[column+1:], term.Variable)
		}
		if term.IsVariable() && !elsewhere(r.Head) && !elsewhere(atom.Args) &&
			!slices.ContainsFunc(r.Body, func(p *Premise) bool { return p != atom && mentions(p.Args, term.Variable) }) {
			untouched |= 1 << column
		}
	}
	return same, untouched
}

// factoringOf returns nil if a recursion cannot be factored for some known columns, or hands them on anyway.
func factoringOf(r *Relation, known columns.Set) *factoring {
	members, all := r.Stratum.Relations, columns.All(r.Width())
	if !r.Stratum.Recursive || 2*r.Width() > columns.Max ||
		slices.ContainsFunc(members, func(m *Relation) bool { return m.Width() != r.Width() || m.Lattice != nil && len(members) > 1 }) {
		return nil
	}
	f := &factoring{relation: r, known: known, unchanging: r.Identity(), steps: map[*Rule]step{}}
	var recursive []*Rule
	var touched columns.Set
	for _, member := range members {
		for _, rule := range member.Rules {
			atoms := rule.recursiveAtoms()
			if len(atoms) > 0 {
				recursive = append(recursive, rule)
			}
			for _, atom := range atoms {
				same, untouched := rule.shared(atom)
				f.unchanging, touched = f.unchanging&same, touched|all&^untouched
			}
		}
	}
	f.bound = known | f.unchanging&touched
	if f.unchanging &= f.bound; known.Within(f.unchanging) {
		return nil
	}
	for _, rule := range recursive {
		if len(members) == 1 && r.Lattice == nil && f.bound.Len() == 1 && rule.mirrors() {
			f.mirrored = true
		} else if !f.classify(rule) {
			return nil
		}
	}
	for rule, s := range f.steps {
		if f.mirrored && (s.lead == nil || s.tail == nil || !rule.composes(s)) {
			return nil
		}
	}
	for _, rule := range r.Rules {
		if f.steps[rule].lead == nil && !f.mirrored && !rule.bindsByAtoms(f.rest(rule), known, Pick(rule.Head, f.bound)) {
			return nil
		}
	}
	return f
}

// mirrors reports whether a rule is p(X, Y) :- p(Y, X).
func (r *Rule) mirrors() bool {
	return len(r.Head) == 2 && len(r.Body) == 1 && r.Head[0].IsVariable() && r.Head[1].IsVariable() && !sameTerm(r.Head[0], r.Head[1]) &&
		sameTerm(r.Head[0], r.Body[0].Args[1]) && sameTerm(r.Head[1], r.Body[0].Args[0])
}

// composes reports whether a rule of two columns is p(X, Z) :- p(X, Y), p(Y, Z).
func (r *Rule) composes(s step) bool {
	middle := func(column int) bool {
		return s.lead.Args[column].IsVariable() && sameTerm(s.lead.Args[column], s.tail.Args[1-column])
	}
	return len(r.Body) == 2 && (middle(0) || middle(1))
}

func (f *factoring) rest(rule *Rule) []*Premise {
	return rule.without(f.steps[rule].lead, f.steps[rule].tail)
}

// classify finds the step of a recursive rule, and reports whether it has one.
func (f *factoring) classify(rule *Rule) bool {
	var s step
	r := f.relation
	for _, atom := range rule.recursiveAtoms() {
		switch _, untouched := rule.shared(atom); {
		case s.lead == nil && (f.bound &^ f.unchanging).Within(untouched) && len(r.Stratum.Relations) == 1 && r.Lattice == nil:
			s.lead = atom
		case s.tail == nil && (columns.All(r.Width()) &^ f.bound).Within(untouched):
			s.tail = atom
		default:
			return false
		}
	}
	if f.steps[rule] = s; s.tail == nil {
		return true
	}
	// The walk also goes where the recursion has no rows, so it must end and must not fail there.
	body, known := rule.without(s.tail), rule.Entry(f.bound)
	return rule.bindsByAtoms(body, f.bound, Pick(s.tail.Args, f.bound)) && len(rule.Evaluable(body, known)) == len(body) &&
		!slices.ContainsFunc(body, rule.MayFail)
}

// bindsByAtoms reports whether some terms get their values from some columns of the head and from tables, not from functions.
func (r *Rule) bindsByAtoms(body []*Premise, entry columns.Set, terms []Term) bool {
	known := r.Entry(entry)
	r.Evaluable(slices.DeleteFunc(slices.Clone(body), func(p *Premise) bool {
		return p.Op != nil || r.MayFail(p) || p.Relation != nil && p.Relation.Deferred() && p.Relation.computed() != 0
	}), known)
	return known.knowsAll(terms)
}

// MayFail reports whether a premise of the rule could end the run with an error.
func (r *Rule) MayFail(p *Premise) bool {
	isNumber := func(term Term) bool {
		if !term.IsVariable() {
			return constantType(term.Constant.Value) == builtin.Number
		}
		return slices.ContainsFunc(r.Body, func(atom *Premise) bool {
			column := slices.IndexFunc(atom.Args, func(arg Term) bool { return sameTerm(arg, term) })
			return column >= 0 && atom.Scans() && atom.Relation.Stratum != r.Relation.Stratum && atom.Relation.Types[column] == builtin.Number
		})
	}
	switch {
	case p.Op != nil:
		return !p.Op.Total && (p.Op.Accepts == 0 || !isNumber(p.Args[0]) || !isNumber(p.Args[1]))
	case p.Relation != nil && p.Relation.Deferred():
		return slices.ContainsFunc(p.Relation.Rules, func(rule *Rule) bool { return slices.ContainsFunc(rule.Body, rule.MayFail) })
	}
	return false
}

// closes reports whether each step of the walk is likely to give an answer too, as in a transitive closure.
// The walk then costs no more than its answers, however many values are asked for.
func (f *factoring) closes() bool {
	exits := map[*Relation]bool{}
	for _, member := range f.relation.Stratum.Relations {
		for _, rule := range member.Rules {
			for _, p := range rule.Body {
				exits[p.Relation] = exits[p.Relation] || p.Scans() && len(p.Args) > 1 && f.steps[rule] == step{}
			}
		}
	}
	for rule, s := range f.steps {
		if s.lead == nil && !slices.ContainsFunc(rule.Body, func(p *Premise) bool { return exits[p.Relation] }) {
			return false
		}
	}
	return true
}

// build returns the relations of the factored recursion. The first has the rows for the values of asked.
func (f *factoring) build(asked *Relation, inventory Inventory) []*Relation {
	r, moving := f.relation, f.bound&^f.unchanging
	answers := newTwin(r)
	answers.Name, answers.Facts, answers.Declared, answers.Hidden = fmt.Sprint(r.Name, "!", f.known), nil, false, true
	made, walks := []*Relation{answers}, map[*Relation]*Relation{}
	for _, member := range r.Stratum.Relations {
		walk := newHelper("walk of ", member, slices.Concat(f.bound.List(), moving.List())...)
		walk.Name = fmt.Sprint(answers.Name, walk.Name)
		walks[member], made = walk, append(made, walk)
	}
	// at says that the walk from a start has come to the terms of an atom.
	at := func(member *Relation, start, terms []Term, rule *Rule) *Premise {
		return &Premise{Relation: walks[member], Args: slices.Concat(Pick(start, f.bound), Pick(terms, moving)), Span: rule.Span}
	}
	begin := func(rule *Rule, body []*Premise) {
		guard := &Premise{Relation: asked, Args: Pick(rule.Head, f.known), Span: rule.Span}
		walks[r].add(rule, at(r, rule.Head, rule.Head, rule).Args, append(body, guard)...)
	}
	if f.bound == f.known {
		begin(copying(r), nil)
	}
	for _, member := range r.Stratum.Relations {
		rules := member.Rules
		if inventory.HasGivenRows(member) {
			given := givenRows(member)
			rules, made = append(slices.Clip(rules), copying(given)), append(made, given)
		}
		for _, rule := range rules {
			s, rest := f.steps[rule], f.rest(rule)
			if f.mirrored && rule.mirrors() && rule.Body[0].Relation == r {
				continue
			}
			if s.lead != nil {
				rest = append(rest, &Premise{Relation: answers, Args: s.lead.Args, Span: s.lead.Span})
			} else if f.bound != f.known && member == r {
				begin(rule, rule.Evaluable(slices.DeleteFunc(slices.Clone(rest), rule.MayFail), rule.Entry(f.known)))
			}
			wider, start := rule.withFresh(moving)
			switch {
			case s.lead != nil && s.tail == nil:
				answers.add(rule, rule.Head, rest...)
			case s.lead != nil:
				walks[r].add(rule, at(r, rule.Head, s.tail.Args, rule).Args, rest...)
			case s.tail != nil:
				next := at(s.tail.Relation, start, s.tail.Args, rule)
				next.Relation.add(wider, next.Args, append(rest, at(member, start, rule.Head, rule))...)
			default:
				answers.add(wider, start, append(slices.Clip(rest), at(member, start, rule.Head, rule))...)
				if mirror := *rule; f.mirrored {
					mirror.Head = []Term{rule.Head[1], rule.Head[0]}
					wider, start = mirror.withFresh(moving)
					answers.add(wider, start, append(slices.Clip(rest), at(member, start, mirror.Head, rule))...)
				}
			}
		}
	}
	return made
}

// withFresh returns a rule with further variables, and its head with those in some columns.
func (r *Rule) withFresh(replaced columns.Set) (*Rule, []Term) {
	wider, head := *r, slices.Clone(r.Head)
	for _, column := range replaced.List() {
		head[column] = Term{Variable: len(wider.Variables)}
		wider.Variables = append(slices.Clip(wider.Variables), Variable{})
	}
	return &wider, head
}
