package logic

import (
	"slices"

	"github.com/irdl/irdl/engine/internal/builtin"
	"github.com/irdl/irdl/engine/internal/syntax"
)

// knownShape is what is known of a variable's values.
type knownShape struct {
	*shape
	// firm is set if a declaration vouches for it. Otherwise some rule puts such values in an undeclared column,
	// which tells how to order them but rules nothing out.
	firm   bool
	origin syntax.Span
}

// mixed is the shape of a column that rules fill from several.
var mixed = &shape{name: "/any", kinds: builtin.Any}

// inferShapes follows the declared types through the rules, and makes what compares members of an enumeration use its order.
func (c *compiler) inferShapes(strata []*Stratum) {
	if len(c.types) == 0 {
		return
	}
	for _, stratum := range strata {
		stratum.untilStable(func(r *Relation) bool { return !r.Inline && c.shapeRules(r) })
	}
	for _, stratum := range strata {
		for _, r := range stratum.Relations {
			c.applyOrders(r)
		}
	}
}

func (r *Relation) knownShape(column int) knownShape {
	if s := r.shapeOf(column); s != nil || r.inferred == nil || r.inferred[column] == mixed {
		return knownShape{shape: s, firm: s != nil}
	}
	return knownShape{shape: r.inferred[column]}
}

// infer notes that a rule puts values of some shape in a column.
func (r *Relation) infer(column int, s *shape) (changed bool) {
	if s == nil || s.plain() || r.shapeOf(column) != nil {
		return false
	}
	if r.inferred == nil {
		r.inferred = make([]*shape, r.Width())
	}
	old := r.inferred[column]
	if old != nil && old.name != s.name {
		s = mixed
	}
	if changed = old == nil || old.name != s.name; changed {
		r.inferred[column] = s
	}
	return changed
}

func (c *compiler) shapeRules(r *Relation) (changed bool) {
	for _, rule := range r.Rules {
		if rule.saved {
			continue
		}
		c.shapeRule(rule)
		for column, term := range rule.Head {
			if reducer := r.reducerOf(column); reducer == nil || reducer.Pick != nil {
				changed = r.infer(column, rule.shapeOf(term).shape) || changed
			}
		}
	}
	if changed {
		c.noteNewShapes(r)
	}
	return changed
}

func (r *Rule) shapeOf(term Term) knownShape {
	if r.shapes == nil || !term.IsVariable() {
		return knownShape{}
	}
	return r.shapes[term.Variable]
}

// shapeRule finds the shapes of a rule's variables.
func (c *compiler) shapeRule(rule *Rule) {
	c.checkpoint()
	rule.shapes = nil
	changed := false
	learn := func(term Term, known knownShape, origin syntax.Span) {
		if old := rule.shapeOf(term); term.IsVariable() && known.shape != nil && known.kinds != 0 && known.saysMore(old) {
			if rule.shapes == nil {
				rule.shapes = make([]knownShape, len(rule.Variables))
			}
			known.origin = origin
			rule.shapes[term.Variable], changed = known, true
		}
	}
	for column, term := range rule.Head {
		if r := rule.Relation; r.takes(column) && (r.Inline || r.shapeOf(column) != nil) {
			learn(term, r.knownShape(column), r.Span)
		}
	}
	for again := true; again; again = changed {
		changed = false
		for _, p := range rule.Body {
			if p.Relation != nil && p.Relation.Inline {
				c.shapeInline(rule, p)
			}
			if !p.Negated {
				c.passShapes(rule, p, func(term Term, known knownShape) { learn(term, known, p.Span) })
			}
		}
	}
}

func (k knownShape) saysMore(than knownShape) bool {
	return than.shape == nil || k.firm && !than.firm || k.firm == than.firm && than.plain() && !k.plain()
}

// shapeInline hands an inline relation the shapes of its arguments, if it does not have them yet.
func (c *compiler) shapeInline(rule *Rule, call *Premise) {
	r := call.Relation
	news := r.shapes == nil
	if news {
		r.shapes = make([]*shape, r.Width())
	}
	for _, column := range r.Modes[0].List() {
		if known := rule.shapeOf(call.Args[column]); !known.firm {
			news = r.infer(column, known.shape) || news
		} else if known.saysMore(r.knownShape(column)) {
			r.shapes[column], news = known.shape, true
		}
	}
	if news {
		c.shapeRules(r)
	}
}

// passShapes tells what a premise that holds says of the shapes of its arguments.
func (c *compiler) passShapes(rule *Rule, p *Premise, learn func(Term, knownShape)) {
	switch {
	case p.Relation != nil:
		for column := 0; column < len(p.Args) && (p.Relation.shapes != nil || p.Relation.inferred != nil); column++ {
			if !p.Relation.Inline || !p.Relation.takes(column) {
				learn(p.Args[column], p.Relation.knownShape(column))
			}
		}
		if p.Relation.defines != nil {
			learn(p.Args[0], knownShape{shape: p.Relation.defines, firm: true})
		}
	case p.Op == nil:
		learn(p.Args[0], rule.shapeOf(p.Args[1]))
		learn(p.Args[1], rule.shapeOf(p.Args[0]))
	case builtin.PicksByOrder(p.Op.Name):
		learn(p.Args[len(p.Args)-1], c.enumAmong(rule, p))
	case rule.shapes == nil:
	case p.IsPattern():
		if whole := rule.shapeOf(p.Whole()); whole.shape != nil {
			fitting := whole.fitting(builtin.TypeOf(p.Pattern), p.Parts())
			for i, part := range p.Parts() {
				learn(part, knownShape{shape: partOf(fitting, i), firm: whole.firm})
			}
		}
	default:
		for _, l := range linksOf(p) {
			if from := rule.shapeOf(p.Args[l.from.arg]); from.shape != nil && !l.compares && l.to.at == "" {
				learn(p.Args[l.to.arg], knownShape{shape: from.at(l.from.at), firm: from.firm})
			}
		}
	}
}

