package engine

import (
	"math/bits"
	"slices"

	"github.com/irdl/irdl/engine/internal/builtin"
	"github.com/irdl/irdl/engine/internal/columns"
	"github.com/irdl/irdl/engine/internal/logic"
	"github.com/irdl/irdl/engine/internal/store"
	"github.com/irdl/irdl/engine/value"
	"github.com/irdl/irdl/internal/parallel"
)

// aggregation reduces the rows of one rule. Each worker has its own groups until the end,
// split by key into parts that are then finished side by side.
type aggregation struct {
	*session
	rule           *logic.Rule
	reducers       []builtin.Reducer
	keys           []int
	width          int
	sums, collects bool // whether any reducer does
	shares         []share
}

type share struct {
	parts    []groups
	arrivals [][]value.ID // for each part
}

type groups struct {
	count   int
	numbers store.KeyMap  // from 1
	rows    []value.ID    // the keys, and the choice so far of each reducer that picks
	sums    []builtin.Sum // for each group and reducer
	members []value.ID    // if a reducer needs them all: for each row, its group and the reducers' inputs
	_       [64]byte      // keeps neighbours off one cache line
}

func newAggregation(s *session, rule *logic.Rule, pool parallel.Pool) *aggregation {
	reducers := rule.Relation.Group.Reducers
	a := &aggregation{session: s, rule: rule, reducers: reducers, width: len(rule.Head), shares: make([]share, pool),
		keys: columns.All(len(rule.Head) - len(reducers)).List()}
	for _, reducer := range reducers {
		a.sums, a.collects = a.sums || reducer.Pick == nil && reducer.Finish == nil, a.collects || reducer.Finish != nil
	}
	return a
}

// add takes in a batch of rows and returns how many groups they start. shared must not change before finish.
func (a *aggregation) add(worker int, rows []value.ID, shared bool) (started int) {
	own := &a.shares[worker]
	if own.parts == nil {
		parts := 1
		if shared && len(a.keys) > 0 {
			parts = 1 << bits.Len(uint(len(a.shares)-1))
		}
		own.parts = slices.Repeat([]groups{{numbers: store.NewKeyMap(len(a.keys), a.overflow)}}, parts)
		own.arrivals = make([][]value.ID, parts)
	}
	if len(own.parts) == 1 {
		return a.addTo(&own.parts[0], rows)
	}
	store.Scatter(rows, a.width, own.arrivals)
	for part, rows := range own.arrivals {
		started += a.addTo(&own.parts[part], rows)
		own.arrivals[part] = rows[:0]
	}
	return started
}

// groupOf returns the number of a row's group, from 0, and starts the group if there is none.
func (a *aggregation) groupOf(g *groups, row []value.ID) int {
	slot := g.numbers.Slot(row[:len(a.keys)])
	if *slot == 0 {
		g.count++
		*slot, g.rows = value.ID(g.count), store.Extend(g.rows, len(row))
		copy(g.rows[len(g.rows)-len(row):], row)
		if a.sums {
			g.sums = store.Extend(g.sums, len(a.reducers))
		}
	}
	return int(*slot) - 1
}

func (a *aggregation) addTo(g *groups, rows []value.ID) (started int) {
	width, keys, count := a.width, len(a.keys), len(a.reducers)
	var room [store.Batch]int
	before, numbers := g.count, room[:0]
	g.numbers.Warm(rows, width, a.keys)
	for at := 0; at < len(rows); at += width {
		numbers = append(numbers, a.groupOf(g, rows[at:at+width]))
	}
	if a.collects {
		start := len(g.members)
		g.members = store.Extend(g.members, len(numbers)*(1+count))[:start]
		for row, group := range numbers {
			g.members = append(append(g.members, value.ID(group)), rows[row*width+keys:][:count]...)
		}
	}
	for i := range a.reducers {
		reducer := &a.reducers[i]
		for row, group := range numbers {
			switch input := rows[row*width+keys+i]; {
			case reducer.Least == 0:
				g.sums[group*count+i].Add(1)
			case reducer.Pick != nil:
				choice := &g.rows[group*width+keys+i]
				*choice = reducer.Pick(a.values, *choice, input)
			case reducer.Finish == nil:
				g.sums[group*count+i].Add(a.values.Bits(input))
			}
		}
	}
	return g.count - before
}

