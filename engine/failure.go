package engine

import (
	"maps"
	"slices"
	"sync"

	"github.com/irdl/irdl/engine/internal/builtin"
	"github.com/irdl/irdl/engine/internal/columns"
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

func (f *failures) collect(d *Database, failed join.Failures) {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	if f.inputs == nil {
		f.inputs = map[*join.Site]*store.Table{}
	}
	for site, rows := range failed {
		if site.Given == 0 {
			f.inputs[site] = nil
			continue
		}
		if f.inputs[site] == nil {
			f.inputs[site] = store.New(store.Shape{Width: site.Given.Len(), Overflow: d.overflow}, 1)
		}
		f.inputs[site].Add(0, rows, false)
	}
}

// finish ends the collection.
func (f *failures) finish() map[*join.Site]*store.Table {
	for _, inputs := range f.inputs {
		if inputs != nil {
			inputs.Commit()
			inputs.Finish()
		}
	}
	return f.inputs
}

func (s *session) tablesOf(failed join.Failures) map[*join.Site]*store.Table {
	var f failures
	f.collect(s.Database, failed)
	return f.finish()
}

// inquiry is some premises of a rule. In place of one that has failed stands the table of the
// inputs for which it has, since a failure rejects no row.
type inquiry struct {
	overlay
	body []*logic.Premise
}

func (s *session) inquire(body []*logic.Premise) inquiry {
	return inquiry{overlay{s.evaluation, map[*logic.Relation]*store.Table{}}, body}
}

func (q inquiry) assuming(site *join.Site, inputs *store.Table) inquiry {
	at := slices.Index(q.body, site.Premise)
	if q.body = slices.Clone(q.body); inputs == nil {
		q.body = slices.Delete(q.body, at, at+1)
		return q
	}
	failed := &logic.Relation{Types: make([]builtin.Type, inputs.Width())}
	q.own[failed], q.body[at] = inputs, &logic.Premise{Relation: failed, Args: logic.Pick(site.Premise.Args, site.Given)}
	return q
}

// checkFailures ends the session if a built-in has failed for a row that no other premise rejects.
// Mostly one does, which is quick to show by starting from the inputs that failed.
func (s *session) checkFailures(rule *tally) {
	defer s.time(rule, 0).stop()
	if failed := rule.failures.finish(); failed != nil && !s.rejected(rule.Rule, s.inquire(rule.Body), failed) {
		s.must(s.diagnose(rule.Rule, nil, nil))
	}
}

func (s *session) rejected(rule *logic.Rule, q inquiry, failed map[*join.Site]*store.Table) bool {
	for site, inputs := range failed {
		if !s.rejectedByRule(rule, q.assuming(site, inputs)) && !s.rejectedByCallee(site, inputs) {
			return false
		}
	}
	return true
}

func (s *session) rejectedByRule(rule *logic.Rule, q inquiry) bool {
	plan := join.Compile(q, join.Query{Rule: rule, Body: rule.Evaluable(q.body, make(logic.Bindings, len(rule.Variables))), Output: []logic.Term{logic.Unit()}})
	w, passed := s.workers[0], false
	plan.CatchUp()
	plan.RunSource(w, func([]value.ID) { passed = true })
	further := w.TakeFailures()
	return !passed && s.rejected(rule, q, s.tablesOf(further))
}

func (s *session) rejectedByCallee(site *join.Site, inputs *store.Table) bool {
	callee := site.Premise.Relation
	if callee == nil {
		return false
	}
	var rows []value.ID
	if inputs != nil {
		rows = slices.Concat(inputs.Blocks()...)
	}
	return s.diagnoseCallee(callee, site.Given, rows) == nil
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
			if slices.Contains(later, site.Premise) && !s.rejectedByCallee(site, inputs) {
				run(q.assuming(site, inputs))
			}
		}
	}
	run(s.inquire(guards))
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
	calls := map[columns.Set][]value.ID{} // by the columns that have values
	s.eachGuarded(rule, at, input, rows, func(b binding) {
		var given columns.Set
		arguments := s.valuesOf(p.Args, b)
		for column, id := range arguments {
			if id != value.None {
				given |= 1 << column
			}
		}
		calls[given] = append(calls[given], slices.DeleteFunc(arguments, func(id value.ID) bool { return id == value.None })...)
	})
	for _, given := range slices.Sorted(maps.Keys(calls)) {
		if err := s.diagnoseCallee(p.Relation, given, calls[given]); err != nil {
			return err
		}
	}
	return nil
}

func (s *session) diagnoseCallee(callee *logic.Relation, given columns.Set, rows []value.ID) error {
	for _, rule := range s.Definition(callee) {
		if err := s.diagnose(rule, logic.Pick(rule.Head, given), rows); err != nil {
			return err
		}
	}
	return nil
}
