package logic

import (
	"fmt"
	"math"
	"slices"

	"codeberg.org/TauCeti/mangle-go/ast"

	"github.com/irdl/irdl/engine/internal/builtin"
	"github.com/irdl/irdl/engine/internal/syntax"
	"github.com/irdl/irdl/engine/value"
)

// inferTypes gives each undeclared column the union of what its rules put there, reports
// the places where types cannot meet, and decides which string literals spell entities.
func (c *compiler) inferTypes(strata []*Stratum) {
	for _, stratum := range strata {
		stratum.untilStable(c.widenColumns)
		for _, r := range stratum.Relations {
			c.instance = r.instance
			for rule := range r.unchecked() {
				c.checkRule(rule)
			}
			c.checkOperands(r)
		}
	}
	c.instance = nil
}

// widenColumns adds to an undeclared relation's types what its rules can derive so far.
func (c *compiler) widenColumns(r *Relation) (changed bool) {
	if r.saved {
		return false
	}
	widen := func(column int, t builtin.Type) {
		changed = changed || t&^r.Types[column] != 0
		r.Types[column] |= t
	}
	if r.Lattice != nil {
		for _, merge := range r.Lattice.Merges {
			if merge.Native != nil {
				widen(merge.Column, merge.Native.Adds)
			}
			for _, operator := range merge.operators() {
				if !r.Typed {
					widen(merge.Column, (*operator).Types[2])
				}
			}
		}
	}
	if r.Typed {
		return changed
	}
	for column := range r.Types {
		if r.Graph != nil {
			widen(column, r.graphType(column))
		} else if r.Declared && len(r.Rules)+len(r.Facts) == 0 || r.incomplete {
			widen(column, builtin.Any) // its rows come from elsewhere
		}
	}
	for rule := range r.unchecked() {
		typing := c.typeBody(rule, false)
		for column, term := range rule.Head {
			if reducer := r.reducerOf(column); reducer != nil && reducer.Result != 0 {
				widen(column, reducer.Result)
			} else {
				widen(column, typing.of(term))
			}
		}
	}
	return changed
}

func (r *Relation) reducerOf(column int) *builtin.Reducer {
	if r.Group == nil || column < r.Group.Keys || len(r.Group.Reducers) == 0 {
		return nil
	}
	return &r.Group.Reducers[column-r.Group.Keys]
}

func (r *Relation) graphType(column int) builtin.Type {
	if column >= graphShapes[r.Graph.Operator].nodes {
		return builtin.Number
	}
	var nodes builtin.Type
	for _, input := range r.Operands() {
		for _, t := range input.Types {
			nodes |= t
		}
	}
	return nodes
}

func (c *compiler) checkOperands(r *Relation) {
	for column, declared := range r.Types {
		if r.Graph != nil && r.graphType(column) != 0 && declared&r.graphType(column) == 0 {
			c.errorf(r.Span, "column %s is declared %s, but %s gives %s", r.Columns[column],
				c.TypeNames.Format(declared), r.Graph.Operator, c.TypeNames.Format(r.graphType(column)))
		}
	}
	if r.Lattice == nil {
		return
	}
	for _, merge := range r.Lattice.Merges {
		if s := r.shapeOf(merge.Column); s != nil && merge.Native != nil && merge.Native.Adds != 0 && !s.hasName("/top") {
			c.errorf(r.Span, "the merge of column %s gives /top, which is no member of %s", r.Columns[merge.Column], s.name)
		}
		if held := r.Types[merge.Column]; merge.Native != nil && held != 0 && held&merge.Native.Type == 0 {
			c.errorf(r.Span, "column %s holds %s, but its merge joins %s", r.Columns[merge.Column],
				c.TypeNames.Format(held), c.TypeNames.Format(merge.Native.Type))
		}
	}
}

// typing holds what is known of the variables of one rule.
type typing struct {
	*compiler
	types   []builtin.Type
	origins []syntax.Span // the premise that last narrowed each
	final   bool          // report clashes; before that, a type of 0 only means "nothing yet"
}

func (t *typing) of(term Term) builtin.Type {
	if term.IsVariable() {
		return t.types[term.Variable]
	}
	if term.Constant.Entity {
		return builtin.Entity
	}
	return constantType(term.Constant.Value)
}

