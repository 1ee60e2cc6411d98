package logic

import (
	"slices"

	"codeberg.org/TauCeti/mangle-go/ast"

	"github.com/irdl/irdl/diag"
	"github.com/irdl/irdl/engine/internal/builtin"
	"github.com/irdl/irdl/engine/value"
)

// lint warns of rules that are legal but surely not what their author meant.
func (c *compiler) lint(strata []*Stratum) {
	sound := !c.failed()
	for _, stratum := range strata {
		markInhabited(stratum)
		for _, r := range stratum.Relations {
			if r.instance != nil {
				continue // its template has had the warnings
			}
			for _, rule := range r.Rules {
				if rule.vetted {
					continue
				}
				if c.checkpoint(); r.Label != goalLabel {
					c.lintSingletons(rule)
				}
				if sound && !r.Inline && !r.indexes {
					c.lintDeadRule(rule)
				}
			}
		}
	}
}

// markInhabited finds the relations that some input could give a row.
func markInhabited(stratum *Stratum) {
	canFire := func(rule *Rule) bool {
		return !slices.ContainsFunc(rule.Body, func(p *Premise) bool { return p.Relation != nil && !p.Negated && !p.Relation.inhabited })
	}
	stratum.untilStable(func(r *Relation) bool {
		was := r.inhabited
		r.inhabited = was || r.Declared || r.incomplete || len(r.Facts) > 0 || slices.ContainsFunc(r.Rules, canFire)
		return r.inhabited != was
	})
}

func (c *compiler) lintSingletons(rule *Rule) {
	var names []string
	for _, variable := range rule.Variables {
		if variable.uses > 1 {
			names = append(names, variable.Name)
		}
	}
	for number, variable := range rule.Variables {
		// Naming the rows that an aggregate counts is how Mangle's own evaluator keeps them apart,
		// and a deferred rule may ignore an input.
		if variable.uses != 1 || variable.Name == "" || rule.Relation.Group != nil || mentions(rule.Head, number) {
			continue
		}
		hint := "; write _ if any value will do"
		if near := diag.Suggest(variable.Name, names); near != "" && len(variable.Name) > 3 {
			hint = near
		}
		c.warnf(variable.Span, "%s is used only once%s", variable.Name, hint)
	}
}

func mentions(terms []Term, variable int) bool {
	return slices.ContainsFunc(terms, func(t Term) bool { return t.IsVariable() && t.Variable == variable })
}

func (c *compiler) lintDeadRule(rule *Rule) {
	subject := "this rule can never fire"
	if rule.Relation.Label == goalLabel {
		subject = "the goal can never hold"
	}
	facts := newAssumptions(rule)
	for _, p := range rule.Body {
		why := facts.contradiction(p)
		if p.Relation != nil && !p.Negated && !p.Relation.inhabited && p.Relation.Stratum == rule.Relation.Stratum {
			why = p.Relation.Label + " has no rule that starts the recursion"
		}
		if why != "" {
			c.warnf(p.Span, "%s: %s", subject, why)
			return
		}
	}
}

// assumptions holds what the equations and comparisons of a rule say of its variables.
type assumptions struct {
	rule      *Rule
	constants map[int]Term
	low, high map[int]int64
}

func newAssumptions(rule *Rule) *assumptions {
	a := &assumptions{rule, map[int]Term{}, map[int]int64{}, map[int]int64{}}
	for _, p := range rule.Body {
		if p.Op == nil && p.Relation == nil && !p.Negated {
			for side, term := range p.Args {
				if other := p.Args[1-side]; a.value(term).IsVariable() && !other.IsVariable() {
					a.constants[term.Variable] = other
				}
			}
		}
	}
	return a
}

func (a *assumptions) value(term Term) Term {
	if constant, ok := a.constants[term.Variable]; ok && term.IsVariable() {
		return constant
	}
	return term
}

func (a *assumptions) same(x, y Term) bool { return sameTerm(a.value(x), a.value(y)) }

