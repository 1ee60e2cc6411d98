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
	*values = reaching(*values, ref.Index())
	(*values)[ref.Index()] = v
}

// reaching returns a slice that has an index. It grows by doubling, which append does not do for long ones.
func reaching[Value any](values []Value, index int) []Value {
	if index < len(values) {
		return values
	}
	return append(make([]Value, 0, 2*index+1), values...)[:2*index+1]
}
