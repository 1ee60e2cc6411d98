package engine

import (
	"maps"
	"math"
	"slices"

	"github.com/irdl/irdl/engine/internal/columns"
	"github.com/irdl/irdl/engine/internal/join"
	"github.com/irdl/irdl/engine/internal/logic"
	"github.com/irdl/irdl/engine/internal/store"
)

// thrift says when a part of a relation is derived or extracted instead of the whole. Tests change it to reach those paths with small inputs.
type thrift struct {
	// A trial may yield trialRows, and trialGrowth for each row of its largest input.
	trialRows, trialGrowth int
	// share is the most that a part may be expected to cost, as a share of the whole.
	share float64
	// keyCost is how many rows the host extracts in the time of one look-up by key.
	keyCost float64
	// fewRows is the size up to which a table is not worth any look-up.
	fewRows int
	// pointedRows is what a pointed goal may yield for each row of the host's largest relation.
	pointedRows float64
}

var defaultThrift = thrift{trialRows: 1 << 13, trialGrowth: 4, share: 0.5, keyCost: 16, fewRows: 200, pointedRows: 0.5}

const (
	// walkCost is what the walk from one value costs, beside the rows of one value of the whole recursion.
	walkCost = 4
	// fewWalks cost little even if each goes everywhere.
	fewWalks = 32
	// blindCost is the same for a value whose needs only the recursion itself can tell.
	blindCost = 32
	// carriedCost is that of a value that the recursion carries. Its part is never dearer than the whole.
	carriedCost = 0.6
	// filterCost is how many look-ups a filter may take for each row of the tables that it and the recursion read.
	filterCost = 16
)

// reading chooses the part of a relation that one atom needs. The rows of its rule never depend on the choice.
type reading struct {
	*session
	logic.Reading
	inputRows int
}

// want says which relations the caller will read.
func (s *session) want(relations ...*logic.Relation) {
	var inventory logic.Inventory = s
	if source, ok := s.source.(KeyedSource); ok && source.Tiny() && s.options.FactsDir == "" {
		inventory = withBuiltIns{s}
	}
	s.wanted, s.limitable = relations, logic.FindLimitable(relations, inventory)
}

// withBuiltIns takes the relations of the built-in packs as cheap to have whole.
type withBuiltIns struct{ logic.Inventory }

func (w withBuiltIns) Available(r *logic.Relation) bool { return r.Saved() || w.Inventory.Available(r) }

// Available implements logic.Inventory.
func (s *session) Available(r *logic.Relation) bool { return s.lookup(r) != nil }

// HasGivenRows implements logic.Inventory.
func (s *session) HasGivenRows(r *logic.Relation) bool { return s.hasGivenRows(r) }

// limits reports whether an atom's relation may be derived in part.
func (e *evaluation) limits(p *logic.Premise) bool {
	return e.limitable != nil && e.limitable.Columns(p.Relation) != 0 && !e.ready(p.Relation)
}

// limited returns a relation that has all the rows of an atom that the context lets through.
func (s *session) limited(rule *logic.Rule, atom *logic.Premise, context []*logic.Premise) *logic.Relation {
	g := &reading{s, logic.Reading{Limitable: s.limitable, Rule: rule, Atom: atom, Context: context}, s.try(atom.Relation.Stratum).inputRows}
	filters := map[int]filter{}
	for _, column := range g.Columns(atom.Relation).List() {
		if f := g.filter(1 << column); f.asked != nil {
			filters[column] = f
		}
	}
	var part *logic.Relation
	if atom.Relation.Stratum.Recursive {
		part = g.ofRecursion(filters)
	} else {
		part = g.ofFurther(filters)
	}
	if part == nil {
		return atom.Relation
	}
	s.standIn(rule, part)
	return part
}

// filter is the values that a rule allows in some columns of an atom.
type filter struct {
	asked *logic.Relation
	count float64
}

// filter returns the zero filter if the rule allows any values.
func (g *reading) filter(picked columns.Set) filter {
	for _, near := range []bool{false, true} {
		asked := g.Asked(picked, near)
		if asked == nil {
			break
		}
		for _, column := range picked.List() {
			g.standIn(g.Rule, g.Values(column))
		}
		if count, ok := g.count(asked, true); ok {
			return filter{asked, count}
		}
	}
	return filter{}
}

