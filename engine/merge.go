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
		column := store.MergedColumn{Column: merge.Column, WidenAfter: uint8(merge.WidenAfter)}
		if merge.Native == nil {
			column.Join = s.ruleJoin(merge.Relation, workers)
		} else {
			s.nativeMerge(r, merge, &column)
		}
		if merge.Widen != nil {
			column.Widen = s.bounding(merge.Widen, column, workers)
		}
		merger.Columns = append(merger.Columns, column)
	}
	return merger
}

func (s *session) nativeMerge(r *logic.Relation, merge logic.Merge, column *store.MergedColumn) {
	native, values := merge.Native, s.values
	column.Join = func(_ int, a, b value.ID) value.ID { return native.Join(values, a, b) }
	if native.Widen != nil {
		column.Widen = func(_ int, old, next value.ID) value.ID { return native.Widen(values, old, next) }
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

// callCacheSize is how many results of a user's merge, widening or narrowing each worker remembers.
const callCacheSize = 1 << 12

// operator is a function of two values of a lattice. Workers may call it at once.
type operator func(worker int, a, b value.ID) value.ID

// ruleOperator returns the function that a deferred relation defines: the least of its answers, or None without any.
func (s *session) ruleOperator(r *logic.Relation, workers []*join.Worker) operator {
	var plans []*join.Plan
	for _, rule := range s.Definition(r) {
		plans = append(plans, join.Compile(s, join.Query{Rule: rule, Body: rule.Body, Input: rule.Head[:2], Output: rule.Head[2:]}))
		plans[len(plans)-1].CatchUp()
	}
	caches := make([][callCacheSize][3]value.ID, len(workers))
	return func(worker int, a, b value.ID) value.ID {
		cached := &caches[worker][(a*0x9E3779B1+b)*0x85EBCA6B>>20%callCacheSize]
		if cached[0] == a && cached[1] == b {
			return cached[2]
		}
		pair, least, w := []value.ID{a, b}, value.None, workers[worker].Inner()
		for _, plan := range plans {
			plan.Run(w, pair, func(answers []value.ID) {
				for _, answer := range answers {
					if least == value.None || s.values.Compare(answer, least) < 0 {
						least = answer
					}
				}
			})
		}
		w.TakeFailures()
		*cached = [3]value.ID{a, b, least}
		return least
	}
}

// ruleJoin gives a merge the two values in their own order, so that one with ties is still deterministic.
func (s *session) ruleJoin(r *logic.Relation, workers []*join.Worker) operator {
	call := s.ruleOperator(r, workers)
	return func(worker int, a, b value.ID) value.ID {
		low, high := a, b
		if s.values.Compare(a, b) > 0 {
			low, high = b, a
		}
		joined := call(worker, low, high)
		if joined == value.None {
			s.fail(r.Span.Errorf("%s has no answer, but a merge needs one for any two values", atomText(s.values, r, []value.ID{low, high, value.None})))
		}
		return cmp.Or(joined, a)
	}
}

// bounding returns a widening or a narrowing of a column. Its answer is joined with the new value, so that it loses
// nothing that the rules derive.
func (s *session) bounding(r *logic.Relation, column store.MergedColumn, workers []*join.Worker) operator {
	call := s.ruleOperator(r, workers)
	return func(worker int, old, next value.ID) value.ID {
		answer := call(worker, old, next)
		if answer == value.None {
			s.fail(r.Span.Errorf("%s has no answer, but a lattice needs one for any old and new value", atomText(s.values, r, []value.ID{old, next, value.None})))
		} else if column.Admit != nil {
			answer = column.Admit(answer)
		}
		if answer == value.None || answer == next {
			return next
		}
		return column.Join(worker, answer, next)
	}
}
