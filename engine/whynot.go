package engine

import (
	"fmt"
	"slices"

	"github.com/irdl/irdl/engine/internal/logic"
	"github.com/irdl/irdl/engine/value"
)

// atom explains the first row that matches a pattern, or why none does.
// depth is how many levels of rules the search for the cause may still go down.
func (e *explainer) atom(r *logic.Relation, pattern []value.ID, depth int) *Proof {
	if rows := e.matching(r, pattern); len(rows) > 0 {
		return e.fact(r, rows[0])
	}
	if r.Converts != nil {
		return e.atom(r.Converts, pattern, depth)
	}
	proof := e.newProof(r, pattern, Underived)
	if r.Group != nil {
		proof.Text, proof.Relation = e.describeGroup(r, pattern), ""
		depth++ // the aggregate is part of the rule that reads it
	}
	identity := slices.Clone(pattern)
	for column := range identity {
		if r.Graph != nil && column > 0 || r.Graph == nil && !r.Identity().Has(column) {
			identity[column] = value.None
		}
	}
	if !slices.Equal(identity, pattern) {
		if others := e.matching(r, identity); len(others) == 1 {
			proof.Note, proof.Premises = "it has another value", []*Proof{e.fact(r, others[0])}
			return proof
		}
	}
	if proof.Cut = depth == 0 && len(r.Rules) > 0; depth > 0 {
		for _, rule := range r.Rules {
			proof.Premises = append(proof.Premises, e.attempt(rule, identity, depth-1))
		}
	}
	return proof
}

// attempt follows a rule's premises in their written order, for as long as they can hold together.
func (e *explainer) attempt(rule *logic.Rule, pattern []value.ID, depth int) *Proof {
	at := rule.Span.Position()
	proof := &Proof{Text: fmt.Sprintf("rule at %s:%d", at.File, at.Line), Reason: Attempt, Rule: at}
	input, row := matchHead(rule, pattern)
	known := make(logic.Bindings, len(rule.Variables))
	known.Learn(input)
	order := rule.Evaluable(asWritten(rule.Body), known)
	var holding binding
	var held []binding // before each premise
	for count := 0; count <= len(order); count++ {
		if count > 0 && order[count-1].Relation != nil {
			e.ensure(order[count-1].Relation)
		}
		var least binding
		e.eachBinding(e, rule, order[:count], input, row, func(b binding) {
			if e.precedes(b, least) {
				least = append(binding{}, b...)
			}
		})
		if least != nil {
			holding, held = least, append(held, least)
			continue
		}
		// A value that does not fit a pattern fails the premise in which that stands, or else the head.
		if count > 0 && order[count-1].IsPattern() && order[count-1].Implied {
			nested := order[count-1]
			if at := slices.IndexFunc(order[:count], func(p *logic.Premise) bool { return !p.Implied && p.Span.Covers(nested.Span) }); at >= 0 {
				proof.Premises = append(e.premises(rule, order[:at], held[at]), e.condition(rule, order[at], held[at], False))
				return proof
			}
			if slices.ContainsFunc(rule.Head, func(t logic.Term) bool { return t.Span.Covers(nested.Span) }) {
				count = 0
			}
		}
		if count == 0 {
			proof.Premises = []*Proof{{Text: "its head has other values", Reason: False}}
			return proof
		}
		proof.Premises = append(e.premises(rule, order[:count-1], holding), e.failure(rule, order[count-1], holding, depth))
		return proof
	}
	proof.Premises = e.premises(rule, order, holding)
	return proof
}

// asWritten returns the premises that a rule's text has, with nested patterns first, so that each runs as soon as it can.
func asWritten(body []*logic.Premise) []*logic.Premise {
	var patterns, others []*logic.Premise
	for _, p := range body {
		if p.IsPattern() && p.Implied {
			patterns = append(patterns, p)
		} else if !p.Redundant {
			others = append(others, p)
		}
	}
	return append(patterns, others...)
}

func (e *explainer) failure(rule *logic.Rule, p *logic.Premise, b binding, depth int) *Proof {
	if p.Relation == nil {
		return e.condition(rule, p, b, False)
	}
	pattern := e.valuesOf(p.Args, b)
	if p.Relation.Inline {
		return e.inlineFailure(rule, p, b)
	}
	if !p.Negated {
		if proof := e.atom(p.Relation, pattern, depth); !proof.Holds() {
			return proof
		}
		// A row fits the pattern, but not a variable that the atom repeats.
		return e.condition(rule, p, b, False)
	}
	proof := e.newProof(p.Relation, pattern, Refuted)
	proof.Text, proof.Premises = "!"+proof.Text, []*Proof{e.atom(p.Relation, pattern, 0)}
	return proof
}

// inlineFailure shows the row that refutes a negated pattern or condition, or why a choice has another value.
func (e *explainer) inlineFailure(rule *logic.Rule, p *logic.Premise, b binding) *Proof {
	proof, row := e.condition(rule, p, b, False), e.valuesOf(p.Args, b)
	if last := len(p.Relation.Columns) - 1; p.Negated {
		proof.Reason = Refuted
	} else if last >= 0 && !p.Relation.Modes[0].Has(last) {
		row[last] = value.None
	}
	proof.Premises = e.inlined(p, row)
	return proof
}

// goal explains a goal's premises, or as many as hold and then one that does not.
func (e *explainer) goal(goal *logic.Relation) []*Proof {
	if len(goal.Rules) == 0 {
		return nil
	}
	e.ensure(goal) // a built-in that fails is an error here as in a query
	return e.attempt(goal.Rules[0], nil, 1).Premises
}
