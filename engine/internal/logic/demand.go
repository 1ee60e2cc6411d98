package logic

import (
	"fmt"
	"slices"

	"github.com/irdl/irdl/engine/internal/columns"
)

// maxPatterns is how many different sets of known columns may be asked of one relation.
// Each costs a copy of its rules, so beyond that it is asked by the columns that they share, if any.
const maxPatterns = 2

// demand rewrites the rules under a goal so that they derive only rows that can matter to it.
//
// Each relation that is asked for with some columns known gets a partial twin, and for each
// such pattern a relation of the values asked for, which guards a copy of its rules. This can
// put a negation on a cycle. It stays right because twins keep the Level of their originals and
// evaluation always runs the lowest level first: by the time a rule reads a lower relation,
// all that it could ask of it has been derived.
type demand struct {
	Inventory
	// within, if set, is the only stratum to be rewritten.
	within   *Stratum
	patterns map[*Relation][]columns.Set
	// joined has the relations that are asked for values which a join yields, and so perhaps for many.
	joined map[*Relation]bool
	// factored has the relations that answer a request in place of guarded rules, or nil once it is known that none do.
	factored map[request][]*Relation
	// vicinities is nil if graph operators are derived whole.
	vicinities map[*Relation]*vicinity
	twins      map[*Relation]*Relation
	asked      map[request]*Relation
	made       []*Relation
}

type request struct {
	relation *Relation
	known    columns.Set
}

func newDemand(inventory Inventory) *demand {
	return &demand{Inventory: inventory, patterns: map[*Relation][]columns.Set{}, joined: map[*Relation]bool{},
		factored: map[request][]*Relation{}, twins: map[*Relation]*Relation{}, asked: map[request]*Relation{}}
}

// Demand returns a goal with the same rows whose constants limit the work.
// They pass through graph operators only if intoGraphs is set.
func Demand(goal *Relation, inventory Inventory, intoGraphs bool) *Relation {
	if !goal.HasConstants() {
		return goal
	}
	d := newDemand(inventory)
	if d.patterns[goal] = []columns.Set{0}; intoGraphs {
		d.vicinities = map[*Relation]*vicinity{}
	}
	var partial []*Relation
	for _, stratum := range slices.Backward(strataUnder([]*Relation{goal}, inventory)) {
		d.settle(stratum)
		for _, r := range stratum.Relations {
			if len(d.patterns[r]) > 0 && !d.whole(r) {
				partial = append(partial, r)
			}
		}
	}
	if !slices.ContainsFunc(partial, func(r *Relation) bool { return !r.InGoal() && !r.Deferred() }) {
		return goal
	}
	d.rewriteAll(partial)
	identify(stratify(d.made))
	d.twins[goal].identity, d.twins[goal].partial = goal.identity, false
	return d.twins[goal]
}

// InGoal reports whether a relation is a goal, or serves one as its aggregates and choices do.
func (r *Relation) InGoal() bool { return r.Label == goalLabel }

// HasConstants reports whether a goal has a constant that could limit its work.
func (r *Relation) HasConstants() bool {
	return slices.ContainsFunc(r.Rules, func(rule *Rule) bool {
		return slices.ContainsFunc(rule.Body, func(p *Premise) bool {
			return rule.Entry(0).Known(p.Args) != 0 || p.Relation != nil && p.Relation.InGoal() && p.Relation.HasConstants()
		})
	})
}

func (d *demand) whole(r *Relation) bool {
	return !r.InGoal() && (!d.divisible(r) || slices.Contains(d.patterns[r], 0) || d.Available(r))
}

// divisible reports whether a relation can be derived in part.
func (d *demand) divisible(r *Relation) bool {
	return len(r.Rules) > 0 || r.Graph != nil && d.vicinities != nil
}

