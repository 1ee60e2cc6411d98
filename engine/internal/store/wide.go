package store

import "github.com/irdl/irdl/engine/value"

// maxListClass is the largest bucket that is searched from end to end.
const maxListClass = 3

// wideMap holds entries under keys of several ids. Each value of the first has a small bucket, so
// that work on neighbouring keys stays in cache: a list while it is short, and then a hash table.
// An entry is the rest of its key and then any payload. An empty one starts with 0.
type wideMap struct {
	keys    directory
	buckets arena
}

// get returns a key's entry, or nil.
func (m *wideMap) get(first value.ID, rest []value.ID) []value.ID {
	if address := m.keys.get(first); address != 0 {
		if entry := m.search(m.buckets.at(address), rest); entry != nil && entry[0] != 0 {
			return entry
		}
	}
	return nil
}

// insert returns a key's entry, which is valid until the next call, and whether it is new.
func (m *wideMap) insert(first value.ID, rest []value.ID) (entry []value.ID, added bool) {
	slot := m.keys.slot(first)
	if *slot == 0 {
		*slot, _ = m.buckets.allocate(0)
	}
	bucket := m.buckets.at(*slot)
	entry = m.search(bucket, rest)
	if entry != nil && entry[0] != 0 {
		return entry, false
	}
	if class := bucket[1]; entry == nil || class > maxListClass && bucket[0] >= 3<<(class-2) {
		bucket = m.regrow(slot, len(rest))
		entry = m.search(bucket, rest)
	}
	copyRow(entry, rest)
	bucket[0]++
	return entry, true
}

// search returns the entry that holds the rest of a key, or the empty one where it belongs,
// or nil if the bucket is a full list.
func (m *wideMap) search(bucket, rest []value.ID) []value.ID {
	class, stride := bucket[1]&classMask, m.buckets.stride
	entries := bucket[header : header+stride<<class]
	if class > maxListClass {
		for at, mask := hash(rest), uint32(1)<<class-1; ; at++ {
			if entry := entries[int(at&mask)*stride:]; entry[0] == 0 || HasPrefix(entry, rest) {
				return entry
			}
		}
	}
	for ; len(entries) > 0; entries = entries[stride:] {
		if entries[0] == 0 || HasPrefix(entries, rest) {
			return entries
		}
	}
	return nil
}

func (m *wideMap) regrow(slot *value.ID, rest int) []value.ID {
	old, stride := m.buckets.at(*slot), m.buckets.stride
	address, bucket := m.buckets.allocate(old[1] + 1)
	bucket[0] = old[0]
	if entries := old[header : header+stride<<old[1]]; old[1] < maxListClass {
		copyRow(bucket[header:], entries)
	} else {
		for ; len(entries) > 0; entries = entries[stride:] {
			if entries[0] != 0 {
				copyRow(m.search(bucket, entries[:rest]), entries[:stride])
			}
		}
	}
	m.buckets.release(*slot)
	*slot = address
	return bucket
}

// reset empties the map in time proportional to its keys.
func (m *wideMap) reset() {
	m.keys.reset()
	m.buckets.reset()
}

// coldWords is the size from which a map's buckets are unlikely to be in cache.
const coldWords = 1 << 17

// warm prepares for looking up the keys of up to Batch rows; key gives those of one.
//
// A look-up in a large map misses the cache, and its branches keep the processor from starting the
// next one meanwhile. Reading a batch's entries first, in loops without such branches, lets the
// misses overlap. The sum only keeps the compiler from dropping the reads.
//
//go:noinline
func (m *wideMap) warm(rows []value.ID, width int, key []int) (sum value.ID) {
	if m.buckets.words < coldWords {
		return 0
	}
	var addresses Column
	n := 0
	for at := key[0]; at < len(rows) && n < Batch; at, n = at+width, n+1 {
		if addresses[n] = m.keys.get(rows[at]); addresses[n] != 0 {
			sum += m.buckets.at(addresses[n])[1]
		}
	}
	places := 0
	for i, address := range addresses[:n] {
		if address == 0 {
			continue
		}
		if class := m.buckets.at(address)[1]; class > maxListClass && m.buckets.size(class) <= chunkSize/4 {
			addresses[places%Batch], places = address+value.ID(m.home(rows[i*width:], key[1:], class)), places+1
		} else if class > maxListClass {
			sum += m.buckets.at(address)[m.home(rows[i*width:], key[1:], class)]
		}
	}
	for _, address := range addresses[:places] {
		entries := m.buckets.at(address)
		sum += entries[0] + entries[min(probedWords, len(entries)-1)]
	}
	return sum
}

// probedWords is how far most searches go, which is often into the next cache line.
const probedWords = 10

// home returns where in a hash table the search for some columns of a row starts.
func (m *wideMap) home(row []value.ID, picked []int, class value.ID) int {
	h := uint64(0)
	for _, column := range picked {
		h = mix(h, row[column])
	}
	return header + int(uint32(h>>32)&(1<<class-1))*m.buckets.stride
}

func mix(h uint64, id value.ID) uint64 { return (h<<29 | h>>35 + uint64(id)) * 0x9E3779B97F4A7C15 }

func hash(row []value.ID) uint32 {
	h := uint64(0)
	for _, id := range row {
		h = mix(h, id)
	}
	return uint32(h >> 32)
}

// HasPrefix reports whether an entry starts with a row. It is quicker than a call to compare
// memory for the few columns that rows have.
func HasPrefix(entry, row []value.ID) bool {
	entry = entry[:len(row)]
	for i, id := range row {
		if entry[i] != id {
			return false
		}
	}
	return true
}

func copyRow(to, row []value.ID) {
	to = to[:len(row)]
	for i := range row { //nolint:staticcheck // copy calls memmove, which is slower for a few words
		to[i] = row[i]
	}
}
