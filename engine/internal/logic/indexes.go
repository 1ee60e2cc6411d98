package logic

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/irdl/irdl/engine/internal/columns"
)

// indexPatterns serves the rules that join an atom only by the parts of a pattern, as r(X), q([X, _]) does.
// No index of q finds those rows, so the rule gets a further atom, of a hidden relation with the parts as columns.
func (c *compiler) indexPatterns(relations []*Relation) {
	var rules []*Rule
	for _, r := range relations {
		for _, rule := range r.Rules {
			if rule.saved || !rule.matchesInAtom() {
				continue
			}
			if c.checkpoint(); rule.joinedByParts((*Premise).Scans) != nil {
				rules = append(rules, rule)
			}
		}
	}
	if rules == nil {
		return
	}
	stratify(relations)
	for _, rule := range rules {
		starts := func(p *Premise) bool { return p.Scans() && p.Relation.Stratum == rule.Relation.Stratum }
		if !slices.ContainsFunc(rule.Body, starts) {
			starts = (*Premise).Scans
		}
		for _, o := range rule.joinedByParts(starts) {
			c.addIndex(rule, o)
		}
	}
}

func (r *Rule) matchesInAtom() bool {
	return r.matches && slices.ContainsFunc(r.Body, func(p *Premise) bool {
		return p.IsPattern() && p.Whole().IsVariable() &&
			slices.ContainsFunc(r.Body, func(atom *Premise) bool { return atom.Scans() && mentions(atom.Args, p.Whole().Variable) })
	})
}

// joinedByParts returns the patterns by whose parts alone a plan reaches an atom, if it begins at one of some starts or at a call.
func (r *Rule) joinedByParts(starts func(*Premise) bool) (found []occurrence) {
	fixed := make(Bindings, len(r.Variables))
	r.Evaluable(slices.DeleteFunc(slices.Clone(r.Body), func(p *Premise) bool { return p.Relation != nil }), fixed)
	for _, mode := range r.Relation.Modes {
		found = r.reach(r.Entry(mode), fixed, found)
	}
	for _, p := range r.Body {
		if starts(p) && !r.Relation.Deferred() {
			known := slices.Clone(fixed)
			known.Apply(p)
			found = r.reach(known, fixed, found)
		}
	}
	return found
}

// reach spreads what is known through the rule, and adds to found where it takes the parts of a pattern.
// The fixed variables are constants, which join nothing.
func (r *Rule) reach(known, fixed Bindings, found []occurrence) []occurrence {
	joins := func(t Term) bool { return t.IsVariable() && known.Knows(t) && !fixed.Knows(t) }
	ready := func(p *Premise, known Bindings) bool {
		return r.Ready(p, known) && (!p.Scans() || slices.ContainsFunc(p.Args, joins))
	}
	for left := slices.Clone(r.Body); ; {
		done := inOrder(left, known, ready)
		left = slices.DeleteFunc(left, func(p *Premise) bool { return slices.Contains(done, p) })
		atoms := slices.DeleteFunc(slices.Clone(left), func(p *Premise) bool { return !p.Scans() })
		if len(atoms) == 0 {
			return found
		}
		next := occurrence{atoms[0], -1}
		for _, atom := range slices.Backward(atoms) {
			for column, arg := range atom.Args {
				if slices.ContainsFunc(r.patternsWithin(arg, nil), func(p *Premise) bool { return slices.ContainsFunc(p.Parts(), joins) }) {
					next = occurrence{atom, column}
				}
			}
		}
		if next.arg >= 0 && !slices.Contains(found, next) {
			found = append(found, next)
		}
		known.Apply(next.premise)
		left = slices.DeleteFunc(left, func(p *Premise) bool { return p == next.premise })
	}
}

// patternsWithin adds to found the patterns of a value and of its parts, outermost first.
func (r *Rule) patternsWithin(whole Term, found []*Premise) []*Premise {
	for _, p := range r.Body {
		if p.IsPattern() && whole.IsVariable() && sameTerm(p.Whole(), whole) && !slices.Contains(found, p) {
			found = append(found, p)
			for _, part := range p.Parts() {
				found = r.patternsWithin(part, found)
			}
		}
	}
	return found
}

func (c *compiler) addIndex(rule *Rule, o occurrence) {
	atom := o.premise
	index := &Relation{Name: rule.Relation.hiddenName(), Label: "parts of " + atom.Span.Text(), Hidden: true, indexes: true, Span: atom.Span}
	terms, body := Pick(atom.Args, atom.Relation.Identity()|1<<o.arg), []*Premise{{Relation: atom.Relation, Args: atom.Args, Span: atom.Span}}
	for _, p := range rule.patternsWithin(atom.Args[o.arg], nil) {
		terms, body = append(terms, p.Parts()...), append(body, p.asMatch())
	}
	var head []Term
	for _, term := range terms {
		if term.IsVariable() && !rule.wild(term) && !mentions(head, term.Variable) && len(head) < columns.Max {
			head, index.Columns = append(head, term), append(index.Columns, cmp.Or(rule.Variables[term.Variable].Name, fmt.Sprint("Column", len(head)+1)))
		}
	}
	c.setWidth(index)
	index.Rules = []*Rule{{Relation: index, Head: head, Body: body, Variables: make([]Variable, len(rule.Variables)), Span: atom.Span}}
	rule.Body = append(rule.Body, &Premise{Relation: c.define(index), Args: head, Redundant: true, Span: atom.Span})
	index.instance = rule.Relation.instance
}