func constantType(constant ast.Constant) builtin.Type {
	switch constant.Type {
	case ast.NumberType:
		return builtin.Number
	case ast.Float64Type:
		return builtin.Float
	case ast.StringType:
		return builtin.String
	case ast.ListShape:
		return builtin.List
	case ast.BytesType:
		return builtin.Bytes
	}
	return builtin.Name
}

func onlyEntitiesSpell(t builtin.Type) bool { return t&builtin.Entity != 0 && t&builtin.String == 0 }

// spell makes a string literal an entity if that is all it can be where it stands.
func (t *typing) spell(term Term, wanted builtin.Type) (spells bool) {
	spells = t.of(term) == builtin.String && !term.IsVariable() && onlyEntitiesSpell(wanted)
	if spells && t.final {
		term.Constant.Entity = true
	}
	return spells
}

// asFloat makes a float of a literal where nothing else can stand, if a table shows some float so: 1, or "NaN".
func (t *typing) asFloat(term Term, wanted builtin.Type) bool {
	if term.IsVariable() || wanted != builtin.Float {
		return false
	}
	written := term.Constant.Value
	f, ok := float64(written.NumValue), written.Type == ast.NumberType
	if written.Type == ast.StringType {
		f, ok = value.ParseFloat(written.Symbol)
		ok = ok && (math.IsNaN(f) || math.IsInf(f, 0))
	}
	if ok && t.final {
		term.Constant.Value = ast.Float64(f)
	}
	return ok
}

// require narrows a term to the type that a place wants; if narrow is off it only checks.
func (t *typing) require(term Term, wanted builtin.Type, narrow bool, at syntax.Span, place func() string) {
	has := t.of(term)
	switch {
	case t.spell(term, wanted):
	case t.asFloat(term, wanted):
	case t.final && has&wanted == 0:
		if has != 0 && wanted != 0 {
			t.clash(term, has, fmt.Sprintf("%s %s", place(), t.TypeNames.Format(wanted)), wanted)
		}
	case narrow && term.IsVariable() && has&^wanted != 0:
		t.types[term.Variable], t.origins[term.Variable] = has&wanted, at
	}
}

func (t *typing) clash(term Term, has builtin.Type, expectation string, wanted builtin.Type) {
	origin, hint := "", ""
	if term.IsVariable() && t.origins[term.Variable].Text() != term.Span.Text() {
		origin = " in " + t.origins[term.Variable].Text()
	}
	if has == builtin.String && onlyEntitiesSpell(wanted) || wanted == builtin.String && onlyEntitiesSpell(has) {
		hint = "; a string means an entity only as a literal that spells one, such as \"@name\""
	}
	t.errorf(term.Span, "%s is %s%s, but %s%s", term.Span.Text(), t.TypeNames.Format(has), origin, expectation, hint)
}

func (t *typing) columns(r *Relation, terms []Term, narrow bool, at syntax.Span) {
	for i, term := range terms[:len(r.Columns)] {
		t.require(term, r.Types[i], narrow, at, func() string { return fmt.Sprintf("column %s of %s is", r.Columns[i], r.Label) })
	}
}

// typeBody finds the types of a rule's variables. Atoms go first: they say most.
func (c *compiler) typeBody(rule *Rule, final bool) *typing {
	c.checkpoint()
	t := &typing{c, slices.Repeat([]builtin.Type{builtin.Any}, len(rule.Variables)), make([]syntax.Span, len(rule.Variables)), final}
	for variable, known := range rule.shapes {
		if known.firm {
			t.types[variable], t.origins[variable] = known.kinds, known.origin
		}
	}
	if r := rule.Relation; r.Typed && r.Deferred() {
		t.columns(r, rule.Head, true, r.Span)
	}
	for _, p := range rule.Body {
		if p.Relation != nil && !p.Negated && !p.Redundant {
			t.columns(p.Relation, p.Args, true, p.Span)
		}
	}
	for _, p := range rule.Body {
		if p.Op != nil {
			t.callOutputs(rule, p)
		}
	}
	// Equations pass types on, in either direction and in chains.
	for range 2 {
		for _, p := range rule.Body {
			if p.Op == nil && p.Relation == nil && !p.Negated {
				t.equation(rule, p)
			}
		}
	}
	return t
}

