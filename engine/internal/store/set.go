package store

import (
	"github.com/irdl/irdl/engine/internal/columns"
	"github.com/irdl/irdl/engine/value"
	"github.com/irdl/irdl/internal/parallel"
)

// rowSet tells new rows from known ones. It keeps a small set for each value of one key column,
// so that work on neighbouring keys stays in cache. A key's bucket is a list while it is short
// and then a hash table. Pairs have denser forms, and rows of one column are bits in the directory.
type rowSet struct {
	route
	shards shards[setShard]
}

type setShard struct {
	keys    directory
	buckets arena
	pairs   pairState
	warmed  value.ID
}

const (
	maxListClass = 3
	wordBits     = 5
)

func newRowSet(shape Shape, pool parallel.Pool) *rowSet {
	width, key := shape.Width, shape.Key
	s := &rowSet{route: route{width: width, column: key}}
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
		return part.addPairs(rows, fresh, s.column)
	}
	part.warm(rows, s.route)
	return part.addWide(rows, fresh, s.route)
}

func (s *rowSet) reset() {
	for i := range s.shards.parts {
		s.shards.parts[i].part.keys.reset()
		s.shards.parts[i].part.buckets.reset()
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

// crowded reports whether a hash table is too full for one more entry.
func crowded(bucket []value.ID) bool {
	class := bucket[1] & classMask
	return class > maxListClass && bucket[0] >= 3<<(class-2)
}

// restOf returns the columns of a row other than the key, in an order of the set's own.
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
		slot, rest := s.keys.slot(row[by.column]), by.restOf(row, &room)
		if *slot == 0 {
			*slot, _ = s.buckets.allocate(0)
		}
		bucket := s.buckets.at(*slot)
		entry := findRest(bucket, rest)
		if entry != nil && entry[0] != 0 {
			continue
		}
		if entry == nil || crowded(bucket) {
			bucket = s.regrowWide(slot, len(rest))
			entry = findRest(bucket, rest)
		}
		copyRow(entry, rest)
		bucket[0]++
		fresh = fresh[:len(fresh)+len(row)]
		copyRow(fresh[len(fresh)-len(row):], row)
	}
	return fresh
}

// findRest returns the entry that holds the rest of a row, or the empty one where it belongs,
// or nil if the bucket is a full list.
func findRest(bucket, rest []value.ID) []value.ID {
	class := bucket[1]
	entries := bucket[header : header+len(rest)<<class]
	if class > maxListClass {
		return probe(entries, len(rest), 1<<class-1, rest)
	}
	for ; len(entries) > 0; entries = entries[len(rest):] {
		if entries[0] == 0 || HasPrefix(entries, rest) {
			return entries
		}
	}
	return nil
}

func (s *setShard) regrowWide(slot *value.ID, stride int) []value.ID {
	old := s.buckets.at(*slot)
	address, bucket := s.buckets.allocate(old[1] + 1)
	bucket[0] = old[0]
	for entries := old[header : header+stride<<old[1]]; len(entries) > 0; entries = entries[stride:] {
		if entries[0] != 0 {
			copyRow(findRest(bucket, entries[:stride]), entries[:stride])
		}
	}
	s.buckets.release(*slot)
	*slot = address
	return bucket
}

// find marks the rows, given by columns, that are in the set.
func (s *rowSet) find(keys []*Column, n int, found *Spans) {
	var row, room [columns.Max]value.ID
	for i, key := range keys[s.column][:n] {
		part, has := s.shards.of(key>>s.shift), false
		switch slot := part.keys.get(key >> s.shift); {
		case s.width == 1:
			has = slot>>(key%32)&1 != 0
		case s.width == 2:
			has = part.hasPair(slot, keys[^s.column&1][i])
		case slot != 0:
			entry := findRest(part.buckets.at(slot), s.restOf(gather(keys, i, &row), &room))
			has = entry != nil && entry[0] != 0
		}
		found[i] = present[:OneIf(has)]
	}
}
