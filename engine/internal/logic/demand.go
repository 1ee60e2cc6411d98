package logic

import (
	"fmt"
	"maps"
	"slices"

	"github.com/irdl/irdl/engine/internal/columns"
)

// maxPatterns is how many different sets of known columns may be asked of one relation.
// Each costs a copy of its rules, so beyond that it is cheaper to derive it whole.
const maxPatterns = 2

// demand rewrites the rules under a goal so that they derive only rows that can matter to it.
//
// Each relation that is asked for with some columns known gets a partial twin, and for each
// such pattern a relation of the values asked for, which guards a copy of its rules. This can
// put a negation on a cycle. It stays right because twins keep the Level of their originals and
// evaluation always runs the lowest level first: by the time a rule reads a lower relation,
// all that it could ask of it has been derived.
type demand struct {
	whole    func(*Relation) bool
	patterns map[*Relation][]columns.Set
	twins    map[*Relation]*Relation
	asked    map[request]*Relation
	made     []*Relation
}

type request struct {
	relation *Relation
	known    columns.Set
}

// call is an atom with the premises that say which of its rows a rule needs.
type call struct {
	atom    *Premise
	known   columns.Set
	context []*Premise
}

// Demand returns a goal with the same rows whose constants limit the work.
// available tells which relations are at hand already.
func Demand(goal *Relation, available func(*Relation) bool) *Relation {
	d := &demand{patterns: map[*Relation][]columns.Set{goal: {0}}, twins: map[*Relation]*Relation{}, asked: map[request]*Relation{}}
	d.whole = func(r *Relation) bool {
		return r.Label != goalLabel && (len(r.Rules) == 0 || available(r) || slices.Contains(d.patterns[r], 0))
	}
	var partial []*Relation
	for _, stratum := range strataUnder(goal, available) {
		d.settle(stratum)
		for _, r := range stratum.Relations {
			if len(d.patterns[r]) > 0 && !d.whole(r) {
				partial = append(partial, r)
			}
		}
	}
	if !slices.ContainsFunc(partial, func(r *Relation) bool { return r.Label != goalLabel && !r.Deferred() }) {
		return goal
	}
	for _, r := range partial {
		d.makeTwin(r)
	}
	for _, r := range partial {
		for _, known := range d.patterns[r] {
			for _, rule := range r.Rules {
				d.rewrite(rule, known)
			}
		}
	}
	fingerprint(stratify(d.made))
	d.twins[goal].Fingerprint, d.twins[goal].partial = goal.Fingerprint, false
	return d.twins[goal]
}

// strataUnder returns the strata that a goal needs, each before those it depends on.
func strataUnder(goal *Relation, available func(*Relation) bool) []*Stratum {
	found := map[*Stratum]bool{goal.Stratum: true}
	for queue := []*Relation{goal}; len(queue) > 0; queue = queue[1:] {
		for use := range queue[0].Dependencies() {
			if !found[use.On.Stratum] && !available(use.On) {
				found[use.On.Stratum] = true
				queue = append(queue, use.On.Stratum.Relations...)
			}
		}
	}
	return slices.SortedFunc(maps.Keys(found), func(a, b *Stratum) int { return b.Relations[0].Level - a.Relations[0].Level })
}

// settle decides the patterns of a stratum, given those asked from above, and passes its own down.
func (d *demand) settle(stratum *Stratum) {
	tooMany := func(r *Relation) bool { return len(d.patterns[r]) > maxPatterns || d.whole(r) }
	whole := stratum.OrderDependent()
	worklist(stratum.Relations, func(r *Relation, again func(...*Relation)) {
		if whole = whole || tooMany(r); whole {
			return
		}
		d.eachCall(r, func(c call) {
			if callee := c.atom.Relation; callee.Stratum == stratum && d.ask(callee, c.known) {
				again(callee)
			}
		})
	})
	for _, r := range stratum.Relations {
		for _, operand := range r.Operands() {
			d.ask(operand, 0)
		}
		if whole {
			d.ask(r, 0)
			for use := range r.Dependencies() {
				d.ask(use.On, 0)
			}
			continue
		}
		d.eachCall(r, func(c call) {
			if c.atom.Relation.Stratum != stratum {
				d.ask(c.atom.Relation, c.known)
			}
		})
	}
}

func (d *demand) eachCall(r *Relation, visit func(call)) {
	for _, known := range slices.Clone(d.patterns[r]) {
		for _, rule := range r.Rules {
			for _, c := range d.calls(rule, known) {
				visit(c)
			}
		}
	}
}

