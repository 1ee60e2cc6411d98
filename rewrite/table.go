package rewrite

import "github.com/irdl/irdl/ir"

// table is a map from entities. Nearly every text looks some up, so it is a slice for each kind.
type table[Value any] [ir.KindType + 1][]Value

// get returns the value of an entity, or the zero value.
func (t *table[Value]) get(ref ir.Ref) (v Value) {
	if values := t[ref.Kind()]; ref.Index() < len(values) {
		return values[ref.Index()]
	}
	return v
}

func (t *table[Value]) set(ref ir.Ref, v Value) {
	values := &t[ref.Kind()]
	if missing := ref.Index() + 1 - len(*values); missing > 0 {
		*values = append(*values, make([]Value, missing)...)
	}
	(*values)[ref.Index()] = v
}
