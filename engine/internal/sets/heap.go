package sets

const (
	offsetBits = 16
	maxChunk   = 1 << offsetBits // words, unless one set needs more
	// maxChunks leaves enough addresses for the work under way when a run is stopped.
	maxChunks = 1<<(32-offsetBits) - 256
)

// heap holds the words of sets end to end, in the order in which they were made.
type heap struct {
	chunks     [][]uint64
	open, used int // where the next set goes
	overflow   func()

	order  []Set
	pinned int   // how many of order are never freed
	free   []Set // names
	// size counts the words of all sets, with an allowance for their entries, and live those that the last collection left.
	size, live int
}

const entryWords = 4

func (h *heap) words(at, length uint32) []uint64 {
	return h.chunks[at>>offsetBits][at%maxChunk:][:length]
}

// place finds room for some words. After a rewind, that is never beyond where they were.
func (h *heap) place(words []uint64) (at uint32) {
	for h.open < len(h.chunks) && (h.used >= maxChunk || h.used+len(words) > len(h.chunks[h.open])) {
		h.open, h.used = h.open+1, 0
	}
	if h.open == len(h.chunks) {
		if h.open >= maxChunks {
			h.overflow()
		}
		h.chunks = append(h.chunks, make([]uint64, max(len(words), min(256<<min(h.open, offsetBits), maxChunk))))
	}
	at = uint32(h.open<<offsetBits + h.used)
	h.used += copy(h.chunks[h.open][h.used:], words)
	h.size += len(words) + entryWords
	return at
}

func (f *Family) store(e entry, words []uint64) (s Set) {
	h := &f.heap
	e.at, e.length = h.place(words), uint32(len(words))
	if last := len(h.free) - 1; last >= 0 {
		s, h.free = h.free[last], h.free[:last]
		f.entries[s>>1] = e
	} else {
		s, f.entries = Set(2*len(f.entries)), push(f.entries, e)
	}
	h.order = push(h.order, s)
	return s
}

// push doubles, where append would copy a large slice five times as often.
func push[T any](items []T, item T) []T {
	if len(items) == cap(items) {
		items = append(make([]T, 0, 2*len(items)+16), items...)
	}
	return append(items, item)
}

// Pin keeps the sets that exist now through all collections, until Freeze.
func (f *Family) Pin() { f.heap.pinned, f.heap.live = len(f.heap.order), f.heap.size }

// Crowded reports whether enough has been stored to repay a collection that costs some words.
func (f *Family) Crowded(cost int) bool { return f.heap.size > f.heap.live+f.heap.live/2+cost }

// Roots tells which sets are in use.
type Roots func(keep func(...Set))

// Collect frees all sets but those in use, whose names stay.
func (f *Family) Collect(inUse Roots) {
	f.compact(inUse)
	clear(f.table)
	clear(f.memo[:])
	f.probed.set = Empty
	f.fillTable()
}

// Freeze frees all but the sets in use. After that the family can only be read.
func (f *Family) Freeze(inUse Roots) {
	f.heap.pinned = 0
	f.compact(inUse)
	chunks := f.heap.chunks
	clear(chunks[min(f.heap.open+1, len(chunks)):])
	*f = Family{entries: f.entries, heap: heap{chunks: chunks}}
}

func (f *Family) compact(inUse Roots) {
	h, marks := &f.heap, make([]uint64, len(f.entries)/64+1)
	inUse(func(all ...Set) {
		for _, s := range all {
			if !isSingle(s) {
				marks[s>>1/64] |= 1 << (s >> 1 % 64)
			}
		}
	})
	order := h.order
	h.order, h.open, h.used, h.size = order[:0], 0, 0, 0
	for i, s := range order {
		if e := &f.entries[s>>1]; i < h.pinned || marks[s>>1/64]>>(s>>1%64)&1 != 0 {
			e.at, h.order = h.place(h.words(e.at, e.length)), append(h.order, s)
		} else {
			h.free = append(h.free, s)
		}
	}
	h.live = h.size
}
