package engine

import (
	"errors"
	"slices"
	"sync/atomic"
	"time"

	"github.com/irdl/irdl/engine/internal/logic"
)

// trial is an attempt to derive a limitable relation whole, in a few times the work of reading its inputs.
// Most recursions are that small, and choosing a part of one would cost more than it saves.
type trial struct {
	*outcome
	// outgrown is set if the attempt was given up, or one under it was.
	outgrown bool
	// inputRows is the size of the largest table under the relation.
	inputRows int
}

var errOutgrown = errors.New("the recursion has outgrown its inputs")

// try returns the finished trial of a stratum.
func (s *session) try(stratum *logic.Stratum) *trial {
	known, loaded := s.trials.LoadOrStore(stratum, &trial{outcome: newOutcome()})
	t := known.(*trial)
	if !loaded {
		t.settle(s.inSession(func(s *session) {
			if s.tryInputs(stratum, t); stratum.Recursive && !t.outgrown {
				t.outgrown = s.outgrows(stratum, t.inputRows)
			}
		}))
	}
	s.await(t.outcome)
	return t
}

// tryInputs derives what a stratum reads, but only tries those that are limitable too.
func (s *session) tryInputs(stratum *logic.Stratum, t *trial) {
	var rules []*logic.Rule
	var tasks []func(*session)
	for _, r := range stratum.Relations {
		for _, rule := range r.Rules {
			at, lower := len(rules), slices.DeleteFunc(s.lowerPremises(rule, stratum), s.limits)
			rules, tasks = append(rules, nil), append(tasks, func(s *session) { rules[at] = s.prepare(rule, lower) })
		}
	}
	s.together(tasks)
	for _, rule := range slices.DeleteFunc(rules, func(rule *logic.Rule) bool { return rule == nil }) {
		for _, p := range rule.Body {
			switch {
			case p.Relation == nil || p.Relation.Stratum == stratum:
			case s.limits(p):
				lower := s.try(p.Relation.Stratum)
				t.outgrown, t.inputRows = t.outgrown || lower.outgrown, max(t.inputRows, lower.inputRows, s.rowsUnder(p.Relation))
			default:
				t.inputRows = max(t.inputRows, s.rowsUnder(p.Relation))
			}
		}
	}
}

// rowsUnder returns the size of a relation's table if it has one, or else of the largest that a call of it reads.
func (e *evaluation) rowsUnder(r *logic.Relation) (rows int) {
	if e.ready(r) && !r.Deferred() {
		return e.Table(r).Len()
	}
	for _, rule := range e.Definition(r) {
		for _, p := range rule.Body {
			if p.Scans() {
				rows = max(rows, e.rowsUnder(p.Relation))
			}
		}
	}
	return rows
}

// outgrows derives a recursion whole, unless its rules yield too many rows.
func (s *session) outgrows(stratum *logic.Stratum, inputRows int) bool {
	err := s.inSession(func(s *session) {
		s.deriveBy(stratum, func(stratum *logic.Stratum, rules []*logic.Rule) { s.solveWithin(stratum, rules, inputRows) })
	})
	if errors.Is(err, errOutgrown) {
		return true
	}
	s.must(err)
	claim, _ := s.claim(stratum) // all that read it are waiting for the trial
	claim.settle(nil)
	return false
}

func (s *session) solveWithin(stratum *logic.Stratum, rules []*logic.Rule, inputRows int) {
	defer s.hire()()
	p, start := s.newProblem(stratum, rules), time.Now()
	var left atomic.Int64
	p.meter = func(rows int) {
		if left.Add(int64(-rows)) < 0 {
			s.fail(errOutgrown)
		}
	}
	f, end := p.newFixpoint(s.pool, s.workers, s.shapeOf), s.announce(&activity{p.relations[0], p.rules})
	f.seed()
	for _, table := range f.tables {
		inputRows = max(inputRows, table.Len())
	}
	left.Store(int64(s.thrift.trialRows + s.thrift.trialGrowth*inputRows))
	if f.run(); left.Load() < 0 {
		end()
		s.options.Profile.addTrial(p, time.Since(start))
	} else {
		defer s.options.Profile.addRules(p.rules)
	}
	s.checkpoint()
	p.install(f.finish())
	for _, rule := range p.rules {
		s.checkFailures(rule)
	}
	end()
}

// addTrial keeps the work of a trial that was given up apart from that of the rules.
func (p *Profile) addTrial(tried *problem, took time.Duration) {
	r := tried.relations[0]
	p.update(r.Span, r, "trial", func(entry *ProfileEntry) {
		entry.Time, entry.Rounds = entry.Time+took, entry.Rounds+1
		for _, rule := range tried.rules {
			entry.Rows += rule.rows()
		}
	})
}
