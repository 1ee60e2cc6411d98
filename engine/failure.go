package engine

import (
	"slices"
	"sync"

	"github.com/irdl/irdl/engine/internal/builtin"
	"github.com/irdl/irdl/engine/internal/join"
	"github.com/irdl/irdl/engine/internal/logic"
	"github.com/irdl/irdl/engine/internal/store"
	"github.com/irdl/irdl/engine/value"
)

// failures holds the distinct inputs for which the premises of one rule have failed.
type failures struct {
	mutex  sync.Mutex
	inputs map[*join.Site]*store.Table // nil for a premise without inputs
}

func (f *failures) collect(d *Database, w *join.Worker) {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	if f.inputs == nil {
		f.inputs = map[*join.Site]*store.Table{}
	}
	for site, rows := range w.Failures {
		if site.Given == 0 {
			f.inputs[site] = nil
			continue
		}
		if f.inputs[site] == nil {
			f.inputs[site] = store.New(store.Shape{Width: site.Given.Len(), Overflow: d.overflow}, 1)
		}
		f.inputs[site].Add(0, rows, false)
	}
	w.Failures = nil
}

// checkFailures ends the session if a built-in has failed for a row that no other premise rejects.
// Mostly one does, which is quick to show by starting from the inputs that failed.
func (s *session) checkFailures(rule *tally) {
	defer s.time(rule, 0).stop()
	for site, inputs := range rule.failures.inputs {
		if inputs != nil {
			inputs.Commit()
			inputs.Finish()
		}
		if inputs == nil || !s.rejectedByRule(rule.Rule, site, inputs) && !s.rejectedByCallee(site, inputs) {
			s.must(s.diagnose(rule.Rule, nil, nil))
			return
		}
	}
}

func (s *session) rejectedByRule(rule *logic.Rule, site *join.Site, inputs *store.Table) bool {
	failed := &logic.Relation{Types: make([]builtin.Type, inputs.Width())}
	body := slices.Clone(rule.Body)
	body[slices.Index(body, site.Premise)] = &logic.Premise{Relation: failed, Args: logic.Pick(site.Premise.Args, site.Given)}
	plan := join.Compile(overlay{s.evaluation, map[*logic.Relation]*store.Table{failed: inputs}},
		join.Query{Rule: rule, Body: rule.Evaluable(body, make(logic.Bindings, len(rule.Variables))), Output: []logic.Term{logic.Unit()}})
	w, passed := s.workers[0], false
	plan.CatchUp()
	plan.RunSource(w, func([]value.ID) { passed = true })
	defer func() { w.Failures = nil }()
	return !passed && w.Failures == nil
}

func (s *session) rejectedByCallee(site *join.Site, inputs *store.Table) bool {
	callee := site.Premise.Relation
	return callee != nil && !slices.ContainsFunc(s.Definition(callee), func(rule *logic.Rule) bool {
		return s.diagnose(rule, logic.Pick(rule.Head, site.Given), slices.Concat(inputs.Blocks()...)) != nil
	})
}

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
	for _, callee := range s.Definition(p.Relation) {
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