// settle decides the patterns of a stratum, given those asked from above, and passes its own down.
func (d *demand) settle(stratum *Stratum) {
	whole := stratum.OrderDependent()
	worklist(stratum.Relations, func(r *Relation, again func(...*Relation)) {
		if whole = whole || d.whole(r); whole || !stratum.Recursive {
			return
		}
		d.eachCall(r, func(c call, joined bool) {
			if callee := c.atom.Relation; callee.Stratum == stratum && d.ask(callee, c.known, joined) {
				again(callee)
			}
		})
	})
	for _, r := range stratum.Relations {
		if r.Graph == nil {
			for _, merge := range r.Operands() {
				d.ask(merge, 0, false)
			}
		}
		if whole {
			d.ask(r, 0, false)
			for use := range r.Dependencies() {
				d.ask(use.On, 0, false)
			}
			continue
		}
		d.eachCall(r, func(c call, joined bool) {
			if c.atom.Relation.Stratum != stratum {
				d.ask(c.atom.Relation, c.known, joined)
			}
		})
	}
}

// eachCall visits what the rules of a relation ask of others.
func (d *demand) eachCall(r *Relation, visit func(c call, joined bool)) {
	for _, known := range slices.Clone(d.patterns[r]) {
		rules, entry := r.Rules, known
		if parts := d.partsFor(r, known); parts != nil {
			rules, entry = nil, 0
			for _, part := range parts {
				rules = append(rules, part.Rules...)
			}
		}
		for _, rule := range rules {
			given := rule.Entry(entry)
			for _, c := range d.calls(rule, entry) {
				visit(c, d.joined[r] || !given.knowsAll(Pick(c.atom.Args, c.known)))
			}
		}
	}
}

// partsFor returns the relations whose rules answer a request in place of the relation's own, or nil.
func (d *demand) partsFor(r *Relation, known columns.Set) []*Relation {
	if r.Graph != nil {
		return d.vicinityOf(r).relations
	}
	return d.factor(r, known)
}

// factor returns the relations that answer a request by a walk from each value, if that is the better way.
func (d *demand) factor(r *Relation, known columns.Set) []*Relation {
	if !r.Stratum.Recursive || d.within != nil {
		return nil
	}
	factored, decided := d.factored[request{r, known}]
	if !decided {
		if f := factoringOf(r, known); f != nil && (!d.joined[r] || f.closes()) {
			factored = f.build(d.askedOf(r, known), d.Inventory)
		}
		d.factored[request{r, known}] = factored
	}
	return factored
}

// ask records a pattern, unless one with fewer known columns serves it.
func (d *demand) ask(r *Relation, known columns.Set, joined bool) (added bool) {
	if joined {
		d.joined[r] = true
	}
	if _, served := d.serving(r, known); served {
		return false
	}
	if d.patterns[r] = slices.DeleteFunc(d.patterns[r], known.Within); len(d.patterns[r]) == maxPatterns {
		for _, other := range d.patterns[r] {
			known &= other
		}
		d.patterns[r] = nil
	}
	d.patterns[r] = append(d.patterns[r], known)
	return true
}

func (d *demand) serving(r *Relation, known columns.Set) (columns.Set, bool) {
	for _, pattern := range d.patterns[r] {
		if pattern.Within(known) {
			return pattern, true
		}
	}
	return 0, false
}

// askedOf returns the relation of the values that are asked for in some columns.
func (d *demand) askedOf(r *Relation, known columns.Set) *Relation {
	asked := d.asked[request{r, known}]
	if asked == nil {
		asked = newHelper("demand for ", r, known.List()...)
		asked.Name = fmt.Sprint(r.Name, "?", known)
		d.asked[request{r, known}], asked.Guards = asked, true
	}
	return asked
}

