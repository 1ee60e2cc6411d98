package logic

import (
	"slices"
	"strings"

	"codeberg.org/TauCeti/mangle-go/ast"

	"github.com/irdl/irdl/engine/internal/builtin"
	"github.com/irdl/irdl/engine/internal/syntax"
)

// connectives are the conditions that are neither a built-in predicate nor a relation.
var connectives = []string{"fn:and", "fn:or", "fn:not", "fn:eq", "fn:ne"}

// choice lowers fn:if(Condition, Value, ..., Otherwise) into an inline relation with a rule for each value.
// The conditions are that rule's guards, so a value that is not chosen cannot fail.
func (l *lowering) choice(call syntax.Term, result *Term) Term {
	inputs := l.shared(call)
	r := l.newInline(inputs, true, call.Span)
	if len(call.Args) < 3 || len(call.Args)%2 == 0 {
		l.fail(call.Span, "expected fn:if(Condition, Value, Otherwise), perhaps with more conditions and values before the last")
		return l.fresh(Variable{Span: call.Span})
	}
	var passed []syntax.Term
	for branch := range slices.Chunk(call.Args, 2) {
		conditions, value := branch[:len(branch)-1], branch[len(branch)-1]
		l.addCase(r, append(slices.Clip(inputs), value), func(inner *lowering) {
			inner.scope = branch
			inner.firstToHold(passed, conditions)
		})
		if passed = append(passed, conditions...); l.broken {
			break // the later rules would repeat the error
		}
	}
	return l.addCall(r, l.terms(inputs), result, call.Span)
}

// addCall adds an atom whose last column is the result, which is a new variable if that is nil.
func (l *lowering) addCall(r *Relation, inputs []Term, result *Term, at syntax.Span) Term {
	nested := result == nil
	if nested {
		result = new(l.fresh(Variable{Span: at}))
	}
	l.add(&Premise{Relation: r, Args: append(inputs, *result), Implied: nested, Span: at})
	return *result
}

func (l *lowering) firstToHold(passed, conditions []syntax.Term) {
	for _, condition := range passed {
		l.deny(condition, among(namedVariables(condition), l.given))
	}
	for _, condition := range conditions {
		l.assert(condition)
	}
}

// assert adds the premises that say that a condition holds.
func (l *lowering) assert(condition syntax.Term) {
	switch {
	case condition.Name == "fn:and":
		l.firstToHold(nil, condition.Args)
	case condition.Name == "fn:not" && len(condition.Args) == 1:
		l.deny(condition.Args[0], l.shared(condition))
	case condition.Name == "fn:or":
		inputs := l.shared(condition)
		either := l.newInline(inputs, false, condition.Span)
		for i := range condition.Args {
			l.addCase(either, inputs, func(inner *lowering) {
				inner.scope = condition.Args[i : i+1]
				inner.firstToHold(condition.Args[:i], inner.scope)
			})
		}
		l.add(&Premise{Relation: either, Args: l.row(inputs), Span: condition.Span})
	default:
		l.literal(l.asLiteral(condition))
	}
}

// deny adds a premise that says that a condition holds for no values of its variables but the inputs.
func (l *lowering) deny(condition syntax.Term, inputs []syntax.Term) {
	before := len(l.rule.Body)
	if slices.Contains([]string{"fn:and", "fn:or", "fn:not", "fn:ne"}, condition.Name) || len(namedVariables(condition)) > len(inputs) {
		test := l.newInline(inputs, false, condition.Span)
		l.addCase(test, inputs, func(inner *lowering) {
			inner.scope = []syntax.Term{condition}
			inner.assert(condition)
			for i := range inner.rule.Variables {
				inner.rule.Variables[i].uses++ // the condition's own value may use it
			}
		})
		l.add(&Premise{Relation: test, Args: l.row(inputs), Negated: true, Span: condition.Span})
	} else {
		literal := l.asLiteral(condition)
		if literal.Negated = literal.Atom.Name != "="; !literal.Negated {
			literal.Atom.Name = "!="
		}
		l.literal(literal)
	}
	if len(l.rule.Body) > before {
		l.rule.Body[len(l.rule.Body)-1].Denied = true
	}
}

// asLiteral returns the premise that a simple condition stands for: fn:lt(A, B) for :lt(A, B), fn:edge(A, B) for edge(A, B).
// Any other value is a condition that holds if it is /true.
func (l *lowering) asLiteral(condition syntax.Term) syntax.Literal {
	atom, name, arity := condition, strings.TrimPrefix(condition.Name, "fn:"), len(condition.Args)
	predicate, r := builtin.Lookup(":"+name), l.called(condition)
	switch {
	case condition.Name == "fn:eq" && arity == 2:
		atom.Name = "="
	case condition.Name == "fn:ne" && arity == 2:
		atom.Name = "!="
	case predicate != nil && condition.IsFunction():
		atom.Name = ":" + name
	case r != nil && len(r.Columns) != arity+1:
		atom.Name = l.meant(l.pkg, name)
	default:
		if slices.Contains(connectives, condition.Name) {
			l.fail(condition.Span, "fn:eq and fn:ne take 2 arguments, and fn:not takes 1")
			condition = syntax.Term{Kind: syntax.Variable, Name: "_"}
		} else if writtenType(condition)&builtin.Name == 0 {
			l.fail(condition.Span, "expected a condition, such as fn:lt(A, B), but %s is a value", condition.Span.Text())
		}
		truth := syntax.Term{Kind: syntax.Constant, Value: ast.TrueConstant, Span: atom.Span}
		atom.Name, atom.Args = "=", []syntax.Term{condition, truth}
	}
	return syntax.Literal{Atom: atom, Span: atom.Span}
}
