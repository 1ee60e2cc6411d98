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
	site    Site
	op      *builtin.Op
	inputs  []int
	negated bool
}

func (y *yieldFinder) find(w *Worker, f *frame, n int) {
	width := len(y.inputs)
	f.gathered, f.rows = w.interleave(f.gathered[:0], y.inputs, n), f.rows[:0]
	var err error
	for row := range n {
		in, start := f.gathered[row*width:(row+1)*width], len(f.rows)
		if err == nil && row > 0 && store.HasPrefix(f.gathered[(row-1)*width:], in) {
			f.found[row] = f.found[row-1]
			continue
		}
		if f.rows, err = y.op.Run(w.values, in, f.rows); err != nil {
			w.noteFailure(&y.site, row)
			if len(y.op.Outputs) == 0 && y.negated {
				f.rows = append(f.rows, in[0]) // a match, which drops the row
			}
		}
		// If a later append moves the rows, this span keeps the old copy.
		f.found[row] = f.rows[start:]
	}
}

// callFinder runs the rules of a deferred relation on the whole batch.
type callFinder struct {
	site     Site
	plans    func() []*Plan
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
	for _, plan := range c.plans() {
		plan.Run(inner, f.gathered, func(results []value.ID) { f.rows = append(f.rows, results...) })
	}
	for _, rows := range inner.TakeFailures() {
		for _, row := range rows {
			w.noteFailure(&c.site, int(row))
		}
	}
	w.Work, inner.Work = w.Work+inner.Work, 0
	c.shareOut(f, n)
	if c.distinct && c.width > 0 {
		for row, results := range f.found[:n] {
			if len(results) > c.width {
				sorted := slices.SortedFunc(slices.Chunk(results, c.width), slices.Compare)
				f.found[row] = slices.Concat(slices.CompactFunc(sorted, slices.Equal)...)
			}
		}
	}
}

// shareOut groups the results by the caller's row, whose number each starts with.
func (c *callFinder) shareOut(f *frame, n int) {
	results, found := f.rows, f.found[:n]
	clear(found)
	if c.width == 0 {
		for i, row := range results {
			found[row] = results[i : i+1]
		}
		return
	}
	// A row's first result stays where it is. Only a row with several needs a place for them.
	f.gathered = f.gathered[:0]
	for ; len(results) > 0; results = results[c.width+1:] {
		held, result := &found[results[0]], results[1:c.width+1:c.width+1]
		switch {
		case *held == nil:
			*held = result
		case len(*held) == cap(*held):
			start := len(f.gathered)
			f.gathered = store.Extend(f.gathered, 4*len(*held))
			*held = append(append(f.gathered[start:start:len(f.gathered)], *held...), result...)
		default:
			*held = append(*held, result...)
		}
	}
}
