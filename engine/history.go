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
	cursors, round := map[*logic.Relation]*store.Cursor{}, value.ID(1)
	for r := range f.tables {
		h.rounds[r], cursors[r] = new(store.NewKeyMap(r.Width(), e.overflow)), &store.Cursor{}
	}
	f.committed = func(r *logic.Relation, table *store.Table) {
		for row := range store.Rows(table.Since(cursors[r], nil), r.Width()) {
			*h.rounds[r].Slot(row) = round
		}
	}
	f.seed()
	for round++; !e.stopped.Load() && f.step(); {
		round++
	}
	e.checkpoint()
	end()
	for r, table := range f.tables {
		h.own[r] = store.Of(e.shapeOf(r), e.pool, table.Blocks())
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
