package ir

import (
	"hash/maphash"
	"math/bits"
	"slices"
)

// dictionary is a map that only grows. Its hash table holds no pointers and its entries are in the
// order of the text: a map rehashes each key as it grows, and the collector walks it in random order.
type dictionary[Key comparable, Value any] struct {
	slots   []slot
	entries []entry[Key, Value]
}

// slot has the position of an entry from 1, or 0 if it is free.
type slot struct{ hash, position uint32 }

type entry[Key comparable, Value any] struct {
	key   Key
	value Value
}

var hashSeed = maphash.MakeSeed()

func hashOf[Key comparable](key Key) uint32 { return uint32(maphash.Comparable(hashSeed, key)) }

// get returns the zero value for a key that is absent.
func (d *dictionary[Key, Value]) get(key Key) (value Value) {
	if len(d.entries) > 0 {
		if s := d.slotOf(key, hashOf(key)); s.position != 0 {
			return d.entries[s.position-1].value
		}
	}
	return value
}

// add stores a value, unless its key has one.
func (d *dictionary[Key, Value]) add(key Key, value Value) (added bool) {
	place, added := d.place(key, hashOf(key))
	if added {
		*place = value
	}
	return added
}

// place returns where the value of a key is until the next addition.
func (d *dictionary[Key, Value]) place(key Key, hash uint32) (value *Value, added bool) {
	if 3*len(d.entries) >= 2*len(d.slots) {
		d.reserve(len(d.entries) + 1)
	}
	s := d.slotOf(key, hash)
	if added = s.position == 0; added {
		d.entries = append(d.entries, entry[Key, Value]{key: key})
		*s = slot{hash, uint32(len(d.entries))}
	}
	return &d.entries[s.position-1].value, added
}

// slotOf returns the slot of a key, or the free one that it would take.
func (d *dictionary[Key, Value]) slotOf(key Key, hash uint32) *slot {
	for at := hash; ; at++ {
		s := &d.slots[at&uint32(len(d.slots)-1)]
		if s.position == 0 || s.hash == hash && d.entries[s.position-1].key == key {
			return s
		}
	}
}

// reserve makes room for at least count entries, which is no less than there are.
func (d *dictionary[Key, Value]) reserve(count int) {
	old := d.slots
	d.slots = makeLarge[slot](max(8, 1<<bits.Len(uint(count+count/2))))
	d.entries = slices.Grow(d.entries, 2*len(d.slots)/3+1-len(d.entries))
	mask := uint32(len(d.slots) - 1)
	for _, s := range old {
		if s.position == 0 {
			continue
		}
		at := s.hash & mask
		for d.slots[at].position != 0 {
			at = (at + 1) & mask
		}
		d.slots[at] = s
	}
}

// reset empties the dictionary, in a time that does not depend on how large it once was.
func (d *dictionary[Key, Value]) reset() {
	const reusableSlots = 2048
	if len(d.slots) > reusableSlots {
		d.slots = nil
	} else if len(d.entries) > 0 {
		clear(d.slots)
	}
	d.entries = d.entries[:0]
}
