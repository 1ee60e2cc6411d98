package logic

import (
	"fmt"
	"slices"

	"github.com/irdl/irdl/engine/internal/columns"
	"github.com/irdl/irdl/engine/internal/syntax"
)

// namedVariables returns the first use of each variable in some terms.
func namedVariables(terms ...syntax.Term) (found []syntax.Term) {
	eachTerm(terms, func(term syntax.Term) {
		if term.Kind == syntax.Variable && !isWild(term) && !slices.ContainsFunc(found, func(other syntax.Term) bool { return other.Name == term.Name }) {
			found = append(found, term)
		}
	})
	return found
}

// eachTerm visits some terms and all within them.
func eachTerm(terms []syntax.Term, visit func(syntax.Term)) {
	for i := range terms {
		visit(terms[i])
		eachTerm(terms[i].Args, visit)
	}
}

// hiddenName returns the name of a further hidden relation that serves r.
func (r *Relation) hiddenName() string {
	r.aggregates++
	return fmt.Sprint(r.Name, "#", r.aggregates)
}

// newInline makes a relation for a part of the rule. It takes some variables, and may give a result.
func (l *lowering) newInline(inputs []syntax.Term, hasResult bool, at syntax.Span) *Relation {
	served := l.rule.Relation
	r := &Relation{Name: served.hiddenName(), Label: served.Label, Hidden: true, Inline: true, Span: at, Modes: []columns.Set{columns.All(len(inputs))}}
	for _, input := range inputs {
		r.Columns = append(r.Columns, input.Name)
	}
	if hasResult {
		r.Columns = append(r.Columns, "Result")
	}
	l.setWidth(r)
	l.broken = l.broken || len(r.Columns) > columns.Max
	return l.define(r)
}

// maxCases bounds the inline rules of one clause. A condition is lowered for each later value too, so nesting multiplies them.
const maxCases = 2000

// addCase gives an inline relation a rule.
func (l *lowering) addCase(r *Relation, head []syntax.Term, body func(inner *lowering)) {
	if *l.cases++; *l.cases > maxCases {
		r.incomplete = true
		l.fail(l.rule.Span, "the choices of this rule have more than %d cases, which is irdl's limit; put some in a relation of their own", maxCases)
		return
	}
	inner := l.newLowering(l.pkg, r, l.rule.Span)
	inner.cases = l.cases
	inner.broken, inner.given = len(r.Columns) > columns.Max, head[:r.Modes[0].Len()]
	body(inner)
	inner.finish(head)
	l.broken = l.broken || r.incomplete
}

// shared returns the variables of a term that the rest of the rule has too. The others are the term's own.
func (l *lowering) shared(term syntax.Term) []syntax.Term {
	scope := l.scope
	if l.clause != nil {
		scope = slices.Clone(l.clause.Head.Args)
		for _, literal := range l.clause.Body {
			scope = append(scope, literal.Atom)
		}
		for _, transform := range l.clause.Transforms {
			for _, let := range transform.Lets {
				scope = append(scope, let.Variable, let.Value)
			}
		}
	}
	outside := slices.Clone(l.given)
	eachTerm(scope, func(other syntax.Term) {
		if other.Kind == syntax.Variable && !term.Span.Covers(other.Span) {
			outside = append(outside, other)
		}
	})
	return among(namedVariables(term), outside)
}

// among returns those of some variables that are among others too.
func among(variables, others []syntax.Term) []syntax.Term {
	return slices.DeleteFunc(variables, func(v syntax.Term) bool {
		return !slices.ContainsFunc(others, func(other syntax.Term) bool { return other.Name == v.Name })
	})
}
