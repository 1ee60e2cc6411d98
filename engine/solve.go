package engine

import (
	"maps"
	"slices"

	"github.com/irdl/irdl/engine/internal/logic"
	"github.com/irdl/irdl/engine/internal/store"
)

// problem is a stratum that is being derived.
type problem struct {
	*session
	relations []*logic.Relation // those that are stored
	rules     []*tally
	meter     func(rows int) // if set, hears of all that the rules yield
}

// solve derives the tables of a stratum.
func (s *session) solve(stratum *logic.Stratum, rules []*logic.Rule) {
	defer s.hire()()
	p := s.newProblem(stratum, rules)
	defer s.options.Profile.addRules(p.rules) // a run that is stopped needs its profile most
	end := s.announce(&activity{p.relations[0], p.rules})
	tables := p.contest(stratum, rules, func(rival *rival) map[*logic.Relation]*store.Table {
		if stratum.Recursive {
			return p.recursive(stratum.Carried(rules), rival)
		}
		return rival.watch(p.newFixpoint(s.pool, s.workers, p.shape(stratum.Relations[0]))).complete()
	})
	if rounds := stratum.NarrowingRounds(); rounds > 0 {
		tables = p.narrowed(tables, rounds, nil)
	} else if stratum.CatchesOutgrown() {
		tables = p.rederivePlain(tables, nil)
	}
	p.install(tables)
	for _, rule := range p.rules {
		s.checkFailures(rule)
	}
	end()
}

func (s *session) newProblem(stratum *logic.Stratum, rules []*logic.Rule) *problem {
	p := &problem{session: s}
	if s.pointed() && stratum.Relations[0].Partial() {
		p.meter = s.spend
	}
	for _, r := range stratum.Relations {
		if !r.Deferred() {
			p.relations = append(p.relations, r)
		}
	}
	for _, rule := range rules {
		p.rules = append(p.rules, newTally(rule, len(s.workers)))
	}
	return p
}

func (p *problem) install(tables map[*logic.Relation]*store.Table) {
	p.checkpoint()
	p.must(p.refusal.err)
	for r, table := range tables {
		p.setTable(r, table)
	}
}

// shape returns the shapes of a stratum without recursion. Its one table needs
// no check for duplicates if its one rule cannot make any.
func (p *problem) shape(r *logic.Relation) func(*logic.Relation) store.Shape {
	shape := p.shapeOf(r)
	if len(p.rules) == 1 && !p.hasGivenRows(r) {
		shape.Distinct = r.Group != nil || injective(p.rules[0].Rule)
	}
	shape.AtOnce = len(p.rules) == 0 && p.factsPath(r) != ""
	return func(*logic.Relation) store.Shape { return shape }
}

// injective reports whether the head of a rule tells which rows it came from.
func injective(rule *logic.Rule) bool {
	inHead := make(logic.Bindings, len(rule.Variables))
	inHead.Learn(rule.Head)
	return !slices.ContainsFunc(rule.Body, func(p *logic.Premise) bool {
		fansOut := p.Relation != nil || p.Op != nil && p.Op.Many
		return fansOut && !p.Negated && (p.Relation != nil && p.Relation.Deferred() ||
			slices.ContainsFunc(p.Args, func(arg logic.Term) bool { return !inHead.Knows(arg) }))
	})
}

func (p *problem) recursive(carried map[*logic.Relation]int, rival *rival) map[*logic.Relation]*store.Table {
	shape := func(r *logic.Relation) store.Shape {
		shape := p.shapeOf(r)
		if column, ok := carried[r]; ok {
			shape.Key = column
		}
		return shape
	}
	f := rival.watch(p.newFixpoint(p.pool, p.workers, shape))
	f.seed()
	if carried != nil {
		if slices.ContainsFunc(f.levels, func(l *level) bool { return len(l.seeds) > 0 }) {
			f.step() // the rules that start the recursion
		}
		if keys := partitionKeys(f.tables, carried); len(keys) >= p.thresholds.partitions && !rival.won() {
			return p.partitioned(f.finish(), carried, keys, shape, rival)
		}
	}
	f.run()
	return f.finish()
}

// rederivePlain derives the plain relations of a recursion again from the final values of its
// lattices, so that they hold nothing that followed from an outgrown one.
func (p *problem) rederivePlain(tables map[*logic.Relation]*store.Table, committed observer) map[*logic.Relation]*store.Table {
	isLattice := func(r *logic.Relation) bool { return r.Lattice != nil }
	maps.DeleteFunc(tables, func(r *logic.Relation, _ *store.Table) bool { return !isLattice(r) })
	p.install(tables)
	plain := &problem{session: p.session, relations: slices.DeleteFunc(slices.Clone(p.relations), isLattice),
		rules: slices.DeleteFunc(slices.Clone(p.rules), func(rule *tally) bool { return isLattice(rule.Relation) })}
	f := plain.newFixpoint(p.pool, p.workers, p.shapeOf)
	f.committed = committed
	return f.complete()
}
