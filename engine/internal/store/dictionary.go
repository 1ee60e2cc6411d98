package store

import (
	"sync"
	"sync/atomic"

	"github.com/irdl/irdl/engine/value"
)

const leafSize = 128

type leaf [leafSize]atomic.Uint32

// dictionary numbers the values of one column from 1, as they are first seen. However far apart
// their ids are, their numbers are dense enough for bitmaps. Reading takes no lock.
type dictionary struct {
	leaves atomic.Pointer[[]atomic.Pointer[leaf]]
	_      [56]byte // keeps what is read off the cache line that is written
	count  atomic.Uint32
	mutex  sync.Mutex
}

var noLeaves []atomic.Pointer[leaf]

func newDictionary() *dictionary {
	d := &dictionary{}
	d.leaves.Store(&noLeaves)
	return d
}

// find returns a value's number, or 0.
func (d *dictionary) find(id value.ID) value.ID {
	if leaves := *d.leaves.Load(); int(id/leafSize) < len(leaves) {
		if numbers := leaves[id/leafSize].Load(); numbers != nil {
			return value.ID(numbers[id%leafSize].Load())
		}
	}
	return 0
}

// add returns a value's number, giving it the next if it has none.
func (d *dictionary) add(id value.ID) value.ID {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	leaves, at := *d.leaves.Load(), int(id/leafSize)
	if at >= len(leaves) {
		longer := make([]atomic.Pointer[leaf], at+at/8+1)
		for i := range leaves {
			longer[i].Store(leaves[i].Load())
		}
		leaves = longer
		d.leaves.Store(&longer)
	}
	if leaves[at].Load() == nil {
		leaves[at].Store(new(leaf))
	}
	number := &leaves[at].Load()[id%leafSize]
	if number.Load() == 0 {
		number.Store(d.count.Add(1))
	}
	return value.ID(number.Load())
}
