package value

import (
	"cmp"
	"math"
	"slices"
)

// Compare orders all constants: by kind, then by value. The order does not depend on
// when they were interned, so it is the same in every run.
func (t *Table) Compare(a, b ID) int {
	if a == b || max(a, b) < firstPaged {
		return cmp.Compare(a, b)
	}
	if min(a, b) < firstPaged {
		if order := cmp.Compare(t.Kind(a), t.Kind(b)); order != 0 {
			return order
		}
		return cmp.Compare(t.Bits(a), t.Bits(b))
	}
	p, i := t.locate(a)
	q, j := t.locate(b)
	switch {
	case p.spread != nil && p.spread == q.spread:
		return cmp.Compare(a, b)
	case p.kind != q.kind:
		return cmp.Compare(p.kind, q.kind)
	case p.spread != nil || q.spread != nil:
		return cmp.Or(cmp.Compare(p.rank(), q.rank()), cmp.Compare(a, b))
	case p.kind == Float:
		x, y := p.bits[i], q.bits[j]
		return cmp.Or(cmp.Compare(math.Float64frombits(uint64(x)), math.Float64frombits(uint64(y))), cmp.Compare(x, y))
	case p.bits != nil:
		return cmp.Compare(p.bits[i], q.bits[j])
	case p.texts != nil:
		return cmp.Compare(p.texts[i], q.texts[j])
	}
	return t.CompareRows(p.items(i), q.items(j))
}

// CompareRows orders sequences of constants by their first difference.
func (t *Table) CompareRows(a, b []ID) int { return slices.CompareFunc(a, b, t.Compare) }

func (p *page) rank() int {
	if p.spread == nil {
		return math.MaxInt
	}
	return p.spread.Rank
}