// fitting returns the alternatives that a list, pair or struct may have, to judge by its length, its labels and its tag.
func (s *shape) fitting(kind builtin.Type, parts []Term) []*shape {
	return slices.DeleteFunc(s.alternatives(), func(a *shape) bool {
		return a.kinds&kind == 0 || a.parts != nil && !slices.EqualFunc(a.parts, parts, func(part *shape, term Term) bool {
			return part.tag != part || term.IsVariable() || term.isName() && term.Constant.Value.Symbol == part.name
		})
	})
}

// partOf returns the shape of the part at some index of values that have one of some alternatives.
func partOf(alternatives []*shape, index int) *shape {
	var parts []*shape
	for _, a := range alternatives {
		switch {
		case a.item != nil:
			parts = append(parts, a.item)
		case a.parts != nil:
			parts = append(parts, a.parts[index])
		default:
			parts = append(parts, anyShape)
		}
	}
	return eitherOf(parts)
}

func (p *Premise) picksFromList() bool { return p.Op.Name == "fn:min" || p.Op.Name == "fn:max" }

// compared returns the values that a call compares: its inputs, or the items of the list that it is given.
func (r *Rule) compared(p *Premise) []Term {
	if p.picksFromList() {
		return r.itemsOf(p.Args[0])
	}
	return p.Inputs()
}

// enumAmong returns the enumeration of the values that a call compares: that of a variable, or else the one
// of the rule's package that has a name among them.
func (c *compiler) enumAmong(rule *Rule, p *Premise) (found knownShape) {
	if list := rule.shapeOf(p.Args[0]); list.shape != nil && list.item.isEnum() && p.picksFromList() {
		return knownShape{shape: list.item}
	}
	for _, term := range rule.compared(p) {
		if known := rule.shapeOf(term); known.isEnum() {
			return knownShape{shape: known.shape, firm: true} // the call fails for any other value
		}
		for _, enum := range c.enums[rule.pkg] {
			if found.shape == nil && term.isName() && enum.hasName(term.Constant.Value.Symbol) {
				found.shape = enum
			}
		}
	}
	return found
}

// applyOrders makes a relation's comparisons, minima and maxima follow the enumerations of their values.
func (c *compiler) applyOrders(r *Relation) {
	for rule := range r.unchecked() {
		for _, p := range rule.Body {
			if p.Op == nil || p.Op.Accepts == 0 && !builtin.PicksByOrder(p.Op.Name) {
				continue
			}
			if enum := c.enumAmong(rule, p).shape; enum != nil {
				p.Op, p.enum = enum.order.Op(p.Op, enum.name), enum
			}
		}
	}
	if r.Group == nil && r.Lattice == nil || r.saved {
		return
	}
	r.orders = make([]builtin.Order, len(r.Columns))
	for column := range r.Columns {
		r.orders[column] = c.orderOf(r, column)
	}
	r.followOrders()
}

// followOrders makes a relation's reducers and merges use the orders of their columns.
func (r *Relation) followOrders() {
	for column, order := range r.orders {
		if reducer := r.reducerOf(column); reducer != nil && order != nil {
			*reducer = order.Reducer(*reducer)
		}
		if r.mergeOf(column).Native != nil && order != nil {
			merge := &r.Lattice.Merges[slices.IndexFunc(r.Lattice.Merges, func(m Merge) bool { return m.Column == column })]
			merge.Native = order.Merge(merge.Native)
		}
	}
}

// orderOf returns the order of the names in a column: that of the enumerations in its type or, without one,
// of those that its rules put there and that their packages declare.
func (c *compiler) orderOf(r *Relation, column int) (order builtin.Order) {
	var shapes []*shape
	if known := r.knownShape(column); known.shape != nil {
		shapes = []*shape{known.shape}
	} else {
		for _, rule := range r.Rules {
			shapes = append(shapes, rule.shapeOf(rule.Head[column]).shape)
			for _, p := range rule.patternsWithin(rule.Head[column], nil) {
				for _, part := range p.Parts() {
					shapes = append(shapes, rule.shapeOf(part).shape)
				}
			}
		}
		for _, rule := range slices.Concat(r.Facts, r.Rules) {
			shapes = append(shapes, c.enums[rule.pkg]...)
		}
	}
	seen := map[*shape]bool{nil: true}
	for ; len(shapes) > 0; shapes = shapes[1:] {
		if s := shapes[0]; !seen[s] {
			seen[s], order = true, append(order, s.order...)
			shapes = append(append(append(shapes, s.variants...), s.parts...), s.item)
		}
	}
	return order
}
