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
func (s *session) eachBinding(catalog join.Catalog, rule *logic.Rule, body []*logic.Premise, input []logic.Term, rows []value.ID, visit func(binding)) join.Failures {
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
	s.checkpoint()
	return s.workers[0].TakeFailures()
}

// valuesOf returns the values of some terms, and None for those that have none.
func (e *evaluation) valuesOf(terms []logic.Term, b binding) []value.ID {
	row := e.groundRow(terms)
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

// matchHead returns the terms of a rule's head for which a pattern has values, and those values.
func matchHead(rule *logic.Rule, pattern []value.ID) (input []logic.Term, row []value.ID) {
	for column, id := range pattern {
		if id != value.None {
			input, row = append(input, rule.Head[column]), append(row, id)
		}
	}
	return input, row
}
