package builtin

import (
	"slices"

	"github.com/irdl/irdl/engine/value"
)

// rank counts the items of a sorted list that precede a value, by binary search. It is how rules
// find a predecessor, or the members of a range, without looking at all pairs.
var rank = function("fn:list:rank", Number, func(t *value.Table, in []value.ID) (value.ID, error) {
	before, _ := slices.BinarySearchFunc(t.Items(in[0]), in[1], t.Compare)
	return t.Number(int64(before)), nil
}, List, Any)
