package engine

import (
	"slices"

	"github.com/irdl/irdl/engine/internal/logic"
	"github.com/irdl/irdl/engine/internal/sets"
	"github.com/irdl/irdl/engine/internal/store"
	"github.com/irdl/irdl/engine/value"
)

// tablesSoFar returns the stratum's tables, which are valid until the graph next changes.
func (r *setRun) tablesSoFar() map[*logic.Relation]*store.Table {
	return r.tablesOfSets(func(block []value.ID) []value.ID { return make([]value.ID, 0, len(block)) })
}

// tablesOfSets writes the heads for each block of keys to some room, which may be the block itself.
func (r *setRun) tablesOfSets(roomFor func(block []value.ID) []value.ID) map[*logic.Relation]*store.Table {
	tables := map[*logic.Relation]*store.Table{}
	for own, plain := range r.plan.Plain {
		tables[own] = r.tables[plain]
	}
	for _, k := range r.keyed {
		s := k.Sets
		if s.Origin == nil {
			continue
		}
		var blocks [][]value.ID
		for _, block := range k.rows {
			heads := roomFor(block)
			for row := range slices.Chunk(block, s.Keys+1) {
				if set := r.graph.Set(row[s.Keys]); set != sets.Empty {
					heads = append(append(heads, row[:s.Keys]...), set)
				}
			}
			blocks = append(blocks, heads)
		}
		heads := store.Of(store.Shape{Width: s.Keys + 1, Limits: r.tableLimits()}, r.pool, blocks)
		tables[s.Origin] = store.Factored(r.shapeOf(s.Origin), heads, s.Members, r.working)
	}
	return tables
}

// minSetRows is how many rows a table must have for each key to stay in the form of sets.
const minSetRows = 3

func (r *setRun) finish() map[*logic.Relation]*store.Table {
	r.creditRows()
	tables := r.tablesOfSets(func(block []value.ID) []value.ID { return block[:0] })
	var kept []*store.Table
	for relation, table := range tables {
		switch f := table.Factors(); {
		case f == nil:
			table.Finish()
		case table.Len() < minSetRows*f.Heads.Len() && r.thresholds.setWork > 0:
			tables[relation] = store.Of(r.shapeOf(relation), r.pool, table.Blocks())
		default:
			kept = append(kept, f.Heads)
		}
	}
	r.working.Freeze(func(keep func(...sets.Set)) {
		for _, heads := range kept {
			for head := range heads.Rows() {
				keep(head[len(head)-1:]...)
			}
		}
	})
	return tables
}

// creditRows counts each row once. A set's rows go to the rule that linked to it last.
func (r *setRun) creditRows() {
	rows := make([]int64, firstRuleTag+len(r.whole.rules))
	for _, k := range r.keyed {
		for row := range store.Rows(k.rows, k.Keys+1) {
			rows[*r.graph.Tag(row[k.Keys])] += int64(r.working.Count(r.graph.Set(row[k.Keys])))
		}
	}
	for i, rule := range r.whole.rules {
		rule.setRows(rows[firstRuleTag+i])
	}
	for _, part := range r.rules {
		if part.whole != nil && part.Relation == r.plan.Plain[part.whole.Relation] {
			part.whole.counters[0].rows.Add(part.rows())
		}
	}
}
