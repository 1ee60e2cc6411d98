package store

import (
	"math/bits"
	"slices"

	"github.com/irdl/irdl/engine/value"
)

// The set of a key of a pair relation is a set of ids, in one of three forms: a single id in the
// directory's slot, a hash table of groups of four, or a bitmap. Once it has outgrown the
// small tables, it holds the ids' numbers in a dictionary instead.
const (
	singleFlag = 1 << 31
	// A bitmap's form holds this flag, and above it the first id that it covers, a multiple of 64.
	bitmapFlag  = 32
	groupClass  = 2
	maxRawClass = 3
)

type pairState struct {
	numbers *dictionary // shared by all shards
	// transient is as in Shape.
	transient     bool
	offered, kept int
	moved         []value.ID
}

func newPairState(transient bool) pairState {
	return pairState{numbers: newDictionary(), transient: transient}
}

// bitmapBonus is the log of how many times larger than a hash table a bitmap may be.
// It is much faster, which repays its memory only if rows come again and again.
func (p *pairState) bitmapBonus() value.ID {
	if p.transient {
		return 3
	}
	return value.ID(min(2, p.offered/(2*p.kept+1)))
}

func (p *pairState) number(id value.ID) value.ID {
	if number := p.numbers.find(id); number != 0 {
		return number
	}
	return p.numbers.add(id)
}

// OneIf turns a condition into a number, so that a loop needs no branch on it.
func OneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}

func (s *setShard) addPairs(rows, fresh []value.ID, key int) []value.ID {
	kept := len(fresh)
	fresh = fresh[:kept+len(rows)]
	var slot *value.ID
	var bucket []value.ID
	for last := value.None; len(rows) >= 2; rows = rows[2:] {
		id := rows[^key&1]
		// The row is always written, and kept by moving on, which needs no branch.
		fresh[kept], fresh[kept+1] = rows[0], rows[1]
		if rows[key&1] != last {
			slot, last = s.keys.slot(rows[key&1]), value.None
			if *slot == 0 || *slot == id|singleFlag {
				kept += 2 * OneIf(*slot == 0)
				*slot = id | singleFlag
				continue
			}
			if single := *slot; single&singleFlag != 0 {
				*slot, bucket = s.buckets.allocate(groupClass)
				bucket[0], bucket[header] = 1, single&^singleFlag
			}
			bucket, last = s.buckets.at(*slot), rows[key&1]
		}
		form := bucket[1]
		if form > maxRawClass {
			if id = s.pairs.numbers.find(id); id == 0 {
				id = s.pairs.numbers.add(rows[^key&1])
			}
		}
		if form&bitmapFlag != 0 {
			if word := (id - form&^63) >> wordBits; word>>(form&classMask) == 0 {
				held := bucket[header+word]
				bucket[header+word] = held | 1<<(id%32)
				kept += int(^held >> (id % 32) & 1 << 1)
				continue
			}
		} else if group, found := findGroup(bucket, id); found {
			continue
		} else if group != nil && bucket[0] < capacityOf(form) {
			place(group, id)
			bucket[0]++
			kept += 2
			continue
		}
		bucket = s.regrowPairs(slot, id)
		kept += 2
	}
	return fresh[:kept]
}

func capacityOf(class value.ID) value.ID { return max(4, value.ID(3)<<(class-groupClass)) }

// findGroup returns the group of a hash table that holds an id or has room for it, or nil if its
// only group is full. Comparing four entries at once leaves one branch, which is mostly predictable.
func findGroup(bucket []value.ID, id value.ID) (group *[4]value.ID, found bool) {
	class := bucket[1] & classMask
	for at := groupOf(id, class); ; at = (at + 4) & (1<<class - 1) {
		group = (*[4]value.ID)(bucket[header+at:])
		if OneIf(group[0] == id)|OneIf(group[1] == id)|OneIf(group[2] == id)|OneIf(group[3] == id) != 0 {
			return group, true
		}
		if group[3] == 0 {
			return group, false
		}
		if class == groupClass {
			return nil, false
		}
	}
}

func groupOf(id, class value.ID) uint32 {
	return uint32(uint64(id*0x9E3779B1)<<(class&classMask)>>32) &^ 3
}

func place(group *[4]value.ID, id value.ID) {
	group[(OneIf(group[0] != 0)+OneIf(group[1] != 0)+OneIf(group[2] != 0))&3] = id
}

