package store

import "github.com/irdl/irdl/engine/value"

const (
	chunkBits = 16
	chunkSize = 1 << chunkBits
	// header is the words before a bucket's entries: their count, and the bucket's form.
	header = 2
	// classMask picks from the form the log of how many entries fit.
	classMask = 31
)

// arena hands out zeroed buckets that never move and hold no pointers. An address is never 0.
type arena struct {
	stride int // words in an entry
	chunks [][]value.ID
	open   int // the chunk that is being cut up
	used   int
	free   [classMask + 1]value.ID // a list for each class, linked through the first word
}

func (a *arena) at(address value.ID) []value.ID {
	return a.chunks[address>>chunkBits][address%chunkSize:]
}

func (a *arena) size(class value.ID) int { return header + a.stride<<class }

func (a *arena) allocate(class value.ID) (address value.ID, bucket []value.ID) {
	size := a.size(class)
	switch {
	case a.free[class] != 0:
		address = a.free[class]
		a.free[class] = a.at(address)[0]
		clear(a.at(address)[:size])
	case size > chunkSize/8:
		address = a.addChunk(size)
	default:
		if len(a.chunks) == 0 || a.used+size > len(a.chunks[a.open]) {
			a.open, a.used = int(a.addChunk(min(chunkSize, max(size, 64<<min(len(a.chunks), chunkBits))))>>chunkBits), 0
		}
		address = value.ID(a.open<<chunkBits + a.used)
		a.used += size
	}
	bucket = a.at(address)[:size]
	bucket[1] = class
	return address, bucket
}

func (a *arena) addChunk(size int) value.ID {
	if len(a.chunks) == 0 {
		a.chunks = append(a.chunks, nil)
	}
	if len(a.chunks) == 1<<(32-chunkBits) {
		panic(ErrTooLarge)
	}
	a.chunks = append(a.chunks, make([]value.ID, size))
	return value.ID(len(a.chunks)-1) << chunkBits
}

// release frees a bucket. A large one has its own chunk, which goes back to the collector.
func (a *arena) release(address value.ID) {
	bucket := a.at(address)
	if class := bucket[1] & classMask; a.size(class) > chunkSize/8 {
		a.chunks[address>>chunkBits] = nil
	} else {
		bucket[0], a.free[class] = a.free[class], address
	}
}

// reset frees all buckets and keeps the newest chunk.
func (a *arena) reset() {
	if a.open != 0 {
		kept := a.chunks[a.open]
		clear(kept[:a.used])
		if len(a.chunks) > 2 && len(kept) < chunkSize {
			kept = make([]value.ID, chunkSize)
		}
		clear(a.chunks)
		a.chunks, a.open = append(a.chunks[:1], kept), 1
	} else {
		a.chunks = nil
	}
	a.used, a.free = 0, [classMask + 1]value.ID{}
}
