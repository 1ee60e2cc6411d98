// Package join plans the premises of one rule and runs the plan on batches of rows.
package join

import (
	"github.com/irdl/irdl/engine/internal/logic"
	"github.com/irdl/irdl/engine/internal/store"
	"github.com/irdl/irdl/engine/value"
	"github.com/irdl/irdl/internal/parallel"
)

// Catalog gives a plan the present state of the database.
type Catalog interface {
	Values() *value.Table
	Table(*logic.Relation) *store.Table
	// Definition returns the rules of a deferred relation that can fire.
	Definition(*logic.Relation) []*logic.Rule
	Constant(*logic.Constant) value.ID
	Planning() *Planning
}

// Query asks for the values of Output wherever all premises of Body hold.
type Query struct {
	Rule *logic.Rule // the owner of the variables
	Body []*logic.Premise
	// Input, if set, is matched against the rows that the plan is run on.
	Input []logic.Term
	// Delta is the atom whose arguments Input is, if the rows are new ones of its table.
	Delta  *logic.Premise
	Output []logic.Term
	// Counted asks for exactly one row for each way that the body holds. Otherwise there is at least one.
	Counted bool
	// Accumulators, if not 0, is how many workers put the output of all runs into one set. Another plan
	// joins the rows that the tables gain between runs, so no run need repeat the work of an earlier one.
	Accumulators parallel.Pool

	called bool // see enter
}

// Plan is a query in a form that runs. Several workers may run it at once.
type Plan struct {
	// Source is the rows to run on if the query has no Input, and Width their width.
	Source [][]value.ID
	Width  int
	// Indexes must catch up before each run.
	Indexes []*store.Index
	// Cost estimates the work for each row, in look-ups.
	Cost float64

	scan      *match
	registers int
	frames    int // the number of the last
	sizes     []plannedSize
	notes     []note
}

type plannedSize struct {
	table *store.Table
	rows  int
}

// Stale reports whether a table has grown so much that another plan may be better.
func (p *Plan) Stale() bool {
	for _, size := range p.sizes {
		if size.table.Len() > 4*size.rows+16 {
			return true
		}
	}
	return false
}

// Run passes to sink, in batches, the output for some source rows. The sink must not keep its argument.
func (p *Plan) Run(w *Worker, rows []value.ID, sink func(rows []value.ID)) {
	if len(w.registers) < p.registers {
		w.registers = make([]store.Column, max(p.registers, 2*len(w.registers), 16))
	}
	for len(w.frames) <= p.frames {
		w.frames = append(w.frames, &frame{})
	}
	w.sink = sink
	p.scan.scan(w, rows)
}

// RunSource runs a plan without Input from start to end.
func (p *Plan) RunSource(w *Worker, sink func(rows []value.ID)) {
	for _, block := range p.Source {
		p.Run(w, block, sink)
	}
}

// CatchUp brings the plan's indexes up to date, one after the other.
func (p *Plan) CatchUp() {
	for _, index := range p.Indexes {
		if index.Behind() > 0 {
			index.CatchUp()
		}
	}
}
