package join

import (
	"slices"

	"github.com/irdl/irdl/engine/internal/builtin"
	"github.com/irdl/irdl/engine/internal/store"
	"github.com/irdl/irdl/engine/value"
)

// finder puts in f.found the candidates for each of the first n rows.
type finder interface {
	find(w *Worker, f *frame, n int)
}

type indexFinder struct {
	index *store.Index
	keys  []int
}

func (x *indexFinder) find(w *Worker, f *frame, n int) {
	f.keys = f.keys[:0]
	for _, register := range x.keys {
		f.keys = append(f.keys, &w.registers[register])
	}
	x.index.Find(f.keys, n, &f.found)
}

// yieldFinder asks a built-in predicate.
type yieldFinder struct {
	op      *builtin.Op
	inputs  []int
	negated bool
}

func (y *yieldFinder) find(w *Worker, f *frame, n int) {
	width := len(y.inputs)
	f.gathered, f.rows = w.interleave(f.gathered[:0], y.inputs, n), f.rows[:0]
	for row := range n {
		in, start := f.gathered[row*width:(row+1)*width], len(f.rows)
		if row > 0 && sameRow(in, f.gathered[(row-1)*width:]) {
			f.found[row] = f.found[row-1]
			continue
		}
		var err error
		if f.rows, err = y.op.Run(w.values, in, f.rows); err != nil {
			w.Failed = true
			if len(y.op.Outputs) == 0 && w.Lenient != y.negated {
				f.rows = append(f.rows, in[0])
			}
		}
		// If a later append moves the rows, this span keeps the old copy.
		f.found[row] = f.rows[start:]
	}
}

// callFinder runs the rules of a deferred relation on the whole batch.
type callFinder struct {
	plans    []*Plan
	inputs   []int
	width    int // of a result, without the caller's row number
	distinct bool
}

func (c *callFinder) find(w *Worker, f *frame, n int) {
	f.gathered, f.rows = f.gathered[:0], f.rows[:0]
	for row := range n {
		f.gathered = append(f.gathered, value.ID(row))
		for _, register := range c.inputs {
			f.gathered = append(f.gathered, w.registers[register][row])
		}
	}
	inner := w.Inner()
	for _, plan := range c.plans {
		plan.Run(inner, f.gathered, func(results []value.ID) { f.rows = append(f.rows, results...) })
	}
	w.Failed, inner.Failed = w.Failed || inner.Failed, false
	results := f.rows
	if c.distinct && c.width > 0 {
		sorted := slices.SortedFunc(slices.Chunk(results, c.width+1), slices.Compare)
		results = slices.Concat(slices.CompactFunc(sorted, slices.Equal)...)
	}
	c.shareOut(f, results, n)
}

// shareOut groups results by the caller's row.
func (c *callFinder) shareOut(f *frame, results []value.ID, n int) {
	clear(f.found[:n])
	if c.width == 0 {
		for i, row := range results {
			f.found[row] = results[i : i+1]
		}
		return
	}
	var words [store.Batch]int
	for at := 0; at < len(results); at += c.width + 1 {
		words[results[at]] += c.width
	}
	f.gathered = slices.Grow(f.gathered[:0], len(results))
	room := f.gathered[:len(results)]
	for row, size := range words[:n] {
		f.found[row], room = room[:0], room[size:]
	}
	for result := range slices.Chunk(results, c.width+1) {
		f.found[result[0]] = append(f.found[result[0]], result[1:]...)
	}
}
