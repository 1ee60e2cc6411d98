package sets

import (
	"math"
	"slices"
)

type operation uint32

const (
	union operation = iota + 1
	intersection
	difference
)

// memo is a recent result. Where many keys have equal sets, most operations are repeats.
type memo struct {
	operation
	a, b, result Set
}

const (
	memoBits = 12
	memoSize = 1 << memoBits
)

// Union returns the members of either set.
func (f *Family) Union(a, b Set) Set {
	if a == Empty || b == Empty || a == b {
		return max(a, b)
	}
	return f.combine(union, min(a, b), max(a, b))
}

// Intersect returns the members of both sets.
func (f *Family) Intersect(a, b Set) Set {
	if a == Empty || b == Empty || a == b {
		return min(a, b)
	}
	return f.combine(intersection, min(a, b), max(a, b))
}

// Subtract returns the members of a that b lacks.
func (f *Family) Subtract(a, b Set) Set {
	switch {
	case a == Empty || a == b:
		return Empty
	case b == Empty:
		return a
	}
	return f.combine(difference, a, b)
}

func (f *Family) combine(op operation, a, b Set) Set {
	m := &f.memo[(uint64(a)<<32|uint64(b)+uint64(op)<<30)*0x9E3779B97F4A7C15>>(64-memoBits)]
	if m.operation == op && m.a == a && m.b == b {
		return m.result
	}
	*m = memo{op, a, b, a}
	var roomA, roomB [1]uint64
	left, right := f.view(a, &roomA), f.view(b, &roomB)
	if op == union {
		offered := f.Offered
		m.result = f.intern(f.sum([]Set{a, b}))
		f.Offered = offered // one of them is the old set
		return m.result
	}
	if op == intersection && f.probed.prefers(a, left, b, right) {
		a, b, left, right, m.result = b, a, right, left, b
	}
	if left.first == sparse && right.first == sparse {
		right = f.probed.windowOf(b, right, len(left.words))
	}
	f.probed.recent = [2]Set{a, b}
	if rest, changed := f.filter(left, right, op); changed {
		m.result = f.intern(rest)
	}
	return m.result
}

// UnionOf returns the members of any of some sets, none of them empty.
func (f *Family) UnionOf(all []Set) Set {
	switch len(all) {
	case 0:
		return Empty
	case 1, 2:
		return f.Union(all[0], all[len(all)-1])
	}
	return f.intern(f.sum(all))
}

// Grow is UnionOf for an old set and more. It also returns what is new.
func (f *Family) Grow(old Set, more []Set) (all, added Set) {
	if old == Empty || len(more) == 1 {
		for _, set := range more[:min(len(more), 2)] { // a longer sum counts for itself
			f.Offered += int64(f.Count(set))
		}
		added = f.Subtract(f.UnionOf(more), old)
	} else {
		var room [1]uint64
		rest, _ := f.filter(f.sum(more), f.view(old, &room), difference)
		added = f.intern(rest)
	}
	return f.Union(old, added), added
}

// filter returns the intersection or the difference, and whether that may be less than a.
// For an intersection, b must be a window if a is.
func (f *Family) filter(a, b view, op operation) (rest view, changed bool) {
	if a.first == sparse {
		return f.filterPieces(a.words, b, op)
	}
	first, end := a.span()
	if b.first == sparse {
		for _, p := range b.words[seek(b.words, 2*first):seek(b.words, 2*end)] {
			if a.half(indexOf(p))&uint32(p) != 0 {
				if !changed {
					a.words, changed = f.copyOf(a.words), true
				}
				a.words[indexOf(p)/2-first] &^= uint64(uint32(p)) << (indexOf(p) % 2 * 32)
			}
		}
		return a, changed
	}
	from, to := max(first, b.first), min(end, b.first+uint32(len(b.words)))
	if from >= to {
		if op == intersection {
			return view{}, true
		}
		return a, false
	}
	other, lost := b.words[from-b.first:to-b.first], uint64(0)
	if op == intersection {
		both := f.copyOf(a.words[from-first : to-first])
		for i, word := range other {
			lost |= both[i] &^ word
			both[i] &= word
		}
		return view{both, from}, lost != 0 || len(both) < len(a.words)
	}
	a.words = f.copyOf(a.words)
	overlap := a.words[from-first:][:len(other)]
	for i, word := range other {
		lost |= overlap[i] & word
		overlap[i] &^= word
	}
	return a, lost != 0
}

func (f *Family) copyOf(words []uint64) []uint64 {
	f.Words += int64(len(words))
	f.filtered = append(f.filtered[:0], words...)
	return f.filtered
}

func (f *Family) filterPieces(pieces []uint64, b view, op operation) (rest view, changed bool) {
	var flip, lost uint32
	if op == difference {
		flip = math.MaxUint32
	}
	f.Words += int64(len(pieces))
	f.filtered = slices.Grow(f.filtered[:0], len(pieces))
	kept, n := f.filtered[:len(pieces)], 0
	for _, p := range pieces {
		var other uint32
		if b.first != sparse {
			other = b.half(indexOf(p))
		} else if b.words = b.words[seek(b.words, indexOf(p)):]; len(b.words) > 0 && indexOf(b.words[0]) == indexOf(p) {
			other = uint32(b.words[0])
		}
		half := uint32(p) & (other ^ flip)
		kept[n] = piece(indexOf(p), half)
		lost, n = lost|(uint32(p)^half), n+nonzero(half)
	}
	return view{kept[:n], sparse}, lost != 0
}

// probed is a sparse set as a bitmap of all members. Testing pieces against that is far quicker than
// merging two lists, and successive operations often have a set in common.
type probed struct {
	set    Set
	pieces []uint64
	words  []uint64
	recent [2]Set // the last operands
}

// prefers reports whether b's pieces should be tested against a, rather than the other way round.
func (p *probed) prefers(a Set, left view, b Set, right view) bool {
	switch {
	case left.first != sparse || right.first != sparse:
		return right.first == sparse
	case len(left.words) > 8*len(right.words) || len(right.words) > 8*len(left.words):
		return len(right.words) < len(left.words)
	}
	return b != p.set && (a == p.set || a == p.recent[0] || a == p.recent[1])
}

// windowOf returns a sparse set as a window, if so many tests repay that.
func (p *probed) windowOf(s Set, v view, tests int) view {
	if s != p.set {
		if tests < 4 || len(v.words) > 8*tests {
			return v
		}
		for _, old := range p.pieces {
			p.words[indexOf(old)/2] = 0
		}
		if _, end := v.span(); int(end) > len(p.words) {
			p.words = make([]uint64, 2*end)
		}
		p.set, p.pieces = s, append(p.pieces[:0], v.words...)
		v.addTo(view{p.words, 0})
	}
	return view{p.words, 0}
}
