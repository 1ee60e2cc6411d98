package join

import (
	"sync"
	"sync/atomic"

	"github.com/irdl/irdl/engine/internal/columns"
	"github.com/irdl/irdl/engine/internal/logic"
	"github.com/irdl/irdl/engine/internal/store"
	"github.com/irdl/irdl/engine/value"
)

// Worker is the memory that one goroutine runs plans in. A batch is up to store.Batch rows,
// held as one register for each live variable.
type Worker struct {
	// Work counts the rows that joins have made.
	Work int

	emitted   int
	failures  Failures
	values    *value.Table
	stop      *atomic.Bool
	registers []store.Column
	frames    []*frame
	output    []value.ID
	scratch   store.Scratch
	sink      func(rows []value.ID)
	inner     *Worker
}

// Site is a premise that may fail: a built-in, or a call of a deferred relation that uses one.
type Site struct {
	Premise *logic.Premise
	// Given is the columns of the premise whose values a failure has. In the plan of a
	// deferred relation it has the number of the caller's row instead.
	Given     columns.Set
	registers []int
}

// Failures has the inputs, end to end, for which built-ins have failed. Such a row is dropped, since
// a premise that the plan has yet to test may rule it out; the caller finds out later whether any does.
type Failures map[*Site][]value.ID

// TakeFailures returns those since the last call, or nil.
func (w *Worker) TakeFailures() Failures {
	taken := w.failures
	w.failures = nil
	return taken
}

func (w *Worker) noteFailure(site *Site, row int) {
	if w.failures == nil {
		w.failures = Failures{}
	}
	failures := w.failures[site]
	for _, register := range site.registers {
		failures = append(failures, w.registers[register][row])
	}
	w.failures[site] = failures
}

// frame is the state of one match step.
type frame struct {
	keys           []*store.Column
	rows, gathered []value.ID
	found          store.Spans // last, so that a few rows touch one page
}

// NewWorker returns a worker whose runs end early once stop is set.
func NewWorker(values *value.Table, stop *atomic.Bool) *Worker {
	w := idleWorkers.Get().(*Worker)
	w.values, w.stop = values, stop
	return w
}

// idleWorkers spares the many small strata of a program an allocation each.
var idleWorkers = sync.Pool{New: func() any { return new(Worker) }}

// Release ends the use of a worker.
func (w *Worker) Release() {
	for each := w; each != nil; each = each.inner {
		*each = Worker{registers: each.registers, frames: each.frames, output: each.output, inner: each.inner}
	}
	idleWorkers.Put(w)
}

// Inner returns the worker for plans that run while one of w's is under way.
func (w *Worker) Inner() *Worker {
	if w.inner == nil {
		w.inner = new(Worker)
	}
	w.inner.values, w.inner.stop = w.values, w.stop
	return w.inner
}

// step handles the first n rows of the registers and hands its results to the next step.
// It may overwrite its input.
type step interface {
	run(w *Worker, n int)
	then(next step)
}

type link struct{ next step }

func (l *link) then(next step) { l.next = next }

// sieve is the part of a step that drops rows.
type sieve struct {
	link
	live []int
}

// keep moves the selected rows to the front and goes on with them.
func (s *sieve) keep(w *Worker, kept, n int) {
	if kept == 0 {
		return
	}
	if kept < n {
		for _, register := range s.live {
			selectRows(&w.registers[register], &w.registers[register], w.registers[selectionRegister][:kept])
		}
	}
	s.next.run(w, kept)
}

func selectRows(to, from *store.Column, selection []value.ID) {
	for i, row := range selection {
		to[i&lastRow] = from[row&lastRow]
	}
}

// lastRow masks a row number, which spares the bounds check.
const lastRow = store.Batch - 1

// interleave appends the first n rows of some registers to rows.
func (w *Worker) interleave(rows []value.ID, registers []int, n int) []value.ID {
	start, width := len(rows), len(registers)
	if start+n*width > cap(rows) {
		rows = append(make([]value.ID, 0, 2*(start+n*width)), rows...)
	}
	rows = rows[:start+n*width]
	for k, register := range registers {
		at := start + k
		for _, id := range w.registers[register][:n] {
			rows[at] = id
			at += width
		}
	}
	return rows
}
