package store

import (
	"slices"

	"github.com/irdl/irdl/engine/internal/columns"
	"github.com/irdl/irdl/engine/value"
	"github.com/irdl/irdl/internal/parallel"
)

// rowSet tells new rows from known ones. It keeps a small set for each value of one key column.
// Pairs have denser forms than wider rows, and rows of one column are bits in the directory.
type rowSet struct {
	route
	order  []int // the columns, with the key first
	shards shards[setShard]
}

type setShard struct {
	wideMap
	pairs pairState
}

const wordBits = 5

// Set tells workers which rows none of them has had before.
type Set struct{ rows *rowSet }

// NewSet returns an empty set.
func NewSet(shape Shape, pool parallel.Pool) *Set { return &Set{newRowSet(shape, pool)} }

// Add records some rows and returns the new ones, which are valid until the scratch is used again.
func (s *Set) Add(rows []value.ID, scratch *Scratch) []value.ID {
	scratch.fresh = s.rows.add(rows, slices.Grow(scratch.fresh[:0], len(rows)), scratch)
	return scratch.fresh
}

func newRowSet(shape Shape, pool parallel.Pool) *rowSet {
	width, key := shape.Width, shape.Key
	s := &rowSet{route: route{width: width, column: key}, order: columns.All(width).List()}
	s.order[0], s.order[key] = key, 0
	var pairs pairState
	switch width {
	case 1:
		s.shift = wordBits
	case 2:
		pairs = newPairState(shape.Transient)
	}
	s.shards = newShards(pool, func(part *setShard, spread uint8) {
		part.keys.spread, part.buckets.stride = spread, width-1
		part.pairs, part.buckets.overflow = pairs, shape.Overflow
	})
	return s
}

// add records rows and appends the new ones to fresh, which must have room for all.
func (s *rowSet) add(rows, fresh []value.ID, scratch *Scratch) []value.ID {
	s.shards.each(rows, s.route, scratch, func(part *setShard, rows []value.ID) { fresh = s.addTo(part, rows, fresh) })
	return fresh
}

func (s *rowSet) addTo(part *setShard, rows, fresh []value.ID) []value.ID {
	switch s.width {
	case 1:
		return part.addSingles(rows, fresh)
	case 2:
		more := part.addPairs(rows, fresh, s.column)
		part.pairs.offered, part.pairs.kept = part.pairs.offered+len(rows), part.pairs.kept+len(more)-len(fresh)
		return more
	}
	part.warm(rows, s.width, s.order)
	return part.addWide(rows, fresh, s.route)
}

func (s *rowSet) reset() {
	for i := range s.shards.parts {
		s.shards.parts[i].part.reset()
	}
}

func (s *setShard) addSingles(rows, fresh []value.ID) []value.ID {
	for _, id := range rows {
		if word, bit := s.keys.slot(id>>wordBits), value.ID(1)<<(id%32); *word&bit == 0 {
			*word |= bit
			fresh = append(fresh, id)
		}
	}
	return fresh
}

// restOf returns the columns of a row other than the key, in the set's order.
func (r route) restOf(row []value.ID, room *[columns.Max]value.ID) []value.ID {
	if r.column == 0 {
		return row[1:]
	}
	copyRow(room[:], row)
	room[r.column] = row[0]
	return room[1:len(row)]
}

func (s *setShard) addWide(rows, fresh []value.ID, by route) []value.ID {
	var room [columns.Max]value.ID
	for ; len(rows) > 0; rows = rows[by.width:] {
		row := rows[:by.width]
		if _, added := s.insert(row[by.column], by.restOf(row, &room)); added {
			fresh = fresh[:len(fresh)+len(row)]
			copyRow(fresh[len(fresh)-len(row):], row)
		}
	}
	return fresh
}

// find marks the rows, given by columns, that are in the set.
func (s *rowSet) find(keys []*Column, n int, found *Spans) {
	var row, room [columns.Max]value.ID
	for i, key := range keys[s.column][:n] {
		part := s.shards.of(key >> s.shift)
		var has bool
		switch s.width {
		case 1:
			has = part.keys.get(key>>wordBits)>>(key%32)&1 != 0
		case 2:
			has = part.hasPair(part.keys.get(key), keys[^s.column&1][i])
		default:
			has = part.get(key, s.restOf(gather(keys, i, &row), &room)) != nil
		}
		found[i] = present[:OneIf(has)]
	}
}
