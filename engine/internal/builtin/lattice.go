package builtin

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/irdl/irdl/engine/value"
)

// Merge is a ready-made join of a lattice.
type Merge struct {
	Name string
	Type Type // of the values that it accepts
	Adds Type // what it can yield beyond the types that it was given
	Join func(t *value.Table, a, b value.ID) value.ID
	// Admit, if set, checks a derived value and puts it in the form that Join expects.
	Admit func(t *value.Table, v value.ID) (value.ID, error)
	// Widen, if set, replaces the next value of a key that keeps changing by one that cannot.
	Widen func(t *value.Table, old, next value.ID) value.ID
}

var merges = map[string]*Merge{
	"min": {Name: "min", Type: Any, Join: least},
	"max": {Name: "max", Type: Any, Join: greatest},
	"flat": {Name: "flat", Type: Any, Adds: Name, Join: func(t *value.Table, a, b value.ID) value.ID {
		if a == b || t.Kind(a) == value.Name && t.Content(a) == "/top" {
			return a
		}
		return t.Name("/top")
	}},
	"union":        {Name: "union", Type: List, Admit: asSet, Join: setOperation(true, true, true)},
	"intersection": {Name: "intersection", Type: List, Admit: asSet, Join: setOperation(false, true, false)},
	"interval":     {Name: "interval", Type: Pair, Admit: asInterval, Join: hull, Widen: widen},
	"strided":      stridedMerge(),
}

// LookupMerge returns the ready-made merge of a name, or nil.
func LookupMerge(name string) *Merge { return merges[name] }

// MergeNames lists the ready-made merges.
func MergeNames() []string { return slices.Sorted(maps.Keys(merges)) }

func latticeOps() []*Op {
	return []*Op{
		function("fn:set:of", List, func(t *value.Table, in []value.ID) (value.ID, error) { return asSet(t, in[0]) }, List),
		admitted("fn:set:union", List, asSet, setOperation(true, true, true)),
		admitted("fn:set:intersection", List, asSet, setOperation(false, true, false)),
		admitted("fn:set:difference", List, asSet, setOperation(true, false, false)),
		admitted("fn:interval:plus", Pair, asInterval, intervalSum),
		admitted("fn:interval:hull", Pair, asInterval, hull),
	}
}

// admitted makes a function of a binary operation on the values that admit accepts.
func admitted(name string, operand Type, admit func(*value.Table, value.ID) (value.ID, error),
	operation func(t *value.Table, a, b value.ID) value.ID) *Op {
	return function(name, operand, func(t *value.Table, in []value.ID) (value.ID, error) {
		a, errA := admit(t, in[0])
		b, errB := admit(t, in[1])
		if err := errors.Join(errA, errB); err != nil {
			return value.None, err
		}
		return operation(t, a, b), nil
	}, operand, operand)
}

func least(t *value.Table, a, b value.ID) value.ID {
	if t.Compare(a, b) <= 0 {
		return a
	}
	return b
}

func greatest(t *value.Table, a, b value.ID) value.ID {
	if t.Compare(a, b) >= 0 {
		return a
	}
	return b
}

// asSet sorts a list and drops its repeats.
func asSet(t *value.Table, list value.ID) (value.ID, error) {
	if t.Kind(list) != value.List {
		return value.None, notList(t, list)
	}
	if t.IsSet(list) {
		return list, nil
	}
	items := slices.Clone(t.Items(list))
	slices.SortFunc(items, t.Compare)
	return t.List(slices.Compact(items)...), nil
}

// setOperation keeps the members that are only in the first set, in both, or only in the second.
func setOperation(first, both, second bool) func(t *value.Table, a, b value.ID) value.ID {
	return func(t *value.Table, a, b value.ID) value.ID {
		if a == b && both {
			return a
		}
		var room [256]value.ID
		kept, left, right := room[:0], t.Items(a), t.Items(b)
		fromLeft, fromRight := len(left), len(right)
		for len(left) > 0 && len(right) > 0 {
			switch x, y := left[0], right[0]; {
			case x == y:
				if left, right = left[1:], right[1:]; both {
					kept = append(kept, x)
				}
			case t.Compare(x, y) < 0:
				if left = left[1:]; first {
					kept = append(kept, x)
				}
			default:
				if right = right[1:]; second {
					kept = append(kept, y)
				}
			}
		}
		if first {
			kept = append(kept, left...)
		}
		if second {
			kept = append(kept, right...)
		}
		// The result holds or lies within each operand, so an equal size means an equal set.
		switch {
		case len(kept) == fromLeft:
			return a
		case len(kept) == fromRight && both:
			return b
		}
		return t.Set(kept)
	}
}

// An interval is a pair of numbers; the least and the greatest number stand for the infinities.
func asInterval(t *value.Table, v value.ID) (value.ID, error) {
	if t.Kind(v) == value.Pair {
		low, lowOK := t.Int(t.Items(v)[0])
		high, highOK := t.Int(t.Items(v)[1])
		if lowOK && highOK && low <= high {
			return v, nil
		}
	}
	return value.None, fmt.Errorf("%s is not an interval: fn:pair(Low, High) with Low <= High", t.Literal(v))
}

func hull(t *value.Table, a, b value.ID) value.ID {
	x, y := t.Items(a), t.Items(b)
	low, high := least(t, x[0], y[0]), greatest(t, x[1], y[1])
	if low == x[0] && high == x[1] {
		return a
	}
	return t.Pair(low, high)
}

func widen(t *value.Table, old, next value.ID) value.ID {
	before, after := t.Items(old), t.Items(next)
	low, high := after[0], after[1]
	if low != before[0] {
		low = t.Number(math.MinInt64)
	}
	if high != before[1] {
		high = t.Number(math.MaxInt64)
	}
	return t.Pair(low, high)
}

func intervalSum(t *value.Table, a, b value.ID) value.ID {
	bound := func(side int, infinity int64) value.ID {
		x, y := t.Bits(t.Items(a)[side]), t.Bits(t.Items(b)[side])
		sum, ok := add(x, y)
		switch {
		case x == infinity || y == infinity:
			sum = infinity
		case !ok && x < 0:
			sum = math.MinInt64
		case !ok:
			sum = math.MaxInt64
		}
		return t.Number(sum)
	}
	return t.Pair(bound(0, math.MinInt64), bound(1, math.MaxInt64))
}
