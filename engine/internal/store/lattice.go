package store

import (
	"github.com/irdl/irdl/engine/internal/columns"
	"github.com/irdl/irdl/engine/value"
)

// widenAfter is how often a key's value may change before it is widened.
const widenAfter = 16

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
	Widen  func(old, next value.ID) value.ID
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

// lattice keeps each key's value. During a round, joins read current while improvements
// gather in pending, so the rounds are the same for any number of workers.
type lattice struct {
	route
	*Merger
	keys    []int
	current []value.ID
	entries KeyMap // the number of a key's row in current, from 1
	changes []uint8
	pending shards[pendingShard]
}

type pendingShard struct {
	entries KeyMap
	rows    []value.ID
}

func newLattice(t *Table, merger *Merger) *lattice {
	l := &lattice{route: route{width: t.width, column: t.key}, Merger: merger, keys: merger.Keys.List()}
	if l.entries.width = len(l.keys); len(l.keys) == 0 {
		l.shift = 31 // all rows go to one shard
	}
	l.pending = newShards(t.pool, func(part *pendingShard, spread uint8) {
		part.entries.width, part.entries.direct.spread = len(l.keys), spread
	})
	return l
}

func (l *lattice) rowOf(rows []value.ID, number value.ID) []value.ID {
	return rows[int(number-1)*l.width:][:l.width]
}

func (l *lattice) add(worker int, rows []value.ID, scratch *Scratch) (improved int) {
	l.pending.each(rows, l.route, scratch, func(part *pendingShard, rows []value.ID) {
		var keyRoom, rowRoom [columns.Max]value.ID
		for row := rowRoom[:l.width]; len(rows) > 0; rows = rows[l.width:] {
			copyRow(row, rows[:l.width])
			key := Project(row, l.keys, &keyRoom)
			if number := l.entries.Get(key); !l.Admit(row) || number != 0 && !l.Join(worker, row, l.rowOf(l.current, number)) {
				continue
			}
			slot := part.entries.Slot(key)
			if *slot == 0 {
				part.rows = Extend(part.rows, l.width)
				*slot = value.ID(len(part.rows) / l.width)
				improved++
			} else if !l.Join(worker, row, l.rowOf(part.rows, *slot)) {
				continue
			}
			copyRow(l.rowOf(part.rows, *slot), row)
		}
	})
	return improved
}

// commit makes the pending values current and logs them.
func (l *lattice) commit(log *writer) {
	var room [columns.Max]value.ID
	for i := range l.pending.parts {
		part := &l.pending.parts[i].part
		if len(part.rows) == 0 {
			continue
		}
		for rows := part.rows; len(rows) > 0; rows = rows[l.width:] {
			row := rows[:l.width]
			slot := l.entries.Slot(Project(row, l.keys, &room))
			if *slot == 0 {
				l.current, l.changes = Extend(l.current, l.width), Extend(l.changes, 1)
				*slot = value.ID(len(l.changes))
			}
			held := l.rowOf(l.current, *slot)
			if l.changes[*slot-1] < widenAfter {
				l.changes[*slot-1]++
			} else {
				l.widen(held, row)
			}
			copyRow(held, row)
		}
		log.reserve(len(part.rows))
		log.open = append(log.open, part.rows...)
		part.rows = part.rows[:0]
		part.entries.Reset()
	}
}

func (l *lattice) widen(old, next []value.ID) {
	for _, m := range l.Columns {
		if m.Widen != nil {
			next[m.Column] = m.Widen(old[m.Column], next[m.Column])
		}
	}
}

func (l *lattice) find(keys []*Column, n int, found *Spans) {
	var room [columns.Max]value.ID
	for i := range found[:n] {
		found[i] = nil
		if number := l.entries.Get(gather(keys, i, &room)); number != 0 {
			found[i] = l.rowOf(l.current, number)
		}
	}
}

// reset does nothing: as an index, the lattice is emptied with its table.
func (l *lattice) reset() {}

func (l *lattice) clear() {
	l.current, l.changes = l.current[:0], l.changes[:0]
	l.entries.Reset()
}

// Superseding reports whether the table holds rows that later ones have replaced.
// Looking a row up by all its columns finds only the current one.
func (t *Table) Superseding() bool { return t.lattice != nil }