// rewriteAll makes the twins of those of some relations that are asked for.
func (d *demand) rewriteAll(relations []*Relation) {
	for _, r := range relations {
		if len(d.patterns[r]) > 0 {
			d.twins[r] = newTwin(r)
			d.made = append(d.made, d.twins[r])
		}
		for _, known := range d.patterns[r] {
			if known != 0 {
				d.made = append(d.made, d.askedOf(r, known))
			}
		}
	}
	for _, r := range relations {
		twin := d.twins[r]
		if v := d.vicinities[r]; v != nil {
			twin.Graph, twin.Declared, twin.Hidden = &v.Graph, false, true // an operator takes no given rows
			d.adopt(v.relations)
			continue
		}
		for _, known := range d.patterns[r] {
			if factored := d.factor(r, known); factored != nil {
				answers := copying(factored[0])
				twin.add(answers, answers.Head, answers.Body...)
				d.adopt(factored)
				continue
			}
			for _, rule := range r.Rules {
				d.rewrite(rule, known)
			}
		}
	}
}

// adopt takes in new relations whose rules need no guards.
func (d *demand) adopt(parts []*Relation) {
	for _, part := range parts {
		for _, rule := range part.Rules {
			d.passOn(rule, 0, nil)
			rule.Body = d.redirect(rule.Body)
		}
	}
	d.made = append(d.made, parts...)
}

// rewrite gives a twin the guarded copy of a rule.
func (d *demand) rewrite(rule *Rule, entry columns.Set) {
	r := rule.Relation
	var guard []*Premise
	if entry != 0 {
		guard = []*Premise{{Relation: d.askedOf(r, entry), Args: Pick(rule.Head, entry), Span: rule.Span}}
	}
	switch twin := d.twins[r]; {
	case twin.Deferred() && entry != d.patterns[r][0]:
	case twin.Deferred() || d.continues(rule, entry): // its caller's values guard it, or the rows that it starts from
		twin.add(rule, rule.Head, d.redirect(rule.Body)...)
	default:
		twin.add(rule, rule.Head, slices.Concat(guard, d.redirect(rule.Body))...)
	}
	d.passOn(rule, entry, guard)
}

// continues reports whether a rule takes the asked columns from a recursive atom that has only rows which were asked for.
func (d *demand) continues(rule *Rule, entry columns.Set) bool {
	return slices.ContainsFunc(rule.recursiveAtoms(), func(p *Premise) bool {
		patterns := d.patterns[p.Relation]
		return (p.Relation == rule.Relation || d.within != nil) && len(patterns) == 1 && !d.HasGivenRows(p.Relation) &&
			slices.EqualFunc(Pick(p.Args, patterns[0]), Pick(rule.Head, entry), sameTerm) &&
			(d.within == nil || len(rule.recursiveAtoms()) == 1)
	})
}

// passOn gives each relation that a rule calls the rule that says what is asked of it.
func (d *demand) passOn(rule *Rule, entry columns.Set, guard []*Premise) {
	for _, c := range d.calls(rule, entry) {
		pattern, _ := d.serving(c.atom.Relation, c.known)
		if pattern == 0 || d.twins[c.atom.Relation] == nil {
			continue
		}
		asked, head := d.askedOf(c.atom.Relation, pattern), Pick(c.atom.Args, pattern)
		switch {
		case guard != nil && guard[0].Relation == asked && slices.EqualFunc(guard[0].Args, head, sameTerm):
		case slices.ContainsFunc(head, Term.IsVariable):
			asked.add(rule, head, slices.Concat(guard, d.redirect(d.pruned(rule, entry, c.context, head)))...)
		default: // it is the same for other goals, which can then use what this one derives
			asked.add(rule, head, slices.DeleteFunc(slices.Clone(rule.Body), func(p *Premise) bool { return !p.Ground() || d.divisible(p.Relation) || p.Relation.partial })...)
		}
	}
}

func (d *demand) redirect(body []*Premise) []*Premise {
	redirected := slices.Clone(body)
	for i, p := range body {
		if twin := d.twins[p.Relation]; twin != nil {
			redirected[i] = &Premise{Relation: twin, Args: p.Args, Negated: p.Negated, Span: p.Span}
		}
	}
	return redirected
}

// Pick returns the terms in some columns.
func Pick(terms []Term, chosen columns.Set) []Term {
	var picked []Term
	for _, column := range chosen.List() {
		picked = append(picked, terms[column])
	}
	return picked
}
