package engine

import (
	"cmp"
	"sync"

	"github.com/irdl/irdl/engine/internal/join"
	"github.com/irdl/irdl/engine/internal/logic"
	"github.com/irdl/irdl/engine/internal/store"
	"github.com/irdl/irdl/engine/value"
)

// merger returns how a lattice joins its values, or nil for a plain relation.
func (s *session) merger(r *logic.Relation, workers []*join.Worker) *store.Merger {
	if r.Lattice == nil {
		return nil
	}
	merger := &store.Merger{Keys: r.Lattice.Keys}
	for _, merge := range r.Lattice.Merges {
		column := store.MergedColumn{Column: merge.Column}
		if merge.Native == nil {
			column.Join = s.ruleJoin(merge.Relation, workers)
		} else {
			s.nativeMerge(r, merge, &column)
		}
		merger.Columns = append(merger.Columns, column)
	}
	return merger
}

func (s *session) nativeMerge(r *logic.Relation, merge logic.Merge, column *store.MergedColumn) {
	native, values := merge.Native, s.values
	column.Join = func(_ int, a, b value.ID) value.ID { return native.Join(values, a, b) }
	if native.Widen != nil {
		column.Widen = func(old, next value.ID) value.ID { return native.Widen(values, old, next) }
	}
	if native.Admit != nil {
		column.Admit = func(v value.ID) value.ID {
			admitted, err := native.Admit(values, v)
			if err != nil {
				s.refusal.note(values, v, r.Span.Errorf("column %s of %s: %s", r.Columns[merge.Column], r.Name, err))
			}
			return admitted
		}
	}
}

// refusal is the least value that a merge has refused. Which comes first depends on timing.
type refusal struct {
	mutex sync.Mutex
	value value.ID
	err   error
}

func (r *refusal) note(values *value.Table, v value.ID, err error) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if r.err == nil || cmp.Or(values.Compare(v, r.value), cmp.Compare(err.Error(), r.err.Error())) < 0 {
		r.value, r.err = v, err
	}
}

// joinCacheSize is how many results of a user's merge each worker remembers.
const joinCacheSize = 1 << 12

// ruleJoin returns the join that a deferred relation defines. It gives the two values in their
// own order and takes the least answer, so that a merge with ties is still deterministic.
func (s *session) ruleJoin(r *logic.Relation, workers []*join.Worker) func(worker int, a, b value.ID) value.ID {
	var plans []*join.Plan
	for _, rule := range s.Definition(r) {
		plans = append(plans, join.Compile(s, join.Query{Rule: rule, Body: rule.Body, Input: rule.Head[:2], Output: rule.Head[2:]}))
		plans[len(plans)-1].CatchUp()
	}
	caches := make([][joinCacheSize][3]value.ID, len(workers))
	return func(worker int, a, b value.ID) value.ID {
		cached := &caches[worker][(a*0x9E3779B1+b)*0x85EBCA6B>>20%joinCacheSize]
		if cached[0] == a && cached[1] == b {
			return cached[2]
		}
		pair, joined, w := []value.ID{a, b}, value.None, workers[worker].Inner()
		if s.values.Compare(a, b) > 0 {
			pair[0], pair[1] = b, a
		}
		for _, plan := range plans {
			plan.Run(w, pair, func(answers []value.ID) {
				for _, answer := range answers {
					if joined == value.None || s.values.Compare(answer, joined) < 0 {
						joined = answer
					}
				}
			})
		}
		if w.TakeFailures(); joined == value.None {
			s.fail(r.Span.Errorf("%s has no answer, but a merge needs one for any two values", atomText(s.values, r, append(pair, value.None))))
			return a
		}
		*cached = [3]value.ID{a, b, joined}
		return joined
	}
}
