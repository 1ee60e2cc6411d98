package sets

import (
	"math"
	"math/bits"
	"slices"
)

// view is the words of a set, in one of two forms. A window is the part of a bitmap from word first on.
// A sparse set is a rising list of pieces: 32 bits of the bitmap, with their index above them.
type view struct {
	words []uint64
	first uint32
}

// sparse stands in place of a first word.
const sparse = math.MaxUint32

func piece(index, half uint32) uint64 { return uint64(index)<<32 | uint64(half) }

func indexOf(piece uint64) uint32 { return uint32(piece >> 32) }

// seek returns the place of the first piece with at least some index.
func seek(pieces []uint64, index uint32) int {
	at, _ := slices.BinarySearch(pieces, piece(index, 0))
	return at
}

// half returns the bits of a window that a piece of some index would hold.
func (v view) half(index uint32) uint32 {
	if at := index/2 - v.first; at < uint32(len(v.words)) {
		return uint32(v.words[at] >> (index % 2 * 32))
	}
	return 0
}

// bitsAt returns the bits of one of the words, and the member for which the lowest stands.
func (v view) bitsAt(i int) (base uint32, word uint64) {
	if v.first == sparse {
		return indexOf(v.words[i]) * 32, uint64(uint32(v.words[i]))
	}
	return (v.first + uint32(i)) * 64, v.words[i]
}

// span returns the words of the bitmap that a view covers. It must not be empty.
func (v view) span() (first, end uint32) {
	if v.first == sparse {
		return indexOf(v.words[0]) / 2, indexOf(v.words[len(v.words)-1])/2 + 1
	}
	return v.first, v.first + uint32(len(v.words))
}

// addTo sets the view's members in a window that covers them.
func (v view) addTo(window view) {
	if v.first == sparse {
		for _, p := range v.words {
			window.words[indexOf(p)/2-window.first] |= uint64(uint32(p)) << (indexOf(p) % 2 * 32)
		}
		return
	}
	to := window.words[v.first-window.first:][:len(v.words)]
	for i, word := range v.words {
		to[i] |= word
	}
}

// putPieces writes the halves of a word that have members from place n on, and returns the next place.
// It may write one more, which spares it a branch.
func putPieces(pieces []uint64, n int, at uint32, word uint64) int {
	pieces[n] = piece(2*at, uint32(word))
	n += nonzero(uint32(word))
	pieces[n] = piece(2*at+1, uint32(word>>32))
	return n + nonzero(uint32(word>>32))
}

func nonzero(half uint32) int { return int((uint64(half) + math.MaxUint32) >> 32) }

func emptyWindow(first, end uint32, buffer *[]uint64) view {
	*buffer = slices.Grow((*buffer)[:0], int(end-first))[:end-first]
	clear(*buffer)
	return view{*buffer, first}
}

// suitsWindow lets a window be somewhat larger than the pieces, since it is faster.
func suitsWindow(words, pieces int) bool { return 2*words <= 3*pieces }

// canonical returns the one form in which a set is stored, perhaps in the buffer, and the number of its members.
func (v view) canonical(buffer *[]uint64) (_ view, count int) {
	if v.first == sparse {
		for _, p := range v.words {
			count += bits.OnesCount32(uint32(p))
		}
		if count < 2 {
			return v, count
		}
		if first, end := v.span(); suitsWindow(int(end-first), len(v.words)) {
			window := emptyWindow(first, end, buffer)
			v.addTo(window)
			return window, count
		}
		return v, count
	}
	for len(v.words) > 0 && v.words[0] == 0 {
		v.words, v.first = v.words[1:], v.first+1
	}
	for len(v.words) > 0 && v.words[len(v.words)-1] == 0 {
		v.words = v.words[:len(v.words)-1]
	}
	pieces := 0
	for _, word := range v.words {
		count, pieces = count+bits.OnesCount64(word), pieces+nonzero(uint32(word))+nonzero(uint32(word>>32))
	}
	if suitsWindow(len(v.words), pieces) {
		return v, count
	}
	*buffer = slices.Grow((*buffer)[:0], pieces+1)[:pieces+1]
	n := 0
	for i, word := range v.words {
		n = putPieces(*buffer, n, v.first+uint32(i), word)
	}
	return view{(*buffer)[:n], sparse}, count
}

// hash adds up products that do not wait for each other.
func (v view) hash() uint32 {
	const golden = 0x9E3779B97F4A7C15
	sum, factor := uint64(v.first), uint64(v.first)*golden|1
	for _, word := range v.words {
		factor += golden << 1 & math.MaxUint64
		high, low := bits.Mul64(word^golden, factor)
		sum += high ^ low
	}
	return uint32(sum * golden >> 32)
}
