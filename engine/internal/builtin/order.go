package builtin

import (
	"errors"
	"fmt"
	"slices"

	"github.com/irdl/irdl/engine/value"
)

// Order is the members of an enumeration, from the least.
type Order []string

// directions says of each function, reducer and merge that picks by order whether it wants the least or the greatest.
var directions = map[string]int{"fn:least": -1, "fn:min": -1, "min": -1, "fn:greatest": 1, "fn:max": 1, "max": 1}

// PicksByOrder reports whether a function gives the least or the greatest of some values.
func PicksByOrder(function string) bool { return directions[function] != 0 }

// rank returns the place of a member, and for any other value one after the last.
func (o Order) rank(t *value.Table, id value.ID) int {
	if t.Kind(id) == value.Name {
		if at := slices.Index(o, t.Content(id)); at >= 0 {
			return at
		}
	}
	return len(o)
}

// compare extends the order to all values: the members come before the other names, within composites too.
func (o Order) compare(t *value.Table, a, b value.ID) int {
	switch kind := t.Kind(a); {
	case kind < value.Name || kind != t.Kind(b) || a == b:
	case kind > value.Name:
		return slices.CompareFunc(t.Items(a), t.Items(b), func(x, y value.ID) int { return o.compare(t, x, y) })
	default:
		if order := o.rank(t, a) - o.rank(t, b); order != 0 {
			return order
		}
	}
	return t.Compare(a, b)
}

func (o Order) pick(direction int) func(t *value.Table, a, b value.ID) value.ID {
	return func(t *value.Table, a, b value.ID) value.ID {
		if o.compare(t, a, b)*direction >= 0 {
			return a
		}
		return b
	}
}

// Op returns a comparison of numbers, or a function that picks one, as it is for members.
func (o Order) Op(numeric *Op, typeName string) *Op {
	check := func(t *value.Table, values []value.ID) error {
		if at := slices.IndexFunc(values, func(id value.ID) bool { return o.rank(t, id) == len(o) }); at >= 0 {
			return fmt.Errorf("%s is no member of %s", t.Brief(values[at]), typeName)
		}
		return nil
	}
	op := test(numeric.Name, func(t *value.Table, in []value.ID) (bool, error) {
		if a, b := o.rank(t, in[0]), o.rank(t, in[1]); max(a, b) < len(o) {
			return numeric.Accepts.Has(int64(a), int64(b)), nil
		}
		return false, check(t, in)
	}, Any, Any)
	if direction := directions[numeric.Name]; numeric.Accepts == 0 {
		ofList := numeric.Name == "fn:min" || numeric.Name == "fn:max"
		op = function(numeric.Name, Name, func(t *value.Table, in []value.ID) (value.ID, error) {
			if ofList {
				in = t.Items(in[0])
			}
			if len(in) == 0 {
				return value.None, errors.New("the list is empty")
			}
			picked, best := value.None, 0
			for _, id := range in {
				switch rank := o.rank(t, id); {
				case rank == len(o):
					return value.None, check(t, in)
				case picked == value.None || (rank-best)*direction > 0:
					picked, best = id, rank
				}
			}
			return picked, nil
		}, Any).variadic(1)
	}
	op.Detail = fmt.Sprint(o)
	return op
}

// Reducer returns a reducer as it is for members.
func (o Order) Reducer(reducer Reducer) Reducer {
	if direction := directions[reducer.Name]; direction != 0 {
		reducer.Pick, reducer.Detail = o.pick(direction), fmt.Sprint(o)
	}
	return reducer
}

// Merge returns a merge as it is for members.
func (o Order) Merge(merge *Merge) *Merge {
	if direction := directions[merge.Name]; direction != 0 {
		return &Merge{Name: fmt.Sprint(merge.Name, o), Type: merge.Type, Join: o.pick(direction)}
	}
	return merge
}
