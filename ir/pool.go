package ir

import (
	"hash/maphash"
	"slices"
	"sync"
)

// pool interns values by a key, for all the parsers of a module. Its hash table holds no pointers:
// with a map, the collector's walk of millions of constants in random order costs more than reading them.
type pool[Key comparable, Value any] struct {
	mutex sync.Mutex
	slots []poolSlot
	keys  []Key
	items []*Value
}

// poolSlot has the position of an item from 1, or 0 if it is free.
type poolSlot struct{ hash, position uint32 }

var poolSeed = maphash.MakeSeed()

// intern returns the value of a key. If there is none, it stores what create makes for the next index.
func (p *pool[Key, Value]) intern(key Key, create func(index int) *Value) *Value {
	hash := uint32(maphash.Comparable(poolSeed, key))
	p.mutex.Lock()
	defer p.mutex.Unlock()
	slot := p.slotOf(key, hash)
	if slot.position == 0 {
		p.items, p.keys = append(p.items, create(len(p.items))), append(p.keys, key)
		*slot = poolSlot{hash, uint32(len(p.items))}
	}
	return p.items[slot.position-1]
}

func (p *pool[Key, Value]) has(key Key) bool {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	return p.slotOf(key, uint32(maphash.Comparable(poolSeed, key))).position != 0
}

// slotOf returns the slot of a key, or the free one that it would take.
func (p *pool[Key, Value]) slotOf(key Key, hash uint32) *poolSlot {
	if 3*len(p.items) >= 2*len(p.slots) {
		p.grow()
	}
	for at := hash; ; at++ {
		slot := &p.slots[at&uint32(len(p.slots)-1)]
		if slot.position == 0 || slot.hash == hash && p.keys[slot.position-1] == key {
			return slot
		}
	}
}

func (p *pool[Key, Value]) grow() {
	old := p.slots
	p.slots = make([]poolSlot, max(16, 2*len(old)))
	mask := uint32(len(p.slots) - 1)
	for _, slot := range old {
		if slot.position == 0 {
			continue
		}
		at := slot.hash & mask
		for p.slots[at].position != 0 {
			at = (at + 1) & mask
		}
		p.slots[at] = slot
	}
}

func (p *pool[Key, Value]) all() []*Value {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	return slices.Clip(p.items)
}
