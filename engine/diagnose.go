package engine

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/irdl/irdl/engine/internal/builtin"
	"github.com/irdl/irdl/engine/internal/columns"
	"github.com/irdl/irdl/engine/internal/logic"
	"github.com/irdl/irdl/engine/value"
)

// fault is a built-in that fails for a row which no other premise rejects.
type fault struct {
	// path numbers the rules and premises through whose calls it is reached, and ends with its own.
	path    []int
	rule    *logic.Rule
	binding binding
	cause   error
}

func (f *fault) under(number int) *fault {
	return &fault{append([]int{number}, f.path...), f.rule, f.binding, f.cause}
}

// firstFault picks by where they are written and then by value, so that a message is the same in every run.
func (s *session) firstFault(held, other *fault) *fault {
	if held == nil || cmp.Or(slices.Compare(other.path, held.path), s.values.CompareRows(other.binding, held.binding)) < 0 {
		return other
	}
	return held
}

// diagnose is called when a built-in has failed for some row of a rule. A plan may have run it
// before a premise that guards it, so the failure is an error only if the other premises
// let that row through. This makes errors independent of plans.
func (s *session) diagnose(rule *logic.Rule) error {
	var first *fault
	for at := 0; at < len(rule.Body) && first == nil; at++ {
		s.eachFault(rule, at, nil, nil, func(_ binding, f *fault) { first = s.firstFault(first, f) })
	}
	if first == nil {
		return nil
	}
	where := s.describeBinding(first.rule, first.binding)
	if where != "" {
		where = ", where " + where
	}
	return first.rule.Body[first.path[len(first.path)-1]].Span.Errorf("%s, in %s%s", first.cause, describeRule(first.rule), where)
}

func describeRule(rule *logic.Rule) string {
	if rule.Span.Position().File == GoalFile {
		return "the goal"
	}
	return "this rule for " + rule.Relation.Label + rule.Relation.InstanceRemark()
}

// eachFault passes on the bindings for which one premise of a rule is at fault, itself or in what it calls.
func (s *session) eachFault(rule *logic.Rule, at int, input []logic.Term, rows []value.ID, visit func(binding, *fault)) {
	switch p := rule.Body[at]; {
	case p.Op != nil && (!p.Op.Total || s.values.HasOversized()):
		s.eachGuarded(rule, at, input, rows, func(b binding) {
			op, inputs := p.Op, s.valuesOf(p.Inputs(), b)
			if p.IsPattern() {
				op, inputs = builtin.Constructor(p.Pattern), s.valuesOf(p.Parts(), b)
			}
			if slices.Contains(inputs, value.None) {
				return // it takes a value apart, which cannot fail
			}
			if _, err := op.Run(s.values, inputs, nil); err != nil {
				visit(b, &fault{[]int{at}, rule, slices.Clone(b), err})
			}
		})
	case p.Relation != nil && p.Relation.Deferred():
		calls := map[columns.Set][]value.ID{}
		s.eachGuarded(rule, at, input, rows, func(b binding) {
			given, arguments := s.argumentsOf(p, b)
			calls[given] = append(calls[given], arguments...)
		})
		for pattern, arguments := range calls {
			faults := s.faultsOfCalls(p.Relation, pattern, arguments)
			if len(faults) == 0 {
				continue
			}
			s.eachGuarded(rule, at, input, rows, func(b binding) {
				given, arguments := s.argumentsOf(p, b)
				if f := faults[fmt.Sprint(arguments)]; f != nil && given == pattern {
					visit(b, f.under(at))
				}
			})
		}
	}
}

// argumentsOf returns the columns of a call that have values, and those values.
func (s *session) argumentsOf(call *logic.Premise, b binding) (given columns.Set, arguments []value.ID) {
	for column, id := range s.valuesOf(call.Args, b) {
		if id != value.None {
			given, arguments = given|1<<column, append(arguments, id)
		}
	}
	return given, arguments
}

// faultsOfCalls returns the first fault of each call of a deferred relation that has one, by its printed arguments.
func (s *session) faultsOfCalls(callee *logic.Relation, given columns.Set, rows []value.ID) map[string]*fault {
	faults := map[string]*fault{}
	for number, rule := range s.Definition(callee) {
		input := logic.Pick(rule.Head, given)
		for at := range rule.Body {
			s.eachFault(rule, at, input, rows, func(b binding, f *fault) {
				call := fmt.Sprint(s.valuesOf(input, b))
				faults[call] = s.firstFault(faults[call], f.under(number))
			})
		}
	}
	return faults
}

// eachGuarded passes on the bindings that the guards of one premise let through.
func (s *session) eachGuarded(rule *logic.Rule, at int, input []logic.Term, rows []value.ID, visit func(binding)) {
	suspect := rule.Body[at]
	known := make(logic.Bindings, len(rule.Variables))
	known.Learn(input)
	order := rule.Evaluable(rule.Body, slices.Clone(known))
	at = slices.Index(order, suspect)
	guards, later := slices.Clone(order[:at]), order[at+1:]
	// Premises that only the suspect's results connect to its inputs are no guards.
	for _, p := range guards {
		known.Learn(p.Args)
	}
	for before := -1; before != len(guards); {
		before = len(guards)
		for _, p := range later {
			touches := slices.ContainsFunc(p.Args, func(arg logic.Term) bool { return arg.IsVariable() && known[arg.Variable] })
			if touches && !slices.Contains(guards, p) {
				guards = append(guards, p)
				known.Learn(p.Args)
			}
		}
	}
	var run func(inquiry)
	run = func(q inquiry) {
		for site, inputs := range s.tablesOf(s.eachBinding(q, rule, q.body, input, rows, visit)) {
			// Of two premises that fail for one row, the one that is written first is at fault.
			if !slices.Contains(later, site.Premise) {
				continue
			}
			if inputs, some := s.unguarded(site, inputs); some {
				run(q.assuming(site, inputs))
			}
		}
	}
	run(s.inquire(guards))
}
