package join

import (
	"slices"
	"sync"

	"github.com/irdl/irdl/engine/internal/builtin"
	"github.com/irdl/irdl/engine/internal/coder"
	"github.com/irdl/irdl/engine/internal/columns"
	"github.com/irdl/irdl/engine/internal/logic"
	"github.com/irdl/irdl/engine/internal/store"
	"github.com/irdl/irdl/engine/value"
)

const (
	noRegister = -1
	// selectionRegister has the numbers of the rows that a step keeps. It is done with them before the next step runs.
	selectionRegister = 0
)

// compiler turns an order of premises into steps, and gives each variable a register
// for as long as something later needs it.
type compiler struct {
	orderer
	plan     *Plan
	steps    []step
	known    logic.Bindings
	register []int
	// remaining counts the uses of each variable in the premises still to come and in the output.
	remaining []int
	// spent is how many variables had been bound and were no longer needed at the last check for repeats.
	spent int
	// given and wanted are the input and the output of a call.
	given, wanted []logic.Term
	living        []int
	numbers       coder.Slab[int]
	placements    coder.Slab[placement]
}

// oneRow is the source of a plan that scans no table.
var oneRow = [][]value.ID{{1}}

// idleCompilers keeps their working memory: a small module takes a thousand plans, each for a few rows.
var idleCompilers = sync.Pool{New: func() any { return new(compiler) }}

// Compile plans a query for the tables as they are now.
func Compile(catalog Catalog, query Query) *Plan {
	c := idleCompilers.Get().(*compiler)
	defer c.release()
	c.begin(catalog, query)
	return c.compile()
}

// Work estimates what it takes to run a rule once on the tables as they are now.
func Work(catalog Catalog, rule *logic.Rule) float64 {
	c := idleCompilers.Get().(*compiler)
	defer c.release()
	c.begin(catalog, Query{Rule: rule, Body: rule.Body, Output: rule.Head})
	return c.best().cost
}

func (c *compiler) release() {
	c.end()
	clear(c.steps)
	c.plan, c.steps = nil, c.steps[:0]
	idleCompilers.Put(c)
}

func (c *compiler) compile() *Plan {
	best := *c.best()
	c.plan, c.spent = &Plan{Cost: 1 + best.cost, registers: selectionRegister + 1}, 0
	c.known, c.remaining, c.register = c.knownAtStart(c.known), append(c.remaining[:0], c.uses...), c.register[:0]
	for range c.uses {
		c.register = append(c.register, noRegister)
	}
	switch {
	case c.Delta != nil:
		c.note("new rows of", c.Delta, nil)
		c.currentRows(c.Delta, func() { c.scan(c.Input, columns.First(len(c.Input))) })
	case c.Input != nil:
		c.consume(c.Input)
		c.scan(c.Input, columns.First(len(c.Input)))
	case best.scans:
		c.scanTable(best.order[0])
		best.order = best.order[1:]
	default:
		c.plan.Source = oneRow
		c.scan(nil, nil)
	}
	if c.plan.Source != nil {
		c.plan.Cost = 1 + best.cost/float64(max(1, store.CountRows(c.plan.Source, c.plan.Width)))
	}
	for _, p := range best.order {
		c.premise(p)
	}
	c.steps = append(c.steps, &emit{registers: c.operands(c.Output)})
	for i, s := range c.steps[1:] {
		c.steps[i].then(s)
	}
	return c.plan
}

func (c *compiler) watch(atom *logic.Premise) *store.Table {
	table := c.Table(atom.Relation)
	if !table.Complete() {
		c.plan.sizes = append(c.plan.sizes, plannedSize{table, table.Len()})
	}
	return table
}

func (c *compiler) newRegister() int {
	c.plan.registers++
	return c.plan.registers - 1
}

// operand returns the register of a known term. A constant is spread over one just before its use.
func (c *compiler) operand(term logic.Term) int {
	if c.varies(term) {
		return c.register[term.Variable]
	}
	register := c.newRegister()
	c.steps = append(c.steps, &broadcast{register: register, id: c.constant(term)})
	return register
}

func (c *compiler) operands(terms []logic.Term) []int {
	registers := c.numbers.Take(len(terms))
	for i, term := range terms {
		registers[i] = c.operand(term)
	}
	return registers
}

func (c *compiler) consume(terms []logic.Term) {
	for _, term := range terms {
		if term.IsVariable() {
			c.remaining[term.Variable]--
		}
	}
}