// ask records a pattern, unless one with fewer known columns serves it.
func (d *demand) ask(r *Relation, known columns.Set) (added bool) {
	if _, served := d.serving(r, known); served {
		return false
	}
	d.patterns[r] = append(slices.DeleteFunc(d.patterns[r], known.Within), known)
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

// calls passes what is known sideways through a rule. Functions pass nothing on, and patterns build
// nothing within a recursion, so finitely many values are asked for.
//
// Its choices depend on nothing that settle changes, so it gives the same answer every time.
func (d *demand) calls(rule *Rule, entry columns.Set) []call {
	known := rule.Entry(entry)
	pending := slices.DeleteFunc(slices.Clone(rule.Body), func(p *Premise) bool { return p.Op != nil && !p.IsPattern() || p.Negated && !derived(p) })
	var calls []call
	var context []*Premise
	for len(pending) > 0 {
		best, urgency := 0, idle
		for i, p := range pending {
			if u := urgencyOf(rule, p, known); u > urgency {
				best, urgency = i, u
			}
		}
		p := pending[best]
		pending = slices.Delete(pending, best, best+1)
		if derived(p) {
			calls = append(calls, call{p, passed(rule, p, known), slices.Clone(context)})
		}
		if urgency > idle && !p.Negated && (p.Relation == nil || p.Stored()) {
			context = append(context, p)
			known.Apply(p)
		}
	}
	return calls
}

func derived(p *Premise) bool { return p.Relation != nil && len(p.Relation.Rules) > 0 }

// The order in which premises join the context of later calls.
const (
	idle    = iota // nothing of it is known
	widens         // it binds more variables
	asks           // it is derived, and something of it is known
	selects        // it has a constant, or it only filters
	narrows        // the same, and it costs no derivation
)

func urgencyOf(rule *Rule, p *Premise, known Bindings) int {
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
	selective := constant && (linked || rule.Relation.Label == goalLabel) || linked && !open
	switch {
	case p.Negated || p.Relation != nil && p.Relation.Deferred():
		return idle // binds nothing for others, so it may as well hear all there is
	case selective && !derived(p):
		return narrows
	case selective:
		return selects
	case linked && derived(p):
		return asks
	case linked:
		return widens
	}
	return idle
}

// mayAskFor reports whether a rule may ask by a value that it builds. As with other constants, only a goal's select enough.
func (r *Rule) mayAskFor(pattern *Premise) bool {
	return r.Relation.Label == goalLabel || !r.Relation.Stratum.Recursive && slices.ContainsFunc(pattern.Parts(), Term.IsVariable)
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
	variables := usable &^ make(Bindings, len(known)).Known(p.Args)
	if variables == 0 || rule.Relation.Label == goalLabel {
		return usable
	}
	return variables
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
		found |= columns.All(len(rule.Head)) &^ joined.Known(rule.Head)
	}
	return found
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

func (d *demand) makeTwin(r *Relation) {
	twin := *r
	twin.Rules, twin.partial = nil, true
	d.twins[r], d.made = &twin, append(d.made, &twin)
	for _, known := range d.patterns[r] {
		if known == 0 {
			continue
		}
		asked := &Relation{Name: fmt.Sprint(r.Name, "?", known), Label: "demand for " + r.Label, Span: r.Span, Level: r.Level, Hidden: true, partial: true}
		for _, column := range known.List() {
			asked.Columns, asked.Types = append(asked.Columns, r.Columns[column]), append(asked.Types, r.Types[column])
		}
		d.asked[request{r, known}], d.made = asked, append(d.made, asked)
	}
}

// rewrite gives a twin the guarded copy of a rule, and gives each relation that the rule
// calls the rule that says what is asked of it.
func (d *demand) rewrite(rule *Rule, entry columns.Set) {
	var guard []*Premise
	if entry != 0 {
		guard = []*Premise{{Relation: d.asked[request{rule.Relation, entry}], Args: Pick(rule.Head, entry), Span: rule.Span}}
	}
	add := func(r *Relation, head []Term, guard, body []*Premise) {
		r.Rules = append(r.Rules, &Rule{Relation: r, Head: head, Body: slices.Concat(guard, d.redirect(body)), Variables: rule.Variables, Span: rule.Span})
	}
	switch twin := d.twins[rule.Relation]; {
	case !twin.Deferred():
		add(twin, rule.Head, guard, rule.Body)
	case entry == d.patterns[rule.Relation][0]:
		add(twin, rule.Head, nil, rule.Body) // its caller's values guard it
	}
	for _, c := range d.calls(rule, entry) {
		pattern, _ := d.serving(c.atom.Relation, c.known)
		asked, head := d.asked[request{c.atom.Relation, pattern}], Pick(c.atom.Args, pattern)
		repeatsGuard := guard != nil && guard[0].Relation == asked && slices.EqualFunc(guard[0].Args, head, sameTerm)
		switch {
		case asked == nil || repeatsGuard:
		case slices.ContainsFunc(head, Term.IsVariable):
			add(asked, head, guard, pruned(rule, entry, c.context, head))
		default: // it is the same for other goals, which can then use what this one derives
			add(asked, head, nil, slices.DeleteFunc(slices.Clone(rule.Body), func(p *Premise) bool { return !p.Ground() || derived(p) }))
		}
	}
}

// pruned drops from a context the recursive atoms that bind nothing for the head. They would
// narrow the demand little, and make each new row of the recursion meet all that has been asked.
func pruned(rule *Rule, entry columns.Set, context []*Premise, head []Term) []*Premise {
	kept, needed := slices.Clone(context), make(Bindings, len(rule.Variables))
	needed.Learn(head)
	for i, p := range slices.Backward(context) {
		before := rule.Entry(entry)
		for _, earlier := range context[:i] {
			before.Apply(earlier)
		}
		binds := slices.ContainsFunc(p.Args, func(arg Term) bool { return !before.Knows(arg) && needed.Knows(arg) })
		if !binds && p.Relation != nil && p.Relation.Stratum == rule.Relation.Stratum {
			kept = slices.Delete(kept, i, i+1)
		} else {
			needed.Learn(p.Args)
		}
	}
	return kept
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
