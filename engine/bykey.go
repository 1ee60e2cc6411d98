package engine

import (
	"cmp"
	"math"
	"slices"
	"sync/atomic"

	"github.com/irdl/irdl/engine/internal/builtin"
	"github.com/irdl/irdl/engine/internal/columns"
	"github.com/irdl/irdl/engine/internal/logic"
	"github.com/irdl/irdl/engine/value"
)

// keyed is a relation of the host that can be read by key.
type keyed struct {
	finders []Finder // by column
	size    int
	// lookups counts those of all runs. Once they have cost what the whole would, that is extracted.
	lookups atomic.Int64
}

// keyedOf returns nil if a relation is to be extracted whole in this run.
func (s *session) keyedOf(r *logic.Relation) *keyed {
	if !s.pointed() || r == nil || !r.Supplied {
		return nil
	}
	known, ok := s.keyed.Load(r.Label)
	if !ok {
		source, k := s.source.(KeyedSource), &keyed{}
		for column := range r.Columns {
			if k.finders = append(k.finders, source.Finder(r.Label, column)); k.finders[column] != nil {
				k.size = source.Size(r.Label)
			}
		}
		known, _ = s.keyed.LoadOrStore(r.Label, k)
	}
	if k := known.(*keyed); k.size > s.thrift.fewRows && !s.hasGivenRows(r) {
		return k
	}
	return nil
}

// driven reports whether a rule may run on only a few rows, which a goal or a caller gives it.
func driven(rule *logic.Rule) bool {
	return rule.Relation.Partial() || rule.Relation.InGoal() || rule.Relation.Deferred()
}

// postponed reports whether a premise is left for the router to extract or to look up.
func (s *session) postponed(rule *logic.Rule, p *logic.Premise) bool {
	return driven(rule) && s.keyedOf(p.Relation) != nil && !s.ready(p.Relation)
}

// router replaces, in the rules of one stratum, the atoms of the host's relations with look-ups by key.
// A look-up runs in one direction only, so the router first finds an order in which few rows reach it.
type router struct {
	*session
	stratum *logic.Stratum
	// variants are deferred relations with look-ups, for callers that know some columns.
	variants map[variantKey]*logic.Relation
	settled  map[*logic.Relation]bool
	// fetches are the rules that store what a look-up finds, for a recursion that joins it in other directions too.
	fetches []*logic.Rule
}

type variantKey struct {
	relation *logic.Relation
	known    columns.Set
	rows     float64
}

// byKey settles the postponed premises of a stratum's rules.
func (s *session) byKey(stratum *logic.Stratum, rules []*logic.Rule) (*logic.Stratum, []*logic.Rule) {
	if !s.pointed() {
		return stratum, rules
	}
	k := &router{session: s, stratum: stratum, variants: map[variantKey]*logic.Relation{}, settled: map[*logic.Relation]bool{}}
	routed := slices.Clone(rules)
	for i, rule := range rules {
		if driven(rule) {
			routed[i] = k.inRecursion(rule, k.route(rule, 0, 1))
		} else {
			k.extract(rule.Body...)
		}
	}
	if k.fetches != nil {
		stratum = &logic.Stratum{Relations: slices.Clone(stratum.Relations), Recursive: true}
		for _, fetch := range k.fetches {
			stratum.Relations = append(stratum.Relations, fetch.Relation)
		}
	}
	return stratum, append(routed, k.fetches...)
}

// extract gets the whole of the host's relations that some premises read, themselves or in what they call.
func (k *router) extract(premises ...*logic.Premise) {
	for _, p := range premises {
		if r := p.Relation; r != nil && r.Supplied {
			k.ensure(r)
		} else if r != nil && r.Deferred() && !k.settled[r] {
			k.settled[r] = true
			for _, rule := range k.Definition(r) {
				k.extract(rule.Body...)
			}
		}
	}
}

// hop is a premise in its place in an order, as it is written and as it runs.
type hop struct{ written, routed *logic.Premise }

// How a premise can come next in an order, from the worst.
const (
	notYet     = iota
	byAll      // all of a large table, or of a call
	byConstant // a look-up
	byFew      // all of a small table
	byGuard    // the values that the rule is asked for
	byCall
	byOtherKey
	byIndex
	bySubject // a look-up by the first column, which gives few rows
	byItself  // it reads no table, or only tests
)