func (t *typing) callOutputs(rule *Rule, p *Premise) {
	outputs := p.Args[len(p.Inputs()):]
	for i, term := range outputs {
		if p.Op.Outputs[i] != builtin.Any {
			t.require(term, p.Op.Outputs[i], !p.Negated, p.Span, func() string { return p.Op.Name + " gives" })
		}
	}
	if p.Op.Name == ":list:member" { // in :list:member(F, ["@a", "@b"]) the literals stand where F does
		for _, item := range rule.itemsOf(p.Args[0]) {
			t.spell(item, t.of(outputs[0]))
		}
	}
}

// itemsOf returns the items of a list that the rule writes out.
func (r *Rule) itemsOf(list Term) (items []Term) {
	for _, p := range r.Body {
		if p.Op != nil && p.Op.Name == "fn:list" && list.IsVariable() && sameTerm(p.Args[len(p.Args)-1], list) {
			items = append(items, p.Inputs()...)
		}
	}
	return items
}

func (t *typing) equation(rule *Rule, p *Premise) {
	left, right := p.Args[0], p.Args[1]
	if !left.IsVariable() {
		left, right = right, left
	}
	wanted := t.of(left)
	if r := rule.Relation; r.Typed && left.IsVariable() && wanted == builtin.Any {
		if column := slices.IndexFunc(rule.Head, func(h Term) bool { return h.IsVariable() && h.Variable == left.Variable }); column >= 0 {
			wanted = r.Types[column]
		}
	}
	if t.spell(right, wanted) || t.asFloat(right, wanted) {
		return
	}
	place := func() string { return "it is compared with" }
	if t.final && t.of(left)&t.of(right) == 0 {
		t.require(left, t.of(right), false, p.Span, place)
		return
	}
	t.require(left, t.of(right), !p.Negated, p.Span, place)
	t.require(right, t.of(left), !p.Negated, p.Span, place)
}

// checkRule reports a rule's clashes. Where only the rows can tell whether a declared
// column is respected, it adds a premise that checks them.
func (c *compiler) checkRule(rule *Rule) {
	t := c.typeBody(rule, true)
	for _, p := range rule.Body {
		switch {
		case p.Op != nil:
			t.callInputs(p)
		case p.Denied && p.Negated && p.Relation != nil && !p.Relation.Inline:
			// The condition's own case has checked its variables. In a later case they may well be of another type.
			for i, term := range p.Args[:len(p.Relation.Columns)] {
				_ = t.spell(term, p.Relation.Types[i]) || t.asFloat(term, p.Relation.Types[i])
			}
		case p.Negated && p.Relation != nil && !p.Relation.Inline:
			t.columns(p.Relation, p.Args, false, p.Span)
		case p.Negated && p.Relation == nil:
			t.equation(rule, p)
		}
	}
	r := rule.Relation
	if len(c.types) > 0 {
		defer t.checkShapes(rule)
	}
	for column, term := range rule.Head[:len(r.Columns)] {
		wanted, place := r.Types[column], func() string { return "column " + r.Columns[column] + " of " + r.Label + " is" }
		if reducer := r.reducerOf(column); reducer != nil && reducer.Input != 0 {
			wanted, place = reducer.Input, func() string { return reducer.Name + " takes" }
		} else if !r.Typed {
			continue
		}
		t.require(term, wanted, false, rule.Span, place)
		if wanted = ofAnySort(wanted); term.IsVariable() && t.of(term)&^wanted != 0 && r.shapeOf(column) == nil {
			op := c.opOf(recipe{kinds: wanted, complaint: place() + " " + c.TypeNames.Format(wanted)})
			rule.Body = append(rule.Body, &Premise{Op: op, Args: []Term{term}, Implied: true, Span: term.Span})
		}
	}
}

// ofAnySort widens a type to what a check of values can tell, since a value does not know its sort of entity.
func ofAnySort(t builtin.Type) builtin.Type {
	if t&builtin.Entity != 0 {
		return t | builtin.Entity
	}
	return t
}

func (t *typing) callInputs(p *Premise) {
	place := p.Op.Name + " takes"
	if p.Op.Accepts != 0 {
		place = "comparisons take"
	}
	if p.enum != nil {
		return // checkShapes says more
	}
	for i, term := range p.Inputs() {
		t.require(term, p.Op.InputType(i), false, p.Span, func() string { return place })
	}
	if pattern := p.Op.Name == ":string:matches" || p.Op.Name == ":string:captures"; pattern && !p.Args[1].IsVariable() {
		if _, err := builtin.Regexp(p.Args[1].Constant.Value.Symbol); err != nil {
			t.errorf(p.Args[1].Span, "%s", err)
		}
	}
}
