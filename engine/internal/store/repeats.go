package store

import (
	"math/bits"
	"slices"

	"github.com/irdl/irdl/engine/value"
)

// checkedWords is about how many are searched for repeats at a time, so that they and their hash table stay in cache.
const checkedWords = 1 << 12

// dropRepeats leaves the first writer with each of the uncommitted rows once, and roughly in the order of their first column.
func (t *Table) dropRepeats() {
	var blocks, pieces [][]value.ID
	for i := range t.writers {
		blocks, t.writers[i] = append(blocks, t.writers[i].uncommitted()...), writer{}
	}
	all, start := make([]value.ID, CountRows(blocks, 1)), 0
	for _, end := range orderByKey(blocks, t.width, 0, all) {
		if end-start >= checkedWords || end > start && end == len(all) {
			pieces, start = append(pieces, all[start:end]), end
		}
	}
	places := make([][]int32, t.pool)
	t.pool.Run(len(pieces), func(worker, i int) { pieces[i] = distinctRows(pieces[i], t.width, &places[worker]) })
	kept := all[:0]
	for _, piece := range pieces {
		kept = append(kept, piece...)
	}
	t.writers[0].open, t.unchecked = kept, false
}

// distinctRows moves the first of each to the front, and returns those.
func distinctRows(rows []value.ID, width int, memory *[]int32) []value.ID {
	numbers, kept := Extend((*memory)[:0], 2<<bits.Len(uint(len(rows)/width))), 0
	mask := uint32(len(numbers) - 1)
	for row := range slices.Chunk(rows, width) {
		at := hash(row) & mask
		for numbers[at] != 0 && !HasPrefix(rows[int(numbers[at]-1)*width:], row) {
			at = (at + 1) & mask
		}
		if numbers[at] == 0 {
			copyRow(rows[kept*width:], row)
			kept++
			numbers[at] = int32(kept)
		}
	}
	*memory = numbers
	return rows[:kept*width]
}
