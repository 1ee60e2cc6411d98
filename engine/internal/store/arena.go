package store

import "github.com/irdl/irdl/engine/value"

const (
	chunkBits = 16
	chunkSize = 1 << chunkBits
	// maxChunks leaves enough addresses for the batches under way when a run is stopped.
	maxChunks = singleFlag>>chunkBits - 4*Batch
	// header is the words before a bucket's entries: their count, and the bucket's form.
	header = 2
	// classMask picks from the form the log of how many entries fit.
	classMask = 31
)

// arena hands out zeroed buckets that never move and hold no pointers. An address is never 0.
type arena struct {
	stride   int // words in an entry
	overflow func()
	chunks   [][]value.ID
	open     int // the chunk that is being cut up
	used     int
	step     int                     // its size, which doubles so that small relations stay small
	spare    map[int][][]value.ID    // zeroed chunks, by size
	words    int                     // in all chunks
	free     [classMask + 1]value.ID // a list for each class, linked through the first word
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
	case size > chunkSize/4:
		address = a.addChunk(size)
	default:
		if a.open == 0 || a.used+size > len(a.chunks[a.open]) {
			if a.open != 0 || size > a.step {
				a.step = min(chunkSize, max(size, 64, 2*a.step))
			}
			a.open, a.used = int(a.addChunk(a.step)>>chunkBits), 0
		}
		address = value.ID(a.open<<chunkBits + a.used)
		a.used += size
	}
	bucket = a.at(address)[:size]
	bucket[1] = class
	return address, bucket
}

// push returns the place of one more entry in a bucket, which it makes if the address is 0 and doubles if it is full.
func (a *arena) push(address *value.ID) []value.ID {
	if *address == 0 {
		*address, _ = a.allocate(0)
	}
	bucket := a.at(*address)
	count, class := bucket[0], bucket[1]
	if count == 1<<class {
		old := *address
		*address, bucket = a.allocate(class + 1)
		copy(bucket[header:], a.at(old)[header:header+int(count)*a.stride])
		a.release(old)
	}
	bucket[0] = count + 1
	return bucket[header+int(count)*a.stride:]
}

func (a *arena) addChunk(size int) value.ID {
	if len(a.chunks) == 0 {
		a.chunks = append(a.chunks, nil)
	}
	if len(a.chunks) == maxChunks {
		a.overflow()
	}
	a.words += size
	if spare := a.spare[size]; len(spare) > 0 {
		a.chunks, a.spare[size] = append(a.chunks, spare[len(spare)-1]), spare[:len(spare)-1]
	} else {
		a.chunks = append(a.chunks, touched(size))
	}
	return value.ID(len(a.chunks)-1) << chunkBits
}

// release frees a bucket. A very large one has its own chunk, which goes back to the collector.
func (a *arena) release(address value.ID) {
	bucket := a.at(address)
	if class := bucket[1] & classMask; a.size(class) > 4*chunkSize {
		a.chunks[address>>chunkBits] = nil
	} else {
		bucket[0], a.free[class] = a.free[class], address
	}
}

// reset frees all buckets, and keeps the open chunk and the larger ones to use again.
func (a *arena) reset() {
	for number, chunk := range a.chunks {
		if number == a.open {
			chunk = chunk[:a.used]
		}
		if size := cap(chunk); size > chunkSize/8 || number == a.open && size > 0 {
			if clear(chunk); a.spare == nil {
				a.spare = map[int][][]value.ID{}
			}
			a.spare[size] = append(a.spare[size], chunk[:size])
		}
	}
	clear(a.chunks)
	a.words = 0
	a.chunks, a.open, a.used, a.free = a.chunks[:0], 0, 0, [classMask + 1]value.ID{}
}

// touched returns zeros that have been written. A fresh page that is read before it is written
// faults twice, and the second fault interrupts every other core.
func touched(words int) []value.ID {
	zeros := make([]value.ID, words)
	for at := 0; at < words; at += 1024 {
		zeros[at] = 0
	}
	return zeros
}
