package facts

import (
	"math/bits"

	"github.com/irdl/irdl/engine/value"
)

// shape tells how many columns rows have, and which is their key.
type shape struct{ width, column int }

// appendMatches appends the rows that have a key. They may lie just after those that they are appended to.
func (s shape) appendMatches(rows, candidates []value.ID, key value.ID) []value.ID {
	for ; len(candidates) > 0; candidates = candidates[s.width:] {
		if candidates[s.column] == key {
			rows = append(rows, candidates[:s.width]...)
		}
	}
	return rows
}

// rowIndex holds rows in buckets, by a hash of their key.
type rowIndex struct {
	shape
	rows   []value.ID
	starts []uint32 // of each bucket, in rows; then their end
	shift  int
}

func newRowIndex(s shape, blocks ...[]value.ID) *rowIndex {
	size := 0
	for _, block := range blocks {
		size += len(block)
	}
	hashBits := bits.Len(uint(size / s.width))
	index := &rowIndex{s, make([]value.ID, size), make([]uint32, 1<<hashBits+1), 32 - hashBits}
	for _, block := range blocks {
		for at := s.column; at < len(block); at += s.width {
			index.starts[index.bucket(block[at])]++
		}
	}
	for i := range index.starts[1:] {
		index.starts[i+1] += index.starts[i]
	}
	for _, block := range blocks {
		for ; len(block) > 0; block = block[s.width:] {
			start := &index.starts[index.bucket(block[s.column])]
			*start--
			copy(index.rows[int(*start)*s.width:], block[:s.width])
		}
	}
	return index
}

func (i *rowIndex) bucket(key value.ID) uint32 { return uint32(key) * 0x9E3779B1 >> i.shift }

func (i *rowIndex) find(key value.ID, rows []value.ID) []value.ID {
	bucket := i.bucket(key)
	return i.appendMatches(rows, i.rows[int(i.starts[bucket])*i.width:int(i.starts[bucket+1])*i.width], key)
}
