package join

import (
	"math"
	"slices"

	"github.com/irdl/irdl/engine/internal/builtin"
	"github.com/irdl/irdl/engine/internal/columns"
	"github.com/irdl/irdl/engine/internal/logic"
	"github.com/irdl/irdl/engine/internal/store"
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
	// manyRows for one key are a risk, even if few of the keys looked up should have any.
	manyRows = 16
	// maxTrials is the most premises for which every choice of the first is tried.
	maxTrials = 24
	// smallTable is the size up to which no order can cost as much as trying others.
	smallTable = 64
	// trialCost is about what it takes to try the other orders.
	trialCost = 2000
	// While no table has more than hastyRows, a plan with an input is taken to run on typicalRows.
	hastyRows, typicalRows = 1024, 32
)

// orderer chooses the order of a query's premises from the sizes that tables have now.
// It never looks at the order in which they are written, except to break ties.
type orderer struct {
	Catalog
	Query
	constants  []value.ID // the value of each variable that has only one
	uses       []int      // in how many places each variable stands
	candidates []candidate
	fleeting   *Planning // see memoryOf

	// These are working memory, which the next query uses again.
	trials [2]trial
	left   []*candidate
	body   []*logic.Premise
	row    []value.ID
}

// candidate is a premise, with what has been found out about it.
type candidate struct {
	*logic.Premise
	table     *store.Table // if it is stored
	forOutput bool
	// matching is how many rows its constants leave, or negative until that is needed.
	matching float64
	// last is what it made of a row when some of its columns were known, if it is a call.
	last      outlook
	lastKnown columns.Set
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

// zeroed returns n zeros, in the memory of a slice if they fit.
func zeroed[Item any](items []Item, n int) []Item { return store.Extend(items[:0], n) }

func (o *orderer) begin(catalog Catalog, query Query) {
	variables := len(query.Rule.Variables) + store.OneIf(query.called)
	o.Catalog, o.Query, o.constants, o.uses = catalog, query, zeroed(o.constants, variables), zeroed(o.uses, variables)
	o.foldConstants()
	count := func(terms []logic.Term, by int) {
		for i := range terms {
			if terms[i].IsVariable() {
				o.uses[terms[i].Variable] += by
			}
		}
	}
	count(o.Input, 1)
	o.candidates = zeroed(o.candidates, len(o.Body))
	for i, p := range o.Body {
		count(p.Args, 1)
		if o.candidates[i] = (candidate{Premise: p, matching: -1}); p.Stored() {
			o.candidates[i].table = o.Table(p.Relation)
			o.Planning().Meet(o.candidates[i].table)
		}
	}
	if o.Delta != nil {
		o.Planning().Meet(o.Table(o.Delta.Relation))
	}
	// A function whose result only the output needs can wait until every test has passed.
	for i, p := range slices.Backward(o.Body) {
		if p.Op != nil && p.Op.Apply != nil {
			if result := p.Args[len(p.Args)-1]; result.IsVariable() && o.uses[result.Variable] == 1 {
				o.candidates[i].forOutput = true
				count(p.Args, -1)
			}
		}
	}
	for i, p := range o.Body {
		if o.candidates[i].forOutput {
			count(p.Args, 1)
		}
	}
	count(o.Output, 1)
}

// end lets go of the database.
func (o *orderer) end() {
	o.Catalog, o.Query, o.fleeting = nil, Query{}, nil
	clear(o.candidates)
}

// constant returns the value of a term that has only one, or None.
func (o *orderer) constant(term logic.Term) value.ID {
	if term.IsVariable() {
		return o.constants[term.Variable]
	}
	return o.Constant(term.Constant)
}

// varies reports whether a term may have several values.
func (o *orderer) varies(term logic.Term) bool {
	return term.IsVariable() && o.constants[term.Variable] == value.None
}

// foldConstants takes out the premises that only give a variable one value, such as a list literal.
func (o *orderer) foldConstants() {
	o.body = append(o.body[:0], o.Body...)
	o.Body = slices.DeleteFunc(o.body, func(p *logic.Premise) bool {
		if p.Negated || p.Relation != nil || p.Op != nil && p.Op.Apply == nil {
			return false
		}
		if p.Op == nil {
			return o.fold(p.Args[0], p.Args[1]) || o.fold(p.Args[1], p.Args[0])
		}
		target := p.Args[len(p.Args)-1]
		if !o.varies(target) || slices.ContainsFunc(p.Inputs(), o.varies) {
			return false
		}
		result, err := p.Op.Run(o.Values(), o.pattern(p.Inputs()), nil)
		if err == nil && len(result) == 1 {
			o.constants[target.Variable] = result[0]
		}
		return !o.varies(target)
	})
}

func (o *orderer) fold(target, source logic.Term) bool {
	folds := o.varies(target) && !o.varies(source)
	if folds {
		o.constants[target.Variable] = o.constant(source)
	}
	return folds
}

// pattern returns the constants of some terms. It is valid until the next call.
func (o *orderer) pattern(terms []logic.Term) []value.ID {
	o.row = o.row[:0]
	for _, term := range terms {
		o.row = append(o.row, o.constant(term))
	}
	return o.row
}

// knownAtStart returns the variables that are constants, in the memory of other bindings.
func (o *orderer) knownAtStart(known logic.Bindings) logic.Bindings {
	known = known[:0]
	for _, id := range o.constants {
		known = append(known, id != value.None)
	}
	return known
}

func (o *orderer) start(t *trial) {
	*t = trial{outlook: outlook{rows: 1}, order: t.order[:0], known: o.knownAtStart(t.known), domain: zeroed(t.domain, len(o.constants)), settled: t.settled[:0]}
	if o.Delta != nil && len(o.Body) > 1 {
		o.learnDomains(t, &candidate{Premise: o.Delta, table: o.Table(o.Delta.Relation), matching: -1})
	}
	t.known.Learn(o.Input)
}

// best tries each premise first and completes each order greedily.
func (o *orderer) best() *trial {
	best, other := &o.trials[0], &o.trials[1]
	o.start(best)
	o.complete(best, nil, math.Inf(1))
	costly := func(p candidate) bool { return p.Relation != nil && (p.table == nil || p.table.Len() > smallTable) }
	runs := math.Inf(1)
	if o.Input == nil && o.Delta == nil {
		runs = 1
	} else if o.Planning().hasty() {
		runs = typicalRows
	}
	if len(o.Body) < 2 || runs*best.cost < trialCost || len(o.Body) > maxTrials || !slices.ContainsFunc(o.candidates, costly) {
		return best
	}
	greedy := best.order[0]
	for i := range o.candidates {
		first := &o.candidates[i]
		if first.Relation == nil || first.Negated || first.Premise == greedy {
			continue
		}
		if o.start(other); o.Rule.Ready(first.Premise, other.known) {
			if o.complete(other, first, best.cost); other.cost < best.cost {
				best, other = other, best
			}
		}
	}
	return best
}

// complete orders all premises, unless the cost passes a limit before.
func (o *orderer) complete(t *trial, first *candidate, limit float64) {
	left := o.left[:0]
	for i := range o.candidates {
		left = append(left, &o.candidates[i])
	}
	for o.left = left; len(left) > 0 && (first == nil || t.cost < limit); {
		next := slices.Index(left, first)
		choice := left
		if next >= 0 {
			choice = left[next : next+1]
		}
		taken, each := o.mostSelective(t, choice)
		o.take(t, taken, each)
		left = slices.DeleteFunc(left, func(p *candidate) bool { return p == taken })
	}
}

func (o *orderer) mostSelective(t *trial, premises []*candidate) (best *candidate, its outlook) {
	lowest := math.Inf(1)
	for _, p := range premises {
		if (p.table == nil || p.Negated) && !o.Rule.Ready(p.Premise, t.known) {
			continue
		}
		each := o.perRow(t, p)
		rank := each.rows + each.cost/1000
		if p.forOutput {
			rank = math.MaxFloat64
		}
		if best == nil || rank < lowest {
			best, its, lowest = p, each, rank
		}
	}
	return best, its
}

func (o *orderer) take(t *trial, p *candidate, each outlook) {
	if table := p.table; table != nil {
		known := t.known.Known(p.Args)
		switch size := float64(table.Len()); {
		case o.Input == nil && len(t.order) == 0 && !p.Negated:
			if t.scans = true; known == 0 || o.guesses(p) || !table.Indexed(known) {
				t.cost += size * scanCost
			}
		case o.guesses(p) || table.Indexed(known):
		case o.Input == nil:
			t.cost += size * indexCost
		default: // the plan runs many times, so an index costs each row little
			t.cost += indexCost / 4.0
		}
		if !p.Negated && len(t.order)+1 < len(o.Body) {
			o.learnDomains(t, p)
		}
	}
	if each.rows > 2 {
		t.settled = append(t.settled[:0], t.known...)
	}
	t.cost += t.rows * (each.cost + each.rows)
	t.rows *= each.rows
	t.order = append(t.order, p.Premise)
	t.known.Apply(p.Premise)
}

func (o *orderer) learnDomains(t *trial, atom *candidate) {
	for column, arg := range atom.Args {
		if v := arg.Variable; o.varies(arg) && o.joins(v, atom.Premise) {
			if distinct := min(o.selected(atom), float64(atom.table.Len())/o.fanout(atom, 1<<column)); t.domain[v] == 0 || distinct < t.domain[v] {
				t.domain[v] = distinct
			}
		}
	}
}

// joins reports whether a variable of one atom stands in another, which may be looked up by it.
func (o *orderer) joins(variable int, of *logic.Premise) bool {
	return o.uses[variable] > 1 && slices.ContainsFunc(o.Body, func(p *logic.Premise) bool {
		return p != of && p.Stored() && standsIn(logic.Term{Variable: variable}, p.Args)
	})
}

// guesses reports whether an atom's table is not worth a sample.
func (o *orderer) guesses(atom *candidate) bool {
	return atom.table.Len() <= smallTable && o.Planning().hasty()
}

func (o *orderer) fanout(atom *candidate, keys columns.Set) float64 {
	if o.guesses(atom) {
		return 1
	}
	return atom.table.Fanout(keys)
}

// selected estimates how many rows of an atom's table have its constants.
func (o *orderer) selected(atom *candidate) float64 {
	if atom.matching < 0 {
		switch atom.matching = float64(atom.table.Len()); {
		case !slices.ContainsFunc(atom.Args, func(arg logic.Term) bool { return !o.varies(arg) }):
		case o.guesses(atom):
			atom.matching *= passRate * passRate
		default:
			atom.matching = atom.table.Matching(o.pattern(atom.Args))
		}
	}
	return atom.matching
}

// perRow estimates what a premise makes of one row.
func (o *orderer) perRow(t *trial, p *candidate) outlook {
	known := t.known.Known(p.Args)
	binds := known != columns.All(len(p.Args))
	each := outlook{1, 1}
	switch {
	case p.table != nil:
		each = o.lookup(t, p, known)
	case p.Relation != nil:
		if p.last.cost == 0 || p.lastKnown != known {
			p.last, p.lastKnown = o.outlookOf(p.Relation, known), known
		}
		each = p.last
	case p.IsPattern() && t.known.Knows(p.Whole()):
		if t.known.Known(p.Parts()) != 0 {
			each.rows = passRate
		}
	case p.Op != nil && p.Op.Arithmetic == nil && p.Op.Accepts == 0:
		each.cost = functionCost
	}
	switch {
	case p.Negated || !binds && p.table == nil:
		each.rows = passRate
	case p.Op != nil && narrowest(p.Premise, t.known).Many:
		each.rows = o.yield(p)
	case !o.bindsLive(p.Premise, t.known):
		each.rows = min(each.rows, 0.9)
	}
	return each
}

// yield estimates the rows of a predicate that has several. One that would fail to list them
// waits, in case another premise leaves it only a value to test.
func (o *orderer) yield(p *candidate) float64 {
	if p.matching < 0 {
		p.matching = 4
		if !p.Op.Total && !slices.ContainsFunc(p.Inputs(), o.varies) {
			if _, err := p.Op.Run(o.Values(), o.pattern(p.Inputs()), nil); err != nil {
				p.matching = math.MaxInt64
			}
		}
	}
	return p.matching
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

// canComputeKey reports whether functions, patterns and calls can give one more of an atom's columns.
func (o *orderer) canComputeKey(t *trial, atom *candidate) bool {
	known := slices.Clone(t.known)
	o.Rule.Evaluable(slices.DeleteFunc(slices.Clone(o.Body), (*logic.Premise).Stored), known)
	return known.Known(atom.Args) != t.known.Known(atom.Args)
}

func (o *orderer) lookup(t *trial, atom *candidate, known columns.Set) outlook {
	each, domain, keys := outlook{o.selected(atom), 1}, 0.0, 0
	for _, arg := range atom.Args {
		if t.known.Knows(arg) && o.varies(arg) {
			domain, keys = max(domain, t.domain[arg.Variable]), keys+1
		}
	}
	if keys > 0 {
		// If the values looked up are more varied than the table's keys, some find nothing.
		// That hope is no reason to go without a key that could be worked out first.
		distinct := each.rows / o.fanout(atom, known)
		if domain > distinct && each.rows > manyRows*distinct && o.canComputeKey(t, atom) {
			domain = 0
		}
		each.rows /= max(distinct, domain, 1)
	}
	if keys > 1 {
		each.cost = wideKeyCost
	}
	each.cost += atom.table.Probes(known)
	if table := atom.table; known == columns.All(table.Width()) && table.Len() > cachedRows &&
		len(t.settled) > 0 && !t.settled.Knows(atom.Args[table.Key()]) {
		each.cost += coldCost
	}
	return each
}