// live returns the registers that later steps read, and some more.
func (c *compiler) live(more ...int) []int {
	c.living = c.living[:0]
	for variable, register := range c.register {
		if register != noRegister && c.remaining[variable] > 0 && !slices.Contains(c.living, register) {
			c.living = append(c.living, register)
		}
	}
	c.living = append(c.living, more...)
	return append(c.numbers.Take(len(c.living))[:0], c.living...)
}

// site says what to note when a premise fails, given the registers of some of its columns.
func (c *compiler) site(p *logic.Premise, given columns.Set, registers []int) Site {
	if c.called {
		return Site{registers: c.operands(c.Input[:1])}
	}
	return Site{p, given, registers[:given.Len()]}
}

func (c *compiler) newSieve(results ...int) sieve { return sieve{live: c.live(results...)} }

// scan starts the plan: it matches terms against rows that hold the listed ones of them.
func (c *compiler) scan(terms []logic.Term, layout []int) {
	c.plan.scan = c.match(nil, terms, layout, false)
	c.plan.Width = c.plan.scan.width
}

func (c *compiler) scanTable(atom *logic.Premise) {
	table := c.Table(atom.Relation)
	if f := table.Factors(); f != nil {
		c.scanFactors(atom, f)
		return
	}
	layout, keyed := c.source(table, atom.Args)
	c.note("scan", atom, keyed)
	c.currentRows(atom, func() { c.scan(atom.Args, layout) })
}

// source gives the plan the rows of a table that may match some terms. It returns their columns, and those by which it found them.
func (c *compiler) source(table *store.Table, terms []logic.Term) (layout, keyed []int) {
	fixed := c.known.Known(terms)
	if fixed != 0 && fixed != columns.All(len(terms)) && table.Len() > store.Batch && table.Recurring(fixed) {
		index := table.Index(fixed)
		c.plan.Source = [][]value.ID{index.FindOne(c.pattern(terms))}
		return index.Rest, index.Keys
	}
	c.plan.Source = append([][]value.ID{}, table.Blocks()...)
	return columns.First(len(terms)), nil
}

func (c *compiler) premise(p *logic.Premise) {
	known := c.known.Known(p.Args)
	verb := "test"
	if c.bindsLive(p, c.known) && !p.Negated {
		verb = "join"
		c.dropRepeats(p)
	}
	switch {
	case p.Stored():
		c.note(verb, p, c.lookup(p, known))
	case p.Relation != nil:
		c.call(p, known)
	case p.Op == nil:
		c.consume(p.Args)
		c.equate(p.Args[0], p.Args[1], p.Negated)
	case p.IsPattern():
		c.matchOrBuild(p)
	case p.Op.Apply != nil:
		c.note("compute", p, nil)
		c.function(p, p.Op, p.Inputs(), p.Args[len(p.Args)-1])
	case p.Op.Accepts != 0 && !p.Negated:
		c.note(verb, p, nil)
		operands := c.operands(p.Args)
		c.consume(p.Args)
		c.steps = append(c.steps, &compare{sieve: c.newSieve(), site: c.site(p, columns.All(2), operands), left: operands[0], right: operands[1], accepts: p.Op.Accepts})
	default:
		c.note(verb, p, nil)
		op := narrowest(p, c.known)
		inputs := p.Args[:len(p.Args)-len(op.Outputs)]
		finder := &yieldFinder{op: op, inputs: c.operands(inputs), negated: p.Negated}
		finder.site = c.site(p, columns.All(len(inputs)), finder.inputs)
		c.consume(p.Args)
		c.match(finder, p.Args[len(inputs):], columns.First(len(op.Outputs)), p.Negated)
	}
	if p.Op == nil && p.Relation == nil {
		c.note(verb, p, nil)
	}
}

// dropRepeats goes before a premise that may multiply the rows.
func (c *compiler) dropRepeats(next *logic.Premise) {
	if c.Accumulators == 0 || next.Relation == nil {
		return
	}
	spent := 0
	for variable, known := range c.known {
		spent += store.OneIf(known && c.remaining[variable] == 0 && c.constants[variable] == value.None)
	}
	if spent <= c.spent {
		return
	}
	if live := c.live(); len(live) > 0 && len(live) <= columns.Max && !slices.ContainsFunc(c.Rule.Body, c.mayRetract) {
		c.steps, c.spent = append(c.steps, &distinct{live: live, workers: c.Accumulators}), spent
	}
}

// mayRetract reports whether a premise may hold for a row in one round and not in a later one. A lattice outgrows
// its values, and under demand a negation or a call may read a table that has yet to be asked for the row.
func (c *compiler) mayRetract(p *logic.Premise) bool {
	if !p.Stored() {
		return p.Relation != nil && p.Relation.Stratum == c.Rule.Relation.Stratum
	}
	table := c.Table(p.Relation)
	return table.Superseding() || p.Negated && !table.Complete()
}

