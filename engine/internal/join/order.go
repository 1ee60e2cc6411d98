package join

import (
	"math"
	"slices"

	"github.com/irdl/irdl/engine/internal/builtin"
	"github.com/irdl/irdl/engine/internal/columns"
	"github.com/irdl/irdl/engine/internal/logic"
	"github.com/irdl/irdl/engine/value"
)

// Costs are in look-ups by one column.
const (
	scanCost     = 0.3
	wideKeyCost  = 2.5
	indexCost    = 2 // for each row of an index that has to be built
	functionCost = 8
	// coldCost is added where each look-up in a table of more than cachedRows has another key.
	coldCost   = 3
	cachedRows = 1 << 18
	// passRate is the share of rows that a test is taken to let through.
	passRate = 0.5
	// maxTrials is the most premises for which every choice of the first is tried.
	maxTrials = 24
	// smallTable is the size up to which no order can cost as much as trying others.
	smallTable = 64
	// trialCost is about what it takes to try the other orders.
	trialCost = 2000
)

// orderer chooses the order of a query's premises from the sizes that tables have now.
// It never looks at the order in which they are written, except to break ties.
type orderer struct {
	Catalog
	Query
	constants []value.ID // the value of each variable that has only one
	uses      []int      // in how many places each variable stands
	forOutput map[*logic.Premise]bool
	matching  map[*logic.Premise]float64
	calls     map[callKey]outlook
}

type callKey struct {
	relation *logic.Relation
	known    columns.Set
}

// outlook is what some work is expected to yield and to cost.
type outlook struct{ rows, cost float64 }

// trial is an order, whole or in part.
type trial struct {
	outlook
	order []*logic.Premise
	scans bool // the first premise is the source of rows
	known logic.Bindings
	// domain is the number of values that each known variable is drawn from.
	domain []float64
	// settled is what was known before the last join that multiplied the rows: it repeats from row to row.
	settled logic.Bindings
}

func newOrderer(catalog Catalog, query Query, calls map[callKey]outlook) *orderer {
	variables := len(query.Rule.Variables)
	o := &orderer{Catalog: catalog, Query: query, calls: calls, constants: make([]value.ID, variables), uses: make([]int, variables),
		forOutput: map[*logic.Premise]bool{}, matching: map[*logic.Premise]float64{}}
	o.foldConstants()
	count := func(terms []logic.Term, by int) {
		for _, term := range terms {
			if term.IsVariable() {
				o.uses[term.Variable] += by
			}
		}
	}
	count(o.Input, 1)
	for _, p := range o.Body {
		count(p.Args, 1)
	}
	// A function whose result only the output needs can wait until every test has passed.
	for _, p := range slices.Backward(o.Body) {
		if p.Op != nil && p.Op.Apply != nil {
			if result := p.Args[len(p.Args)-1]; result.IsVariable() && o.uses[result.Variable] == 1 {
				o.forOutput[p] = true
				count(p.Args, -1)
			}
		}
	}
	for p := range o.forOutput {
		count(p.Args, 1)
	}
	count(o.Output, 1)
	return o
}

// constant returns the value of a term that has only one, or None.
func (o *orderer) constant(term logic.Term) value.ID {
	if term.IsVariable() {
		return o.constants[term.Variable]
	}
	return o.Constant(term.Constant)
}

// foldConstants takes out the premises that only give a variable one value, such as a list literal.
func (o *orderer) foldConstants() {
	fold := func(target logic.Term, id value.ID) bool {
		if id == value.None || o.constant(target) != value.None {
			return false
		}
		o.constants[target.Variable] = id
		return true
	}
	o.Body = slices.DeleteFunc(slices.Clone(o.Body), func(p *logic.Premise) bool {
		if p.Negated || p.Relation != nil || p.Op != nil && p.Op.Apply == nil {
			return false
		}
		if p.Op == nil {
			return fold(p.Args[0], o.constant(p.Args[1])) || fold(p.Args[1], o.constant(p.Args[0]))
		}
		inputs := o.pattern(p.Inputs())
		if slices.Contains(inputs, value.None) {
			return false
		}
		result, err := p.Op.Run(o.Values(), inputs, nil)
		return err == nil && len(result) == 1 && fold(p.Args[len(inputs)], result[0])
	})
}

