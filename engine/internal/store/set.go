package store

import (
	"math/bits"

	"github.com/irdl/irdl/engine/internal/columns"
	"github.com/irdl/irdl/engine/internal/work"
	"github.com/irdl/irdl/engine/value"
)

// rowSet tells new rows from known ones. It keeps a small set for each value of one key column,
// so that work on neighbouring keys stays in cache. A key's bucket is a list while it is short,
// then a hash table or, for pairs whose second values lie close, a bitmap.
// Rows of one column are bits in the directory itself.
type rowSet struct {
	route
	shards shards[setShard]
}

type setShard struct {
	keys    directory
	buckets arena
	moved   []value.ID
}

const (
	maxListClass = 3
	// A bitmap's form holds this flag, and above it the first id that it covers, a multiple of 64.
	bitmapFlag = 32
	wordBits   = 5
)

func newRowSet(width, key int, pool work.Pool) *rowSet {
	s := &rowSet{route: route{width: width, column: key}}
	if width == 1 {
		s.shift = wordBits
	}
	s.shards = newShards(pool, func(part *setShard, spread uint8) {
		part.keys.spread, part.buckets.stride = spread, width-1
	})
	return s
}

// add records rows and appends the new ones to fresh.
func (s *rowSet) add(rows, fresh []value.ID, scratch *Scratch) []value.ID {
	s.shards.each(rows, s.route, scratch, func(part *setShard, rows []value.ID) {
		switch s.width {
		case 1:
			fresh = part.addSingles(rows, fresh)
		case 2:
			fresh = part.addPairs(rows, fresh, s.column)
		default:
			fresh = part.addWide(rows, fresh, s.route)
		}
	})
	return fresh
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

func (s *setShard) addPairs(rows, fresh []value.ID, key int) []value.ID {
	var slot *value.ID
	var bucket []value.ID
	last := value.None
	for ; len(rows) >= 2; rows = rows[2:] {
		if rows[key&1] != last {
			last = rows[key&1]
			if slot = s.keys.slot(last); *slot == 0 {
				*slot, _ = s.buckets.allocate(1)
			}
			bucket = s.buckets.at(*slot)
		}
		id, form := rows[^key&1], bucket[1]
		if word := (id - form&^63) >> wordBits; form&bitmapFlag != 0 && word>>(form&classMask) == 0 {
			bit := value.ID(1) << (id % 32)
			if bucket[header+word]&bit != 0 {
				continue
			}
			bucket[header+word] |= bit
			bucket[0]++
		} else {
			entry, found := findID(bucket, id)
			if found {
				continue
			}
			if entry != nil && !crowded(bucket) {
				*entry = id
				bucket[0]++
			} else {
				bucket = s.regrowIDs(slot, id)
			}
		}
		fresh = append(fresh, rows[0], rows[1])
	}
	return fresh
}

// crowded reports whether a hash table is too full for one more entry.
func crowded(bucket []value.ID) bool {
	class := bucket[1] & classMask
	return class > maxListClass && bucket[0] >= 3<<(class-2)
}

// findID looks for an id in a bucket of single ids. If it is absent, entry is where a list or
// hash table would hold it, or nil if there is no such place.
func findID(bucket []value.ID, id value.ID) (entry *value.ID, found bool) {
	form := bucket[1]
	capacity := value.ID(1) << (form & classMask)
	entries := bucket[header : header+capacity]
	switch {
	case form&bitmapFlag != 0:
		word := (id - form&^63) >> wordBits
		return nil, word < capacity && entries[word]>>(id%32)&1 != 0
	case form <= maxListClass:
		for i, held := range entries {
			if held == id || held == 0 {
				return &entries[i], held == id
			}
		}
		return nil, false
	}
	for at := id * 0x9E3779B1 >> (32 - form&classMask); ; at = (at + 1) & (capacity - 1) {
		if held := entries[at]; held == id || held == 0 {
			return &entries[at], held == id
		}
	}
}

// regrowIDs moves a bucket's ids and one more into whichever form is smaller now.
func (s *setShard) regrowIDs(slot *value.ID, extra value.ID) []value.ID {
	old := s.buckets.at(*slot)
	form := old[1]
	ids := append(s.moved[:0], extra)
	for i, entry := range old[header : header+1<<(form&classMask)] {
		if form&bitmapFlag == 0 && entry != 0 {
			ids = append(ids, entry)
		}
		for ; form&bitmapFlag != 0 && entry != 0; entry &= entry - 1 {
			ids = append(ids, form&^63+value.ID(i<<wordBits+bits.TrailingZeros32(uint32(entry))))
		}
	}
	s.moved = ids
	s.buckets.release(*slot)
	low, high := extra, extra
	for _, id := range ids {
		low, high = min(low, id), max(high, id)
	}
	// A bitmap gets room to spare on both sides, so that a creeping range regrows it rarely.
	class, words := classFor(len(ids)), (high-low)>>wordBits+3
	bitmapClass := value.ID(bits.Len32(uint32(words + words/2)))
	var bucket []value.ID
	if class > maxListClass && bitmapClass <= class+1 {
		*slot, bucket = s.buckets.allocate(bitmapClass)
		first := (low - min(low, (1<<bitmapClass-words)/2<<wordBits)) &^ 63
		bucket[1] |= bitmapFlag | first
		for _, id := range ids {
			bucket[header+(id-first)>>wordBits] |= 1 << (id % 32)
		}
	} else {
		*slot, bucket = s.buckets.allocate(class)
		for _, id := range ids {
			entry, _ := findID(bucket, id)
			*entry = id
		}
	}
	bucket[0] = value.ID(len(ids))
	return bucket
}

// classFor returns the class of the smallest list or hash table that takes some entries with room to grow.
func classFor(count int) value.ID {
	if count <= 1<<maxListClass {
		return value.ID(bits.Len(uint(count - 1)))
	}
	return value.ID(bits.Len(uint(count + count/2)))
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
		for _, id := range row {
			fresh = append(fresh, id)
		}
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
		if entries[0] == 0 || equal(entries, rest) {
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
	last, bucket := value.None, []value.ID(nil)
	for i, key := range keys[s.column][:n] {
		has := false
		if s.width == 1 {
			has = s.shards.of(key>>wordBits).keys.get(key>>wordBits)>>(key%32)&1 != 0
		} else if key != last {
			part := s.shards.of(key)
			last, bucket = key, nil
			if address := part.keys.get(key); address != 0 {
				bucket = part.buckets.at(address)
			}
		}
		switch {
		case bucket == nil:
		case s.width == 2:
			_, has = findID(bucket, keys[^s.column&1][i])
		default:
			entry := findRest(bucket, s.restOf(gather(keys, i, &row), &room))
			has = entry != nil && entry[0] != 0
		}
		if found[i] = nil; has {
			found[i] = present
		}
	}
}
