package logic

import (
	"slices"

	"github.com/irdl/irdl/engine/internal/columns"
)

// call is an atom with the premises that say which of its rows a rule needs.
type call struct {
	atom    *Premise
	known   columns.Set
	context []*Premise
}

// calls passes what is known sideways through a rule. Functions pass nothing on, and patterns build
// nothing within a recursion, so finitely many values are asked for.
//
// Its choices depend on nothing that settle changes, so it gives the same answer every time.
func (d *demand) calls(rule *Rule, entry columns.Set) []call {
	known := rule.Entry(entry)
	pending := slices.DeleteFunc(slices.Clone(rule.Body), func(p *Premise) bool { return p.Op != nil && !p.IsPattern() || p.Negated && !d.derived(p) })
	var calls []call
	var context []*Premise
	for len(pending) > 0 {
		best, urgency := 0, idle
		for i, p := range pending {
			if u := d.urgencyOf(rule, p, known); u > urgency {
				best, urgency = i, u
			}
		}
		p := pending[best]
		pending = slices.Delete(pending, best, best+1)
		if d.derived(p) {
			calls = append(calls, call{p, uncrossed(rule, entry, context, p, passed(rule, p, known)), slices.Clone(context)})
		}
		if urgency > idle && !p.Negated && (p.Relation == nil || p.Stored() || p.Relation.joinsFacts()) {
			context = append(context, p)
			known.Apply(p)
		}
	}
	return calls
}

// derived reports whether a premise reads a relation that could be asked for less than all.
func (d *demand) derived(p *Premise) bool {
	return p.Relation != nil && d.divisible(p.Relation) && !p.Relation.partial && (d.within == nil || p.Relation.Stratum == d.within)
}

// joinsFacts reports whether a deferred relation only joins given rows, and so can stand in a context as their atoms can.
func (r *Relation) joinsFacts() bool {
	return !r.Inline && !slices.ContainsFunc(r.Rules, func(rule *Rule) bool {
		return slices.ContainsFunc(rule.Body, func(p *Premise) bool { return !p.Scans() || !p.Relation.Supplied })
	})
}

// The order in which premises join the context of later calls.
const (
	idle    = iota // nothing of it is known
	blocked        // it is derived, and cannot be asked by what is known so far
	widens         // it binds more variables
	asks           // it is derived, and something of it is known
	selects        // it has a constant, or it only filters
	narrows        // the same, and it costs no derivation
)

func (d *demand) urgencyOf(rule *Rule, p *Premise, known Bindings) int {
	if p.IsPattern() {
		if known.Knows(p.Whole()) || known.knowsAll(p.Parts()) && rule.mayAskFor(p) {
			return narrows
		}
		return idle
	}
	linked, constant, open := false, false, false
	for _, arg := range p.Args {
		linked = linked || arg.IsVariable() && known[arg.Variable]
		constant = constant || !arg.IsVariable()
		open = open || !known.Knows(arg) && !rule.wild(arg)
	}
	selective := constant && (linked || rule.Relation.InGoal()) || linked && !open
	switch {
	case p.Negated || p.Relation != nil && p.Relation.Deferred() && (!p.Relation.joinsFacts() || !rule.Ready(p, known)):
		return idle // binds nothing for others, so it may as well hear all there is
	case linked && d.derived(p) && passed(rule, p, known) == 0:
		return blocked
	case selective && !d.derived(p) || p.Relation != nil && p.Relation.partial && (len(p.Relation.Rules) > 0 || p.Relation.Guards):
		return narrows
	case selective:
		return selects
	case linked && d.derived(p):
		return asks
	case linked:
		return widens
	}
	return idle
}

// mayAskFor reports whether a rule may ask by a value that it builds. As with other constants, only a goal's select enough.
func (r *Rule) mayAskFor(pattern *Premise) bool {
	return r.Relation.InGoal() || !r.Relation.Stratum.Recursive && slices.ContainsFunc(pattern.Parts(), Term.IsVariable)
}

