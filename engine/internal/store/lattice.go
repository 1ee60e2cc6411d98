package store

import (
	"math"

	"github.com/irdl/irdl/engine/internal/columns"
	"github.com/irdl/irdl/engine/value"
	"github.com/irdl/irdl/internal/parallel"
)

// Merger says how a lattice table combines rows with equal keys.
type Merger struct {
	Keys    columns.Set
	Columns []MergedColumn
}

// MergedColumn is one column of a lattice's value. Admit and Widen may be nil.
type MergedColumn struct {
	Column int
	Join   func(worker int, a, b value.ID) value.ID
	Admit  func(v value.ID) value.ID // None drops the row
	// Widen replaces a key's next value from its WidenAfter-th change on.
	Widen      func(worker int, old, next value.ID) value.ID
	WidenAfter uint8
}

// Join merges from into row, and reports whether the result differs from from.
func (g *Merger) Join(worker int, row, from []value.ID) (differs bool) {
	for i := range g.Columns {
		if m := &g.Columns[i]; row[m.Column] != from[m.Column] {
			row[m.Column] = m.Join(worker, from[m.Column], row[m.Column])
			differs = differs || row[m.Column] != from[m.Column]
		}
	}
	return differs
}

// Admit puts a row's values in the form that Join expects, and reports whether they have one.
func (g *Merger) Admit(row []value.ID) bool {
	for i := range g.Columns {
		if m := &g.Columns[i]; m.Admit != nil {
			if row[m.Column] = m.Admit(row[m.Column]); row[m.Column] == value.None {
				return false
			}
		}
	}
	return true
}

// lattice keeps each key's value. During a round, joins read the current values while
// improvements gather apart, so the rounds are the same for any number of workers.
type lattice struct {
	route
	*Merger
	keys   []int // with the column that picks the shard first
	shards shards[latticeShard]
}

type latticeShard struct {
	current keyedRows
	changes []uint8  // of each current row
	_       [64]byte // keeps what a round reads off the cache lines that it writes
	pending keyedRows
}

// keyedRows holds a row for each key.
type keyedRows struct {
	numbers KeyMap // from 1
	rows    []value.ID
}

func (k *keyedRows) row(number value.ID, width int) []value.ID {
	return k.rows[int(number-1)*width:][:width]
}

// place returns the row of a key and its number, and whether it has just been made.
func (k *keyedRows) place(key []value.ID, width int) (row []value.ID, number value.ID, added bool) {
	slot := k.numbers.Slot(key)
	if added = *slot == 0; added {
		k.rows = Extend(k.rows, width)
		*slot = value.ID(uint32(len(k.rows)) / uint32(width))
	}
	return k.row(*slot, width), *slot, added
}

func (k *keyedRows) reset() {
	k.rows = k.rows[:0]
	k.numbers.reset()
}

func newLattice(t *Table, merger *Merger) *lattice {
	l, pool := &lattice{route: route{width: t.width, column: t.key}, Merger: merger}, parallel.Pool(1)
	if merger.Keys != 0 {
		l.keys, pool = append([]int{t.key}, (merger.Keys&^(1<<t.key)).List()...), t.pool
	}
	l.shards = newShards(pool, func(part *latticeShard, spread uint8) {
		numbers := NewKeyMap(len(l.keys), t.Overflow)
		numbers.keys.spread = spread
		part.current.numbers, part.pending.numbers = numbers, numbers
	})
	return l
}

func (l *lattice) add(worker int, rows []value.ID, scratch *Scratch) (improved int) {
	l.shards.each(rows, l.route, scratch, func(part *latticeShard, rows []value.ID) {
		var keyRoom, rowRoom [columns.Max]value.ID
		part.current.numbers.Warm(rows, l.width, l.keys)
		for row := rowRoom[:l.width]; len(rows) > 0; rows = rows[l.width:] {
			copyRow(row, rows[:l.width])
			key := Project(row, l.keys, &keyRoom)
			if number := part.current.numbers.Get(key); !l.Admit(row) || number != 0 && !l.Join(worker, row, part.current.row(number, l.width)) {
				continue
			}
			if held, _, added := part.pending.place(key, l.width); added || l.Join(worker, row, held) {
				copyRow(held, row)
				improved += OneIf(added)
			}
		}
	})
	return improved
}

// commit makes the pending values current, and logs them with the table's writers.
func (l *lattice) commit(pool parallel.Pool, writers []writer) {
	words := 0
	for i := range l.shards.parts {
		words += len(l.shards.parts[i].part.pending.rows)
	}
	if words < parallelRows*l.width {
		for i := range l.shards.parts {
			l.commitShard(0, &l.shards.parts[i].part, &writers[0])
		}
		return
	}
	pool.Run(len(l.shards.parts), func(worker, i int) { l.commitShard(worker, &l.shards.parts[i].part, &writers[worker]) })
}

func (l *lattice) commitShard(worker int, part *latticeShard, log *writer) {
	improved := part.pending.rows
	switch {
	case len(improved) == 0:
		return
	case len(part.current.rows) == 0:
		part.current, part.pending = part.pending, part.current
		part.changes = Extend(part.changes, len(improved)/l.width)
	default:
		var room [columns.Max]value.ID
		for rows := improved; len(rows) > 0; rows = rows[l.width:] {
			row := rows[:l.width]
			held, number, added := part.current.place(Project(row, l.keys, &room), l.width)
			if added {
				part.changes = Extend(part.changes, 1)
			} else {
				part.changes[number-1] = min(part.changes[number-1], math.MaxUint8-1) + 1
				l.widen(worker, held, row, part.changes[number-1])
			}
			copyRow(held, row)
		}
		part.pending.reset()
	}
	log.reserve(len(improved))
	log.open = append(log.open, improved...)
}

func (l *lattice) widen(worker int, old, next []value.ID, changes uint8) {
	for i := range l.Columns {
		if m := &l.Columns[i]; m.Widen != nil && changes >= m.WidenAfter && old[m.Column] != next[m.Column] {
			next[m.Column] = m.Widen(worker, old[m.Column], next[m.Column])
		}
	}
}

// ForgetChanges makes a lattice count the changes of its values from now on.
func (t *Table) ForgetChanges() {
	if t.lattice != nil {
		for i := range t.lattice.shards.parts {
			clear(t.lattice.shards.parts[i].part.changes)
		}
	}
}

func (l *lattice) find(keys []*Column, n int, found *Spans) {
	var room [columns.Max]value.ID
	for i := range found[:n] {
		key := gather(keys, i, &room)
		current := &l.shards.of(only(key)).current
		found[i] = nil
		if number := current.numbers.Get(key); number != 0 {
			found[i] = current.row(number, l.width)
		}
	}
}

// reset does nothing: as an index, the lattice is emptied with its table.
func (l *lattice) reset() {}

// values returns each key's current row.
func (l *lattice) values() (blocks [][]value.ID) {
	for i := range l.shards.parts {
		if rows := l.shards.parts[i].part.current.rows; len(rows) > 0 {
			blocks = append(blocks, rows)
		}
	}
	return blocks
}

func (l *lattice) clear() {
	for i := range l.shards.parts {
		part := &l.shards.parts[i].part
		part.current.reset()
		part.changes = part.changes[:0]
	}
}

// Superseding reports whether the table holds rows that later ones have replaced.
// Looking a row up by all its columns finds only the current one.
func (t *Table) Superseding() bool { return t.lattice != nil }
