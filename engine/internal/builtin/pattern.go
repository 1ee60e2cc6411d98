package builtin

import (
	"slices"

	"github.com/irdl/irdl/engine/value"
)

// MaxParts is the most items that a pattern has. A struct has two for each field.
const MaxParts = 62

// Constructor returns the function that builds lists, pairs or structs.
func Constructor(kind value.Kind) *Op { return ops["fn:"+kind.String()] }

func buildAll(kind value.Kind) func(t *value.Table, in, results []value.ID) {
	return func(t *value.Table, in, results []value.ID) {
		t.Composites(kind, in, results)
		for i, result := range results {
			if t.CheckLimits(result) != nil {
				results[i] = value.None
			}
		}
	}
}

// Destructor returns the predicate that yields the items of the lists, pairs or structs of some length.
func Destructor(kind value.Kind, length int) *Op {
	return pattern("this pattern", []Type{TypeOf(kind)}, slices.Repeat([]Type{Any}, length), func(t *value.Table, in, out []value.ID) ([]value.ID, error) {
		return append(out, t.Match(in[0], kind, length)...), nil
	})
}
