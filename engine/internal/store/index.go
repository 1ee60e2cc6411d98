package store

import (
	"iter"
	"sync"
	"sync/atomic"

	"github.com/irdl/irdl/engine/internal/columns"
	"github.com/irdl/irdl/engine/value"
	"github.com/irdl/irdl/internal/parallel"
)

// Batch is how many rows a join handles in one step.
const Batch = 512

// Column holds one value for each row of a batch.
type Column [Batch]value.ID

// Gather fills the column with every stride-th id, and returns how many those are.
func (c *Column) Gather(ids []value.ID, stride int) (n int) {
	for at := 0; at < len(ids); at, n = at+stride, n+1 {
		c[n&(Batch-1)] = ids[at]
	}
	return n
}

// Spans holds for each row of a batch its matches, end to end.
type Spans [Batch][]value.ID

// present is the span of a match that has no columns.
var present = []value.ID{0}

func gather(keys []*Column, row int, room *[columns.Max]value.ID) []value.ID {
	for k, column := range keys {
		room[k] = column[row%Batch]
	}
	return room[:len(keys)]
}

// Project copies some columns of a row.
func Project(row []value.ID, picked []int, room *[columns.Max]value.ID) []value.ID {
	for k, column := range picked {
		room[k] = row[column]
	}
	return room[:len(picked)]
}

// Index finds a table's rows by their Keys, and gives their Rest.
type Index struct {
	Keys, Rest []int

	table  *Table
	finder finder
	// update takes in new rows; it is nil for an index that is always current.
	update func(blocks [][]value.ID)
	mutex  sync.Mutex
	cursor Cursor
	seen   atomic.Int64
}

type finder interface {
	find(keys []*Column, n int, found *Spans)
	reset()
}

// Find looks up a batch. The index must not be behind.
func (x *Index) Find(keys []*Column, n int, found *Spans) { x.finder.find(keys, n, found) }

// FindOne catches up, and looks up the keys that stand in the columns of one row.
func (x *Index) FindOne(row []value.ID) []value.ID {
	x.CatchUp()
	keys, found := make([]*Column, len(x.Keys)), new(Spans)
	for k, column := range x.Keys {
		keys[k] = &Column{row[column]}
	}
	x.Find(keys, 1, found)
	return found[0]
}

// Behind returns how many of the table's rows the index has not seen. Indexes are built and
// extended only when a plan is about to use them.
func (x *Index) Behind() int {
	if x.update == nil {
		return 0
	}
	return x.table.rows - int(x.seen.Load())
}

// Final reports whether the index can never be behind again.
func (x *Index) Final() bool { return x.table.complete && x.Behind() == 0 }

// CatchUp brings the index up to date.
func (x *Index) CatchUp() {
	x.mutex.Lock()
	defer x.mutex.Unlock()
	if x.Behind() > 0 && x.table.unfold() {
		var room [4][]value.ID
		x.update(x.table.Since(&x.cursor, room[:0]))
		x.seen.Store(int64(x.table.rows))
	}
}

// narrow is the most rows for each value of one column at which it pays to look up by that
// column alone and compare the others.
const narrow = 6

// Index returns the best index for looking rows up when some columns are known.
// Its keys may be only some of them.
func (t *Table) Index(known columns.Set) *Index {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	keys := t.keysFor(known)
	x := t.indexes[keys]
	if x == nil {
		x = t.newIndex(keys, columns.All(t.width)&^keys)
		if t.indexes == nil {
			t.indexes = map[columns.Set]*Index{}
		}
		t.indexes[keys] = x
	}
	return x
}

// Indexed reports whether Index would return one that exists, or the table needs none for its rows.
func (t *Table) Indexed(known columns.Set) bool {
	if t.Probes(known) > 0 {
		return true
	}
	t.mutex.Lock()
	defer t.mutex.Unlock()
	keys := t.keysFor(known)
	return t.indexes[keys] != nil || t.complete && t.set != nil && keys == columns.All(t.width)
}

// Recurring reports whether scans for constants in some columns are common enough to deserve an index.
func (t *Table) Recurring(known columns.Set) bool {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	if t.scans == nil {
		t.scans = map[columns.Set]int{}
	}
	t.scans[known]++
	return t.complete && (t.indexes[known] != nil || t.scans[known] > 2)
}

// Contains reports whether a complete table has a row.
func (t *Table) Contains(row []value.ID) bool {
	if t.factors != nil {
		return t.factors.contains(row)
	}
	for range t.startingWith(row) {
		return true
	}
	return false
}

// startingWith yields the ends of the rows whose first columns are some key.
func (t *Table) startingWith(key []value.ID) iter.Seq[[]value.ID] {
	known := columns.All(len(key))
	blocks, rest := t.blocks, columns.All(t.width).List()
	if t.rows > Batch && t.Recurring(known) {
		index := t.Index(known)
		blocks, rest = [][]value.ID{index.FindOne(key)}, index.Rest
	}
	var room [columns.Max]value.ID
	left := Project(key, rest[:len(rest)-(t.width-len(key))], &room)
	return func(yield func([]value.ID) bool) {
		for candidate := range Rows(blocks, max(1, len(rest))) {
			if HasPrefix(candidate, left) && !yield(candidate) {
				return
			}
		}
	}
}

// Grouped returns an index of a complete table by one column that gives whole rows.
func (t *Table) Grouped(column int) *Index {
	x := t.newIndex(1<<column, columns.All(t.width))
	x.CatchUp()
	return x
}

func (t *Table) keysFor(known columns.Set) columns.Set {
	if t.lattice != nil && t.lattice.Keys.Within(known) {
		return t.lattice.Keys
	}
	if !t.complete || known.Len() < 2 || t.indexes[known] != nil || t.set != nil && known == columns.All(t.width) {
		return known
	}
	best, least := known, float64(narrow)
	for _, column := range known.List() {
		fanout := t.fanout(1 << column)
		if t.indexes[1<<column] != nil {
			fanout /= 2
		}
		if fanout < least {
			best, least = 1<<column, fanout
		}
	}
	return best
}

// builders returns the workers that may add to an index of the table at once.
func (t *Table) builders() parallel.Pool {
	if t.complete && t.rows < parallelRows {
		return 1
	}
	return t.pool
}

func (t *Table) newIndex(keys, rest columns.Set) *Index {
	x := &Index{Keys: keys.List(), Rest: rest.List(), table: t}
	switch {
	case t.lattice != nil && keys == t.lattice.Keys:
		x.finder, x.Keys, x.Rest = t.lattice, t.lattice.keys, columns.All(t.width).List()
	case rest == 0 && t.complete && t.set != nil:
		x.finder = t.set
	case rest == 0:
		// The set that new rows are checked against changes while joins run, so they read another.
		set := newRowSet(Shape{Width: t.width, Key: t.key, Limits: t.Limits}, t.builders())
		x.finder, x.update = set, func(blocks [][]value.ID) {
			inBatches(t.builders(), blocks, t.width, func(rows []value.ID, scratch *Scratch) {
				var discarded Column
				for step := Batch / t.width * t.width; len(rows) > 0; rows = rows[min(step, len(rows)):] {
					set.add(rows[:min(step, len(rows))], discarded[:0], scratch)
				}
			})
		}
	case t.complete:
		packed := &packedIndex{width: t.width, keys: x.Keys, rest: x.Rest, groups: NewKeyMap(len(x.Keys), t.Overflow)}
		x.finder, x.update = packed, packed.build
	default:
		growing := newGrowingIndex(t, x.Keys, x.Rest)
		x.finder, x.update = growing, growing.add
	}
	return x
}