// move is a way to take a premise next.
type move struct {
	rank   int
	rows   float64 // that it starts with, if nothing links it to those before
	column int     // of a look-up, or else -1
}

func (k *router) moveOf(rule *logic.Rule, p *logic.Premise, known logic.Bindings, rows float64) move {
	linked := slices.ContainsFunc(p.Args, func(arg logic.Term) bool { return arg.IsVariable() && known.Knows(arg) })
	switch {
	case !rule.Ready(p, known):
		return move{notYet, 0, -1}
	case p.Relation == nil:
		return move{byItself, 0, -1}
	case p.Relation.Deferred() && (linked || rule.Relation.InGoal() && known.Known(p.Args) != 0):
		return move{byCall, 0, -1}
	case p.Relation.Deferred():
		return move{byAll, math.MaxInt32, -1}
	}
	if host := k.keyedOf(p.Relation); host != nil && rows*k.thrift.keyCost+float64(host.lookups.Load()) <= float64(host.size) {
		best := move{notYet, 0, -1}
		for _, column := range slices.Backward(known.Known(p.Args).List()) {
			rank := byOtherKey
			if !p.Args[column].IsVariable() {
				rank = byConstant
			} else if column == 0 {
				rank = bySubject
			}
			if column < len(host.finders) && host.finders[column] != nil && rank >= best.rank {
				best = move{rank, 0, column}
			}
		}
		if best.rank != notYet {
			return best
		}
	}
	switch {
	case p.Relation.Supplied && !k.ready(p.Relation):
		return move{byAll, math.MaxInt64, -1}
	case p.Negated:
		return move{byItself, 0, -1}
	case linked:
		return move{byIndex, 0, -1}
	}
	few := byFew
	if p.Relation.Guards {
		few = byGuard
	}
	if p.Relation.Stratum == k.stratum {
		return move{few, 0, -1}
	}
	table := k.Table(p.Relation)
	if rows = float64(table.Len()); known.Known(p.Args) != 0 {
		rows = table.Matching(k.groundRow(p.Args))
	}
	if p.Relation.Partial() || rows <= float64(k.thrift.fewRows) {
		return move{few, rows, -1}
	}
	return move{byAll, rows, -1}
}

// route orders the premises of a rule that runs for some number of rows, of whose head some columns are known.
func (k *router) route(rule *logic.Rule, entry columns.Set, rows float64) (order []hop) {
	known, left := rule.Entry(entry), slices.Clone(rule.Body)
	for len(left) > 0 {
		at, best := 0, move{rank: notYet}
		for i, p := range left {
			if m := k.moveOf(rule, p, known, rows); cmp.Or(m.rank-best.rank, cmp.Compare(best.rows, m.rows)) > 0 {
				at, best = i, m
			}
		}
		p, routed := left[at], left[at]
		switch {
		case best.column >= 0:
			routed = k.lookUp(p, best.column)
		case best.rank == byCall:
			routed = k.call(p, known.Known(p.Args), rows)
		case p.Relation != nil && p.Relation.Supplied && !k.ready(p.Relation):
			k.ensure(p.Relation)
			continue // it may be small enough to lead to the others
		default:
			k.extract(p)
		}
		known.Apply(p)
		order, left, rows = append(order, hop{p, routed}), slices.Delete(left, at, at+1), max(rows, best.rows)
	}
	return order
}

// lookUp returns a call of the host that stands for an atom, unless an index does as well.
func (k *router) lookUp(atom *logic.Premise, column int) *logic.Premise {
	r := atom.Relation
	if k.ready(r) && k.Table(r).Indexed(1<<column) {
		return atom
	}
	host, width, stop := k.keyedOf(r), r.Width(), k.stopAll
	op := &builtin.Op{Name: r.Name, Inputs: []builtin.Type{builtin.Any}, Outputs: make([]builtin.Type, width-1), Many: true, Total: true}
	op.Yield = func(_ *value.Table, in, out []value.ID) ([]value.ID, error) {
		kept := len(out)
		found, err := host.finders[column](in[0], out)
		if err != nil {
			stop(err)
			return out, nil
		}
		if host.lookups.Add(int64(1+(len(found)-kept)/width/4)) > int64(host.size) {
			stop(errNotPointed)
		}
		if width == 1 {
			return found, nil
		}
		for at := kept; at < len(found); at += width {
			kept += copy(found[kept:], found[at:at+column])
			kept += copy(found[kept:], found[at+column+1:at+width])
		}
		return found[:kept], nil
	}
	args := slices.Concat(atom.Args[column:column+1], atom.Args[:column], atom.Args[column+1:])
	return &logic.Premise{Op: op, Args: args, Negated: atom.Negated, Span: atom.Span}
}

