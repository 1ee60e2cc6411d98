package sets

import "math"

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
		m.result = f.intern(f.sum([]Set{a, b}))
		return m.result
	}
	if op == intersection && (left.first != sparse && right.first == sparse || left.first == right.first && len(right.words) < len(left.words)) {
		left, right, m.result = right, left, b
	}
	if rest, changed := f.filter(left, right, op); changed {
		m.result = f.intern(rest)
	}
	return m.result
}

// UnionOf returns the members of any of some sets, none of them empty. It may reorder them.
func (f *Family) UnionOf(all []Set) Set {
	switch len(all) {
	case 0:
		return Empty
	case 1, 2:
		return f.Union(all[0], all[len(all)-1])
	}
	f.offer(all)
	return f.intern(f.sum(all))
}

func (f *Family) offer(all []Set) {
	for _, s := range all {
		f.Offered += int64(f.Count(s))
	}
}

// Grow is UnionOf for an old set and more. It also returns what is new.
func (f *Family) Grow(old Set, more []Set) (all, added Set) {
	if f.offer(more); old == Empty || len(more) == 1 {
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
	pieces, kept := f.copyOf(pieces), 0
	far := len(b.words) > 16*len(pieces)
	for _, p := range pieces {
		var other uint32
		if b.first != sparse {
			other = b.half(indexOf(p))
		} else {
			if far {
				b.words = b.words[seek(b.words, indexOf(p)):]
			}
			for len(b.words) > 0 && indexOf(b.words[0]) < indexOf(p) {
				b.words = b.words[1:]
			}
			if len(b.words) > 0 && indexOf(b.words[0]) == indexOf(p) {
				other = uint32(b.words[0])
			}
		}
		half := uint32(p) & (other ^ flip)
		if lost |= uint32(p) ^ half; half != 0 {
			pieces[kept] = piece(indexOf(p), half)
			kept++
		}
	}
	return view{pieces[:kept], sparse}, lost != 0
}
