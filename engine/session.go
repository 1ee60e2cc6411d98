package engine

import (
	"context"
	"crypto/sha256"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/irdl/irdl/diag"
	"github.com/irdl/irdl/engine/internal/builtin"
	"github.com/irdl/irdl/engine/internal/join"
	"github.com/irdl/irdl/engine/internal/logic"
	"github.com/irdl/irdl/engine/internal/store"
	"github.com/irdl/irdl/engine/value"
	"github.com/irdl/irdl/internal/parallel"
)

// session is one run. It derives relations as they are asked for, each after those it needs.
type session struct {
	*Database
	ctx     context.Context //nolint:containedctx // a session lasts for one call
	cancel  context.CancelCauseFunc
	stopped atomic.Bool // mirrors ctx for the inner loops
	pool    parallel.Pool
	workers []*join.Worker

	tables      map[*logic.Relation]*store.Table
	definitions map[*logic.Relation][]*logic.Rule
	constants   map[*logic.Constant]value.ID
	warnings    diag.List
	active      atomic.Pointer[activity]
	// planning guards what workers share while each plans its own part of a stratum.
	planning sync.Mutex
}

// abandoned unwinds a run that has failed. Only the goroutine that called run raises it.
type abandoned struct{}

func (d *Database) run(ctx context.Context, do func(*session)) (err error) {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	s := &session{Database: d, pool: parallel.Pool(d.options.Workers), tables: map[*logic.Relation]*store.Table{},
		definitions: map[*logic.Relation][]*logic.Rule{}, constants: map[*logic.Constant]value.ID{}}
	d.running = s
	defer func() { d.running = nil }()
	s.ctx, s.cancel = context.WithCancelCause(ctx)
	defer s.cancel(nil)
	defer context.AfterFunc(s.ctx, func() { s.stopped.Store(true) })()
	for range s.pool {
		s.workers = append(s.workers, join.NewWorker(d.values, &s.stopped))
	}
	defer s.watch()()
	defer func() {
		if cause := recover(); cause == (abandoned{}) {
			err = s.describeStop()
		} else if cause != nil {
			panic(cause)
		}
	}()
	s.checkpoint()
	do(s)
	s.checkpoint()
	return nil
}

// fail stops the run from any goroutine. The first cause counts.
func (s *session) fail(err error) {
	s.cancel(err)
	s.stopped.Store(true)
}

// checkpoint leaves a run that has been stopped, so that no half-derived table is kept.
func (s *session) checkpoint() {
	if s.ctx.Err() != nil {
		panic(abandoned{})
	}
}

func (s *session) must(err error) {
	if err != nil {
		s.fail(err)
		s.checkpoint()
	}
}

// Values implements join.Catalog.
func (s *session) Values() *value.Table { return s.values }

// Table implements join.Catalog.
func (s *session) Table(r *logic.Relation) *store.Table { return s.tables[r] }

// Definition implements join.Catalog.
func (s *session) Definition(r *logic.Relation) []*logic.Rule { return s.definitions[r] }

// Constant implements join.Catalog.
func (s *session) Constant(c *logic.Constant) value.ID {
	s.planning.Lock()
	defer s.planning.Unlock()
	id, known := s.constants[c]
	if !known {
		if id = builtin.FromMangle(s.values, c.Value); c.Entity {
			id, _ = s.entity(c.Value.Symbol)
		}
		s.constants[c] = id
	}
	return id
}

// entity returns the entity of a spelling. One that the source lacks equals no other.
func (s *session) entity(spelling string) (id value.ID, found bool) {
	if s.source != nil {
		var err error
		if id, err = s.source.Entity(spelling); err != nil {
			s.fail(err)
		}
	}
	if id == value.None {
		return s.values.Spelled(spelling), false
	}
	return id, true
}

func (s *session) warnOfUnknownEntities(goal *logic.Relation) {
	for _, rule := range goal.Rules {
		for _, p := range rule.Body {
			if p.Relation != nil && p.Relation.Group != nil {
				s.warnOfUnknownEntities(p.Relation)
			}
			for _, arg := range p.Args {
				if arg.IsVariable() || !arg.Constant.Entity {
					continue
				}
				if _, found := s.entity(arg.Constant.Value.Symbol); !found {
					s.warnings = append(s.warnings, arg.Span.Warnf("nothing in the input is called %s", arg.Span.Text()))
				}
			}
		}
	}
}

// ensure returns a relation's table, complete. For a deferred relation it prepares the calls and returns nil.
func (s *session) ensure(r *logic.Relation) *store.Table {
	if _, ready := s.tables[r]; !ready {
		if kept := s.lookup(r); kept != nil {
			s.tables[r] = kept
		} else {
			s.derive(r.Stratum)
		}
	}
	return s.tables[r]
}

