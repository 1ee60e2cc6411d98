package engine

import (
	"slices"
	"sync/atomic"

	"github.com/irdl/irdl/engine/internal/join"
	"github.com/irdl/irdl/engine/internal/logic"
	"github.com/irdl/irdl/engine/internal/store"
	"github.com/irdl/irdl/engine/value"
	"github.com/irdl/irdl/internal/parallel"
)

// fixpoint runs the rules of a stratum in rounds until none derives a new row. A round runs each
// rule on the new rows of each of its recursive atoms, and touches nothing else, so its cost
// follows its delta. Where demand has joined several levels in one stratum, the lowest goes first.
type fixpoint struct {
	*problem
	pool    parallel.Pool
	workers []*join.Worker
	// firstWorker is the number of workers[0] in the session.
	firstWorker int
	tables      map[*logic.Relation]*store.Table
	growths     []*growth
	levels      []*level
	committed   observer
	// yields, if set, hears of the work before each round, and whenever it has doubled. It can end the run.
	yields func(work float64) bool
	told   float64
	untold atomic.Int64

	jobs    []job
	touched []*growth
	blocks  [][]value.ID
}

// observer, unless it is nil, hears of each table that a round has added to.
type observer func(*logic.Relation, *store.Table)

// growth is a table that is being derived, and who reads it.
type growth struct {
	relation *logic.Relation
	table    *store.Table
	feeds    []*feed
	touched  bool
}

type level struct {
	number    int
	seeds     []*variant // rules without a recursive atom, until they have run
	ready     []*feed
	operation *operation // nil unless the level is a graph operator's
}

// feed brings the new rows of one table to the rules of one level.
type feed struct {
	level    *level
	table    *store.Table
	cursor   store.Cursor
	variants []*variant
	queued   bool
}

// variant is a rule with one of its recursive atoms, or none, taken as the delta.
type variant struct {
	rule   *tally
	query  join.Query
	target *growth
	reads  []*store.Table // the growing tables of its other atoms
	plan   *join.Plan
	groups *aggregation
	sinks  []func(rows []value.ID) // one for each worker
	shared bool                    // other workers are running too
	// readsSets is set if the plan reads a large table in the form of sets.
	readsSets bool
	// taken is how many rows the latest round has run on so far, and work what they made.
	taken, work atomic.Int64
}

// job is a variant and the rows to run it on.
type job struct {
	*variant
	blocks [][]value.ID
	rows   int
	// cost is the work to expect for a row, and rate what one took in the last round.
	cost, rate float64
}

func (p *problem) newFixpoint(pool parallel.Pool, workers []*join.Worker, shape func(*logic.Relation) store.Shape) *fixpoint {
	f := &fixpoint{problem: p, pool: pool, workers: workers, firstWorker: slices.Index(p.workers, workers[0]), tables: map[*logic.Relation]*store.Table{}}
	growths := map[*logic.Relation]*growth{}
	for _, r := range p.relations {
		own := shape(r)
		own.Lattice = p.merger(r, workers)
		f.tables[r] = store.New(own, pool)
		growths[r] = &growth{relation: r, table: f.tables[r]}
		if f.growths = append(f.growths, growths[r]); r.Graph != nil {
			f.level(r.Level).operation = &operation{growth: growths[r]}
		}
	}
	for _, rule := range p.rules {
		level, seeds := f.level(rule.Relation.Level), true
		for _, atom := range rule.Body {
			// A lower level is complete for all that this rule can ask, so its new rows are no news.
			if source := growths[atom.Relation]; source != nil && !atom.Negated && atom.Relation.Level >= level.number {
				feed := source.feedOf(level)
				feed.variants, seeds = append(feed.variants, f.newVariant(rule, atom, growths[rule.Relation])), false
			}
		}
		if seeds {
			level.seeds = append(level.seeds, f.newVariant(rule, nil, growths[rule.Relation]))
		}
	}
	return f
}

func (f *fixpoint) level(number int) *level {
	at, found := slices.BinarySearchFunc(f.levels, number, func(l *level, number int) int { return l.number - number })
	if !found {
		f.levels = slices.Insert(f.levels, at, &level{number: number})
	}
	return f.levels[at]
}

func (g *growth) feedOf(l *level) *feed {
	at := slices.IndexFunc(g.feeds, func(f *feed) bool { return f.level == l })
	if at < 0 {
		at, g.feeds = len(g.feeds), append(g.feeds, &feed{level: l, table: g.table})
	}
	return g.feeds[at]
}