func (c *compiler) lookup(atom *logic.Premise, known columns.Set) (keys []int) {
	table := c.watch(atom)
	if table.Probes(known) > 0 && c.lookupFactors(atom, table.Factors()) {
		return known.List()
	}
	index := table.Index(known)
	if table.Superseding() && !atom.Relation.Lattice.Keys.Within(known) && !atom.Negated {
		c.currentRows(atom, func() { c.matchIndex(index, atom) })
	} else {
		c.consume(atom.Args)
		c.matchIndex(index, atom)
	}
	return index.Keys
}

// currentRows lets read match an atom, and then drops the rows that a lattice has superseded.
func (c *compiler) currentRows(atom *logic.Premise, read func()) {
	table := c.watch(atom)
	if table.Superseding() {
		read()
		read = func() { c.matchIndex(table.Index(columns.All(table.Width())), atom) }
	}
	c.consume(atom.Args)
	read()
}

func (c *compiler) matchIndex(index *store.Index, atom *logic.Premise) {
	c.match(c.finderOf(index, atom.Args), atom.Args, index.Rest, atom.Negated)
}

func (c *compiler) finderOf(index *store.Index, terms []logic.Term) *indexFinder {
	finder := &indexFinder{index, c.numbers.Take(len(index.Keys))}
	for k, column := range index.Keys {
		finder.keys[k] = c.operand(terms[column])
	}
	c.plan.Indexes = withIndexes(c.plan.Indexes, index)
	return finder
}

func (c *compiler) equate(left, right logic.Term, negated bool) {
	if !c.known.Knows(left) {
		left, right = right, left
	}
	c.equateRegister(c.operand(left), right, negated)
}

func (c *compiler) equateRegister(register int, term logic.Term, negated bool) {
	if !c.known.Knows(term) {
		c.known[term.Variable], c.register[term.Variable] = true, register
		return
	}
	other := c.operand(term)
	c.steps = append(c.steps, &equal{sieve: c.newSieve(), left: register, right: other, negated: negated})
}

func (c *compiler) function(p *logic.Premise, op *builtin.Op, inputs []logic.Term, result logic.Term) {
	s := &compute{op: op, inputs: c.operands(inputs), result: c.newRegister()}
	given := columns.All(min(len(inputs), columns.Max))
	if op != p.Op { // a match that runs backwards has its whole first
		given <<= 1
	}
	s.site = c.site(p, given, s.inputs)
	c.consume(inputs)
	s.sieve = c.newSieve(s.result)
	c.steps = append(c.steps, s)
	c.consume([]logic.Term{result})
	c.equateRegister(s.result, result, false)
}

// match adds the step that matches terms against the candidates of a finder, each of which holds
// the listed ones of them. The terms' own uses have been consumed.
func (c *compiler) match(finder finder, terms []logic.Term, layout []int, negated bool) *match {
	s := &match{finder: finder, width: max(1, len(layout)), frame: c.plan.frames, negated: negated}
	// first returns where in a candidate a variable first stands.
	first := func(variable int) int {
		return slices.IndexFunc(layout, func(column int) bool { return terms[column].IsVariable() && terms[column].Variable == variable })
	}
	binds, outputs := false, 0
	for at, column := range layout {
		switch term := terms[column]; {
		case !c.varies(term):
			s.check().constants = append(s.check().constants, constantCheck{at, c.constant(term)})
		case c.known.Knows(term):
			s.check().equals = append(s.check().equals, placement{at, c.register[term.Variable]})
		case first(term.Variable) < at:
			s.check().twins = append(s.check().twins, [2]int{at, first(term.Variable)})
		default:
			binds, outputs = true, outputs+store.OneIf(c.remaining[term.Variable] > 0)
		}
	}
	s.sieve = c.newSieve()
	c.steps = append(c.steps, s)
	if s.expands = (binds && c.Counted || outputs > 0) && !negated || finder == nil; !s.expands {
		return s // it is done with its frame before the next step runs
	}
	c.plan.frames += store.OneIf(finder != nil)
	s.carried, s.outputs = c.plan.registers, c.placements.Take(outputs)[:0]
	for _, from := range s.live {
		to := c.newRegister()
		for variable, register := range c.register {
			if register == from {
				c.register[variable] = to
			}
		}
	}
	for at, column := range layout {
		if term := terms[column]; !c.known.Knows(term) {
			if c.known[term.Variable] = true; c.remaining[term.Variable] > 0 {
				c.register[term.Variable] = c.newRegister()
				s.outputs = append(s.outputs, placement{at, c.register[term.Variable]})
			}
		}
	}
	return s
}