func (o *orderer) pattern(terms []logic.Term) []value.ID {
	pattern := make([]value.ID, len(terms))
	for i, term := range terms {
		pattern[i] = o.constant(term)
	}
	return pattern
}

func (o *orderer) start() trial {
	t := trial{outlook: outlook{rows: 1}, known: make(logic.Bindings, len(o.constants)), domain: make([]float64, len(o.constants))}
	for variable, id := range o.constants {
		t.known[variable] = id != value.None
	}
	return t
}

// best tries each premise first and completes each order greedily.
func (o *orderer) best() trial {
	begin := o.start()
	if o.Delta != nil {
		o.learnDomains(&begin, o.Delta)
	}
	begin.known.Learn(o.Input)
	best := o.complete(begin, nil)
	costly := func(p *logic.Premise) bool {
		return p.Relation != nil && (!p.Stored() || o.Table(p.Relation).Len() > smallTable)
	}
	runsOnce := o.Input == nil && o.Delta == nil
	if len(o.Body) < 2 || runsOnce && best.cost < trialCost || len(o.Body) > maxTrials || !slices.ContainsFunc(o.Body, costly) {
		return best
	}
	for _, first := range o.Body {
		if first.Relation == nil || first.Negated || !o.Rule.Ready(first, begin.known) {
			continue
		}
		if other := o.complete(begin, first); other.cost < best.cost {
			best = other
		}
	}
	return best
}

func (o *orderer) complete(t trial, first *logic.Premise) trial {
	t.known, t.domain = slices.Clone(t.known), slices.Clone(t.domain)
	left := slices.Clone(o.Body)
	for len(left) > 0 {
		next := slices.Index(left, first)
		if next < 0 {
			next = o.mostSelective(&t, left)
		}
		o.take(&t, left[next])
		left = slices.Delete(left, next, next+1)
	}
	return t
}

func (o *orderer) mostSelective(t *trial, premises []*logic.Premise) int {
	best, lowest := -1, math.Inf(1)
	for i, p := range premises {
		if !o.Rule.Ready(p, t.known) {
			continue
		}
		each := o.perRow(t, p)
		rank := each.rows + each.cost/1000
		if o.forOutput[p] {
			rank = math.MaxFloat64
		}
		if best < 0 || rank < lowest {
			best, lowest = i, rank
		}
	}
	return best
}

func (o *orderer) take(t *trial, p *logic.Premise) {
	each := o.perRow(t, p)
	if p.Stored() {
		table, known := o.Table(p.Relation), t.known.Known(p.Args)
		switch size := float64(table.Len()); {
		case o.Input == nil && len(t.order) == 0 && !p.Negated:
			if t.scans = true; known == 0 || !table.Indexed(known) {
				t.cost += size * scanCost
			}
		case table.Indexed(known):
		case o.Input == nil:
			t.cost += size * indexCost
		default: // the plan runs many times, so an index costs each row little
			t.cost += indexCost / 4.0
		}
		if !p.Negated {
			o.learnDomains(t, p)
		}
	}
	if each.rows > 2 {
		t.settled = slices.Clone(t.known)
	}
	t.cost += t.rows * (each.cost + each.rows)
	t.rows *= each.rows
	t.order = append(t.order, p)
	t.known.Apply(p)
}

func (o *orderer) learnDomains(t *trial, atom *logic.Premise) {
	table := o.Table(atom.Relation)
	for column, arg := range atom.Args {
		if v := arg.Variable; o.constant(arg) == value.None && o.uses[v] > 1 && len(o.Body) > 1 {
			if distinct := min(o.selected(atom), float64(table.Len())/table.Fanout(1<<column)); t.domain[v] == 0 || distinct < t.domain[v] {
				t.domain[v] = distinct
			}
		}
	}
}

// selected estimates how many rows of an atom's table have its constants.
func (o *orderer) selected(atom *logic.Premise) float64 {
	rows, known := o.matching[atom]
	if !known {
		table, pattern := o.Table(atom.Relation), o.pattern(atom.Args)
		if rows = float64(table.Len()); slices.Max(pattern) != value.None {
			rows = table.Matching(pattern)
		}
		o.matching[atom] = rows
	}
	return rows
}