// passed returns the columns by which an atom asks. A rule's own constants count only where no
// variable does: they would multiply the patterns and select little.
func passed(rule *Rule, p *Premise, known Bindings) columns.Set {
	given, identity := known.Known(p.Args), p.Relation.Identity()
	if p.Negated && p.Relation.Lattice != nil {
		// Functions bind variables too, so a negation may test more columns than it asks by.
		tested := rule.specified(p.Args)
		if !identity.Within(tested) && !tested.Within(identity) {
			return 0 // a search by value would meet those that the lattice has outgrown
		}
	}
	usable := given & identity &^ p.Relation.computed() &^ p.Relation.undemanded
	if graph := p.Relation.Graph; graph != nil {
		usable &= graph.nodeColumns()
		return usable & -usable // the first
	}
	variables := usable &^ make(Bindings, len(known)).Known(p.Args)
	if variables == 0 || rule.Relation.InGoal() {
		return usable
	}
	return variables
}

// uncrossed drops from the columns by which an atom asks those that would make the demand a cross product:
// a derived premise adds its values only to those that it has itself.
func uncrossed(rule *Rule, entry columns.Set, context []*Premise, atom *Premise, usable columns.Set) columns.Set {
	if atom.Relation.Stratum == rule.Relation.Stratum {
		return usable
	}
	known := rule.Entry(entry)
	for _, mode := range atom.Relation.Modes { // a call starts from these, whatever else is known
		if mode != 0 && mode.Within(usable) {
			return mode
		}
	}
	for _, p := range context {
		before := known.Known(atom.Args) & usable
		known.Apply(p)
		lacks := func(term Term) bool { return term.IsVariable() && !mentions(p.Args, term.Variable) }
		if p.Relation != nil && len(p.Relation.Rules) > 0 && slices.ContainsFunc(Pick(atom.Args, before), lacks) {
			usable &^= known.Known(atom.Args) &^ before
		}
	}
	return usable
}

// specified returns the positions of the terms other than "_".
func (r *Rule) specified(terms []Term) (found columns.Set) {
	for i, term := range terms {
		if !r.wild(term) {
			found |= 1 << i
		}
	}
	return found
}

// computed returns the columns that some rule fills with the result of a function. Asking by one
// would make that rule try all its rows for each value asked.
func (r *Relation) computed() columns.Set {
	var found columns.Set
	for _, rule := range r.Rules {
		joined := make(Bindings, len(rule.Variables))
		for _, p := range rule.Body {
			if p.Op == nil && (p.Relation == nil || !p.Relation.Inline) {
				joined.Apply(p)
			}
		}
		for _, p := range rule.Body { // what is built of joined parts can be taken apart again
			if p.IsPattern() && joined.knowsAll(p.Parts()) {
				joined.Apply(p)
			}
		}
		for _, p := range rule.Body { // a table that has the result too gives no way back to the inputs
			for _, result := range p.results() {
				if result.IsVariable() {
					joined[result.Variable] = false
				}
			}
		}
		found |= columns.All(len(rule.Head)) &^ joined.Known(rule.Head)
	}
	if len(r.Modes) == 1 {
		found &^= r.Modes[0] // its callers give these
	}
	return found
}

// results returns what a call of a deferred relation yields and cannot start from.
func (p *Premise) results() []Term {
	if p.Relation == nil || !p.Relation.Deferred() || p.Negated || p.Relation.callable(0) {
		return nil
	}
	results := p.Relation.Identity()
	for _, mode := range p.Relation.Modes {
		results &^= mode
	}
	return Pick(p.Args, results)
}

// Identity returns the columns whose values do not depend on other rows.
func (r *Relation) Identity() columns.Set {
	switch {
	case r.Lattice != nil:
		return r.Lattice.Keys
	case r.Group != nil:
		return columns.All(r.Group.Keys)
	}
	return columns.All(len(r.Columns))
}

// pruned drops from a context the derived atoms that bind nothing for the head, unless they are there to select.
// They would narrow the demand little, and make each of their new rows meet all that has been asked.
func (d *demand) pruned(rule *Rule, entry columns.Set, context []*Premise, head []Term) []*Premise {
	kept, needed := slices.Clone(context), make(Bindings, len(rule.Variables))
	needed.Learn(head)
	for i, p := range slices.Backward(context) {
		before := rule.Entry(entry)
		for _, earlier := range context[:i] {
			before.Apply(earlier)
		}
		binds := slices.ContainsFunc(p.Args, func(arg Term) bool { return !before.Knows(arg) && needed.Knows(arg) })
		recursive := p.Relation != nil && p.Relation.Stratum == rule.Relation.Stratum
		if !binds && (recursive || d.urgencyOf(rule, p, before) == asks) {
			kept = slices.Delete(kept, i, i+1)
		} else {
			needed.Learn(p.Args)
		}
	}
	return kept
}
