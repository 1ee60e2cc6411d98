package store

import (
	"math/bits"

	"github.com/irdl/irdl/engine/value"
)

// Once a table's set has outgrown the cache, each row that a rule derives waits for memory. Rows with one key mostly
// lead to rows with few keys, so if they come together the set's part for those stays at hand.
const (
	clusterFrom  = 1 << 19 // words in the table
	clusterLeast = 1 << 14 // words that a writer has added
	clusterMost  = 1 << 20 // words that are ordered at once
	clusterBits  = 13
)

// cluster orders a writer's uncommitted rows roughly by key.
func (t *Table) cluster(w *writer) {
	for blocks := w.uncommitted(); len(blocks) > 0; {
		words, n := 0, 0
		for ; n < len(blocks) && words < clusterMost; n++ {
			words += len(blocks[n])
		}
		if words >= clusterLeast {
			w.clustered = Extend(w.clustered[:0], words)
			orderByKey(blocks[:n], t.width, t.key, w.clustered)
			room := w.clustered
			for _, block := range blocks[:n] {
				room = room[copy(block, room):]
			}
		}
		blocks = blocks[n:]
	}
}

// orderByKey copies rows to some room, and returns where each range of keys ends there.
func orderByKey(blocks [][]value.ID, width, key int, room []value.ID) (ends []int) {
	lowest, highest := span(blocks, width, key)
	shift := max(0, bits.Len32(uint32(highest-lowest))-clusterBits) & 31
	next := make([]int, (highest-lowest)>>shift+2)
	for _, block := range blocks {
		for at := key; at < len(block); at += width {
			next[(block[at]-lowest)>>shift+1] += width
		}
	}
	accumulate(next)
	for _, block := range blocks {
		for ; len(block) > 0; block = block[width:] {
			place := &next[(block[key]-lowest)>>shift]
			copyRow(room[*place:], block[:width])
			*place += width
		}
	}
	return next[:len(next)-1]
}
