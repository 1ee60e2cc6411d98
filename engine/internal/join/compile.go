package join

import (
	"slices"

	"github.com/irdl/irdl/engine/internal/builtin"
	"github.com/irdl/irdl/engine/internal/columns"
	"github.com/irdl/irdl/engine/internal/logic"
	"github.com/irdl/irdl/engine/internal/store"
	"github.com/irdl/irdl/engine/value"
)

const noRegister = -1

// compiler turns an order of premises into steps, and gives each variable a register
// for as long as something later needs it.
type compiler struct {
	*orderer
	plan     *Plan
	steps    []step
	known    logic.Bindings
	register []int
	// remaining counts the uses of each variable in the premises still to come and in the output.
	remaining []int
	// spent is how many variables had been bound and were no longer needed at the last check for repeats.
	spent int
}

// Compile plans a query for the tables as they are now.
func Compile(catalog Catalog, query Query) *Plan {
	return compile(newOrderer(catalog, query, map[callKey]outlook{}))
}

func compile(o *orderer) *Plan {
	best := o.best()
	c := &compiler{orderer: o, plan: &Plan{Cost: 1 + best.cost}, known: o.start().known,
		register: slices.Repeat([]int{noRegister}, len(o.uses)), remaining: slices.Clone(o.uses)}
	switch {
	case o.Delta != nil:
		c.note("new rows of", o.Delta, nil)
		c.currentRows(o.Delta, func() { c.scan(o.Input, columns.All(len(o.Input)).List()) })
	case o.Input != nil:
		c.consume(o.Input)
		c.scan(o.Input, columns.All(len(o.Input)).List())
	case best.scans:
		c.scanTable(best.order[0])
		best.order = best.order[1:]
	default:
		c.plan.Source = [][]value.ID{{1}}
		c.scan(nil, nil)
	}
	if c.plan.Source != nil {
		c.plan.Cost = 1 + best.cost/float64(max(1, store.CountRows(c.plan.Source, c.plan.Width)))
	}
	for _, p := range best.order {
		c.premise(p)
	}
	c.steps = append(c.steps, &emit{registers: c.operands(o.Output)})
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

// operands returns the registers of known terms. A constant is spread over one just before its use.
func (c *compiler) operands(terms []logic.Term) []int {
	registers := make([]int, len(terms))
	for i, term := range terms {
		if id := c.constant(term); id != value.None {
			registers[i] = c.newRegister()
			c.steps = append(c.steps, &broadcast{register: registers[i], id: id})
		} else {
			registers[i] = c.register[term.Variable]
		}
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

// live returns the registers that later steps read.
func (c *compiler) live() []int {
	var live []int
	for variable, register := range c.register {
		if register != noRegister && c.remaining[variable] > 0 && !slices.Contains(live, register) {
			live = append(live, register)
		}
	}
	return live
}

// site says what to note when a premise fails, given the registers of some of its columns.
func (c *compiler) site(p *logic.Premise, given columns.Set, registers []int) *Site {
	if c.called {
		return &Site{registers: []int{c.register[c.Input[0].Variable]}}
	}
	return &Site{p, given, registers[:given.Len()]}
}

func (c *compiler) newSieve() sieve { return sieve{selection: c.newRegister(), live: c.live()} }

// scan starts the plan: it matches terms against rows that hold the listed ones of them.
func (c *compiler) scan(terms []logic.Term, layout []int) {
	c.plan.scan = c.match(nil, terms, layout, false)
	c.plan.Width = c.plan.scan.width
}

func (c *compiler) scanTable(atom *logic.Premise) {
	table, fixed := c.Table(atom.Relation), c.known.Known(atom.Args)
	layout, keyed := columns.All(len(atom.Args)).List(), []int(nil)
	c.plan.Source = append([][]value.ID{}, table.Blocks()...)
	if fixed != 0 && fixed != columns.All(len(atom.Args)) && table.Len() > store.Batch && table.Recurring(fixed) {
		index := table.Index(fixed)
		c.plan.Source, layout, keyed = [][]value.ID{index.FindOne(c.pattern(atom.Args))}, index.Rest, index.Keys
	}
	c.note("scan", atom, keyed)
	c.currentRows(atom, func() { c.scan(atom.Args, layout) })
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
		c.match(finder, p.Args[len(inputs):], columns.All(len(op.Outputs)).List(), p.Negated)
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
	spent, live := 0, c.live()
	for variable, known := range c.known {
		spent += store.OneIf(known && c.remaining[variable] == 0 && c.constants[variable] == value.None)
	}
	if spent > c.spent && len(live) > 0 && len(live) <= columns.Max && !slices.ContainsFunc(c.Rule.Body, c.mayRetract) {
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
	keys := make([]logic.Term, len(index.Keys))
	for k, column := range index.Keys {
		keys[k] = atom.Args[column]
	}
	c.plan.Indexes = append(c.plan.Indexes, index)
	c.match(&indexFinder{index, c.operands(keys)}, atom.Args, index.Rest, atom.Negated)
}

func (c *compiler) call(p *logic.Premise, known columns.Set) {
	var wanted columns.Set
	for column, arg := range p.Args {
		if !known.Has(column) && (c.Counted && !p.Negated || c.uses[arg.Variable] > 1) {
			wanted |= 1 << column
		}
	}
	finder := &callFinder{inputs: c.operands(logic.Pick(p.Args, known)), width: wanted.Len(), distinct: c.Counted}
	finder.site = c.site(p, known, finder.inputs)
	c.note("call", p, known.List())
	for _, rule := range c.Definition(p.Relation) {
		plan := compile(newOrderer(c.Catalog, callQuery(rule, known, wanted, false), c.calls))
		finder.plans = append(finder.plans, plan)
		c.plan.Indexes, c.plan.sizes = append(c.plan.Indexes, plan.Indexes...), append(c.plan.sizes, plan.sizes...)
		for _, inner := range plan.notes {
			inner.depth++
			c.plan.notes = append(c.plan.notes, inner)
		}
	}
	c.consume(p.Args)
	c.match(finder, p.Args, wanted.List(), p.Negated)
}

func (c *compiler) equate(left, right logic.Term, negated bool) {
	if !c.known.Knows(left) {
		left, right = right, left
	}
	c.equateRegister(c.operands([]logic.Term{left})[0], right, negated)
}

func (c *compiler) equateRegister(register int, term logic.Term, negated bool) {
	if !c.known.Knows(term) {
		c.known[term.Variable], c.register[term.Variable] = true, register
		return
	}
	other := c.operands([]logic.Term{term})[0]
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
	s.sieve = c.newSieve()
	s.live = append(s.live, s.result)
	c.steps = append(c.steps, s)
	c.consume([]logic.Term{result})
	c.equateRegister(s.result, result, false)
}

// match adds the step that matches terms against the candidates of a finder, each of which holds
// the listed ones of them. The terms' own uses have been consumed.
func (c *compiler) match(finder finder, terms []logic.Term, layout []int, negated bool) *match {
	s := &match{finder: finder, width: max(1, len(layout)), frame: c.plan.frames, negated: negated}
	if finder != nil {
		c.plan.frames++
	}
	first := map[int]int{} // where in a candidate each new variable first stands
	binds := false
	for at, column := range layout {
		term := terms[column]
		earlier, repeated := first[term.Variable]
		switch id := c.constant(term); {
		case id != value.None:
			s.constants = append(s.constants, constantCheck{at, id})
		case c.known.Knows(term):
			s.checks = append(s.checks, placement{at, c.register[term.Variable]})
		case repeated:
			s.twins = append(s.twins, [2]int{at, earlier})
		default:
			first[term.Variable] = at
			binds = binds || c.Counted || c.remaining[term.Variable] > 0
		}
	}
	s.sieve = c.newSieve()
	c.steps = append(c.steps, s)
	if s.expands = binds && !negated || finder == nil; !s.expands {
		return s
	}
	for _, from := range s.live {
		s.carried = append(s.carried, c.newRegister())
		for variable, register := range c.register {
			if register == from {
				c.register[variable] = s.carried[len(s.carried)-1]
			}
		}
	}
	for at, column := range layout {
		if term := terms[column]; !c.known.Knows(term) && first[term.Variable] == at {
			if c.known[term.Variable] = true; c.remaining[term.Variable] > 0 {
				c.register[term.Variable] = c.newRegister()
				s.outputs = append(s.outputs, placement{at, c.register[term.Variable]})
			}
		}
	}
	return s
}
