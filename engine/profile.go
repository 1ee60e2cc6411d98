package engine

import (
	"cmp"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/irdl/irdl/diag"
	"github.com/irdl/irdl/engine/internal/logic"
	"github.com/irdl/irdl/engine/internal/syntax"
)

// Profile collects the cost and the plans of each rule over any number of runs and databases.
// The zero Profile is ready to use.
type Profile struct {
	mutex   sync.Mutex
	entries map[profileKey]*ProfileEntry
}

type profileKey struct {
	rule           diag.Position
	relation, work string
}

// ProfileEntry is one rule, or one relation that no rule derives.
type ProfileEntry struct {
	Relation string
	Rule     diag.Position // zero for a relation of the host
	// Work is "rule", "extract" for the host's rows, "read" for a facts file, a graph operator,
	// or "trial" for the start of a recursion of which only parts may have been needed.
	Work string
	// Time is summed over workers, and includes planning and the indexes that the rule was first to need.
	Time time.Duration
	// Rows counts those that were new.
	Rows, Rounds int64
	// Plans has the steps of the last plan for each delta.
	Plans [][]string

	deltas []planKey
	order  int
}

// planKey tells apart the plans of one rule: by the part of it, if it aggregates, and by the delta.
type planKey struct {
	relation string
	delta    int
}

// Entries returns the entries in the order in which their work began.
func (p *Profile) Entries() []ProfileEntry {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	entries := make([]ProfileEntry, 0, len(p.entries))
	for _, entry := range p.entries {
		entries = append(entries, *entry)
	}
	slices.SortFunc(entries, func(a, b ProfileEntry) int { return cmp.Compare(a.order, b.order) })
	return entries
}

func (p *Profile) update(at syntax.Span, relation *logic.Relation, work string, change func(*ProfileEntry)) {
	if p == nil {
		return
	}
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if p.entries == nil {
		p.entries = map[profileKey]*ProfileEntry{}
	}
	key := profileKey{at.Position(), relation.Label, work}
	if p.entries[key] == nil {
		p.entries[key] = &ProfileEntry{Relation: relation.Label, Rule: key.rule, Work: work, order: len(p.entries)}
	}
	change(p.entries[key])
}

func (p *Profile) addRules(rules []*tally) {
	for _, rule := range rules {
		p.update(rule.Span, rule.Relation, "rule", func(entry *ProfileEntry) {
			entry.Rows += rule.rows()
			for i := range rule.counters {
				entry.Time += rule.counters[i].time
				entry.Rounds += rule.counters[i].rounds
			}
		})
	}
}

func (p *Profile) addPlan(v *variant) {
	if v.rule.whole == nil {
		return
	}
	p.update(v.rule.Span, v.rule.whole.Relation, "rule", func(entry *ProfileEntry) {
		start := planKey{v.rule.Relation.Name, slices.Index(v.rule.Body, v.query.Delta)}
		at := slices.Index(entry.deltas, start)
		if at < 0 {
			at, entry.deltas, entry.Plans = len(entry.deltas), append(entry.deltas, start), append(entry.Plans, nil)
		}
		if entry.Plans[at] = v.plan.Steps(); v.rule.linker != nil {
			entry.Plans[at] = append(entry.Plans[at], v.rule.linker.describe())
		}
	})
}

// tally is a rule that is being run, and what each worker has counted for it.
type tally struct {
	*logic.Rule
	counters []counters
	failures failures
	// whole is the rule as it was written: the tally itself, unless it is part of a plan for sets. There it may be nil.
	whole *tally
	// linker, if set, takes the rule's rows in place of a table.
	linker *linker
	// serial is set if workers would only wait for each other at the linker.
	serial bool
}

type counters struct {
	rows   atomic.Int64 // the watcher reads it
	rounds int64
	time   time.Duration
	work   int      // rows that it has read and joins have made
	_      [32]byte // keeps neighbours off one cache line
}

func newTally(rule *logic.Rule, workers int) *tally {
	t := &tally{Rule: rule, counters: make([]counters, workers)}
	t.whole = t
	return t
}

func (t *tally) work() (total float64) {
	for i := range t.counters {
		total += float64(t.counters[i].work)
	}
	return total
}

func (t *tally) setRows(rows int64) {
	for i := range t.counters {
		t.counters[i].rows.Store(rows)
		rows = 0
	}
}

func (t *tally) rows() (total int64) {
	for i := range t.counters {
		total += t.counters[i].rows.Load()
	}
	return total
}

// stopwatch adds to a total. The zero stopwatch, which runs without a profile, reads no clock.
type stopwatch struct {
	total *time.Duration
	start time.Time
}

func (s *session) time(rule *tally, worker int) stopwatch {
	if s.options.Profile == nil {
		return stopwatch{}
	}
	return stopwatch{&rule.counters[worker].time, time.Now()}
}

func (w stopwatch) stop() {
	if w.total != nil {
		*w.total += time.Since(w.start)
	}
}

// begin notes work on a relation that is not a rule's. The function that it returns ends it.
func (s *session) begin(r *logic.Relation, work string) (done func(rows int)) {
	end, start := s.announce(&activity{relation: r}), time.Now()
	return func(rows int) {
		s.checkpoint()
		end()
		s.options.Profile.update(r.Span, r, work, func(entry *ProfileEntry) {
			entry.Time += time.Since(start)
			entry.Rows += int64(rows)
			entry.Rounds++
		})
	}
}