// perRow estimates what a premise makes of one row.
func (o *orderer) perRow(t *trial, p *logic.Premise) outlook {
	known := t.known.Known(p.Args)
	binds := known != columns.All(len(p.Args))
	each := outlook{1, 1}
	switch {
	case p.Stored():
		each = o.lookup(t, p, known)
	case p.Relation != nil:
		each = o.call(p.Relation, known)
	case p.IsPattern() && t.known.Knows(p.Whole()):
		if t.known.Known(p.Parts()) != 0 {
			each.rows = passRate
		}
	case p.Op != nil && p.Op.Arithmetic == nil && p.Op.Accepts == 0:
		each.cost = functionCost
	}
	switch {
	case p.Negated || !binds && !p.Stored():
		each.rows = passRate
	case p.Op != nil && narrowest(p, t.known).Many:
		each.rows = o.yield(p)
	case !o.bindsLive(p, t.known):
		each.rows = min(each.rows, 0.9)
	}
	return each
}

// yield estimates the rows of a predicate that has several. One that would fail to list them
// waits, in case another premise leaves it only a value to test.
func (o *orderer) yield(p *logic.Premise) float64 {
	rows, known := o.matching[p]
	if !known {
		rows = 4
		if inputs := o.pattern(p.Inputs()); !p.Op.Total && !slices.Contains(inputs, value.None) {
			if _, err := p.Op.Run(o.Values(), inputs, nil); err != nil {
				rows = math.MaxInt64
			}
		}
		o.matching[p] = rows
	}
	return rows
}

// narrowest returns the form of a call's predicate that uses most of what is known.
func narrowest(p *logic.Premise, known logic.Bindings) *builtin.Op {
	if p.Op.Keyed != nil && known.Knows(p.Args[len(p.Inputs())]) {
		return p.Op.Keyed
	}
	return p.Op
}

// bindsLive reports whether anything needs the variables that a premise binds.
func (o *orderer) bindsLive(p *logic.Premise, known logic.Bindings) bool {
	return slices.ContainsFunc(p.Args, func(arg logic.Term) bool { return !known.Knows(arg) && (o.Counted || o.uses[arg.Variable] > 1) })
}

func (o *orderer) lookup(t *trial, atom *logic.Premise, known columns.Set) outlook {
	each, domain, keys := outlook{o.selected(atom), 1}, 0.0, 0
	for _, arg := range atom.Args {
		if t.known.Knows(arg) && o.constant(arg) == value.None {
			domain, keys = max(domain, t.domain[arg.Variable]), keys+1
		}
	}
	if keys > 0 {
		// If the values looked up are more varied than the table's keys, some find nothing.
		distinct := each.rows / o.Table(atom.Relation).Fanout(known)
		each.rows /= max(distinct, domain, 1)
	}
	if keys > 1 {
		each.cost = wideKeyCost
	}
	if table := o.Table(atom.Relation); known == columns.All(table.Width()) && table.Len() > cachedRows &&
		t.settled != nil && !t.settled.Knows(atom.Args[table.Key()]) {
		each.cost += coldCost
	}
	return each
}

func (o *orderer) call(callee *logic.Relation, known columns.Set) outlook {
	total, seen := o.calls[callKey{callee, known}]
	if !seen {
		total.cost = 2
		for _, rule := range o.Definition(callee) {
			best := newOrderer(o.Catalog, callQuery(rule, known, columns.All(callee.Width())&^known, false), o.calls).best()
			total.rows, total.cost = total.rows+best.rows, total.cost+best.cost
		}
		o.calls[callKey{callee, known}] = total
	}
	return total
}

// callQuery asks one rule of a deferred relation for some columns, given others.
// Its rows start with the number of the caller's row, which it carries along as a variable.
func callQuery(rule *logic.Rule, given, wanted columns.Set, counted bool) Query {
	extended := *rule
	extended.Variables = append(slices.Clip(rule.Variables), logic.Variable{})
	caller := []logic.Term{{Variable: len(rule.Variables)}}
	return Query{Rule: &extended, Body: rule.Body, Counted: counted, called: true,
		Input: slices.Concat(caller, logic.Pick(rule.Head, given)), Output: slices.Concat(caller, logic.Pick(rule.Head, wanted))}
}