// call returns a call of a deferred relation whose rules look up what the caller knows.
func (k *router) call(p *logic.Premise, known columns.Set, rows float64) *logic.Premise {
	key := variantKey{p.Relation, known, rows}
	if k.variants[key] == nil {
		variant, changed := *p.Relation, false
		var rules []*logic.Rule
		for _, rule := range k.Definition(p.Relation) {
			order := k.route(rule, known, rows)
			rules, changed = append(rules, withOrder(rule, order)), changed || slices.ContainsFunc(order, hop.directed)
		}
		if k.variants[key] = p.Relation; changed {
			variant.Modes, k.variants[key] = []columns.Set{known}, &variant
			k.define(&variant, rules)
		}
	}
	if k.variants[key] == p.Relation {
		return p
	}
	routed := *p
	routed.Relation = k.variants[key]
	return &routed
}

func (h hop) directed() bool { return h.routed != h.written }

// withOrder returns a rule with its premises as they run, and where they are written.
func withOrder(rule *logic.Rule, order []hop) *logic.Rule {
	routed := *rule
	routed.Body = slices.Clone(rule.Body)
	for _, h := range order {
		routed.Body[slices.Index(rule.Body, h.written)] = h.routed
	}
	return &routed
}

// inRecursion returns the rule of an order. A recursion also starts from the new rows of atoms that come later in it,
// and cannot go back through a look-up from there. So what those before such an atom find is stored.
func (k *router) inRecursion(rule *logic.Rule, order []hop) *logic.Rule {
	last := -1
	for i, h := range order {
		if r := h.written.Relation; h.written.Scans() && r.Stratum == k.stratum && r.Level >= rule.Relation.Level && !leadsToAll(rule, h.written, order) {
			last = i
		}
	}
	var before []*logic.Premise
	for i, h := range order[:last+1] {
		// The stored rows must cover all that the rule needs, and deriving them must not fail.
		safe := !h.written.Negated && !rule.MayFail(h.written) && (h.written.Relation == nil || h.written.Stored() || h.written.Relation.Stratum != k.stratum)
		known := rule.Entry(0)
		before = rule.Evaluable(before, known)
		safe = safe && rule.Ready(h.routed, known)
		switch {
		case !h.directed() || h.written.Negated:
		case safe:
			order[i].routed = k.fetch(rule, h, before)
		default:
			k.extract(h.written)
			order[i].routed = h.written
		}
		if safe {
			before = append(before, order[i].routed)
		}
	}
	return withOrder(rule, order)
}

// leadsToAll reports whether a plan that starts from an atom reaches each table by a known variable.
func leadsToAll(rule *logic.Rule, start *logic.Premise, order []hop) bool {
	known, left := rule.Entry(0), slices.DeleteFunc(slices.Clone(order), func(h hop) bool { return h.written == start })
	known.Apply(start)
	for count := -1; count != len(left); {
		count, left = len(left), slices.DeleteFunc(left, func(h hop) bool {
			p := h.routed
			reached := rule.Ready(p, known) && (!p.Scans() || slices.ContainsFunc(p.Args, func(arg logic.Term) bool { return arg.IsVariable() && known.Knows(arg) }))
			if reached {
				known.Apply(p)
			}
			return reached
		})
	}
	return !slices.ContainsFunc(left, hop.directed)
}

// fetch returns an atom of a new relation, which holds what a premise finds for the rows of some others.
// Its level is the lowest, so it is up to date whenever the rule runs.
func (k *router) fetch(rule *logic.Rule, h hop, before []*logic.Premise) *logic.Premise {
	r := h.written.Relation
	fetched := &logic.Relation{Name: r.Name, Label: r.Label, Columns: r.Columns, Types: r.Types, Span: r.Span, Hidden: true, Level: -1, Stratum: k.stratum}
	k.fetches = append(k.fetches, &logic.Rule{Relation: fetched, Head: h.written.Args, Body: append(slices.Clone(before), h.routed), Variables: rule.Variables, Span: rule.Span})
	return &logic.Premise{Relation: fetched, Args: h.written.Args, Span: h.written.Span}
}
