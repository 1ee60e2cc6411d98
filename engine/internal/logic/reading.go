package logic

import (
	"slices"

	"github.com/irdl/irdl/engine/internal/columns"
)

// Reading is an atom of a limitable relation in a rule. It makes the relations from whose sizes the evaluator decides
// which part to derive, and those that hold such a part. None of them has a fingerprint, and none is kept.
type Reading struct {
	*Limitable
	Rule *Rule
	Atom *Premise
	// Context is the rule's other premises, as far as all that they read is complete.
	Context []*Premise

	values map[int]*Relation
}

// newHelper returns a hidden relation with some columns of another.
func newHelper(role string, of *Relation, picked ...int) *Relation {
	helper := &Relation{Name: role + of.Name, Label: role + of.Label, Span: of.Span, Level: of.Level, Hidden: true, partial: true, Stratum: of.Stratum}
	for _, column := range picked {
		helper.Columns, helper.Types = append(helper.Columns, of.Columns[column]), append(helper.Types, of.Types[column])
	}
	return helper
}

// newTwin returns a relation that stands for another, and has its given rows but none of its rules.
func newTwin(r *Relation) *Relation {
	twin := *r
	twin.Rules, twin.partial, twin.identity = nil, true, nil
	return &twin
}

// givenRows returns a relation of just the rows of another that no rule derives.
func givenRows(r *Relation) *Relation {
	given := newTwin(r)
	given.Hidden = true
	return given
}

// add gives a relation a rule with the variables of another.
func (r *Relation) add(like *Rule, head []Term, body ...*Premise) {
	r.Rules = append(r.Rules, &Rule{Relation: r, Head: head, Body: body, Variables: like.Variables, Span: like.Span})
}

// copying returns a rule that only repeats the rows of a relation.
func copying(r *Relation) *Rule {
	rule := &Rule{Variables: make([]Variable, r.Width()), Span: r.Span}
	for column := range r.Width() {
		rule.Head = append(rule.Head, Term{Variable: column})
	}
	rule.Body = []*Premise{{Relation: r, Args: rule.Head, Span: r.Span}}
	return rule
}

// Values returns a relation that has every value of a column, and perhaps more, without deriving anything limitable.
// It returns nil if a recursion computes them.
func (g *Reading) Values(column int) *Relation {
	values, known := g.values[column]
	if known {
		return values
	}
	type place struct {
		relation *Relation
		column   int
	}
	values = newHelper("values of ", g.Atom.Relation, column)
	made, seen := []*Relation{values}, map[place]bool{}
	var trace func(*Relation, int) bool
	trace = func(r *Relation, column int) bool {
		if seen[place{r, column}] {
			return true
		}
		if seen[place{r, column}] = true; !r.Identity().Has(column) {
			return false
		}
		if g.HasGivenRows(r) {
			given := givenRows(r)
			rule := copying(given)
			values.add(rule, rule.Head[column:column+1], rule.Body...)
			made = append(made, given)
		}
		return !slices.ContainsFunc(r.Rules, func(rule *Rule) bool {
			body, from := g.sourceOf(rule, rule.Head[column])
			if from.premise != nil {
				return !trace(from.premise.Relation, from.arg)
			}
			values.add(rule, rule.Head[column:column+1], body...)
			return !rule.binds(body, rule.Head[column:column+1])
		})
	}
	if trace(g.Atom.Relation, column) {
		stratify(made)
	} else {
		values = nil
	}
	if g.values == nil {
		g.values = map[int]*Relation{}
	}
	g.values[column] = values
	return values
}

// sourceOf returns the premises of a rule that give a term its values, or else the column that they are handed on from.
func (g *Reading) sourceOf(rule *Rule, term Term) (body []*Premise, from occurrence) {
	recursive := func(p *Premise) bool { return p.Relation != nil && p.Relation.Stratum == rule.Relation.Stratum }
	pending := func(p *Premise) bool { return recursive(p) || g.columns[p.Relation] != 0 }
	find := func(fits func(*Premise) bool) occurrence {
		for _, p := range rule.Body {
			if at := slices.IndexFunc(p.Args, func(arg Term) bool { return sameTerm(arg, term) }); at >= 0 && !p.Negated && fits(p) {
				return occurrence{p, at}
			}
		}
		return occurrence{}
	}
	if !term.IsVariable() {
		return nil, occurrence{}
	}
	body = rule.Evaluable(slices.DeleteFunc(slices.Clone(rule.Body), pending), rule.Entry(0))
	if !slices.ContainsFunc(rule.Body, pending) {
		return body, occurrence{}
	}
	atom := find(func(p *Premise) bool { return p.Scans() && !pending(p) }).premise
	switch {
	case find(recursive).premise != nil:
		return nil, find(recursive)
	case atom != nil: // the others might only meet it in the atoms that are left out
		return slices.DeleteFunc(body, func(p *Premise) bool { return p != atom && !p.Ground() }), occurrence{}
	}
	return linkedTo([]Term{term}, body), find(pending)
}

