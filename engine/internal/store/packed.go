package store

import (
	"math"
	"slices"

	"github.com/irdl/irdl/engine/internal/columns"
	"github.com/irdl/irdl/engine/value"
)

// packedIndex holds a complete table's rows grouped by key, with no gaps. A group's number is
// its one key less the lowest, if the keys lie close; otherwise a KeyMap gives it.
type packedIndex struct {
	width      int
	keys, rest []int

	lowest value.ID
	groups *KeyMap
	starts []uint32 // where each group begins in data, in rows
	data   []value.ID
}

func (p *packedIndex) build(blocks [][]value.ID) {
	rows := CountRows(blocks, p.width)
	if len(p.keys) == 0 {
		p.data = slices.Concat(blocks...)
		return
	}
	lowest, highest := span(blocks, p.width, p.keys[0])
	var numbers []value.ID // each row's group, if groups are numbered by the map
	if len(p.keys) == 1 && int(highest-lowest) < 16*rows+1024 {
		p.lowest, p.starts = lowest, make([]uint32, highest-lowest+3)
		for _, block := range blocks {
			for at := p.keys[0]; at < len(block); at += p.width {
				p.starts[block[at]-lowest+2]++
			}
		}
	} else {
		numbers = p.numberGroups(blocks, rows)
	}
	for group := 1; group < len(p.starts); group++ {
		p.starts[group] += p.starts[group-1]
	}
	stride, key := len(p.rest), p.keys[0]
	p.data = make([]value.ID, rows*stride)
	next := p.starts[1:]
	for _, block := range blocks {
		for ; len(block) > 0; block = block[p.width:] {
			group := block[key] - lowest
			if numbers != nil {
				group, numbers = numbers[0], numbers[1:]
			}
			to := p.data[int(next[group])*stride:]
			next[group]++
			for k, column := range p.rest {
				to[k] = block[column]
			}
		}
	}
	p.starts = p.starts[:len(p.starts)-1]
}

func (p *packedIndex) numberGroups(blocks [][]value.ID, rows int) []value.ID {
	var room [columns.Max]value.ID
	numbers := make([]value.ID, 0, rows)
	p.groups, p.starts = NewKeyMap(len(p.keys)), make([]uint32, 3) // group 0 is empty
	for _, block := range blocks {
		for ; len(block) > 0; block = block[p.width:] {
			group := p.groups.Slot(Project(block, p.keys, &room))
			if *group == 0 {
				*group, p.starts = value.ID(len(p.starts)-2), extend(p.starts, 1)
			}
			p.starts[*group+2]++
			numbers = append(numbers, *group)
		}
	}
	return numbers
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
	stride, starts, data := len(p.rest), p.starts, p.data
	switch {
	case starts == nil:
		for i := range found[:n] {
			found[i] = data
		}
	case p.groups == nil:
		for i, key := range keys[0][:n] {
			if group := int(key - p.lowest); group+1 < len(starts) {
				found[i] = data[int(starts[group])*stride : int(starts[group+1])*stride]
			} else {
				found[i] = nil
			}
		}
	default:
		var room [columns.Max]value.ID
		for i := range found[:n] {
			group := p.groups.Get(gather(keys, i, &room))
			found[i] = data[int(starts[group])*stride : int(starts[group+1])*stride]
		}
	}
}

func (p *packedIndex) reset() { p.groups, p.starts, p.data = nil, nil, nil }