func (s *session) derive(stratum *logic.Stratum) {
	rules := s.liveRules(stratum)
	first := stratum.Relations[0]
	switch {
	case first.Deferred() && !stratum.Recursive:
		s.tables[first] = nil
	case first.Graph != nil:
		s.tables[first] = s.graphOperator(first)
	case !stratum.Recursive && s.reuse(first, rules):
	default:
		s.solve(stratum, rules)
	}
	s.checkpoint()
	for _, r := range stratum.Relations {
		if !r.Deferred() && r.Fingerprint != [sha256.Size]byte{} {
			s.kept[r.Name] = keptTable{r, s.tables[r]}
		}
	}
}

// liveRules derives what a stratum's rules read, and returns those that can fire.
// The rules of its deferred relations become their definitions instead.
func (s *session) liveRules(stratum *logic.Stratum) []*logic.Rule {
	var rules []*logic.Rule
	for _, r := range stratum.Relations {
		var live []*logic.Rule
		for _, rule := range r.Rules {
			if rule = s.prepare(rule, stratum); rule != nil {
				live = append(live, rule)
			}
		}
		for _, operand := range r.Operands() {
			s.ensure(operand)
		}
		if r.Deferred() {
			s.definitions[r] = live
		} else {
			rules = append(rules, live...)
		}
	}
	return rules
}

// prepare derives the lower relations that a rule reads, cheapest first, and returns nil as soon
// as one shows that it cannot fire. Otherwise it returns the rule without its true constant premises.
func (s *session) prepare(rule *logic.Rule, stratum *logic.Stratum) *logic.Rule {
	ground := func(p *logic.Premise) bool { return p.Stored() && !slices.ContainsFunc(p.Args, logic.Term.IsVariable) }
	effort := func(p *logic.Premise) int {
		switch {
		case s.tables[p.Relation] != nil:
			return 0
		case ground(p):
			return 1
		case p.Negated:
			return 5
		case p.Relation.Supplied:
			return 3
		case len(p.Relation.Rules) == 0 && p.Relation.Graph == nil:
			return 2
		}
		return 4
	}
	lower := slices.DeleteFunc(slices.Clone(rule.Body), func(p *logic.Premise) bool { return p.Relation == nil || p.Relation.Stratum == stratum })
	slices.SortStableFunc(lower, func(a, b *logic.Premise) int { return effort(a) - effort(b) })
	live := *rule
	for _, p := range lower {
		table, holds, settled := s.ensure(p.Relation), false, true
		switch {
		case table == nil:
			settled = len(s.definitions[p.Relation]) == 0
		case ground(p):
			holds = contains(table, s.groundRow(p.Args))
		default:
			settled = table.Len() == 0
		}
		if settled && holds == p.Negated {
			return nil
		}
		if settled {
			live.Body = slices.DeleteFunc(slices.Clone(live.Body), func(other *logic.Premise) bool { return other == p })
		}
	}
	return &live
}

// groundRow returns the values of the constants among some terms, and None for the variables.
func (s *session) groundRow(terms []logic.Term) []value.ID {
	row := make([]value.ID, len(terms))
	for i, term := range terms {
		if !term.IsVariable() {
			row[i] = s.Constant(term.Constant)
		}
	}
	return row
}

func contains(table *store.Table, pattern []value.ID) bool {
	for row := range table.Rows() {
		if store.Matches(row, pattern) {
			return true
		}
	}
	return false
}

// reuse gives a relation a table that exists already, if its rows are just the host's
// or those of another relation.
func (s *session) reuse(r *logic.Relation, rules []*logic.Rule) bool {
	if r.Lattice != nil || r.Group != nil || s.hasGivenRows(r) {
		return false
	}
	switch {
	case r.Supplied:
		s.tables[r] = store.Of(s.shapeOf(r), s.pool, s.supply(r))
	case len(rules) == 1 && copies(rules[0]):
		s.tables[r] = s.tables[rules[0].Body[0].Relation]
	default:
		return false
	}
	return true
}

// copies reports whether a rule only renames a relation.
func copies(rule *logic.Rule) bool {
	if len(rule.Body) != 1 || !rule.Body[0].Scans() || len(rule.Head) != len(rule.Body[0].Args) {
		return false
	}
	seen := make(logic.Bindings, len(rule.Variables))
	for i, arg := range rule.Body[0].Args {
		if seen.Knows(arg) || !rule.Head[i].IsVariable() || rule.Head[i].Variable != arg.Variable {
			return false
		}
		seen[arg.Variable] = true
	}
	return true
}

func (d *Database) shapeOf(r *logic.Relation) store.Shape {
	shape := store.Shape{Width: r.Width(), Overflow: func() { d.running.fail(fmt.Errorf("%w of one index reached", ErrMemoryLimit)) }}
	for column := range r.Width() {
		if r.Lattice != nil && !r.Lattice.Keys.Has(column) {
			continue
		}
		if shape.Key = column; r.Diverse(column) {
			break
		}
	}
	return shape
}
