package engine

import (
	"slices"
	"sync"

	"github.com/irdl/irdl/engine/internal/logic"
	"github.com/irdl/irdl/engine/internal/setplan"
	"github.com/irdl/irdl/engine/internal/sets"
	"github.com/irdl/irdl/engine/internal/spread"
	"github.com/irdl/irdl/engine/internal/store"
	"github.com/irdl/irdl/engine/value"
)

// setRun derives a stratum by a plan for sets. Two steps take turns until neither has news: rounds of the plan's
// rules add links to a graph, and the graph passes members on. Rules that read rows hear of the sets that have grown.
type setRun struct {
	*fixpoint
	whole *problem // the stratum as it was written
	plan  *setplan.Plan
	// working belongs to whoever holds the mutex. Rules read the copies in published, which changes only between rounds.
	working, published *store.Sets
	mutex              sync.Mutex
	graph              *spread.Graph
	keyed              []*keyedSets // in the order of the plan
	watched            []watchedKey
	// closed is set if all members are known from the start.
	closed bool
	// begun is set once the graph has passed members on.
	begun, abandoned bool
	// rowWork is what rows were expected to do. Sets may always go through as many words.
	rowWork float64

	named    *growth // the sets that have been published, each twice
	universe *growth
	news     []*growth // that have rows to commit
	hope     hope
}

// derive returns the tables of the stratum, or nil if the run was abandoned or sets have proved far dearer than rows would be.
func (r *setRun) derive() map[*logic.Relation]*store.Table {
	defer r.chargeParts()
	if r.whole.forgetRows(); r.settle() {
		return r.finish()
	}
	return nil
}

func (p *problem) newSetRun(plan *setplan.Plan) *setRun {
	r := &setRun{whole: p, plan: plan, working: store.NewSets(plan.Width, p.overflow), published: store.NewSets(plan.Width, p.overflow),
		closed: true, hope: hope{limit: p.thresholds.setSlack / 4}}
	r.graph = spread.New(r.working.Family, p.overflow)
	r.graph.Slack, r.graph.Gained = p.thresholds.setSlack, make([]int64, firstRuleTag+len(p.rules))
	parts, distinct := &problem{session: p.session, relations: plan.Growing}, map[*logic.Relation]bool{plan.Universe: true}
	for _, rule := range plan.Parts {
		parts.rules, distinct[rule.Relation] = append(parts.rules, p.tallyOf(rule)), rule.Link != nil
	}
	for _, s := range plan.Sets {
		distinct[s.Heads], distinct[s.Linked] = true, true
	}
	r.fixpoint = parts.newFixpoint(p.pool, p.workers, func(relation *logic.Relation) store.Shape {
		shape := p.shapeOf(relation)
		shape.Distinct = distinct[relation]
		return shape
	})
	growths := map[*logic.Relation]*growth{}
	for _, g := range r.growths {
		growths[g.relation] = g
	}
	for i, s := range plan.Sets {
		r.keyed = append(r.keyed, &keyedSets{Sets: s, number: int32(i), nodes: store.NewKeyMap(s.Keys, p.overflow), heads: growths[s.Heads], linked: growths[s.Linked]})
	}
	if r.universe = growths[plan.Universe]; plan.Membership != nil {
		shape := store.Shape{Width: 2, Limits: p.tableLimits()}
		r.named = &growth{table: store.New(shape, 1)}
		r.tables[plan.Membership] = store.MembersOf(shape, r.named.table, r.published)
	}
	for relation, table := range plan.Complete {
		r.tables[relation] = table
	}
	views := r.foldViews()
	for i, rule := range plan.Parts {
		if rule.Link != nil {
			parts.rules[i].linker = r.newLinker(rule, views)
			parts.rules[i].serial = len(rule.Body) <= 3 && !slices.ContainsFunc(rule.Body, func(p *logic.Premise) bool { return !p.Scans() })
			r.closed = r.closed && !rule.Link.Single
		}
	}
	return r
}

func (p *problem) tallyOf(rule setplan.Rule) *tally {
	part := newTally(rule.Rule, len(p.workers))
	if part.whole = nil; rule.Origin >= 0 {
		part.whole = p.rules[rule.Origin]
	}
	return part
}

// candidates returns all members that the sets can come to have.
func (r *setRun) candidates() *store.Table {
	relation := r.plan.Candidates[0].Relation
	p := &problem{session: r.session, relations: []*logic.Relation{relation}}
	for _, rule := range r.plan.Candidates {
		p.rules = append(p.rules, r.whole.tallyOf(rule))
	}
	return p.newFixpoint(p.pool, p.workers, p.shapeOf).complete()[relation]
}