// binds reports whether some premises give all of some terms values.
func (r *Rule) binds(premises []*Premise, terms []Term) bool {
	known := r.Entry(0)
	r.Evaluable(premises, known)
	return known.knowsAll(terms)
}

// linkedTo returns the premises that a chain of shared variables joins to some terms.
func linkedTo(terms []Term, premises []*Premise) (linked []*Premise) {
	terms = slices.Clone(terms)
	for at := 0; at < len(terms); at++ {
		for _, p := range premises {
			if terms[at].IsVariable() && mentions(p.Args, terms[at].Variable) && !slices.Contains(linked, p) {
				linked, terms = append(linked, p), append(terms, p.Args...)
			}
		}
	}
	return linked
}

// Asked returns a relation of the values that the context allows in some columns of the atom, or nil if it allows any in one.
// If near is set, it has only the premises that mention those values, and so no join.
func (g *Reading) Asked(picked columns.Set, near bool) *Relation {
	head, known := Pick(g.Atom.Args, picked), g.Rule.Entry(0)
	var body []*Premise
	for _, column := range picked.List() {
		if term := g.Atom.Args[column]; term.IsVariable() && g.Values(column) != nil {
			body, known[term.Variable] = append(body, &Premise{Relation: g.Values(column), Args: []Term{term}, Span: g.Atom.Span}), true
		}
	}
	context := slices.DeleteFunc(slices.Clone(g.Context), func(p *Premise) bool {
		return near && !slices.ContainsFunc(head, func(term Term) bool { return term.IsVariable() && mentions(p.Args, term.Variable) })
	})
	context = linkedTo(head, g.Rule.Evaluable(context, known))
	context = slices.DeleteFunc(slices.Clone(context), func(p *Premise) bool { return onlyComputes(p, slices.Concat(context, []*Premise{{Args: head}})) })
	if slices.ContainsFunc(head, func(term Term) bool { return term.IsVariable() && linkedTo([]Term{term}, context) == nil }) ||
		!g.Rule.binds(slices.Concat(body, context), head) {
		return nil
	}
	asked := newHelper("demand for ", g.Atom.Relation, picked.List()...)
	asked.add(g.Rule, head, slices.Concat(body, context)...)
	stratify([]*Relation{asked})
	return asked
}

// Filtered returns the rows of a relation without recursion that have, in some columns, values of the relations given for them.
func (g *Reading) Filtered(asked map[int]*Relation) *Relation {
	twin := newTwin(g.Atom.Relation)
	for _, rule := range g.Atom.Relation.Rules {
		body := slices.Clone(rule.Body)
		for column, term := range rule.Head {
			if asked[column] != nil {
				body = append(body, &Premise{Relation: asked[column], Args: []Term{term}, Span: rule.Span})
			}
		}
		twin.add(rule, rule.Head, body...)
	}
	stratify([]*Relation{twin})
	return twin
}

// Factorable reports whether Factored would succeed.
func (g *Reading) Factorable(picked columns.Set) bool {
	return factoringOf(g.Atom.Relation, picked) != nil
}

// Factored returns the rows of a recursion that have asked values in some columns, by a walk from each of those.
func (g *Reading) Factored(picked columns.Set, asked *Relation) *Relation {
	made := factoringOf(g.Atom.Relation, picked).build(asked, g.Inventory)
	stratify(made)
	return made[0]
}

// Guarded is a part of a recursion that includes the rows with asked values in one column.
type Guarded struct {
	Rows *Relation
	// Carried is set if those rows follow from no others.
	Carried bool
	// Reached has the values whose rows are needed for that. It is nil if only the rows themselves can tell.
	Reached *Relation
}

// Guarded returns that part for a column, or nil if the recursion's own rules need all of it.
func (g *Reading) Guarded(column int, asked *Relation) *Guarded {
	r, known := g.Atom.Relation, columns.Set(1)<<column
	d := newDemand(g.Inventory)
	d.within = r.Stratum
	d.ask(r, known, false)
	if d.settle(r.Stratum); d.whole(r) {
		return nil
	}
	d.rewriteAll(r.Stratum.Relations)
	start, rule := d.askedOf(r, known), copying(asked)
	start.add(rule, rule.Head, rule.Body...)
	stratify(d.made)
	part := &Guarded{Rows: d.twins[r], Carried: true, Reached: start}
	for request, values := range d.asked {
		if len(d.patterns[request.relation]) > 1 || slices.ContainsFunc(values.Stratum.Relations, func(r *Relation) bool { return r == part.Rows }) {
			part.Carried, part.Reached = false, nil
		}
		part.Carried = part.Carried && !slices.ContainsFunc(values.Rules, func(rule *Rule) bool { return len(rule.Body) > 1 })
	}
	return part
}
