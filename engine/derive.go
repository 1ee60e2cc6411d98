package engine

import (
	"context"
	"fmt"
	"slices"

	"github.com/irdl/irdl/engine/internal/logic"
	"github.com/irdl/irdl/engine/internal/store"
	"github.com/irdl/irdl/engine/value"
)

// ensure returns a relation's table, complete. For a deferred relation it prepares the calls and returns nil.
func (s *session) ensure(r *logic.Relation) *store.Table {
	if kept := s.lookup(r); kept != nil {
		return kept
	}
	if claim, first := s.claim(r.Stratum); first {
		defer func() { claim.settle(context.Cause(s.ctx)) }()
		s.deriveBy(r.Stratum, s.solve)
	} else {
		s.await(claim)
	}
	return s.Table(r)
}

// ensureAll derives some relations side by side.
func (s *session) ensureAll(relations []*logic.Relation) {
	var tasks []func(*session)
	for _, r := range relations {
		if !s.ready(r) {
			tasks = append(tasks, func(s *session) { s.ensure(r) })
		}
	}
	s.together(tasks)
}

// ready reports whether ensure would return at once.
func (e *evaluation) ready(r *logic.Relation) bool {
	e.shared.RLock()
	defer e.shared.RUnlock()
	return e.finished(r)
}

// finished is ready for a caller that holds the lock.
func (e *evaluation) finished(r *logic.Relation) bool {
	claim := e.claims[r.Stratum]
	return claim != nil && claim.settled() && claim.err == nil || e.lookup(r) != nil
}

func (s *session) deriveBy(stratum *logic.Stratum, solve func(*logic.Stratum, []*logic.Rule)) {
	rules, first := s.liveRules(stratum), stratum.Relations[0]
	if first.Deferred() && !stratum.Recursive {
		return
	}
	stratum, rules = s.byKey(stratum, rules)
	s.turns <- struct{}{}
	defer func() { <-s.turns }()
	s.checkpoint()
	s.sweep()
	switch {
	case first.Graph != nil && !stratum.Recursive:
		s.setTable(first, store.Of(s.shapeOf(first), s.pool, [][]value.ID{s.operate(s, first)}))
	case !stratum.Recursive && s.reuse(first, rules):
	default:
		solve(stratum, rules)
	}
	s.checkpoint()
}

// liveRules derives what a stratum's rules read, and returns those that can fire.
// The rules of its deferred relations become their definitions instead.
func (s *session) liveRules(stratum *logic.Stratum) (rules []*logic.Rule) {
	var written []*logic.Rule
	var operands []*logic.Relation
	for _, r := range stratum.Relations {
		written, operands = append(written, r.Rules...), append(operands, r.Operands()...)
	}
	var tasks []func(*session)
	if operands = slices.DeleteFunc(operands, func(o *logic.Relation) bool { return o.Stratum == stratum }); len(operands) > 0 {
		tasks = append(tasks, func(s *session) { s.ensureAll(operands) })
	}
	prepared := make([]*logic.Rule, len(written))
	s.prepareAll(stratum, written, prepared, tasks, func(rule *logic.Rule) bool { return !rule.Recurs(nil) })
	if stratum.Recursive { // what only a recursion without a start would read is not derived
		started := s.started(stratum, prepared)
		s.prepareAll(stratum, written, prepared, nil, func(rule *logic.Rule) bool { return rule.Recurs(nil) && !rule.Recurs(started) })
	}
	for _, r := range stratum.Relations {
		if live := slices.DeleteFunc(prepared[:len(r.Rules):len(r.Rules)], func(rule *logic.Rule) bool { return rule == nil }); r.Deferred() {
			s.define(r, live)
		} else {
			rules = append(rules, live...)
		}
		prepared = prepared[len(r.Rules):]
	}
	return rules
}

// prepareAll prepares the chosen ones of some rules, side by side with some other tasks.
func (s *session) prepareAll(stratum *logic.Stratum, written, prepared []*logic.Rule, others []func(*session), chosen func(*logic.Rule) bool) {
	var tasks []func(*session)
	for i, rule := range written {
		if !chosen(rule) {
			continue
		}
		lower := s.lowerPremises(rule, stratum)
		if slices.ContainsFunc(lower, func(p *logic.Premise) bool { return !s.ready(p.Relation) && !s.postponed(rule, p) }) {
			tasks = append(tasks, func(s *session) { prepared[i] = s.prepare(rule, lower) })
		} else {
			prepared[i] = s.prepare(rule, lower)
		}
	}
	s.together(append(tasks, others...))
}

// started returns the relations of a recursion that may have rows, given those of its other rules that can fire.
func (s *session) started(stratum *logic.Stratum, exits []*logic.Rule) map[*logic.Relation]bool {
	started := make(map[*logic.Relation]bool, len(stratum.Relations))
	for _, rule := range exits {
		if rule != nil {
			started[rule.Relation] = true
		}
	}
	for _, r := range stratum.Relations {
		started[r] = started[r] || r.Graph != nil || r.Supplied || r.Group != nil || s.hasGivenRows(r)
	}
	for grown := true; grown; {
		grown = false
		for _, r := range stratum.Relations {
			if !started[r] && slices.ContainsFunc(r.Rules, func(rule *logic.Rule) bool { return rule.Recurs(nil) && !rule.Recurs(started) }) {
				started[r], grown = true, true
			}
		}
	}
	return started
}