func sameTerm(x, y Term) bool {
	if x.IsVariable() || y.IsVariable() {
		return x.IsVariable() && y.IsVariable() && x.Variable == y.Variable
	}
	return x.Constant.Value.Equals(y.Constant.Value)
}

// differ is cautious with entities, which can have several spellings.
func (a *assumptions) differ(x, y Term) bool {
	x, y = a.value(x), a.value(y)
	return !x.IsVariable() && !y.IsVariable() && !x.Constant.HoldsEntity() && !y.Constant.HoldsEntity() && !sameTerm(x, y)
}

// contradiction says why a premise cannot hold, or returns "".
func (a *assumptions) contradiction(p *Premise) string {
	const impossible = "this premise is always false"
	switch {
	case p.Op != nil:
		if p.Op.Accepts != 0 && !p.Negated && !a.compare(p) {
			return impossible
		}
	case p.Relation == nil:
		if p.Negated && a.same(p.Args[0], p.Args[1]) || !p.Negated && a.differ(p.Args[0], p.Args[1]) {
			return impossible
		}
	case !p.Negated:
		return a.underivable(p)
	default:
		covers := func(negative, positive Term) bool {
			return a.same(negative, positive) || a.rule.wild(negative)
		}
		for _, other := range a.rule.Body {
			if other.Relation == p.Relation && !other.Negated && slices.EqualFunc(p.Args, other.Args, covers) {
				return "this premise contradicts " + other.Span.Text()
			}
		}
	}
	return ""
}

// compare narrows the range of a variable compared with a number, and reports whether any value is left.
func (a *assumptions) compare(p *Premise) bool {
	left, right, accepts := a.value(p.Args[0]), a.value(p.Args[1]), p.Op.Accepts
	if !left.IsVariable() {
		left, right = right, left
		accepts = accepts&builtin.Same | accepts&builtin.Less<<2 | accepts&builtin.Greater>>2
	}
	switch {
	case sameTerm(left, right):
		return accepts&builtin.Same != 0
	case right.IsVariable():
		return true
	case !left.IsVariable():
		return accepts.Has(left.Constant.Value.NumValue, right.Constant.Value.NumValue)
	}
	limit, bounds, step := right.Constant.Value.NumValue, a.low, int64(1)
	if accepts&builtin.Less != 0 {
		bounds, step = a.high, -1
	}
	if accepts&builtin.Same == 0 {
		limit += step
	}
	if old, ok := bounds[left.Variable]; !ok || accepts.Has(limit, old) {
		bounds[left.Variable] = limit
	}
	low, hasLow := a.low[left.Variable]
	high, hasHigh := a.high[left.Variable]
	return !hasLow || !hasHigh || low <= high
}

// underivable finds a number in an atom where every rule of its relation has another constant.
func (a *assumptions) underivable(p *Premise) string {
	r := p.Relation
	if r.Supplied || r.Open || r.Lattice != nil || r.Group != nil || len(r.Rules) == 0 {
		return ""
	}
	rules := slices.Concat(r.Facts, r.Rules)
	for column, arg := range p.Args {
		if a.value(arg).IsVariable() || constantType(a.value(arg).Constant.Value)&(builtin.String|builtin.Name) != 0 || slices.ContainsFunc(rules, func(rule *Rule) bool {
			return rule.Head[column].IsVariable() || !a.differ(arg, rule.Head[column])
		}) {
			continue
		}
		var known []string
		for _, rule := range rules {
			known = append(known, literal(rule.Head[column].Constant.Value))
		}
		wanted := literal(a.value(arg).Constant.Value)
		return "no rule of " + r.Label + " puts " + wanted + " in column " + r.Columns[column] + diag.Suggest(wanted, known)
	}
	return ""
}

func literal(constant ast.Constant) string {
	if constant.Type == ast.StringType {
		return value.Quote(constant.Symbol)
	}
	return constant.String()
}
