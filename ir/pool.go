package ir

import (
	"slices"
	"sync"
	"sync/atomic"
)

// pool interns values by a key, for all the parsers of a module, and numbers them from 0.
type pool[Key comparable, Value any] struct {
	shards [1 << shardBits]shard[Key, Value]
	count  atomic.Int32

	list atomic.Pointer[[]*Value] // by index; it lags behind count until all is called
}

const shardBits = 4

type shard[Key comparable, Value any] struct {
	sync.Mutex
	dictionary[Key, indexed[Value]]
	spare  []Value // for the next entries, as one allocation for each would cost more than reading them
	listed int     // how many of the entries are in the pool's list
}

type indexed[Value any] struct {
	value *Value
	index int
}

// intern returns the value of a key. If there is none, it stores what create makes for the next index.
func (p *pool[Key, Value]) intern(key Key, create func(index int) Value) *Value {
	const largestSlab = 256
	hash := hashOf(key)
	s := &p.shards[hash>>(32-shardBits)]
	s.Lock()
	defer s.Unlock()
	item, added := s.place(key, hash)
	if added {
		if len(s.spare) == 0 {
			s.spare = make([]Value, min(len(s.entries), largestSlab))
		}
		*item, s.spare = indexed[Value]{&s.spare[0], int(p.count.Add(1)) - 1}, s.spare[1:]
		*item.value = create(item.index)
	}
	return item.value
}

// find returns the value of a key, or nil.
func (p *pool[Key, Value]) find(key Key) *Value {
	s := &p.shards[hashOf(key)>>(32-shardBits)]
	s.Lock()
	defer s.Unlock()
	return s.get(key).value
}

// at returns a value by its index. Unlike all, it seldom takes a lock while others are being added.
func (p *pool[Key, Value]) at(index int) *Value {
	if list := p.list.Load(); list != nil && index < len(*list) {
		return (*list)[index]
	}
	return p.all()[index]
}

// all returns the values by index.
func (p *pool[Key, Value]) all() []*Value {
	if list := p.list.Load(); list != nil && len(*list) == int(p.count.Load()) {
		return slices.Clip(*list)
	}
	for i := range p.shards { // with all of them held, no value is half made
		p.shards[i].Lock()
		defer p.shards[i].Unlock()
	}
	var list []*Value
	if old := p.list.Load(); old != nil {
		list = *old
	}
	list = append(list, make([]*Value, int(p.count.Load())-len(list))...)
	for i := range p.shards {
		s := &p.shards[i]
		for _, e := range s.entries[s.listed:] {
			list[e.value.index] = e.value.value
		}
		s.listed = len(s.entries)
	}
	p.list.Store(&list)
	return slices.Clip(list)
}