// The order in which the relations that a rule reads are derived: those that may show at least cost
// that it cannot fire come first. It depends on nothing that other sessions change.
const (
	atHand = iota
	constantsOnly
	givenOnly
	extracted
	derived
	neverRulesOut
)

func (e *evaluation) effort(p *logic.Premise) int {
	switch {
	case e.lookup(p.Relation) != nil:
		return atHand
	case p.Ground():
		return constantsOnly
	case p.Negated:
		return neverRulesOut
	case p.Relation.Supplied:
		return extracted
	case len(p.Relation.Rules) == 0 && p.Relation.Graph == nil:
		return givenOnly
	}
	return derived
}

// lowerPremises returns the atoms of a rule that are outside a stratum, by effort.
func (e *evaluation) lowerPremises(rule *logic.Rule, stratum *logic.Stratum) []*logic.Premise {
	lower, efforts := make([]*logic.Premise, 0, len(rule.Body)), make([]int, 0, 16)
	for _, p := range rule.Body {
		if p.Relation != nil && p.Relation.Stratum != stratum {
			effort := e.effort(p)
			at, _ := slices.BinarySearch(efforts, effort+1)
			lower, efforts = slices.Insert(lower, at, p), slices.Insert(efforts, at, effort)
		}
	}
	return lower
}

// prepare derives the relations of some premises in turn, and returns nil as soon as one shows that the rule cannot fire.
// Otherwise it returns the rule without those that always hold, and with parts in place of the relations that it filters.
func (s *session) prepare(rule *logic.Rule, lower []*logic.Premise) *logic.Rule {
	live := *rule
	var waiting []*logic.Premise
	for _, p := range lower {
		if s.limits(p) && s.try(p.Relation.Stratum).outgrown {
			waiting = append(waiting, p)
		} else if !s.admit(&live, p) {
			return nil
		}
	}
	for len(waiting) > 0 {
		context := slices.DeleteFunc(slices.Clone(live.Body), func(p *logic.Premise) bool {
			return slices.Contains(waiting, p) || p.Relation != nil && slices.Contains(rule.Body, p) && !slices.Contains(lower, p)
		})
		// The part of one atom may filter the next, so one that nothing filters yet waits for the others.
		at, part := 0, *waiting[0]
		for i, p := range waiting {
			if r := s.limited(&live, p, context); r != p.Relation {
				at, part = i, *p
				part.Relation = r
				break
			}
		}
		live.Body = slices.Clone(live.Body)
		live.Body[slices.Index(live.Body, waiting[at])] = &part
		if waiting = slices.Delete(waiting, at, at+1); !s.admit(&live, &part) {
			return nil
		}
	}
	return &live
}

// admit derives the relation of one premise, drops the premise if it always holds, and reports whether it ever can.
func (s *session) admit(rule *logic.Rule, p *logic.Premise) bool {
	if s.postponed(rule, p) {
		return true
	}
	table, holds, settled := s.ensure(p.Relation), false, true
	if table != nil {
		s.planning.Meet(table)
	}
	switch {
	case table == nil:
		settled = len(s.Definition(p.Relation)) == 0
	case p.Ground():
		holds = table.Contains(s.groundRow(p.Args))
	default:
		settled = table.Len() == 0
	}
	if settled {
		rule.Body = slices.DeleteFunc(slices.Clone(rule.Body), func(other *logic.Premise) bool { return other == p })
	}
	return !settled || holds != p.Negated
}

// reuse gives a relation a table that needs no deriving, if its rows are just the host's,
// those of another relation, or none.
func (s *session) reuse(r *logic.Relation, rules []*logic.Rule) bool {
	switch {
	case s.hasGivenRows(r):
		return false
	case len(rules) == 0 && (len(r.Rules) > 0 || r.Open):
		s.setTable(r, store.Of(s.shapeOf(r), s.pool, nil))
	case r.Lattice != nil || r.Group != nil:
		return false
	case r.Supplied:
		s.setTable(r, store.Of(s.shapeOf(r), s.pool, s.supply(r)))
	case len(rules) == 1 && copies(rules[0]):
		s.setTable(r, s.Table(rules[0].Body[0].Relation))
	default:
		return false
	}
	return true
}

// copies reports whether a rule only renames a relation.
func copies(rule *logic.Rule) bool {
	if len(rule.Body) != 1 || !rule.Body[0].Scans() || len(rule.Head) != len(rule.Body[0].Args) {
		return false
	}
	seen := make(logic.Bindings, len(rule.Variables))
	for i, arg := range rule.Body[0].Args {
		if seen.Knows(arg) || !rule.Head[i].IsVariable() || rule.Head[i].Variable != arg.Variable {
			return false
		}
		seen[arg.Variable] = true
	}
	return true
}

// overflow stops whichever evaluation is running, since tables outlive the one that made them.
func (d *Database) overflow() {
	d.running.stopAll(fmt.Errorf("%w of one index reached", ErrMemoryLimit))
}

func (d *Database) tableLimits() store.Limits {
	return store.Limits{Overflow: d.overflow, Afford: d.afford}
}

func (d *Database) shapeOf(r *logic.Relation) store.Shape {
	return store.Shape{Width: r.Width(), Key: r.MostDiverse(r.Identity()), Limits: d.tableLimits()}
}