// foldViews numbers the members that complete tables have, in the order of their ids, and gathers them in sets.
func (r *setRun) foldViews() map[*setplan.View]*store.Folded {
	defer r.time(r.whole.rules[0], 0).stop()
	var largest *store.Table
	for _, view := range r.plan.Views {
		if f := view.Table.Factors(); f != nil && view.Part == nil && slices.Equal(f.Members, view.Members) && (largest == nil || view.Table.Len() > largest.Len()) {
			largest = view.Table
		}
	}
	if largest != nil {
		r.working.Follow(largest.Factors().Sets)
	}
	if r.plan.Width == 1 {
		r.working.Number(store.Distinct(func(yield func(*store.Table, int) bool) {
			for _, view := range r.plan.Views {
				if view.Heads != nil && view.Table.Factors() == nil && !yield(view.Table, view.Members[0]) {
					return
				}
			}
		}))
	}
	views, candidates := map[*setplan.View]*store.Folded{}, sync.OnceValue(r.candidates)
	for _, view := range r.plan.Views {
		if view.Part == nil {
			views[view] = r.working.Fold(view.Table, view.Keys, view.Members)
		} else {
			views[view] = r.working.FoldPart(view.Table, view.Keys, view.Members, candidates(), view.Part)
		}
		if view.Heads != nil {
			r.tables[view.Heads] = store.Of(r.shapeOf(view.Heads), r.pool, [][]value.ID{views[view].Heads})
		}
		r.checkpoint()
	}
	r.working.Pin()
	return views
}

// settle reports whether it has come to the end.
func (r *setRun) settle() bool {
	r.seed()
	for r.commitNews(); ; {
		busy := r.step()
		for ; busy && r.goOn() && !r.hope.overdue(); busy = r.step() {
			r.commitNews()
		}
		timer := r.time(r.whole.rules[len(r.whole.rules)-1], 0)
		if !r.goOn() || !r.graph.Settle(r.goOn) {
			r.checkpoint()
			return false
		}
		r.begun = true
		r.hope.review(r.graph)
		r.publish()
		if timer.stop(); !r.commitNews() && !busy {
			return true
		}
	}
}

// report tells the watcher roughly how many rows there are.
func (r *setRun) report() {
	for tag, gained := range r.graph.Gained {
		if tag >= firstRuleTag && gained > 0 {
			r.whole.rules[tag-firstRuleTag].counters[0].rows.Add(gained)
			r.graph.Gained[tag] = 0
		}
	}
}

// wordsPerRow is how many words sets may go through for each row that they spare. Past that, large sets are
// being copied for the sake of a few members each time.
const wordsPerRow = 32

func (r *setRun) goOn() bool {
	r.report()
	return !r.stopped.Load() && !r.abandoned && float64(r.working.Words-wordsPerRow*(r.working.Offered+1<<18)) <= r.rowWork
}

// addNews adds rows to a table that no rule derives.
func (r *setRun) addNews(g *growth, rows []value.ID) {
	if g.table.Add(0, rows, false); !g.touched {
		g.touched, r.news = true, append(r.news, g)
	}
}

func (r *setRun) commitNews() (some bool) {
	if r.universe != nil {
		if members := r.working.Universe()[r.universe.table.Len()*r.plan.Width:]; len(members) > 0 {
			r.addNews(r.universe, members)
		}
	}
	for _, g := range r.news {
		if r.commit(g); g == r.named {
			r.tables[r.plan.Membership].Recount()
		}
	}
	some, r.news = len(r.news) > 0, r.news[:0]
	return some
}

// publish tells the rules of the keys whose sets have grown.
func (r *setRun) publish() {
	var imported func(sets.Set) sets.Set
	var head []value.ID
	r.graph.Changes(func(watcher int, all, added sets.Set) {
		w := &r.watched[watcher]
		k := r.keyed[w.of]
		key := k.watchedKeys[w.key:][:k.Keys]
		if w.waiting {
			w.waiting = false
			r.addNews(k.linked, key)
		}
		if !w.heads {
			return
		}
		if imported == nil {
			r.published.Follow(r.working)
			imported = r.published.Copier(r.working)
		}
		// Whole sets are equal far more often than their gains, and one that has doubled repeats little.
		if 2*r.working.Count(added) >= r.working.Count(all) {
			added = all
		}
		set := imported(added)
		head = append(append(head[:0], key...), set, set)
		r.addNews(k.heads, head[:len(key)+1])
		r.addNews(r.named, head[len(key):])
	})
}

// chargeParts adds the cost of the plan's rules to those that were written.
func (r *setRun) chargeParts() {
	for _, part := range r.rules {
		for i := range part.counters {
			if part.whole != nil {
				part.whole.counters[i].time += part.counters[i].time
				part.whole.counters[i].rounds += part.counters[i].rounds
			}
		}
	}
}
