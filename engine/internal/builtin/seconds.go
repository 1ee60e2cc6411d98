package builtin

import (
	"fmt"

	"github.com/irdl/irdl/engine/value"
)

// secondsOp drops the keys from a list of pairs. fn:collect sorts, so collecting
// fn:pair(Key, Item) and then dropping the keys gives items in any order that a rule wants.
func secondsOp() *Op {
	return function("fn:list:seconds", List, func(t *value.Table, in []value.ID) (value.ID, error) {
		pairs := t.Items(in[0])
		seconds := make([]value.ID, len(pairs))
		for i, pair := range pairs {
			if t.Kind(pair) != value.Pair {
				return value.None, fmt.Errorf("%s is not a pair", t.Literal(pair))
			}
			seconds[i] = t.Items(pair)[1]
		}
		return t.List(seconds...), nil
	}, List)
}
