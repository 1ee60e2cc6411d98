package builtin

import (
	"fmt"
	"math/bits"
	"slices"

	"github.com/irdl/irdl/engine/value"
)

// Reducer folds the rows of a group into one value, whatever their order.
type Reducer struct {
	Name        string
	Detail      string // as of an Op
	Least, Most int    // how many arguments; several arrive as one tuple
	Input       Type
	Result      Type // 0 if the result is one of the inputs

	// Pick is set if the result is one of the inputs, and Finish if it needs all of them, sorted.
	// With neither, the reducer sums its argument, or counts if it has none.
	Pick   func(t *value.Table, a, b value.ID) value.ID
	Finish func(t *value.Table, sorted []value.ID) (value.ID, error)
}

const manyArguments = 64

var reducers = map[string]*Reducer{
	"fn:count":          {Result: Number},
	"fn:count_distinct": {Result: Number},
	"fn:sum":            {Least: 1, Most: 1, Input: Number, Result: Number},
	"fn:min":            {Least: 1, Most: 1, Input: Any, Pick: least},
	"fn:max":            {Least: 1, Most: 1, Input: Any, Pick: greatest},
	"fn:pick_any":       {Least: 1, Most: 1, Input: Any, Pick: least},
	"fn:collect": {Least: 1, Most: manyArguments, Input: Any, Result: List,
		Finish: func(t *value.Table, sorted []value.ID) (value.ID, error) { return t.List(sorted...), nil }},
	"fn:collect_distinct": {Least: 1, Most: manyArguments, Input: Any, Result: List,
		Finish: func(t *value.Table, sorted []value.ID) (value.ID, error) { return t.Set(slices.Compact(sorted)), nil }},
	"fn:collect_to_map": {Least: 2, Most: 2, Input: Any, Result: Map,
		Finish: func(t *value.Table, pairs []value.ID) (value.ID, error) {
			var entries []value.ID
			for _, pair := range pairs {
				entries = append(entries, t.Items(pair)...)
			}
			return keyed(t, value.Map, entries)
		}},
	"fn:avg":          mangleReducer("fn:avg", Number|Float, Float),
	"fn:float:sum":    mangleReducer("fn:float:sum", Number|Float, Float),
	"fn:float:min":    mangleReducer("fn:float:min", Float, Float),
	"fn:float:max":    mangleReducer("fn:float:max", Float, Float),
	"fn:duration:sum": mangleReducer("fn:duration:sum", Duration, Duration),
	"fn:duration:min": mangleReducer("fn:duration:min", Duration, Duration),
	"fn:duration:max": mangleReducer("fn:duration:max", Duration, Duration),
	"fn:time:min":     mangleReducer("fn:time:min", Time, Time),
	"fn:time:max":     mangleReducer("fn:time:max", Time, Time),
}

// LookupReducer returns the reducer of a name.
func LookupReducer(name string) (Reducer, bool) {
	found := reducers[name]
	if found == nil {
		return Reducer{}, false
	}
	reducer := *found
	reducer.Name = name
	return reducer, true
}

// Sum is a 128-bit total, so that whether a sum overflows does not depend on the order of its terms.
type Sum struct {
	low  uint64
	high int64
}

// Add adds one number.
func (s *Sum) Add(n int64) { s.Include(Sum{uint64(n), n >> 63}) }

// Include adds another total.
func (s *Sum) Include(other Sum) {
	var carry uint64
	s.low, carry = bits.Add64(s.low, other.low, 0)
	s.high += other.high + int64(carry)
}

// Total returns the sum if it fits in 64 bits.
func (s Sum) Total() (int64, error) {
	if s.high != int64(s.low)>>63 {
		return 0, errOverflow
	}
	return int64(s.low), nil
}

// sumOfList is fn:sum applied to a list; Mangle's would wrap around silently.
func sumOfList(t *value.Table, in []value.ID) (value.ID, error) {
	var sum Sum
	for _, item := range t.Items(in[0]) {
		n, ok := t.Int(item)
		if !ok {
			return value.None, fmt.Errorf("%s is not a number", t.Literal(item))
		}
		sum.Add(n)
	}
	total, err := sum.Total()
	return t.Number(total), err
}
