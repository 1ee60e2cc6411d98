package logic

import (
	"slices"
	"strings"

	"github.com/irdl/irdl/engine/internal/builtin"
	"github.com/irdl/irdl/engine/internal/syntax"
)

// isBuiltIn reports whether the language has a function of some name.
func isBuiltIn(function string) bool {
	if _, reduces := builtin.LookupReducer(function); reduces || function == "fn:if" || slices.Contains(connectives, function) {
		return true
	}
	return builtin.Lookup(function) != nil
}

// called returns the relation that a term calls as a function, or nil.
func (l *lowering) called(call syntax.Term) *Relation {
	if !call.IsFunction() || isBuiltIn(call.Name) {
		return nil
	}
	return l.find(l.pkg, l.meant(l.pkg, call.Name[len("fn:"):]))
}

// callRelation lowers fn:name(A, B), which is the last column of name(A, B, _). A constant is written in its place.
func (l *lowering) callRelation(r *Relation, call syntax.Term, result *Term) Term {
	l.resolve(l.pkg, l.meant(l.pkg, call.Name[len("fn:"):]), call.Span)
	switch r = l.read(r, call.Span); {
	case len(r.Columns) == 0:
		l.fail(call.Span, "%s has no column to be the value of %s", r.Name, call.Name)
	case len(call.Args) != len(r.Columns)-1:
		l.fail(call.Span, "%s gives the last column of %s(%s), so it takes %s, not %d",
			call.Name, r.Name, strings.Join(r.Columns, ", "), Count(len(r.Columns)-1, "argument"), len(call.Args))
	case r.constant == nil:
		return l.addCall(r, l.terms(call.Args), result, call.Span)
	case slices.Contains(l.expanding, r):
		l.fail(call.Span, "%s is defined by itself", r.Name)
	case len(l.rule.Body) <= maxPremises:
		value := l.expand(r)
		if value.Span = call.Span; result != nil {
			l.add(&Premise{Args: []Term{*result, value}, Span: call.Span})
		}
		return value
	}
	return l.fresh(Variable{Span: call.Span})
}

// expand lowers the value of a constant, in which names mean what they do in its own package.
func (l *lowering) expand(constant *Relation) Term {
	pkg := l.pkg
	l.pkg, l.expanding = constant.owner, append(l.expanding, constant)
	value := l.term(*constant.constant)
	l.pkg, l.expanding = pkg, l.expanding[:len(l.expanding)-1]
	return value
}

func (c *compiler) readConstant(r *Relation, descr syntax.Term) {
	switch name := bareName(r.Name); {
	case len(descr.Args) != 1 || len(r.Columns) != 1 || !descr.Args[0].IsGround():
		c.errorf(descr.Span, "a constant has one column and one value without variables, as in: Decl word(Bytes) descr [constant(8)]")
	case isBuiltIn("fn:" + name):
		c.errorf(r.Span, "fn:%s is a built-in function; choose another name", name)
	default:
		r.constant = &descr.Args[0]
	}
}

// lowerDefinition gives rules to a relation that declares a constant or a type, so that goals can ask for it too.
func (c *compiler) lowerDefinition(r *Relation) {
	switch {
	case r.constant == nil && r.defines == nil || r.saved:
	case r.Open || r.Lattice != nil || r.Graph != nil || r.Deferred() || r.application != nil:
		c.errorf(r.Span, "a constant or a type cannot be open, deferred, a lattice, a graph operator or an instance")
	case r.constant != nil:
		c.checkBounds(r, syntax.Term{Args: []syntax.Term{*r.constant}, Span: r.constant.Span})
		c.newLowering(r.owner, r, r.Span).finish([]syntax.Term{*r.constant})
		r.addDoc("A constant: fn:" + r.Name + "() is " + r.constant.Span.Text() + ".")
	default:
		c.lowerType(r)
	}
}

// addDoc adds a paragraph on what a declaration says.
func (r *Relation) addDoc(text string) { r.Doc = strings.TrimPrefix(r.Doc+"\n"+text, "\n") }

// functionNames lists what a misspelt function may have meant.
func (l *lowering) functionNames() []string {
	names := append(builtin.Names(), "fn:if")
	for _, r := range l.ordered {
		if !r.Hidden && (r.owner == l.pkg && !r.Global || r.constant != nil && !r.Private) {
			names = append(names, "fn:"+strings.TrimPrefix(r.Name, l.pkg+"."))
		}
	}
	return names
}
