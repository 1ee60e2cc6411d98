package engine

import (
	"math/rand/v2"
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
	shape func(*logic.Relation) store.Shape, rival *rival) map[*logic.Relation]*store.Table {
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
	if rival != nil {
		sampleFirst(keys)
		rival.budget = min(rival.budget, p.firstBudget())
	}
	pool, parts := p.pool, make([]*part, p.pool)
	tablesSoFar := func() map[*logic.Relation]*store.Table {
		tables := map[*logic.Relation]*store.Table{}
		for i, r := range p.relations {
			var blocks [][]value.ID
			for _, part := range parts {
				if part != nil {
					blocks = append(blocks, part.derived[i]...)
				}
			}
			tables[r] = store.Of(shape(r), pool, blocks)
		}
		return tables
	}
	var taken, spent atomic.Int64
	before := p.work()
	for {
		budget := rival.allowance()
		pool.Run(int(pool), func(worker, _ int) {
			for int(taken.Load()) < len(keys) && float64(spent.Load()) <= budget && !p.stopped.Load() {
				if parts[worker] == nil {
					parts[worker] = p.newPart(worker, starts, transient)
				}
				part := parts[worker]
				end := int(taken.Add(int64(part.size)))
				rows := part.derive(keys[min(end-part.size, len(keys)):min(end, len(keys))])
				spent.Add(int64(rows))
				// The next keys may be far heavier, so parts grow slowly. Later ones are smaller, so that the workers end together.
				part.size = max(1, min(2*part.size, store.Batch, part.size*partRows/max(rows, 1), (len(keys)-end)/(2*int(pool))+1))
			}
		})
		if int(taken.Load()) >= len(keys) || p.stopped.Load() {
			return tablesSoFar()
		}
		if rival.takesOverParts(tablesSoFar(), before, float64(len(keys))/float64(taken.Load()), float64(spent.Load())) {
			return nil
		}
	}
}

// sampleFirst moves a random share of the keys to the front, so that their rows tell what the rest will have.
// The others stay in order, since neighbours read the same parts of tables.
func sampleFirst(keys []value.ID) {
	const stride = 32
	var sample []value.ID
	end := len(keys)
	for i, key := range slices.Backward(keys) {
		if i%stride == stride/2 {
			sample = append(sample, key)
		} else {
			end--
			keys[end] = key
		}
	}
	rand.New(rand.NewPCG(1, 2)).Shuffle(len(sample), func(i, j int) { sample[i], sample[j] = sample[j], sample[i] })
	copy(keys, sample)
}

// part is one worker's share of a partitioned stratum.
type part struct {
	*fixpoint
	size    int // how many keys to take next
	starts  []*store.Index
	derived [][][]value.ID
	keys    store.Column
	found   store.Spans
	rows    []value.ID
}

func (p *problem) newPart(worker int, starts []*store.Index, shape func(*logic.Relation) store.Shape) *part {
	f := p.newFixpoint(1, p.workers[worker:worker+1], shape)
	for _, l := range f.levels {
		l.seeds = nil
	}
	return &part{fixpoint: f, size: 1, starts: starts, derived: make([][][]value.ID, len(starts))}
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
