package sets

import (
	"math"
	"math/bits"
	"slices"
)

// A union is made in a window while that has at most windowSpread words for each that goes in.
// Up to scatterSpread it is made in a bitmap whose pieces are marked, and beyond by sorting.
const (
	windowSpread  = 3
	scatterSpread = 256
)

// sum returns the union of some sets, none of them empty.
func (f *Family) sum(all []Set) view {
	var room [1]uint64
	lowest, highest, words := uint32(math.MaxUint32), uint32(0), 0
	for _, s := range all {
		v := f.view(s, &room)
		first, end := v.span()
		lowest, highest, words = min(lowest, first), max(highest, end), words+len(v.words)
	}
	if len(all) > 2 && words > 32*len(all) {
		slices.Sort(all)
		all = slices.Compact(all)
	}
	f.Words += int64(words)
	switch span := int(highest - lowest); {
	case span <= windowSpread*words:
		window := emptyWindow(lowest, highest, &f.summed)
		for _, s := range all {
			f.view(s, &room).addTo(window)
		}
		return window
	case span <= scatterSpread*words:
		f.scattered.cover(highest)
		for _, s := range all {
			v := f.view(s, &room)
			if v.first != sparse {
				f.summed = v.appendPieces(f.summed[:0])
				v.words = f.summed
			}
			f.scattered.add(v.words)
		}
		f.summed = f.scattered.take(lowest, highest, f.summed[:0])
	default:
		f.summed = f.summed[:0]
		for _, s := range all {
			f.summed = f.view(s, &room).appendPieces(f.summed)
		}
		f.summed = sorted(f.summed)
	}
	return view{f.summed, sparse}
}

func sorted(pieces []uint64) []uint64 {
	slices.Sort(pieces)
	merged := pieces[:1]
	for _, p := range pieces[1:] {
		if last := &merged[len(merged)-1]; indexOf(*last) == indexOf(p) {
			*last |= p
		} else {
			merged = append(merged, p)
		}
	}
	return merged
}

// scattered is a bitmap of all members, with a mark for each piece that is in use. Between operations it is empty.
type scattered struct {
	halves []uint32
	marks  []uint64
}

func (s *scattered) cover(words uint32) {
	if int(2*words) > len(s.halves) {
		s.halves, s.marks = make([]uint32, 4*words), make([]uint64, words/16+1)
	}
}

func (s *scattered) add(pieces []uint64) {
	for _, p := range pieces {
		s.halves[indexOf(p)] |= uint32(p)
		s.marks[indexOf(p)/64] |= 1 << (indexOf(p) % 64)
	}
}

// take empties the bitmap, which has members only between two words, into pieces.
func (s *scattered) take(first, end uint32, pieces []uint64) []uint64 {
	for at := first / 32; at <= (end-1)/32; at++ {
		for marks := s.marks[at]; marks != 0; marks &= marks - 1 {
			index := 64*at + uint32(bits.TrailingZeros64(marks))
			pieces, s.halves[index] = append(pieces, piece(index, s.halves[index])), 0
		}
		s.marks[at] = 0
	}
	return pieces
}
