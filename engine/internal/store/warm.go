package store

import (
	"github.com/irdl/irdl/engine/internal/columns"
	"github.com/irdl/irdl/engine/value"
)

// A look-up in a large table misses the cache, and its branches keep the processor from starting
// the next one meanwhile. Reading a batch's entries first, in loops without such branches, lets the
// misses overlap. The sums only keep the compiler from dropping the reads.

// coldWords is the size from which one shard's buckets are unlikely to be in cache.
const coldWords = 1 << 17

// warm prepares for adding rows of three or more columns.
func (s *setShard) warm(rows []value.ID, by route) {
	if s.buckets.words < coldWords {
		return
	}
	var addresses Column
	var room [columns.Max]value.ID
	n, sum := 0, value.None
	for at := by.column; at < len(rows) && n < Batch; at, n = at+by.width, n+1 {
		if addresses[n] = s.keys.get(rows[at]); addresses[n] != 0 {
			sum += s.buckets.at(addresses[n])[1]
		}
	}
	for i, address := range addresses[:n] {
		if address == 0 {
			continue
		}
		if bucket := s.buckets.at(address); bucket[1] > maxListClass {
			entry := hash(by.restOf(rows[i*by.width:][:by.width], &room)) & (1<<bucket[1] - 1)
			sum += bucket[header+int(entry)*(by.width-1)]
		}
	}
	s.warmed = sum
}

// Warm prepares for looking up keys that start each of some rows.
//
//go:noinline
func (m *KeyMap) Warm(rows []value.ID, width int) (ignored value.ID) {
	if len(m.entries) >= coldWords {
		for ; len(rows) > 0; rows = rows[width:] {
			ignored += m.entries[int(hash(rows[:m.width])&m.mask)*(m.width+1)]
		}
	}
	return ignored
}
