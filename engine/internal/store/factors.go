package store

import (
	"iter"
	"slices"
	"sync"

	"github.com/irdl/irdl/engine/internal/columns"
	"github.com/irdl/irdl/engine/value"
)

// Factors is a table in the form of sets. Each row of Heads has the table's Keys and then a set,
// and stands for one row with each member of that set.
type Factors struct {
	Heads         *Table
	Keys, Members []int
	Sets          *Sets

	mutex             sync.Mutex
	counted, unfolded Cursor // in Heads
}

// Factored returns a table in the form of sets. It is complete if the heads are, and otherwise needs Recount after they grow.
func Factored(shape Shape, heads *Table, members []int, sets *Sets) *Table {
	keys := slices.DeleteFunc(columns.All(shape.Width).List(), func(column int) bool { return slices.Contains(members, column) })
	t := Of(shape, heads.pool, nil)
	t.complete, t.factors = heads.complete, &Factors{Heads: heads, Keys: keys, Members: members, Sets: sets}
	t.Recount()
	return t
}

// MembersOf returns the table of each set and its members, given heads that hold each set twice.
func MembersOf(shape Shape, heads *Table, sets *Sets) *Table {
	shape.Width, shape.Key = 1+sets.width, 0
	return Factored(shape, heads, columns.All(shape.Width).List()[1:], sets)
}

// Membership returns MembersOf the sets of a complete table.
func (t *Table) Membership() *Table {
	f := t.factors
	var twice []value.ID
	for _, set := range Distinct(func(yield func(*Table, int) bool) { yield(f.Heads, len(f.Keys)) }) {
		twice = append(twice, set, set)
	}
	return MembersOf(Shape{Limits: t.Limits}, Of(Shape{Width: 2, Limits: t.Limits}, t.pool, [][]value.ID{twice}), f.Sets)
}

// Factors returns the table's form as sets, or nil if it holds rows.
func (t *Table) Factors() *Factors { return t.factors }

// InHeads returns where some of the Keys stand in Heads.
func (f *Factors) InHeads(keys []int) []int {
	places := make([]int, len(keys))
	for k, column := range keys {
		places[k] = slices.Index(f.Keys, column)
	}
	return places
}

// Recount takes in the heads that have been committed since the last call.
func (t *Table) Recount() {
	f := t.factors
	for head := range Rows(f.Heads.Since(&f.counted, nil), f.Heads.width) {
		t.rows += f.Sets.Count(head[len(f.Keys)])
	}
}

// rowsOf yields new blocks with the rows that some heads stand for.
func (f *Factors) rowsOf(heads [][]value.ID) iter.Seq[[]value.ID] {
	return func(yield func([]value.ID) bool) {
		var block, members []value.ID
		width := len(f.Keys) + len(f.Members)
		for head := range Rows(heads, f.Heads.width) {
			members = f.Sets.Expand(head[len(f.Keys)], members[:0])
			for member := range slices.Chunk(members, len(f.Members)) {
				if len(block)+width > cap(block) {
					if len(block) > 0 && !yield(block) {
						return
					}
					block = make([]value.ID, 0, min(2*cap(block)+16*width, maxBlock))
				}
				block = f.appendRow(block, head, member)
			}
		}
		if len(block) > 0 {
			yield(block)
		}
	}
}

func (f *Factors) appendRow(rows, head, member []value.ID) []value.ID {
	start, width := len(rows), len(f.Keys)+len(f.Members)
	rows = slices.Grow(rows, width)[:start+width]
	for k, column := range f.Keys {
		rows[start+column] = head[k]
	}
	for k, column := range f.Members {
		rows[start+column] = member[k]
	}
	return rows
}

// unfold makes the rows of a table in the form of sets, unless memory would not allow it.
func (t *Table) unfold() (done bool) {
	f := t.factors
	if f == nil {
		return true
	}
	f.mutex.Lock()
	defer f.mutex.Unlock()
	const bytesPerValue = 8 // in the rows, and in the index that mostly follows
	if len(t.blocks) == 0 && !t.Afford(bytesPerValue*int64(t.rows)*int64(t.width)) {
		return false
	}
	// Others may be reading the blocks of a complete table, so even the same slice must not be written again.
	if heads := f.Heads.Since(&f.unfolded, nil); len(heads) > 0 {
		t.blocks = slices.AppendSeq(t.blocks, f.rowsOf(heads))
	}
	return true
}

// Split returns the key and the member of a row, given the columns of that.
func Split(row []value.ID, members []int) (key, member []value.ID) {
	for column, id := range row {
		if !slices.Contains(members, column) {
			key = append(key, id)
		}
	}
	return key, Project(row, members, new([columns.Max]value.ID))
}

// contains is Contains for a table in the form of sets.
func (f *Factors) contains(row []value.ID) bool {
	key, member := Split(row, f.Members)
	for head := range f.Heads.startingWith(key) {
		if f.Sets.Holds(head[len(head)-1], member) {
			return true
		}
	}
	return false
}

// sample appends rows, and passes over a gap before each.
func (f *Factors) sample(rows []value.ID, gap func() int) []value.ID {
	at := gap()
	for head := range f.Heads.Rows() {
		set := head[len(f.Keys)]
		count := f.Sets.Count(set)
		for ; at < count; at += 1 + gap() {
			rows = f.appendRow(rows, head, f.Sets.member(f.Sets.Nth(set, at)))
		}
		at -= count
	}
	return rows
}

// KnownKeys returns the columns of Heads that are among some of the table's.
func (f *Factors) KnownKeys(known columns.Set) (keys columns.Set) {
	for k, column := range f.Keys {
		keys |= columns.Set(OneIf(known.Has(column))) << k
	}
	return keys
}

// Probes estimates how many heads or members a look-up by some columns goes through.
// It returns 0 if the table has none, or if an index of all rows would be far quicker.
func (t *Table) Probes(known columns.Set) float64 {
	f := t.factors
	if f == nil {
		return 0
	}
	keys, members := f.KnownKeys(known), 0
	for _, column := range f.Members {
		members += OneIf(known.Has(column))
	}
	probes := f.Heads.Fanout(keys)
	if members > 0 && members < len(f.Members) { // each member must be looked at
		probes *= t.Fanout(columns.All(t.width) &^ columns.Of(f.Members))
	}
	if members > 0 && probes > 16*t.Fanout(known) {
		return 0
	}
	return probes
}
