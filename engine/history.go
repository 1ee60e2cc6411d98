package engine

import (
	"math"

	"github.com/irdl/irdl/engine/internal/logic"
	"github.com/irdl/irdl/engine/internal/store"
	"github.com/irdl/irdl/engine/value"
)

const unknownRound = math.MaxInt

// history is every row that a recursion has held, with the round in which it appeared. A proof
// that uses only older rows is well-founded. As a join.Catalog it shows those rows.
type history struct {
	overlay
	rounds map[*logic.Relation]*store.KeyMap
}

func (e *explainer) historyOf(stratum *logic.Stratum) *history {
	h := e.histories[stratum]
	if h != nil {
		return h
	}
	h = &history{overlay{e.evaluation, map[*logic.Relation]*store.Table{}}, map[*logic.Relation]*store.KeyMap{}}
	if e.histories[stratum] = h; !stratum.Recursive {
		return h
	}
	p := e.newProblem(stratum, e.liveRules(stratum))
	f, end := p.newFixpoint(e.pool, e.workers, e.shapeOf), e.announce(&activity{p.relations[0], p.rules})
	rows, round := map[*logic.Relation][]value.ID{}, value.ID(1)
	for r := range f.tables {
		h.rounds[r] = new(store.NewKeyMap(r.Width(), e.overflow))
	}
	cursors := map[*store.Table]*store.Cursor{}
	f.committed = func(r *logic.Relation, table *store.Table) {
		if cursors[table] == nil {
			cursors[table] = &store.Cursor{}
		}
		added := table.Blocks()
		if !table.Complete() {
			added = table.Since(cursors[table], nil)
		}
		for row := range store.Rows(added, r.Width()) {
			if first := h.rounds[r].Slot(row); *first == 0 {
				*first, rows[r] = round, append(rows[r], row...)
			}
		}
	}
	f.seed()
	for round++; !e.stopped.Load() && f.step(); {
		round++
	}
	if rounds := stratum.NarrowingRounds(); rounds > 0 {
		p.narrowed(f.finish(), rounds, func(r *logic.Relation, table *store.Table) {
			round++
			f.committed(r, table)
		})
	}
	e.checkpoint()
	end()
	for r := range h.rounds {
		h.own[r] = store.Of(e.shapeOf(r), e.pool, [][]value.ID{rows[r]})
	}
	return h
}

func (h *history) round(r *logic.Relation, row []value.ID) int {
	if rounds := h.rounds[r]; rounds != nil && rounds.Get(row) != 0 {
		return int(rounds.Get(row))
	}
	return unknownRound
}

func (h *history) latest(rule *logic.Rule, b binding) (round int) {
	for _, p := range rule.Body {
		if h.rounds[p.Relation] != nil {
			round = max(round, h.round(p.Relation, h.valuesOf(p.Args, b)))
		}
	}
	return round
}
