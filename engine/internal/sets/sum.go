package sets

import (
	"math/bits"
	"slices"
)

// accumulator is a bitmap of all members, in which unions are made. Marks keep the cost of a sparse one low.
type accumulator struct {
	words   []uint64
	marks   []uint64 // a bit for each word that is in use
	touched []uint32 // the marks that are
	lent    []uint64 // the words of the last result, which have yet to be cleared
	pieces  []uint64
}

func (a *accumulator) cover(words uint32) {
	if int(words) > len(a.words) {
		a.words = append(a.words, make([]uint64, 2*int(words)-len(a.words))...)
		a.marks = append(a.marks, make([]uint64, len(a.words)/64+1-len(a.marks))...)
	}
}

func (a *accumulator) mark(at uint32, marks uint64) {
	if a.marks[at] == 0 {
		a.touched = append(a.touched, at)
	}
	a.marks[at] |= marks
}

// sum returns the union of some sets, none of them empty. It is valid until the next.
func (f *Family) sum(all []Set) view {
	a := &f.accumulator
	clear(a.lent)
	a.lent, a.touched = nil, a.touched[:0]
	last := Empty
	for _, s := range all {
		if isSingle(s) {
			at := uint32(s >> 1 / 64)
			a.cover(at + 1)
			a.words[at] |= 1 << (s >> 1 % 64)
			a.mark(at/64, 1<<(at%64))
			f.Offered++
			continue
		}
		e := &f.entries[s>>1]
		if f.Offered += int64(e.count); s != last {
			a.add(view{f.heap.words(e.at, e.length), e.first})
			f.Words, last = f.Words+int64(e.length), s
		}
	}
	return a.take()
}

func (a *accumulator) add(v view) {
	first, end := v.span()
	if a.cover(end); v.first == sparse {
		for _, p := range v.words {
			at := indexOf(p) / 2
			a.words[at] |= uint64(uint32(p)) << (indexOf(p) % 2 * 32)
			a.mark(at/64, 1<<(at%64))
		}
		return
	}
	v.addTo(view{a.words, 0})
	for ; first < end; first = (first | 63) + 1 {
		a.mark(first/64, ^uint64(0)>>(64-min(end-first, 64))<<(first%64))
	}
}

func (a *accumulator) take() view {
	slices.Sort(a.touched)
	lowest, highest, used := a.touched[0], a.touched[len(a.touched)-1], 0
	for _, at := range a.touched {
		used += bits.OnesCount64(a.marks[at])
	}
	first, end := 64*lowest+uint32(bits.TrailingZeros64(a.marks[lowest])), 64*highest+uint32(bits.Len64(a.marks[highest]))
	if suitsWindow(int(end-first), used) {
		for _, at := range a.touched {
			a.marks[at] = 0
		}
		a.lent = a.words[first:end]
		return view{a.lent, first}
	}
	pieces, n := slices.Grow(a.pieces[:0], 2*used+1)[:2*used+1], 0
	for _, at := range a.touched {
		for marks := a.marks[at]; marks != 0; marks &= marks - 1 {
			word := 64*at + uint32(bits.TrailingZeros64(marks))
			n, a.words[word] = putPieces(pieces, n, word, a.words[word]), 0
		}
		a.marks[at] = 0
	}
	a.pieces = pieces
	return view{pieces[:n], sparse}
}
