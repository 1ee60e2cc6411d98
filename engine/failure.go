package engine

import (
	"slices"
	"strings"

	"github.com/irdl/irdl/engine/internal/join"
	"github.com/irdl/irdl/engine/internal/logic"
	"github.com/irdl/irdl/engine/value"
)

// binding gives the variables of a rule values; None where one has none.
type binding []value.ID

// eachBinding runs some premises of a rule on rows that are matched against input, if there is any,
// and passes on each way that they hold. visit must not keep its argument.
func (s *session) eachBinding(catalog join.Catalog, rule *logic.Rule, body []*logic.Premise, input []logic.Term, rows []value.ID, visit func(binding)) {
	known := make(logic.Bindings, len(rule.Variables))
	known.Learn(input)
	body = rule.Evaluable(body, known)
	output := []logic.Term{logic.Unit()}
	for variable, isKnown := range known {
		if isKnown {
			output = append(output, logic.Term{Variable: variable})
		}
	}
	plan := join.Compile(catalog, join.Query{Rule: rule, Body: body, Input: input, Output: output, Counted: true})
	plan.CatchUp()
	values := make(binding, len(known))
	sink := func(results []value.ID) {
		for result := range slices.Chunk(results, len(output)) {
			for i, term := range output[1:] {
				values[term.Variable] = result[i+1]
			}
			visit(values)
		}
	}
	if input == nil {
		plan.RunSource(s.workers[0], sink)
	} else {
		plan.Run(s.workers[0], rows, sink)
	}
	s.workers[0].Failed = false
	s.checkpoint()
}

// valuesOf returns the values of some terms, and None for those that have none.
func (s *session) valuesOf(terms []logic.Term, b binding) []value.ID {
	row := s.groundRow(terms)
	for i, term := range terms {
		if term.IsVariable() {
			row[i] = b[term.Variable]
		}
	}
	return row
}

// describeBinding lists the named variables that have values: "X = 1, Y = 2".
func (s *session) describeBinding(rule *logic.Rule, b binding) string {
	var parts []string
	for variable, id := range b {
		if name := rule.Variables[variable].Name; name != "" && id != value.None {
			parts = append(parts, name+" = "+s.values.Brief(id))
		}
	}
	return strings.Join(parts, ", ")
}

// precedes orders bindings, so that the one which a message shows is the same in every run.
func (s *session) precedes(a, b binding) bool { return b == nil || s.values.CompareRows(a, b) < 0 }

// diagnose is called when a built-in has failed for some row of a rule. A plan may have run it
// before a premise that guards it, so the failure is an error only if the other premises
// let that row through. This makes errors independent of plans.
func (s *session) diagnose(rule *logic.Rule, input []logic.Term, rows []value.ID) error {
	for at, p := range rule.Body {
		var err error
		switch {
		case p.Op != nil && (!p.Op.Total || s.values.HasOversized()):
			err = s.diagnoseCall(rule, at, input, rows)
		case p.Relation != nil && p.Relation.Deferred():
			err = s.diagnoseDeferred(rule, at, input, rows)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// eachGuarded passes on the bindings that the guards of one premise let through.
func (s *session) eachGuarded(rule *logic.Rule, at int, input []logic.Term, rows []value.ID, visit func(binding)) {
	suspect := rule.Body[at]
	known := make(logic.Bindings, len(rule.Variables))
	known.Learn(input)
	order := rule.Evaluable(rule.Body, slices.Clone(known))
	// Of two functions that fail for one row, the one that is written first is at fault.
	later := order[slices.Index(order, suspect):]
	candidates := slices.DeleteFunc(slices.Clone(order), func(p *logic.Premise) bool {
		mayDrop := p.Op != nil && !p.Op.Total && len(p.Op.Outputs) > 0 || p.Relation != nil && p.Relation.Deferred() && !p.Negated
		return p == suspect || mayDrop && slices.Contains(later, p)
	})
	// Premises that only the suspect's results connect to its inputs are no guards.
	linked := slices.Clone(known)
	for _, p := range order[:len(order)-len(later)] {
		linked.Learn(p.Args)
	}
	guards := slices.Clone(order[:len(order)-len(later)])
	for before := -1; before != len(guards); {
		before = len(guards)
		for _, p := range candidates {
			touches := slices.ContainsFunc(p.Args, func(arg logic.Term) bool { return arg.IsVariable() && linked[arg.Variable] })
			if touches && !slices.Contains(guards, p) {
				guards = append(guards, p)
				linked.Learn(p.Args)
			}
		}
	}
	s.workers[0].Lenient = true
	s.eachBinding(s, rule, guards, input, rows, visit)
	s.workers[0].Lenient = false
}

func (s *session) diagnoseCall(rule *logic.Rule, at int, input []logic.Term, rows []value.ID) error {
	p := rule.Body[at]
	var culprit binding
	var cause error
	s.eachGuarded(rule, at, input, rows, func(b binding) {
		if _, err := p.Op.Run(s.values, s.valuesOf(p.Inputs(), b), nil); err != nil && s.precedes(b, culprit) {
			culprit, cause = slices.Clone(b), err
		}
	})
	if cause == nil {
		return nil
	}
	where := s.describeBinding(rule, culprit)
	if where != "" {
		where = ", where " + where
	}
	return p.Span.Errorf("%s, in %s%s", cause, describeRule(rule), where)
}

func describeRule(rule *logic.Rule) string {
	if rule.Span.Position().File == GoalFile {
		return "the goal"
	}
	return "this rule for " + rule.Relation.Label
}

func (s *session) diagnoseDeferred(rule *logic.Rule, at int, input []logic.Term, rows []value.ID) error {
	p := rule.Body[at]
	var calls [][]value.ID
	s.eachGuarded(rule, at, input, rows, func(b binding) { calls = append(calls, s.valuesOf(p.Args, b)) })
	if len(calls) == 0 {
		return nil
	}
	for _, callee := range s.definitions[p.Relation] {
		given, _ := matchHead(callee, calls[0])
		var arguments []value.ID
		for _, call := range calls {
			_, row := matchHead(callee, call)
			arguments = append(arguments, row...)
		}
		if err := s.diagnose(callee, given, arguments); err != nil {
			return err
		}
	}
	return nil
}

// matchHead returns the terms of a rule's head for which a pattern has values, and those values.
func matchHead(rule *logic.Rule, pattern []value.ID) (input []logic.Term, row []value.ID) {
	for column, id := range pattern {
		if id != value.None {
			input, row = append(input, rule.Head[column]), append(row, id)
		}
	}
	return input, row
}
