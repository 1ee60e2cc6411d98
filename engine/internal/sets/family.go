// Package sets stores sets of small numbers, each distinct set once, and combines them a machine word at a time.
package sets

import (
	"math/bits"
	"slices"

	"github.com/irdl/irdl/engine/value"
)

// Set names a set of one Family. Equal sets have equal names, and a table can hold a name as it does a value.
// An odd one is a single member, and needs no storage.
type Set = value.ID

// Empty is the set without members.
const Empty Set = 0

// Single returns the set of one member.
func Single(member uint32) Set { return Set(member<<1 | 1) }

func isSingle(s Set) bool { return s&1 != 0 }

// Family holds sets that never change. Any number of goroutines may read it while none adds to it.
type Family struct {
	// Words counts those that operations have gone through, and Offered the members of the sets that were added to others.
	Words, Offered int64

	entries     []entry // by half their name
	table       []Set   // open addressing, by hash
	heap        heap
	memo        *[memoSize]memo
	accumulator accumulator
	probed      probed
	// A result may pass through these in turn.
	filtered, converted []uint64
}

type entry struct {
	at, length, first uint32
	count, hash       uint32
}

// NewFamily returns a family without sets. overflow is called as it runs out of addresses, at 32 gigabytes.
func NewFamily(overflow func()) *Family {
	return &Family{entries: make([]entry, 1), table: make([]Set, 256), heap: heap{overflow: overflow}, memo: new([memoSize]memo)}
}

// Count returns the number of members.
func (f *Family) Count(s Set) int {
	if isSingle(s) {
		return 1
	}
	return int(f.entries[s>>1].count)
}

// view returns the words of a set. A single member is put in room.
func (f *Family) view(s Set, room *[1]uint64) view {
	if isSingle(s) {
		room[0] = piece(uint32(s>>6), 1<<(s>>1%32))
		return view{room[:], sparse}
	}
	if s == Empty {
		return view{}
	}
	e := &f.entries[s>>1]
	return view{f.heap.words(e.at, e.length), e.first}
}

// Has reports whether a set has a member.
func (f *Family) Has(s Set, member uint32) bool {
	var room [1]uint64
	v := f.view(s, &room)
	if v.first != sparse {
		return v.half(member/32)>>(member%32)&1 != 0
	}
	at := seek(v.words, member/32)
	return at < len(v.words) && indexOf(v.words[at]) == member/32 && v.words[at]>>(member%32)&1 != 0
}

// Members appends those of a set, in rising order.
func (f *Family) Members(s Set, members []value.ID) []value.ID {
	var room [1]uint64
	v, n := f.view(s, &room), len(members)
	members = slices.Grow(members, f.Count(s))[:n+f.Count(s)]
	for i := range v.words {
		for base, word := v.bitsAt(i); word != 0; word, n = word&(word-1), n+1 {
			members[n] = value.ID(base + uint32(bits.TrailingZeros64(word)))
		}
	}
	return members
}

// Nth returns a set's member of some rank, counted from 0.
func (f *Family) Nth(s Set, rank int) uint32 {
	var room [1]uint64
	for i, v := 0, f.view(s, &room); ; i++ {
		base, word := v.bitsAt(i)
		if rank >= bits.OnesCount64(word) {
			rank -= bits.OnesCount64(word)
			continue
		}
		for range rank {
			word &= word - 1
		}
		return base + uint32(bits.TrailingZeros64(word))
	}
}

// Copy returns the name in this family of another's set.
func (f *Family) Copy(other *Family, s Set) Set {
	var room [1]uint64
	return f.intern(other.view(s, &room))
}

// intern returns the name of a set, which it stores if it is new.
func (f *Family) intern(v view) Set {
	f.Words += int64(len(v.words))
	v, count := v.canonical(&f.converted)
	switch count {
	case 0:
		return Empty
	case 1:
		base, word := v.bitsAt(0)
		return Single(base + uint32(bits.TrailingZeros64(word)))
	}
	hash, mask := v.hash(), uint32(len(f.table)-1)
	at := hash & mask
	for ; f.table[at] != Empty; at = (at + 1) & mask {
		if e := &f.entries[f.table[at]>>1]; e.hash == hash && e.first == v.first && slices.Equal(f.heap.words(e.at, e.length), v.words) {
			return f.table[at]
		}
	}
	s := f.store(entry{first: v.first, count: uint32(count), hash: hash}, v.words)
	if f.table[at] = s; 2*len(f.heap.order) > len(f.table) {
		f.table = make([]Set, 4*len(f.table))
		f.fillTable()
	}
	return s
}

func (f *Family) fillTable() {
	mask := uint32(len(f.table) - 1)
	for _, s := range f.heap.order {
		at := f.entries[s>>1].hash & mask
		for f.table[at] != Empty {
			at = (at + 1) & mask
		}
		f.table[at] = s
	}
}