// count derives a relation that only serves the choice. It runs functions on rows that the whole rule might reject,
// so an error just means that there is no count. If frugal is set, neither is there for a relation that looks dear.
func (g *reading) count(r *logic.Relation, frugal bool) (rows float64, ok bool) {
	g.standIn(g.Rule, r)
	_ = g.inSession(func(s *session) {
		if frugal {
			if _, rules := s.byKey(r.Stratum, s.liveRules(r.Stratum)); slices.ContainsFunc(rules, g.dear) {
				return
			}
		}
		rows, ok = float64(s.ensure(r).Len()), true
	})
	g.checkpoint()
	return rows, ok
}

func (g *reading) dear(rule *logic.Rule) bool {
	rows, atoms := g.inputRows, 0
	for _, p := range rule.Body {
		if p.Scans() {
			rows, atoms = rows+g.Table(p.Relation).Len(), atoms+1
		}
	}
	if atoms < 2 {
		return false
	}
	plan := join.Compile(g.evaluation, join.Query{Rule: rule, Body: rule.Body, Output: rule.Head})
	return plan.Cost*float64(store.CountRows(plan.Source, plan.Width)) > filterCost*float64(rows)
}

// values returns how many values a column of the whole relation has, or may have.
func (g *reading) values(column int) float64 {
	if values := g.Values(column); values != nil {
		if count, ok := g.count(values, false); ok {
			return max(count, 1)
		}
	}
	return float64(max(g.inputRows, 1))
}

// allowance returns the share of the whole that this atom's part may cost.
func (g *reading) allowance() float64 { return g.thrift.share / float64(g.Readings(g.Atom.Relation)) }

// ofFurther limits a relation that stands between the rule and a recursion. Its own rules then find the filters beside that.
func (g *reading) ofFurther(filters map[int]filter) *logic.Relation {
	asked := map[int]*logic.Relation{}
	for column, f := range filters {
		// Few values of a column that has no others may still be few among those of the recursion, but its rules know that.
		if f.count <= g.allowance()*g.values(column) {
			asked[column] = f.asked
		}
	}
	if len(asked) == 0 {
		return nil
	}
	return g.Filtered(asked)
}

// ofRecursion returns the cheapest part of a recursion that covers one of some filters, or nil if that is the whole.
func (g *reading) ofRecursion(filters map[int]filter) (best *logic.Relation) {
	least := g.allowance()
	consider := func(share float64, part func() *logic.Relation) {
		if share <= least {
			least, best = share, part()
		}
	}
	var all columns.Set
	var spreading []func()
	for _, column := range slices.Sorted(maps.Keys(filters)) {
		f, values := filters[column], g.values(column)
		if all |= 1 << column; carriedCost*f.count > least*values {
			continue
		}
		part := g.Guarded(column, f.asked)
		rows := func() *logic.Relation { return part.Rows }
		if part != nil {
			g.standIn(g.Rule, part.Rows)
		}
		switch {
		case part != nil && part.Carried:
			consider(carriedCost*f.count/values, rows)
			continue
		case part != nil && part.Reached == nil:
			spreading = append(spreading, func() { consider(blindCost*f.count/values, rows) })
		case part != nil:
			spreading = append(spreading, func() {
				if reached, ok := g.count(part.Reached, false); ok {
					consider(reached/values, rows)
				}
			})
		}
		if g.Factorable(1 << column) {
			consider(g.walks(1<<column, f), func() *logic.Relation { return g.Factored(1<<column, f.asked) })
		}
	}
	if best == nil && all.Len() > 1 && all != g.Atom.Relation.Identity() && g.Factorable(all) {
		if f := g.filter(all); f.asked != nil {
			consider(g.walks(all, f), func() *logic.Relation { return g.Factored(all, f.asked) })
		}
	}
	if best == nil {
		for _, try := range spreading {
			try()
		}
	}
	return best
}

// walks returns what it costs to walk from each value of a filter, as a share of the whole, which walks the other way from each
// value of the other columns. If those are few beside the places to walk through, it may never come where these walks go.
func (g *reading) walks(picked columns.Set, f filter) float64 {
	most := func(among columns.Set) (values float64) {
		for _, column := range among.List() {
			values = max(values, g.values(column))
		}
		return max(values, 1)
	}
	others := most(g.Atom.Relation.Identity() &^ picked)
	if f.count > fewWalks && 2*others < most(picked) {
		return math.Inf(1)
	}
	return walkCost * f.count / others
}

// standIn notes that a rule reads a relation that it does not name, so that sweep spares its table.
func (e *evaluation) standIn(rule *logic.Rule, r *logic.Relation) {
	if r == nil {
		return
	}
	e.shared.Lock()
	defer e.shared.Unlock()
	e.standIns[rule.Relation] = append(e.standIns[rule.Relation], r)
}
