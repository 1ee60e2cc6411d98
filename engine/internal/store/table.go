// Package store keeps rows of interned values in flat memory that the collector need not scan.
package store

import (
	"iter"
	"math/bits"
	"slices"
	"sync"

	"github.com/irdl/irdl/engine/internal/columns"
	"github.com/irdl/irdl/engine/value"
	"github.com/irdl/irdl/internal/parallel"
)

// Table holds the rows of one relation.
//
// The life of a row: a worker derives it and calls Add, which drops it if it is known and else
// puts it in that worker's open block. Joins do not see it until Commit, between rounds, appends
// it to the table's blocks. There each reader finds it once, through its own Cursor: rules as
// part of a delta, indexes when they catch up. Rows never move or go. After Finish the table is
// only read, and may be shared.
type Table struct {
	width, key int
	Limits
	pool     parallel.Pool
	blocks   [][]value.ID
	rows     int
	complete bool
	// unchecked is set while the added rows may repeat.
	unchecked bool

	factors *Factors // set if the table is in the form of sets; blocks then has rows only once an index needs them
	set     *rowSet  // nil if rows are known to be distinct, or are still few
	few     *fewRows
	lattice *lattice // set while a lattice grows; blocks then holds every value that a key has had
	writers []writer
	inboxes []chan parcel   // one for each shard of set, once they have owners
	buffers chan []value.ID // of parcels that have arrived

	mutex   sync.Mutex
	indexes map[columns.Set]*Index
	scans   map[columns.Set]int
	sample  sample
}

type writer struct {
	open      []value.ID
	committed int          // how much of open the table has
	sealed    [][]value.ID // earlier blocks that it has not
	scratch   Scratch
	outbox    outbox
	clustered []value.ID // working memory
	_         [64]byte   // keeps neighbours off one cache line
}

// Shape describes a table to be derived.
type Shape struct {
	Width int
	// Key is the column by which duplicates are looked for; it should take many values.
	Key int
	// Distinct promises that no row is added twice.
	Distinct bool
	// AtOnce promises that all rows are added before the first Commit, which can then drop repeats faster than a set.
	AtOnce bool
	// Transient says that the table is small and will be drained, so that speed matters more than size.
	Transient bool
	Lattice   *Merger
	Limits
}

// Limits lets a table stop the run that is using it.
type Limits struct {
	// Overflow is called when a set or an index is about to run out of addresses, at several gigabytes.
	Overflow func()
	// Afford is asked before a table in the form of sets becomes rows, and stops the run if it refuses.
	Afford func(bytes int64) bool
}

// New returns an empty table that each of a pool's workers may add to.
func New(shape Shape, pool parallel.Pool) *Table {
	t := &Table{width: shape.Width, key: shape.Key, Limits: shape.Limits, pool: pool, writers: make([]writer, pool)}
	switch {
	case shape.Lattice != nil:
		t.lattice = newLattice(t, shape.Lattice)
	case shape.Distinct:
	case shape.AtOnce:
		t.unchecked = true
	case shape.Transient:
		t.set = newRowSet(shape, pool)
	default:
		t.few = &fewRows{}
	}
	return t
}

// Of returns a complete table of blocks of distinct rows.
func Of(shape Shape, pool parallel.Pool, blocks [][]value.ID) *Table {
	blocks = slices.DeleteFunc(slices.Clone(blocks), func(block []value.ID) bool { return len(block) == 0 })
	return &Table{width: shape.Width, key: shape.Key, Limits: shape.Limits, pool: pool, blocks: blocks, rows: CountRows(blocks, shape.Width), complete: true}
}

// Width returns the number of columns.
func (t *Table) Width() int { return t.width }

// Key returns the column by which whole rows are looked up.
func (t *Table) Key() int { return t.key }

// Len returns the number of committed rows.
func (t *Table) Len() int { return t.rows }

// Complete reports whether the table has stopped growing.
func (t *Table) Complete() bool { return t.complete }

// Blocks returns the committed rows.
func (t *Table) Blocks() [][]value.ID {
	t.unfold()
	return t.blocks
}

// Stream is Blocks for a single pass: a table in the form of sets does not keep them.
func (t *Table) Stream() iter.Seq[[]value.ID] {
	if t.factors != nil {
		return t.factors.rowsOf(t.factors.Heads.blocks)
	}
	return slices.Values(t.blocks)
}

// Rows yields the committed rows.
func (t *Table) Rows() iter.Seq[[]value.ID] { return RowsOf(t.Stream(), t.width) }

// Rows yields the rows of some blocks.
func Rows(blocks [][]value.ID, width int) iter.Seq[[]value.ID] {
	return RowsOf(slices.Values(blocks), width)
}

// RowsOf is Rows for blocks that come one by one.
func RowsOf(blocks iter.Seq[[]value.ID], width int) iter.Seq[[]value.ID] {
	return func(yield func([]value.ID) bool) {
		for block := range blocks {
			for ; len(block) > 0; block = block[width:] {
				if !yield(block[:width:width]) {
					return
				}
			}
		}
	}
}

// Add offers rows and returns how many were new. shared says whether other workers may be adding.
func (t *Table) Add(worker int, rows []value.ID, shared bool) int {
	w := &t.writers[worker]
	var scratch *Scratch
	if shared {
		scratch = &w.scratch
	}
	if t.lattice != nil {
		return t.lattice.add(worker, rows, scratch)
	}
	w.reserve(len(rows))
	before := len(w.open)
	switch {
	case t.few != nil && t.staysFew(rows, shared):
		w.open = append(w.open, t.few.add(rows, t.width)...)
	case t.set == nil:
		w.open = append(w.open, rows...)
	default:
		w.open = t.set.add(rows, w.open, scratch)
	}
	return int(uint32(len(w.open)-before) / uint32(t.width))
}

