package store

import (
	"math"
	"math/bits"
	"slices"

	"github.com/irdl/irdl/engine/internal/columns"
	"github.com/irdl/irdl/engine/value"
)

// packedIndex holds a complete table's rows grouped by key, with no gaps. Groups are numbered
// from 1: by the rank of their key if that is one column of ids that lie close, else by a map.
type packedIndex struct {
	width      int
	keys, rest []int

	ranks  ranking
	groups KeyMap
	starts []uint32 // where each group begins in data, in rows; nil if each has one
	data   []value.ID
}

// ranking is a bitmap of ids that knows how many come before each word. It is a small fraction
// of an array indexed by id, so look-ups stay in cache.
type ranking struct {
	lowest value.ID
	words  []rankWord
}

type rankWord struct{ present, before uint32 }

func newRanking(blocks [][]value.ID, width, column int, lowest, highest value.ID) (r ranking, count uint32) {
	r = ranking{lowest, make([]rankWord, (highest-lowest)/32+1)}
	for _, block := range blocks {
		for at := column; at < len(block); at += width {
			r.words[(block[at]-lowest)/32].present |= 1 << ((block[at] - lowest) % 32)
		}
	}
	for i := range r.words {
		r.words[i].before = count
		count += uint32(bits.OnesCount32(r.words[i].present))
	}
	return r, count
}

// of returns an id's rank, from 1, or 0 if it is absent.
func (r ranking) of(id value.ID) uint32 {
	if id -= r.lowest; int(id/32) >= len(r.words) {
		return 0
	}
	word := r.words[id/32]
	upTo := word.present << (^id % 32)
	return (word.before + uint32(bits.OnesCount32(upTo))) * (upTo >> 31)
}

func (p *packedIndex) build(blocks [][]value.ID) {
	if len(p.keys) == 0 {
		p.data = slices.Concat(blocks...)
		return
	}
	rows, key, stride := CountRows(blocks, p.width), p.keys[0], len(p.rest)
	p.data = make([]value.ID, rows*stride)
	var numbers []uint32 // each row's group, if groups are numbered by the map
	if lowest, highest := span(blocks, p.width, key); len(p.keys) == 1 && int(highest-lowest)/32 < 8*rows+256 {
		p.rankGroups(blocks, rows, lowest, highest)
	} else {
		numbers, p.starts = numberGroups(&p.groups, blocks, p.width, p.keys)
	}
	accumulate(p.starts)
	for _, block := range blocks {
		for ; len(block) > 0; block = block[p.width:] {
			group := p.ranks.of(block[key])
			if numbers != nil {
				group, numbers = numbers[0], numbers[1:]
			}
			place := group - 1
			if p.starts != nil {
				place = p.starts[group+1]
				p.starts[group+1]++
			}
			to := p.data[int(place)*stride:]
			for k, column := range p.rest {
				to[k] = block[column]
			}
		}
	}
}

func (p *packedIndex) rankGroups(blocks [][]value.ID, rows int, lowest, highest value.ID) {
	var groups uint32
	if p.ranks, groups = newRanking(blocks, p.width, p.keys[0], lowest, highest); int(groups) == rows {
		return
	}
	p.starts = make([]uint32, groups+3)
	for _, block := range blocks {
		for at := p.keys[0]; at < len(block); at += p.width {
			p.starts[p.ranks.of(block[at])+2]++
		}
	}
}

// numberGroups returns each row's group, from 1, and the size of each group two places further on.
func numberGroups(groups *KeyMap, blocks [][]value.ID, width int, keys []int) (numbers, sizes []uint32) {
	var room [columns.Max]value.ID
	numbers, sizes = make([]uint32, 0, CountRows(blocks, width)), make([]uint32, 3)
	for _, block := range blocks {
		for ; len(block) > 0; block = block[width:] {
			group := groups.Slot(Project(block, keys, &room))
			if *group == 0 {
				*group, sizes = value.ID(len(sizes)-2), Extend(sizes, 1)
			}
			sizes[*group+2]++
			numbers = append(numbers, uint32(*group))
		}
	}
	return numbers, sizes
}

func accumulate[Size int | uint32](sizes []Size) {
	for i := 1; i < len(sizes); i++ {
		sizes[i] += sizes[i-1]
	}
}

// span returns the lowest and the highest id in a column.
func span(blocks [][]value.ID, width, column int) (lowest, highest value.ID) {
	lowest = math.MaxUint32
	for _, block := range blocks {
		for at := column; at < len(block); at += width {
			lowest, highest = min(lowest, block[at]), max(highest, block[at])
		}
	}
	return min(lowest, highest), highest
}

func (p *packedIndex) find(keys []*Column, n int, found *Spans) {
	stride, starts, data, ranks := len(p.rest), p.starts, p.data, p.ranks
	switch {
	case len(p.keys) == 0 || len(data) == 0:
		for i := range found[:n] {
			found[i] = data
		}
	case starts == nil:
		for i, key := range keys[0][:n] {
			end := int(ranks.of(key)) * stride
			found[i] = data[max(end-stride, 0):end]
		}
	case ranks.words != nil:
		for i, key := range keys[0][:n] {
			group := ranks.of(key)
			found[i] = data[int(starts[group])*stride : int(starts[group+1])*stride]
		}
	default:
		var room [columns.Max]value.ID
		for i := range found[:n] {
			group := p.groups.Get(gather(keys, i, &room))
			found[i] = data[int(starts[group])*stride : int(starts[group+1])*stride]
		}
	}
}

// reset does nothing: a complete table is never emptied.
func (p *packedIndex) reset() {}