func (f *fixpoint) newVariant(rule *tally, delta *logic.Premise, target *growth) *variant {
	v := &variant{rule: rule, target: target, query: join.Query{Rule: rule.Rule, Delta: delta, Output: rule.Head}}
	for _, p := range rule.Body {
		if p == delta {
			v.query.Input = p.Args
			continue
		}
		if v.query.Body = append(v.query.Body, p); p.Scans() && f.tables[p.Relation] != nil {
			v.reads = append(v.reads, f.tables[p.Relation])
		}
	}
	if rule.Relation.Group != nil {
		v.groups, v.query.Counted = newAggregation(f.session, rule.Rule, f.pool), true
	} else {
		v.query.Accumulators = f.pool
	}
	for worker := range f.workers {
		counters := &rule.counters[f.firstWorker+worker]
		v.sinks = append(v.sinks, func(rows []value.ID) {
			if f.meter != nil {
				f.meter(len(rows) / len(rule.Head))
			}
			switch {
			case rule.linker != nil:
				rule.linker.take(rows)
			case v.groups != nil:
				counters.rows.Add(int64(v.groups.add(worker, rows, v.shared)))
			case v.shared:
				target.table.Offer(worker, rows, &counters.rows)
			default:
				counters.rows.Add(int64(target.table.Add(worker, rows, false)))
			}
		})
	}
	return v
}

// seed puts in the rows that are given.
func (f *fixpoint) seed() {
	for _, g := range f.growths {
		f.addGivenRows(g.relation, g.table)
		f.commit(g)
	}
}

// complete derives the tables from start to end.
func (f *fixpoint) complete() map[*logic.Relation]*store.Table {
	f.seed()
	f.run()
	return f.finish()
}

func (f *fixpoint) run() {
	for !f.stopped.Load() && f.step() {
	}
}

// step runs one round of the lowest level that has work, and reports whether one had.
func (f *fixpoint) step() bool {
	for _, l := range f.levels {
		if len(l.seeds)+len(l.ready) > 0 {
			f.round(l)
			return true
		}
		if l.operation != nil && f.operateAgain(l.operation) {
			return true
		}
	}
	return false
}

func (f *fixpoint) round(l *level) {
	f.jobs, f.blocks, f.touched = f.jobs[:0], f.blocks[:0], f.touched[:0]
	starts := len(l.seeds) > 0
	if starts {
		for _, v := range l.seeds {
			f.schedule(v, nil)
		}
		l.seeds = nil
	} else {
		for _, feed := range l.ready {
			start := len(f.blocks)
			f.blocks, feed.queued = feed.table.Since(&feed.cursor, f.blocks), false
			for _, v := range feed.variants {
				f.schedule(v, f.blocks[start:])
			}
		}
		l.ready = l.ready[:0]
	}
	f.runJobs()
	for _, job := range f.jobs {
		if job.groups != nil {
			job.groups.finish(f.pool, job.target.table)
		}
	}
	for _, g := range f.touched {
		if f.commit(g); starts {
			g.table.ForgetChanges() // as a part does that takes the recursion over from here
		}
	}
}

func (f *fixpoint) schedule(v *variant, delta [][]value.ID) {
	for _, table := range v.reads {
		if table.Len() == 0 {
			return
		}
	}
	if v.plan == nil || v.plan.Stale() {
		done := f.time(v.rule, f.firstWorker)
		catalog := overlay{f.evaluation, f.tables}
		v.plan = join.Compile(catalog, v.query)
		v.readsSets = slices.ContainsFunc(v.query.Body, func(p *logic.Premise) bool { return p.Stored() && largeSets(catalog.Table(p.Relation)) })
		f.options.Profile.addPlan(v)
		done.stop()
	}
	if delta == nil {
		delta = v.plan.Source
	}
	v.rule.counters[f.firstWorker].rounds++
	if f.jobs = append(f.jobs, job{variant: v, blocks: delta}); !v.target.touched {
		v.target.touched, f.touched = true, append(f.touched, v.target)
	}
}

func (f *fixpoint) commit(g *growth) {
	if g.touched = false; !g.table.Commit() {
		return
	}
	for _, feed := range g.feeds {
		if !feed.queued {
			feed.queued, feed.level.ready = true, append(feed.level.ready, feed)
		}
	}
	if f.committed != nil {
		f.committed(g.relation, g.table)
	}
}

func (f *fixpoint) finish() map[*logic.Relation]*store.Table {
	for _, table := range f.tables {
		table.Finish()
	}
	return f.tables
}
