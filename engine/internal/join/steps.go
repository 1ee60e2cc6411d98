package join

import (
	"github.com/irdl/irdl/engine/internal/builtin"
	"github.com/irdl/irdl/engine/internal/store"
	"github.com/irdl/irdl/engine/value"
)

// broadcast fills a register with a constant.
type broadcast struct {
	link
	register int
	id       value.ID
}

func (s *broadcast) run(w *Worker, n int) {
	column := w.registers[s.register][:n]
	for i := range column {
		column[i] = s.id
	}
	s.next.run(w, n)
}

// emit ends a plan.
type emit struct {
	link
	registers []int
}

func (s *emit) run(w *Worker, n int) {
	w.output, w.emitted = w.interleave(w.output[:0], s.registers, n), w.emitted+n
	w.sink(w.output)
}

type equal struct {
	sieve
	left, right int
	negated     bool
}

func (s *equal) run(w *Worker, n int) {
	selection, right, kept := &w.registers[selectionRegister], &w.registers[s.right], 0
	for i, left := range w.registers[s.left][:n] {
		selection[kept&lastRow] = value.ID(i)
		kept += store.OneIf((left == right[i&lastRow]) != s.negated)
	}
	s.keep(w, kept, n)
}

type compare struct {
	sieve
	site        Site
	left, right int
	accepts     builtin.Ordering
}

func (s *compare) run(w *Worker, n int) {
	selection, right, kept := &w.registers[selectionRegister], &w.registers[s.right], 0
	for i, left := range w.registers[s.left][:n] {
		selection[kept&lastRow] = value.ID(i)
		a, aIsNumber := w.values.Int(left)
		b, bIsNumber := w.values.Int(right[i&lastRow])
		if aIsNumber && bIsNumber {
			kept += int(s.accepts>>(store.OneIf(a >= b)+store.OneIf(a > b))) & 1
		} else {
			w.noteFailure(&s.site, i)
		}
	}
	s.keep(w, kept, n)
}

// compute applies a function, and drops the rows for which it fails.
type compute struct {
	sieve
	site   Site
	op     *builtin.Op
	inputs []int
	result int
}

func (s *compute) run(w *Worker, n int) {
	results := w.registers[s.result][:n]
	if s.op.Arithmetic != nil && len(s.inputs) == 2 {
		s.arithmetic(w, results)
	} else {
		s.apply(w, results)
	}
	selection, kept := &w.registers[selectionRegister], 0
	for i, result := range results {
		selection[kept&lastRow] = value.ID(i)
		kept += store.OneIf(result != value.None)
	}
	for i := 0; kept < n && i < n; i++ {
		if results[i] == value.None {
			w.noteFailure(&s.site, i)
		}
	}
	s.keep(w, kept, n)
}

func (s *compute) arithmetic(w *Worker, results []value.ID) {
	left, right := &w.registers[s.inputs[0]], &w.registers[s.inputs[1]]
	for i := range results {
		a, aIsNumber := w.values.Int(left[i&lastRow])
		b, bIsNumber := w.values.Int(right[i&lastRow])
		results[i] = value.None
		if result, ok := s.op.Arithmetic(a, b); ok && aIsNumber && bIsNumber {
			results[i] = w.values.Number(result)
		}
	}
}

// fewRows is the size of batch below which a function gains nothing from seeing all of it.
const fewRows = 16

func (s *compute) apply(w *Worker, results []value.ID) {
	width := len(s.inputs)
	w.output = w.interleave(w.output[:0], s.inputs, len(results))
	if s.op.ApplyAll != nil && width > 0 && len(results) >= fewRows {
		s.op.ApplyAll(w.values, w.output, results)
		return
	}
	for i := range results {
		in := w.output[i*width : (i+1)*width]
		if i > 0 && store.HasPrefix(w.output[(i-1)*width:], in) {
			results[i] = results[i-1]
		} else if _, err := s.op.Run(w.values, in, results[i:i]); err != nil {
			results[i] = value.None
		}
	}
}