// AddBlocks offers many rows at once.
func (t *Table) AddBlocks(blocks [][]value.ID) {
	pieces := Cut(blocks, t.width, 4*Batch)
	if t.pool > 1 && CountRows(blocks, t.width) >= parallelRows {
		t.pool.Run(len(pieces), func(worker, piece int) { t.Add(worker, pieces[piece], true) })
		return
	}
	for _, piece := range pieces {
		t.Add(0, piece, false)
	}
}

const maxBlock = 1 << 16

func (w *writer) reserve(words int) {
	if cap(w.open)-len(w.open) < words {
		if len(w.open) > w.committed {
			w.sealed = append(w.sealed, w.open[w.committed:])
		}
		w.open, w.committed = make([]value.ID, 0, max(words, min(2*cap(w.open), maxBlock))), 0
	}
}

func (w *writer) uncommitted() [][]value.ID {
	return append(slices.Clip(w.sealed), w.open[w.committed:])
}

// Commit makes the added rows visible, and reports whether there were any.
func (t *Table) Commit() bool {
	if t.lattice != nil {
		t.lattice.commit(t.pool, t.writers)
	}
	if t.unchecked {
		t.dropRepeats()
	}
	t.settleExchange()
	if t.set != nil && t.width > 1 && t.rows*t.width >= clusterFrom && CountRows(t.writers[0].sealed, 1)+len(t.writers[0].open)-t.writers[0].committed >= clusterLeast {
		t.pool.Run(len(t.writers), func(_, writer int) { t.cluster(&t.writers[writer]) })
	}
	words := 0
	for i := range t.writers {
		w := &t.writers[i]
		for _, block := range w.sealed {
			words += t.append(block)
		}
		if len(w.open) > w.committed {
			words += t.append(w.open[w.committed:])
		}
		w.sealed, w.committed = w.sealed[:0], len(w.open)
	}
	t.rows += words / t.width
	t.openExchange()
	return words > 0
}

// append lengthens the last block if the new one follows it in memory, as in a run of small rounds.
func (t *Table) append(block []value.ID) int {
	if n := len(t.blocks); n > 0 {
		if last := t.blocks[n-1]; len(last) < cap(last) && &last[:len(last)+1][len(last)] == &block[0] {
			t.blocks[n-1] = last[:len(last)+len(block)]
			return len(block)
		}
	}
	t.blocks = append(t.blocks, block)
	return len(block)
}

// Cursor is a reader's place among a table's rows. The zero Cursor is at the start.
type Cursor struct{ block, offset int }

// Since appends to blocks the rows after a cursor, and moves it to the end.
func (t *Table) Since(cursor *Cursor, blocks [][]value.ID) [][]value.ID {
	for at := cursor.block; at < len(t.blocks); at++ {
		unread := t.blocks[at]
		if at == cursor.block {
			unread = unread[cursor.offset:]
		}
		if len(unread) > 0 {
			blocks = append(blocks, unread)
		}
	}
	if last := len(t.blocks) - 1; last >= 0 {
		*cursor = Cursor{last, len(t.blocks[last])}
	}
	return blocks
}

// Finish ends the table's growth. A lattice keeps each key's last value.
func (t *Table) Finish() {
	if t.lattice != nil {
		t.blocks = t.lattice.values()
		t.rows = CountRows(t.blocks, t.width)
	}
	if t.width > 2 {
		t.set = nil // it is larger than the rows, and few wide relations are looked up by all columns
	}
	t.few = nil
	t.complete, t.lattice, t.writers, t.inboxes, t.buffers, t.indexes, t.sample = true, nil, nil, nil, nil, nil, sample{}
}

// Shed drops what a complete table holds beside its rows. A later plan builds what it needs again.
func (t *Table) Shed() {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	t.set, t.indexes = nil, nil
	if f := t.factors; f != nil {
		t.blocks, f.unfolded = nil, Cursor{}
		f.Heads.Shed()
	}
}

// Drain appends a transient table's rows to blocks and empties it. Its indexes stay valid, and its
// working memory is used again.
func (t *Table) Drain(blocks [][]value.ID) [][]value.ID {
	switch {
	case t.rows == 0:
		return blocks
	case t.lattice != nil:
		blocks = append(blocks, slices.Concat(t.lattice.values()...))
		t.lattice.clear()
		t.writers[0].open, t.writers[0].committed = t.writers[0].open[:0], 0
	default:
		blocks = append(blocks, t.blocks...)
		t.set.reset()
	}
	t.blocks, t.rows = t.blocks[:0], 0
	for _, x := range t.indexes {
		x.finder.reset()
		x.cursor = Cursor{}
		x.seen.Store(0)
	}
	return blocks
}

// Distinct returns the ids in some columns of some tables, in rising order.
func Distinct(each iter.Seq2[*Table, int]) []value.ID {
	lowest, highest := ^value.None, value.None
	for t, column := range each {
		for block := range t.Stream() {
			low, high := span([][]value.ID{block}, t.width, column)
			lowest, highest = min(lowest, low), max(highest, high)
		}
	}
	if lowest > highest {
		return nil
	}
	seen := make([]uint64, (highest-lowest)/64+1)
	for t, column := range each {
		for block := range t.Stream() {
			for at := column; at < len(block); at += t.width {
				seen[(block[at]-lowest)/64] |= 1 << ((block[at] - lowest) % 64)
			}
		}
	}
	var ids []value.ID
	for i, word := range seen {
		for ; word != 0; word &= word - 1 {
			ids = append(ids, lowest+value.ID(i*64+bits.TrailingZeros64(word)))
		}
	}
	return ids
}
