package join

import (
	"slices"
	"sync"
	"sync/atomic"

	"github.com/irdl/irdl/engine/internal/columns"
	"github.com/irdl/irdl/engine/internal/logic"
	"github.com/irdl/irdl/engine/internal/store"
)

// Planning is what the plans of one evaluation share. The zero Planning is ready to use.
type Planning struct {
	// Described makes plans remember their Steps.
	Described bool

	large    atomic.Bool // whether there is a table of more than hastyRows
	mutex    sync.Mutex
	outlooks map[callKey]outlook
	callees  map[callKey]*callee
}

// Forget lets go of all tables and indexes.
func (p *Planning) Forget() {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.outlooks, p.callees = nil, nil
}

// Meet notes a table that plans may read. Once one is large, calls are planned again, with care.
func (p *Planning) Meet(table *store.Table) {
	if table.Len() > hastyRows && !p.large.Swap(true) {
		p.Forget()
	}
}

// hasty reports whether all tables are so small that guesses do as well as estimates.
func (p *Planning) hasty() bool { return !p.large.Load() }

// callKey is a way to call a deferred relation.
type callKey struct {
	relation      *logic.Relation
	given, wanted columns.Set
}

// callee is the plans of a deferred relation's rules, and what they read.
type callee struct {
	plans   []*Plan
	indexes []*store.Index
	sizes   []plannedSize
}

// remembered returns what is known of a call, or else works it out. Workers that do so at once each use their own.
func remembered[Result any](p *Planning, known *map[callKey]Result, key callKey, work func() Result) Result {
	p.mutex.Lock()
	result, found := (*known)[key]
	if p.mutex.Unlock(); found {
		return result
	}
	result = work()
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if *known == nil {
		*known = map[callKey]Result{}
	}
	(*known)[key] = result
	return result
}

// memoryOf returns where to remember the calls of a relation. One within a recursion
// may read tables that grow, so what is known of it serves only the plan that is being made.
func (o *orderer) memoryOf(r *logic.Relation) *Planning {
	if !r.Stratum.Recursive {
		return o.Planning()
	}
	if o.fleeting == nil {
		o.fleeting = &Planning{}
	}
	return o.fleeting
}

// outlookOf estimates what a call makes of one row.
func (o *orderer) outlookOf(r *logic.Relation, given columns.Set) outlook {
	if o.Planning().hasty() && given != 0 {
		return outlook{1, 2 * functionCost}
	}
	memory, key := o.memoryOf(r), callKey{r, given, columns.All(r.Width()) &^ given}
	return remembered(memory, &memory.outlooks, key, func() outlook {
		total := outlook{cost: 2}
		for _, rule := range o.Definition(r) {
			inner := o.enter(rule, key)
			best := inner.best()
			total.rows, total.cost = total.rows+best.rows, total.cost+best.cost
			inner.release()
		}
		return total
	})
}

func (o *orderer) calleeOf(key callKey) *callee {
	memory := o.memoryOf(key.relation)
	return remembered(memory, &memory.callees, key, func() *callee {
		rules := o.Definition(key.relation)
		called := &callee{plans: make([]*Plan, len(rules))}
		for i, rule := range rules {
			inner := o.enter(rule, key)
			plan := inner.compile()
			inner.release()
			called.plans[i], called.sizes = plan, append(called.sizes, plan.sizes...)
			called.indexes = withIndexes(called.indexes, plan.Indexes...)
		}
		return called
	})
}

// enter returns a compiler that asks one rule of a deferred relation for some columns, given others.
// Its rows start with the number of the caller's row, which it carries along as a further variable.
func (o *orderer) enter(rule *logic.Rule, key callKey) *compiler {
	c := idleCompilers.Get().(*compiler)
	picked := func(terms []logic.Term, chosen columns.Set) []logic.Term {
		terms = append(terms[:0], logic.Term{Variable: len(rule.Variables)})
		for column, term := range rule.Head {
			if chosen.Has(column) {
				terms = append(terms, term)
			}
		}
		return terms
	}
	c.given, c.wanted, c.fleeting = picked(c.given, key.given), picked(c.wanted, key.wanted), o.fleeting
	c.begin(o.Catalog, Query{Rule: rule, Body: rule.Body, Input: c.given, Output: c.wanted, called: true})
	return c
}

// withIndexes adds to a list those of some indexes that may have to catch up.
func withIndexes(list []*store.Index, indexes ...*store.Index) []*store.Index {
	for _, index := range indexes {
		if !index.Final() && !slices.Contains(list, index) {
			list = append(list, index)
		}
	}
	return list
}

func (c *compiler) call(p *logic.Premise, known columns.Set) {
	var wanted columns.Set
	var room [8]logic.Term
	given := room[:0]
	for column, arg := range p.Args {
		if known.Has(column) {
			given = append(given, arg)
		} else if c.Counted && !p.Negated || c.uses[arg.Variable] > 1 {
			wanted |= 1 << column
		}
	}
	key := callKey{p.Relation, known, wanted}
	finder := &callFinder{inputs: c.operands(given), width: wanted.Len(), distinct: c.Counted}
	finder.site = c.site(p, known, finder.inputs)
	if planning := c.Planning(); planning.hasty() && !planning.Described && !p.Relation.Stratum.Recursive {
		finder.plans = plannedLate(c.Catalog, key)
	} else {
		called := c.calleeOf(key)
		finder.plans = func() []*Plan { return called.plans }
		c.noteCall(p, known, called)
		c.plan.Indexes, c.plan.sizes = withIndexes(c.plan.Indexes, called.indexes...), append(c.plan.sizes, called.sizes...)
	}
	c.consume(p.Args)
	c.match(finder, p.Args, wanted.List(), p.Negated)
}

// plannedLate makes the plans of a call once a row has come that far. On a small module, half of the calls get none.
func plannedLate(catalog Catalog, key callKey) func() []*Plan {
	var plans atomic.Pointer[[]*Plan]
	return func() []*Plan {
		if plans.Load() == nil {
			called := (&orderer{Catalog: catalog}).calleeOf(key)
			for _, plan := range called.plans {
				plan.CatchUp()
			}
			plans.Store(&called.plans)
		}
		return *plans.Load()
	}
}
