package engine

import (
	"slices"

	"github.com/irdl/irdl/engine/internal/builtin"
	"github.com/irdl/irdl/engine/internal/logic"
	"github.com/irdl/irdl/engine/internal/store"
	"github.com/irdl/irdl/engine/value"
)

// aggregation reduces the rows of one rule. Each worker has its own groups until the end.
type aggregation struct {
	*session
	rule     *logic.Rule
	reducers []builtin.Reducer
	keys     int
	shares   []groups
}

type groups struct {
	numbers *store.KeyMap // from 1
	rows    []value.ID    // the keys, and the choice so far of each reducer that picks
	sums    []builtin.Sum // for each group and reducer
	items   [][]value.ID  // likewise, if a reducer needs them all
	_       [64]byte      // keeps neighbours off one cache line
}

func newAggregation(s *session, rule *logic.Rule, workers int) *aggregation {
	reducers := rule.Relation.Group.Reducers
	return &aggregation{s, rule, reducers, len(rule.Head) - len(reducers), make([]groups, workers)}
}

// groupOf returns the number of a row's group, from 0, and starts the group if there is none.
func (a *aggregation) groupOf(g *groups, row []value.ID) int {
	if g.numbers == nil {
		g.numbers = store.NewKeyMap(a.keys)
	}
	slot := g.numbers.Slot(row[:a.keys])
	if *slot == 0 {
		g.rows, g.sums = append(g.rows, row...), append(g.sums, make([]builtin.Sum, len(a.reducers))...)
		*slot = value.ID(len(g.rows) / len(row))
		if slices.ContainsFunc(a.reducers, func(r builtin.Reducer) bool { return r.Finish != nil }) {
			g.items = append(g.items, make([][]value.ID, len(a.reducers))...)
		}
	}
	return int(*slot) - 1
}

// add takes in rows and returns how many values it had to store.
func (a *aggregation) add(worker int, rows []value.ID) (stored int) {
	g, width := &a.shares[worker], len(a.rule.Head)
	before := len(g.rows)
	for ; len(rows) > 0; rows = rows[width:] {
		group := a.groupOf(g, rows[:width])
		for i := range a.reducers {
			switch reducer, input := &a.reducers[i], rows[a.keys+i]; {
			case reducer.Least == 0:
				g.sums[group*len(a.reducers)+i].Add(1)
			case reducer.Pick != nil:
				choice := &g.rows[group*width+a.keys+i]
				*choice = reducer.Pick(a.values, *choice, input)
			case reducer.Finish != nil:
				items := &g.items[group*len(a.reducers)+i]
				*items = append(*items, input)
			default:
				g.sums[group*len(a.reducers)+i].Add(a.values.Bits(input))
			}
		}
	}
	return (len(g.rows) - before) / width
}

// finish returns a row for each group, and forgets them.
func (a *aggregation) finish() []value.ID {
	all, width, count := &a.shares[0], len(a.rule.Head), len(a.reducers)
	for _, other := range a.shares[1:] {
		for from := range len(other.rows) / width {
			row := other.rows[from*width:][:width]
			to := a.groupOf(all, row)
			for i := range a.reducers {
				all.sums[to*count+i].Include(other.sums[from*count+i])
				if pick, choice := a.reducers[i].Pick, &all.rows[to*width+a.keys+i]; pick != nil {
					*choice = pick(a.values, *choice, row[a.keys+i])
				} else if all.items != nil {
					all.items[to*count+i] = append(all.items[to*count+i], other.items[from*count+i]...)
				}
			}
		}
	}
	rows := all.rows
	for group := range len(rows) / width {
		row := rows[group*width:][:width]
		for i := range a.reducers {
			if err := a.conclude(all, group*count+i, &a.reducers[i], &row[a.keys+i]); err != nil {
				a.fail(a.rule.Span.Errorf("%s: %s, in the group (%s) of %s",
					a.reducers[i].Name, err, a.values.Literals(row[:a.keys]), describeRule(a.rule)))
				return nil
			}
		}
	}
	clear(a.shares)
	return rows
}

func (a *aggregation) conclude(g *groups, at int, reducer *builtin.Reducer, result *value.ID) (err error) {
	switch {
	case reducer.Finish != nil:
		slices.SortFunc(g.items[at], a.values.Compare)
		*result, err = reducer.Finish(a.values, g.items[at])
	case reducer.Pick == nil:
		var total int64
		total, err = g.sums[at].Total()
		*result = a.values.Number(total)
	}
	return err
}
