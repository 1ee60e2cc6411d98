package engine

import (
	"maps"
	"slices"

	"github.com/irdl/irdl/engine/internal/columns"
	"github.com/irdl/irdl/engine/internal/logic"
	"github.com/irdl/irdl/engine/internal/store"
	"github.com/irdl/irdl/engine/value"
)

// narrowed takes back what widening gave away. Each round runs the rules of the lattices once, on the values of the last,
// and narrows those by what comes out. Any round's values hold all that the rules derive, so it can stop at any.
func (p *problem) narrowed(tables map[*logic.Relation]*store.Table, rounds int, committed observer) map[*logic.Relation]*store.Table {
	once, twins := p.withoutRecursion()
	defer p.options.Profile.addRules(once.rules)
	narrowings := map[*logic.Relation][]operator{}
	for r := range twins {
		narrowings[r] = p.narrowings(r)
	}
	for round, changed := 0, true; ; round++ {
		if len(twins) < len(p.relations) {
			maps.Copy(tables, p.rederivePlain(tables, committed))
		}
		if p.install(tables); !changed || round == rounds {
			break
		}
		derived := once.newFixpoint(p.pool, p.workers, p.shapeOf).complete()
		changed = false
		for _, r := range p.relations {
			if twins[r] == nil {
				continue
			}
			rows, differs := p.narrowRows(r, tables[r], derived[twins[r]], narrowings[r])
			if !differs {
				continue
			}
			if changed, tables[r] = true, store.Of(p.shapeOf(r), p.pool, [][]value.ID{rows}); committed != nil {
				committed(r, tables[r])
			}
		}
	}
	for _, rule := range once.rules {
		p.checkFailures(rule)
	}
	return tables
}

// withoutRecursion returns the rules of the lattices, with a twin of each lattice in their heads. The twins do not widen.
func (p *problem) withoutRecursion() (*problem, map[*logic.Relation]*logic.Relation) {
	once, twins := &problem{session: p.session}, map[*logic.Relation]*logic.Relation{}
	for _, r := range p.relations {
		if r.Lattice == nil {
			continue
		}
		twin := *r
		twin.Lattice = &logic.Lattice{Keys: r.Lattice.Keys, Merges: slices.Clone(r.Lattice.Merges)}
		for i := range twin.Lattice.Merges {
			twin.Lattice.Merges[i].Widen = nil
		}
		twins[r], once.relations = &twin, append(once.relations, &twin)
	}
	for _, rule := range p.rules {
		if copied := *rule.Rule; twins[rule.Relation] != nil {
			copied.Relation = twins[rule.Relation]
			once.rules = append(once.rules, newTally(&copied, len(p.workers)))
		}
	}
	return once, twins
}

// narrowings returns that of each column, or nil for one that takes what the rules derive.
func (p *problem) narrowings(r *logic.Relation) []operator {
	found, merger := make([]operator, r.Width()), p.merger(r, p.workers)
	for i, merge := range r.Lattice.Merges {
		if merge.Narrow != nil {
			found[merge.Column] = p.bounding(merge.Narrow, merger.Columns[i], p.workers)
		}
	}
	return found
}

// narrowRows returns the rows of the keys that are still derived, and whether they differ from the old ones.
func (p *problem) narrowRows(r *logic.Relation, old, derived *store.Table, narrowings []operator) (rows []value.ID, differs bool) {
	var room [columns.Max]value.ID
	keys, width := r.Lattice.Keys.List(), r.Width()
	numbers, oldRows := store.NewKeyMap(len(keys), p.overflow), slices.Concat(old.Blocks()...)
	for at := 0; at < len(oldRows); at += width {
		*numbers.Slot(store.Project(oldRows[at:], keys, &room)) = value.ID(at/width + 1)
	}
	rows = slices.Concat(derived.Blocks()...)
	for row := range slices.Chunk(rows, width) {
		number := int(numbers.Get(store.Project(row, keys, &room)))
		if number == 0 {
			differs = true
			continue
		}
		before := oldRows[(number-1)*width:][:width]
		for column, narrow := range narrowings {
			if narrow != nil && before[column] != row[column] {
				row[column] = narrow(0, before[column], row[column])
			}
		}
		differs = differs || !slices.Equal(before, row)
	}
	return rows, differs || len(rows) != len(oldRows)
}
