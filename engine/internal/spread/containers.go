package spread

import (
	"iter"
	"math"
	"math/bits"

	"github.com/irdl/irdl/engine/internal/store"
	"github.com/irdl/irdl/engine/value"
)

const pageSize = 1 << 11

// paged is an array that grows without moving, and so leaves no garbage.
type paged[T any] struct {
	pages []*[pageSize]T
	len   int
}

func (p *paged[T]) at(i value.ID) *T { return &p.pages[i/pageSize][i%pageSize] }

func (p *paged[T]) push(item T) {
	if p.len%pageSize == 0 {
		p.pages = append(p.pages, new([pageSize]T))
	}
	*p.at(value.ID(p.len)) = item
	p.len++
}

func (p *paged[T]) all() iter.Seq[*T] {
	return func(yield func(*T) bool) {
		for i := 0; i < p.len && yield(p.at(value.ID(i))); i++ {
		}
	}
}

const noRank = math.MaxUint32

// ranks is a bitmap with two more above it, each with a bit for each word below that is in use.
type ranks [3][]uint64

func (r *ranks) add(rank uint32) {
	for level := range r {
		if missing := int(rank/64) + 1 - len(r[level]); missing > 0 {
			r[level] = store.Extend(r[level], missing)
		}
		word := &r[level][rank/64]
		if *word |= 1 << (rank % 64); *word != 1<<(rank%64) {
			return
		}
		rank /= 64
	}
}

func (r *ranks) remove(rank uint32) {
	for level := 0; level < len(r) && int(rank/64) < len(r[level]); level, rank = level+1, rank/64 {
		if r[level][rank/64] &^= 1 << (rank % 64); r[level][rank/64] != 0 {
			return
		}
	}
}

func (r *ranks) clear() {
	for _, words := range r {
		clear(words)
	}
}

// next returns the first rank from one on, or noRank.
func (r *ranks) next(from uint32) uint32 {
	for level := 0; int(from/64) < len(r[level]); {
		switch rest := r[level][from/64] >> (from % 64); {
		case rest != 0:
			for from += uint32(bits.TrailingZeros64(rest)); level > 0; level-- {
				from = 64*from + uint32(bits.TrailingZeros64(r[level-1][from]))
			}
			return from
		case level+1 < len(r):
			level, from = level+1, from/64+1
		default:
			from = (from/64 + 1) * 64
		}
	}
	return noRank
}
