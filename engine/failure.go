package engine

import (
	"fmt"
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
			f.inputs[site] = store.New(store.Shape{Width: site.Given.Len(), Limits: d.tableLimits()}, 1)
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
		if s.pointed() && driven(rule.Rule) {
			// An atom that is looked up by the function's result cannot guard it, as the atom's table can.
			s.must(errNotPointed)
		}
		s.must(s.diagnose(rule.Rule))
	}
}

func (s *session) rejected(rule *logic.Rule, q inquiry, failed map[*join.Site]*store.Table) bool {
	for site, inputs := range failed {
		if s.rejectedByRule(rule, q.assuming(site, inputs)) {
			continue
		}
		if _, some := s.unguarded(site, inputs); some {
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

// unguarded drops from a premise's failed inputs those that the rules which it calls guard against,
// and reports whether any are left.
func (s *session) unguarded(site *join.Site, inputs *store.Table) (left *store.Table, some bool) {
	callee := site.Premise.Relation
	if callee == nil {
		return inputs, true
	}
	if inputs == nil {
		return nil, len(s.faultsOfCalls(callee, 0, nil)) > 0
	}
	faults := s.faultsOfCalls(callee, site.Given, slices.Concat(inputs.Blocks()...))
	if len(faults) == 0 {
		return nil, false
	}
	var rows []value.ID
	for row := range inputs.Rows() {
		if faults[fmt.Sprint(row)] != nil {
			rows = append(rows, row...)
		}
	}
	return store.Of(store.Shape{Width: inputs.Width(), Limits: s.tableLimits()}, 1, [][]value.ID{rows}), true
}
