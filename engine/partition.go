package engine

import (
	"slices"
	"sync/atomic"

	"github.com/irdl/irdl/engine/internal/logic"
	"github.com/irdl/irdl/engine/internal/store"
	"github.com/irdl/irdl/engine/value"
)

// partRows is how many rows a part should have: enough for full batches, few enough for the cache.
const partRows = 1 << 16

func partitionKeys(tables map[*logic.Relation]*store.Table, carried map[*logic.Relation]int) []value.ID {
	return store.Distinct(func(yield func(*store.Table, int) bool) {
		for r, column := range carried {
			if !yield(tables[r], column) {
				return
			}
		}
	})
}

// partitioned finishes a recursion that carries a column. Each worker takes a few of its values at
// a time and runs the rules on small tables of its own, with no locks and no waiting for rounds.
func (p *problem) partitioned(seeds map[*logic.Relation]*store.Table, carried map[*logic.Relation]int, keys []value.ID,
	shape func(*logic.Relation) store.Shape) map[*logic.Relation]*store.Table {
	starts := make([]*store.Index, len(p.relations))
	for i, r := range p.relations {
		starts[i] = seeds[r].Grouped(carried[r])
	}
	transient := func(r *logic.Relation) store.Shape {
		own := shape(r)
		if own.Transient = true; r.Lattice != nil && r.Lattice.Keys.Len() > 1 {
			// A part has few values of the carried column, so another key spreads its rows better.
			own.Key = r.MostDiverse(r.Lattice.Keys &^ (1 << carried[r]))
		}
		return own
	}
	pool := p.pool
	derived := make([][][][]value.ID, pool) // by worker and relation
	var taken atomic.Int64
	pool.Run(int(pool), func(worker, task int) {
		if int(taken.Load()) >= len(keys) {
			return
		}
		part := &part{fixpoint: p.newFixpoint(1, p.workers[worker:worker+1], transient), starts: starts, derived: make([][][]value.ID, len(starts))}
		for _, l := range part.levels {
			l.seeds = nil
		}
		for size := 1; !p.stopped.Load(); {
			end := int(taken.Add(int64(size)))
			if end-size >= len(keys) {
				break
			}
			rows := part.derive(keys[end-size : min(end, len(keys))])
			// The next keys may be far heavier, so parts grow slowly. Later ones are smaller, so that the workers end together.
			size = max(1, min(2*size, store.Batch, size*partRows/max(rows, 1), (len(keys)-end)/(2*int(pool))+1))
		}
		derived[task] = part.derived
	})
	tables := map[*logic.Relation]*store.Table{}
	for i, r := range p.relations {
		var blocks [][]value.ID
		for _, byRelation := range derived {
			if byRelation != nil {
				blocks = append(blocks, byRelation[i]...)
			}
		}
		tables[r] = store.Of(shape(r), pool, blocks)
	}
	return tables
}

// part is one worker's share of a partitioned stratum.
type part struct {
	*fixpoint
	starts  []*store.Index
	derived [][][]value.ID
	keys    store.Column
	found   store.Spans
	rows    []value.ID
}

// derive runs the recursion for some values of the carried column, and returns how many rows they have.
func (p *part) derive(keys []value.ID) (rows int) {
	for i, g := range p.growths {
		for batch := range slices.Chunk(keys, store.Batch) {
			p.starts[i].Find([]*store.Column{&p.keys}, copy(p.keys[:], batch), &p.found)
			p.rows = p.rows[:0]
			for _, seeds := range p.found[:len(batch)] {
				p.rows = append(p.rows, seeds...)
			}
			g.table.Add(0, p.rows, false)
		}
		p.commit(g)
	}
	p.run()
	for i, g := range p.growths {
		rows += g.table.Len()
		p.derived[i] = g.table.Drain(p.derived[i])
		for _, feed := range g.feeds {
			feed.cursor = store.Cursor{}
		}
	}
	return rows
}
