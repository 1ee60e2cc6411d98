package join

import (
	"github.com/irdl/irdl/engine/internal/store"
	"github.com/irdl/irdl/engine/value"
)

// match is the step for everything that has candidate rows: atoms, calls and patterns,
// negated or not, and the source of a plan.
type match struct {
	sieve
	finder finder
	frame  int
	width  int // of a candidate

	checks *checks // nil if every candidate is a match

	// If expands is set there is a row for each match, with outputs taken from the candidate and
	// the live registers copied to those from carried on. Otherwise the step only asks whether there is a match.
	expands bool
	negated bool
	outputs []placement
	carried int
}

// checks are the places in a candidate that must equal a constant, a register or each other.
type checks struct {
	constants []constantCheck
	equals    []placement
	twins     [][2]int
}

func (s *match) check() *checks {
	if s.checks == nil {
		s.checks = &checks{}
	}
	return s.checks
}

// placement pairs a place in a candidate with a register.
type placement struct{ at, register int }

type constantCheck struct {
	at int
	id value.ID
}

func (s *match) checked() bool { return s.checks != nil }

func (s *checks) accept(w *Worker, candidate []value.ID, row int) bool {
	for _, check := range s.constants {
		if candidate[check.at] != check.id {
			return false
		}
	}
	for _, check := range s.equals {
		if candidate[check.at] != w.registers[check.register][row&lastRow] {
			return false
		}
	}
	for _, twin := range s.twins {
		if candidate[twin[0]] != candidate[twin[1]] {
			return false
		}
	}
	return true
}

func (s *match) run(w *Worker, n int) {
	f := w.frames[s.frame]
	s.finder.find(w, f, n)
	s.take(w, f.found[:n])
}

func (s *match) take(w *Worker, found [][]value.ID) {
	switch {
	case !s.expands:
		s.filter(w, found)
	case len(s.outputs) == 1 && !s.checked():
		s.expandOne(w, found)
	default:
		s.expand(w, found)
	}
}

func (s *match) scan(w *Worker, rows []value.ID) {
	if s.checked() {
		s.expand(w, [][]value.ID{rows})
		return
	}
	for len(rows) > 0 && !w.stop.Load() {
		words := min(len(rows), store.Batch*s.width)
		n := 0
		for _, output := range s.outputs {
			n = w.registers[output.register].Gather(rows[output.at:words], s.width)
		}
		if n == 0 {
			n = words / s.width
		}
		s.next.run(w, n)
		rows = rows[words:]
	}
}

func (s *match) filter(w *Worker, found [][]value.ID) {
	selection, kept, checked := &w.registers[selectionRegister], 0, s.checked()
	for row, candidates := range found {
		for checked && len(candidates) > 0 && !s.checks.accept(w, candidates, row) {
			candidates = candidates[s.width:]
		}
		selection[kept&lastRow] = value.ID(row)
		kept += store.OneIf((len(candidates) > 0) != s.negated)
	}
	s.keep(w, kept, len(found))
}

// expandOne is expand for the commonest join, which takes one column and checks none.
func (s *match) expandOne(w *Worker, found [][]value.ID) {
	selection, output, n := &w.registers[selectionRegister], &w.registers[s.outputs[0].register], 0
	first, width := s.outputs[0].at, s.width
	for row, candidates := range found {
		for at := first; at < len(candidates); at += width {
			selection[n&lastRow], output[n&lastRow] = value.ID(row), candidates[at]
			if n++; n == store.Batch {
				if n = 0; !s.flush(w, store.Batch) {
					return
				}
			}
		}
	}
	s.flush(w, n)
}

func (s *match) expand(w *Worker, found [][]value.ID) {
	selection, n, checked := &w.registers[selectionRegister], 0, s.checked()
	for row, candidates := range found {
		for ; len(candidates) > 0; candidates = candidates[s.width:] {
			if checked && !s.checks.accept(w, candidates, row) {
				continue
			}
			selection[n&lastRow] = value.ID(row)
			for _, output := range s.outputs {
				w.registers[output.register][n&lastRow] = candidates[output.at]
			}
			if n++; n == store.Batch {
				if n = 0; !s.flush(w, store.Batch) {
					return
				}
			}
		}
	}
	s.flush(w, n)
}

// flush hands on n matches, and reports whether to go on.
func (s *match) flush(w *Worker, n int) bool {
	if w.Work += n; n > 0 {
		for k, from := range s.live {
			selectRows(&w.registers[s.carried+k], &w.registers[from], w.registers[selectionRegister][:n])
		}
		s.next.run(w, n)
	}
	return !w.stop.Load()
}
