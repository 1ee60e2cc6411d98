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
	rule           *logic.Rule
	reducers       []builtin.Reducer
	keys           int
	sums, collects bool // whether any reducer does
	shares         []groups
}

type groups struct {
	count   int
	numbers *store.KeyMap // from 1
	rows    []value.ID    // the keys, and the choice so far of each reducer that picks
	sums    []builtin.Sum // for each group and reducer
	items   [][]value.ID  // likewise, if a reducer needs them all
	_       [64]byte      // keeps neighbours off one cache line
}

func newAggregation(s *session, rule *logic.Rule, workers int) *aggregation {
	reducers := rule.Relation.Group.Reducers
	a := &aggregation{session: s, rule: rule, reducers: reducers, keys: len(rule.Head) - len(reducers), shares: make([]groups, workers)}
	for _, reducer := range reducers {
		a.sums, a.collects = a.sums || reducer.Pick == nil && reducer.Finish == nil, a.collects || reducer.Finish != nil
	}
	a.forget()
	return a
}

func (a *aggregation) forget() {
	for i := range a.shares {
		a.shares[i] = groups{numbers: store.NewKeyMap(a.keys)}
	}
}

// groupOf returns the number of a row's group, from 0, and starts the group if there is none.
func (a *aggregation) groupOf(g *groups, row []value.ID) int {
	slot := g.numbers.Slot(row[:a.keys])
	if *slot == 0 {
		g.count++
		*slot, g.rows = value.ID(g.count), store.Extend(g.rows, len(row))
		copy(g.rows[len(g.rows)-len(row):], row)
		if a.sums {
			g.sums = store.Extend(g.sums, len(a.reducers))
		}
		if a.collects {
			g.items = store.Extend(g.items, len(a.reducers))
		}
	}
	return int(*slot) - 1
}

// add takes in a batch of rows and returns how many groups they start.
func (a *aggregation) add(worker int, rows []value.ID) (started int) {
	g, width, count := &a.shares[worker], len(a.rule.Head), len(a.reducers)
	var room [store.Batch]int
	before, numbers := g.count, room[:0]
	g.numbers.Warm(rows, width)
	for at := 0; at < len(rows); at += width {
		numbers = append(numbers, a.groupOf(g, rows[at:at+width]))
	}
	for i := range a.reducers {
		reducer, inputs := &a.reducers[i], rows[a.keys+i:]
		for row, group := range numbers {
			switch input := inputs[row*width]; {
			case reducer.Least == 0:
				g.sums[group*count+i].Add(1)
			case reducer.Pick != nil:
				choice := &g.rows[group*width+a.keys+i]
				*choice = reducer.Pick(a.values, *choice, input)
			case reducer.Finish != nil:
				g.items[group*count+i] = append(g.items[group*count+i], input)
			default:
				g.sums[group*count+i].Add(a.values.Bits(input))
			}
		}
	}
	return g.count - before
}

// finish returns a row for each group, and forgets them.
func (a *aggregation) finish() []value.ID {
	all, width, count := &a.shares[0], len(a.rule.Head), len(a.reducers)
	for _, other := range a.shares[1:] {
		for from := range other.count {
			if from%store.Batch == 0 {
				all.numbers.Warm(other.rows[from*width:min(from+store.Batch, other.count)*width], width)
			}
			row := other.rows[from*width:][:width]
			to := a.groupOf(all, row)
			for i := range a.reducers {
				switch reducer, choice := &a.reducers[i], &all.rows[to*width+a.keys+i]; {
				case reducer.Pick != nil:
					*choice = reducer.Pick(a.values, *choice, row[a.keys+i])
				case reducer.Finish != nil:
					all.items[to*count+i] = append(all.items[to*count+i], other.items[from*count+i]...)
				default:
					all.sums[to*count+i].Include(other.sums[from*count+i])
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
	a.forget()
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