func (s *setShard) hasPair(slot, id value.ID) bool {
	if slot == 0 || slot&singleFlag != 0 {
		return slot == id|singleFlag
	}
	bucket := s.buckets.at(slot)
	form := bucket[1]
	if form > maxRawClass {
		if id = s.pairs.numbers.find(id); id == 0 {
			return false
		}
	}
	if form&bitmapFlag != 0 {
		word := (id - form&^63) >> wordBits
		return word>>(form&classMask) == 0 && bucket[header+word]>>(id%32)&1 != 0
	}
	_, found := findGroup(bucket, id)
	return found
}

// regrowPairs moves a bucket's ids and one more into whichever form suits them now.
func (s *setShard) regrowPairs(slot *value.ID, extra value.ID) []value.ID {
	old := s.buckets.at(*slot)
	form := old[1]
	entries := old[header : header+1<<(form&classMask)]
	defer s.buckets.release(*slot)
	if form&bitmapFlag != 0 {
		if bucket := s.widenBitmap(slot, entries, form&^63, extra); bucket != nil {
			return bucket
		}
	}
	ids := append(s.pairs.list(entries, form), extra)
	if form == maxRawClass {
		for i, id := range ids {
			ids[i] = s.pairs.number(id)
		}
	}
	var bucket []value.ID
	if form >= maxRawClass {
		bucket = s.newBitmap(slot, slices.Min(ids), slices.Max(ids), len(ids))
	}
	if bucket != nil {
		for _, id := range ids {
			setBit(bucket, id)
		}
		return bucket
	}
	*slot, bucket = s.buckets.allocate(hashClass(len(ids)))
	bucket[0] = value.ID(len(ids))
	for _, id := range ids {
		group, _ := findGroup(bucket, id)
		place(group, id)
	}
	return bucket
}

func hashClass(count int) value.ID { return value.ID(max(groupClass, bits.Len(uint(count+count/2)))) }

func setBit(bitmap []value.ID, id value.ID) {
	bitmap[header+(id-bitmap[1]&^63)>>wordBits] |= 1 << (id % 32)
}

func (p *pairState) list(entries []value.ID, form value.ID) []value.ID {
	if form&bitmapFlag == 0 {
		p.moved = Extend(p.moved[:0], len(entries)+1)
		count := 0
		for _, entry := range entries {
			p.moved[count] = entry
			count += OneIf(entry != 0)
		}
		return p.moved[:count]
	}
	p.moved = p.moved[:0]
	for i, word := range entries {
		for ; word != 0; word &= word - 1 {
			p.moved = append(p.moved, form&^63+value.ID(i<<wordBits+bits.TrailingZeros32(uint32(word))))
		}
	}
	return p.moved
}

// widenBitmap copies a bitmap by whole words into one that covers another id, if that stays dense enough.
func (s *setShard) widenBitmap(slot *value.ID, words []value.ID, first, extra value.ID) []value.ID {
	for words[0] == 0 {
		words, first = words[1:], first+32
	}
	for words[len(words)-1] == 0 {
		words = words[:len(words)-1]
	}
	count := 1
	for _, word := range words {
		count += bits.OnesCount32(uint32(word))
	}
	bucket := s.newBitmap(slot, min(first, extra), max(first+value.ID(32*len(words)-1), extra), count)
	if bucket != nil {
		copy(bucket[header+(first-bucket[1]&^63)>>wordBits:], words)
		setBit(bucket, extra)
	}
	return bucket
}

// newBitmap returns an empty bitmap for some ids between two bounds, or nil if they are too sparse.
// It has room to spare on both sides, so that a creeping range regrows it rarely.
func (s *setShard) newBitmap(slot *value.ID, low, high value.ID, count int) []value.ID {
	p := &s.pairs
	words := (high-low)>>wordBits + 3
	class := value.ID(bits.Len32(uint32(words + words/2)))
	// If one for every number so far is no larger, it will last longer.
	if all := (max(value.ID(p.numbers.count.Load()), high))>>wordBits + 3; value.ID(bits.Len32(uint32(all))) <= class {
		low, words, class = 0, all, value.ID(bits.Len32(uint32(all)))
	}
	if class > hashClass(count)+p.bitmapBonus() {
		return nil
	}
	var bucket []value.ID
	*slot, bucket = s.buckets.allocate(class)
	bucket[1] |= bitmapFlag | (low-min(low, (1<<class-words)/2<<wordBits))&^63
	return bucket
}