// groupFault is a group that has no result.
type groupFault struct {
	key     []value.ID
	reducer string
	err     error
}

// finish adds a row for each group to a table, and forgets the groups.
func (a *aggregation) finish(pool parallel.Pool, table *store.Table) {
	shares := slices.DeleteFunc(slices.Clone(a.shares), func(s share) bool { return s.parts == nil })
	if clear(a.shares); len(shares) == 0 {
		return
	}
	parts := shares[0].parts
	faults := make([][]groupFault, len(parts))
	pool.Run(len(parts), func(_, part int) {
		for _, other := range shares[1:] {
			a.merge(&parts[part], &other.parts[part])
		}
		faults[part] = a.conclude(&parts[part])
	})
	if all := slices.Concat(faults...); len(all) > 0 {
		first := slices.MinFunc(all, func(x, y groupFault) int { return a.values.CompareRows(x.key, y.key) })
		a.fail(a.rule.Span.Errorf("%s: %s, in the group (%s) of %s", first.reducer, first.err, a.values.Literals(first.key), describeRule(a.rule)))
		return
	}
	for i := range parts {
		table.Add(0, parts[i].rows, false)
	}
}

func (a *aggregation) merge(all, other *groups) {
	width, keys, count := a.width, len(a.keys), len(a.reducers)
	renumbered := make([]value.ID, other.count)
	for from := range other.count {
		if from%store.Batch == 0 {
			all.numbers.Warm(other.rows[from*width:], width, a.keys)
		}
		row := other.rows[from*width:][:width]
		to := a.groupOf(all, row)
		renumbered[from] = value.ID(to)
		for i := range a.reducers {
			switch reducer, choice := &a.reducers[i], &all.rows[to*width+keys+i]; {
			case reducer.Pick != nil:
				*choice = reducer.Pick(a.values, *choice, row[keys+i])
			case reducer.Finish == nil:
				all.sums[to*count+i].Include(other.sums[from*count+i])
			}
		}
	}
	for at := 0; at < len(other.members); at += 1 + count {
		other.members[at] = renumbered[other.members[at]]
	}
	all.members = append(all.members, other.members...)
}

// conclude puts the results in the rows of some groups.
func (a *aggregation) conclude(g *groups) (faults []groupFault) {
	keys, count := len(a.keys), len(a.reducers)
	for i := range a.reducers {
		reducer := &a.reducers[i]
		if reducer.Pick != nil {
			continue
		}
		var items []value.ID
		var starts []int32
		if reducer.Finish != nil {
			items, starts = g.collected(i, count)
		}
		for group := 0; group < g.count && !a.stopped.Load(); group++ {
			var err error
			row := g.rows[group*a.width:][:a.width]
			if reducer.Finish != nil {
				own := items[starts[group]:starts[group+1]]
				slices.SortFunc(own, a.values.Compare)
				row[keys+i], err = reducer.Finish(a.values, own)
			} else {
				var total int64
				total, err = g.sums[group*count+i].Total()
				row[keys+i] = a.values.Number(total)
			}
			if err != nil {
				faults = append(faults, groupFault{row[:keys], reducer.Name, err})
			}
		}
	}
	return faults
}

// collected returns the inputs of one reducer in the order of their groups, and where each group starts.
func (g *groups) collected(reducer, reducers int) (items []value.ID, starts []int32) {
	items, starts = make([]value.ID, len(g.members)/(1+reducers)), make([]int32, g.count+2)
	for member := range slices.Chunk(g.members, 1+reducers) {
		starts[member[0]+2]++
	}
	for group := range g.count {
		starts[group+2] += starts[group+1]
	}
	for member := range slices.Chunk(g.members, 1+reducers) {
		items[starts[member[0]+1]] = member[1+reducer]
		starts[member[0]+1]++
	}
	return items, starts
}
