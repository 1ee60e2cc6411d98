package engine

import (
	"maps"
	"math"
	"slices"

	"github.com/irdl/irdl/engine/internal/builtin"
	"github.com/irdl/irdl/engine/internal/logic"
	"github.com/irdl/irdl/engine/internal/setplan"
	"github.com/irdl/irdl/engine/internal/sets"
	"github.com/irdl/irdl/engine/internal/spread"
	"github.com/irdl/irdl/engine/internal/store"
	"github.com/irdl/irdl/engine/value"
)

const unknownRound = math.MaxInt

// history is every row that a recursion has held, with the round in which it appeared. A proof
// that uses only older rows is well-founded. As a join.Catalog it shows those rows.
type history struct {
	overlay
	rounds map[*logic.Relation]func(row []value.ID) value.ID // from 1
	now    value.ID
}

// era is a recursion, or its rows with one value in the column that it carries.
type era struct {
	stratum *logic.Stratum
	carried value.ID
}

// historyOf returns a history that covers a row. Rounds of rows give the shortest proofs, so it
// turns to sets only if the rows are too many and cannot be derived apart.
func (e *explainer) historyOf(r *logic.Relation, row []value.ID) *history {
	stratum, whole := r.Stratum, era{stratum: r.Stratum}
	h := &history{overlay{e.evaluation, map[*logic.Relation]*store.Table{}}, map[*logic.Relation]func([]value.ID) value.ID{}, 1}
	if !stratum.Recursive {
		return h
	}
	if known := e.histories[whole]; known != nil {
		return known
	}
	if e.live[stratum] == nil {
		e.live[stratum] = e.liveRules(stratum)
	}
	rules := e.live[stratum]
	large := slices.ContainsFunc(stratum.Relations, func(r *logic.Relation) bool {
		table := e.ensure(r)
		return table != nil && table.Factors() != nil && table.Len() >= e.thresholds.historyRows
	})
	if carried := stratum.Carried(rules); large && carried != nil && row[carried[r]] != value.None {
		part := era{stratum, row[carried[r]]}
		if e.histories[part] == nil {
			e.histories[part] = h
			e.replay(h, stratum, h.restricted(rules, carried, part.carried))
		}
		return e.histories[part]
	}
	if e.histories[whole] = h; !large || !e.replayInSets(h, stratum, rules) {
		e.replay(h, stratum, rules)
	}
	return h
}

// restricted returns rules that derive only the rows with one value in the carried columns.
func (h *history) restricted(rules []*logic.Rule, carried map[*logic.Relation]int, id value.ID) (restricted []*logic.Rule) {
	only := &logic.Relation{Types: []builtin.Type{builtin.Any}, Label: "the value explained", Hidden: true}
	h.own[only] = store.Of(h.shapeOf(only), 1, [][]value.ID{{id}})
	for _, rule := range rules {
		own := *rule
		own.Body = append(slices.Clip(rule.Body), &logic.Premise{Relation: only, Args: rule.Head[carried[rule.Relation]:][:1]})
		restricted = append(restricted, &own)
	}
	return restricted
}

// record returns an observer that notes the round of each row of some relations, and the rows themselves.
func (h *history) record(of map[*logic.Relation]*logic.Relation) (observer, map[*logic.Relation][]value.ID) {
	rounds, cursors, rows := map[*logic.Relation]*store.KeyMap{}, map[*store.Table]*store.Cursor{}, map[*logic.Relation][]value.ID{}
	for r, growing := range of {
		rounds[growing] = new(store.NewKeyMap(r.Width(), h.overflow))
		h.rounds[r] = rounds[growing].Get
	}
	return func(r *logic.Relation, table *store.Table) {
		if rounds[r] == nil {
			return
		}
		if cursors[table] == nil {
			cursors[table] = &store.Cursor{}
		}
		added := table.Blocks()
		if !table.Complete() {
			added = table.Since(cursors[table], nil)
		}
		for row := range store.Rows(added, r.Width()) {
			if first := rounds[r].Slot(row); *first == 0 {
				*first, rows[r] = h.now, append(rows[r], row...)
			}
		}
	}, rows
}

func (e *explainer) replay(h *history, stratum *logic.Stratum, rules []*logic.Rule) {
	p, own := e.newProblem(stratum, rules), map[*logic.Relation]*logic.Relation{}
	f, end := p.newFixpoint(e.pool, e.workers, e.shapeOf), e.announce(&activity{p.relations[0], p.rules})
	for _, r := range p.relations {
		own[r] = r
	}
	var rows map[*logic.Relation][]value.ID
	f.committed, rows = h.record(own)
	maps.Copy(f.tables, h.own)
	f.seed()
	for h.now++; !e.stopped.Load() && f.step(); {
		h.now++
	}
	if rounds := stratum.NarrowingRounds(); rounds > 0 {
		p.narrowed(f.finish(), rounds, func(r *logic.Relation, table *store.Table) {
			h.now++
			f.committed(r, table)
		})
	}
	e.checkpoint()
	end()
	for r := range own {
		h.own[r] = store.Of(e.shapeOf(r), e.pool, [][]value.ID{rows[r]})
	}
}

// replayInSets counts each turn of a node as a round, and reports whether sets could do it.
func (e *explainer) replayInSets(h *history, stratum *logic.Stratum, rules []*logic.Rule) bool {
	p := e.newProblem(stratum, rules)
	plan := (&rival{problem: p, written: rules}).chooseAnew(nil, setplan.Evidence{Growth: 1})
	if plan == nil {
		return false
	}
	defer e.announce(&activity{p.relations[0], p.rules})()
	run, gains, lists := p.newSetRun(plan), store.NewKeyMap(1, e.overflow), store.NewLists(e.overflow)
	record, _ := h.record(plan.Plain)
	run.committed = func(r *logic.Relation, table *store.Table) {
		h.now++
		record(r, table)
	}
	run.graph.Record(func(node spread.Node, added sets.Set) {
		h.now++
		list := (*store.List)(gains.Slot([]value.ID{node}))
		lists.Append(list, added)
		lists.Append(list, h.now)
	})
	if !run.settle() {
		return false
	}
	for _, k := range run.keyed {
		if k.Origin == nil {
			continue
		}
		h.rounds[k.Origin] = func(row []value.ID) value.ID {
			key, member := store.Split(row, k.Members)
			for gain := range slices.Chunk(lists.Items(store.List(gains.Get([]value.ID{k.nodes.Get(key)})), nil), 2) {
				if run.working.Holds(gain[0], member) {
					return gain[1]
				}
			}
			return 0
		}
	}
	return true
}

func (h *history) round(r *logic.Relation, row []value.ID) int {
	if rounds := h.rounds[r]; rounds != nil && rounds(row) != 0 {
		return int(rounds(row))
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
