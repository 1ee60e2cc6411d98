package logic

import (
	"slices"
	"strings"

	"codeberg.org/TauCeti/mangle-go/ast"

	"github.com/irdl/irdl/engine/internal/builtin"
	"github.com/irdl/irdl/engine/internal/syntax"
	"github.com/irdl/irdl/engine/value"
)

// A list, pair or struct that a rule writes out is one premise, which plans run in whichever direction
// they can. The checks follow values from inputs to outputs, so each has one direction for them.

// IsPattern reports whether the premise relates a list, pair or struct to its parts.
func (p *Premise) IsPattern() bool { return p.Pattern >= value.Pair }

// matches reports whether the premise is a pattern whose input is the whole.
func (p *Premise) matches() bool { return p.IsPattern() && p.Op.Apply == nil }

// Whole returns the list, pair or struct of a pattern.
func (p *Premise) Whole() Term {
	if p.matches() {
		return p.Args[0]
	}
	return p.Args[len(p.Args)-1]
}

// Parts returns the items of a pattern, as value.Table.Items has them.
func (p *Premise) Parts() []Term {
	if p.matches() {
		return p.Args[1:]
	}
	return p.Inputs()
}

// asMatch returns a pattern with the whole as its input.
func (p *Premise) asMatch() *Premise {
	match := *p
	match.Op, match.Args = builtin.Destructor(p.Pattern, len(p.Parts())), append([]Term{p.Whole()}, p.Parts()...)
	return &match
}

var patternKinds = map[string]value.Kind{"fn:list": value.List, "fn:pair": value.Pair, "fn:struct": value.Struct}

// markPattern makes a pattern of a call that is one.
func (l *lowering) markPattern(p *Premise) {
	kind, builds := patternKinds[p.Op.Name]
	if parts := p.Inputs(); builds && len(parts) > 0 && len(parts) <= builtin.MaxParts && (kind != value.Struct || sortFields(parts)) {
		p.Pattern = kind
		l.rule.matches = l.rule.matches || slices.ContainsFunc(parts, Term.IsVariable)
	}
}

// sortFields puts labels and values in the order in which structs keep them, if the labels are distinct names.
func sortFields(parts []Term) bool {
	fields := slices.Collect(slices.Chunk(parts, 2))
	if slices.ContainsFunc(fields, func(field []Term) bool { return len(field) < 2 || !field[0].isName() }) {
		return false
	}
	slices.SortFunc(fields, func(a, b []Term) int { return strings.Compare(a[0].Constant.Value.Symbol, b[0].Constant.Value.Symbol) })
	sorted := slices.Concat(slices.CompactFunc(fields, func(a, b []Term) bool { return sameTerm(a[0], b[0]) })...)
	return len(sorted) == len(parts) && copy(parts, sorted) > 0
}

func (t Term) isName() bool { return !t.IsVariable() && t.Constant.Value.Type == ast.NameType }

// asPairs writes a tuple as the nested pairs that it is.
func asPairs(call syntax.Term) syntax.Term {
	if call.Name != "fn:tuple" || len(call.Args) < 2 || len(call.Args) > manyItems {
		return call
	}
	if rest := call; len(call.Args) > 2 {
		rest.Args = call.Args[1:]
		call.Args = []syntax.Term{call.Args[0], rest}
	}
	call.Name = "fn:pair"
	return call
}

func isWild(term syntax.Term) bool { return term.Kind == syntax.Variable && term.Name == "_" }

// isOpenStruct reports whether a struct ends in "_: _", which stands for any further fields.
func isOpenStruct(term syntax.Term) bool {
	n := len(term.Args)
	return term.Name == "fn:struct" && n >= 4 && n%2 == 0 && isWild(term.Args[n-2]) && isWild(term.Args[n-1])
}

func (l *lowering) matchFields(whole Term, fields []Term, nested bool, at syntax.Span) {
	for field := range slices.Chunk(fields, 2) {
		l.add(&Premise{Op: builtin.Lookup(":match_field"), Args: []Term{whole, field[0], field[1]}, Implied: true, Span: at})
	}
	l.rule.Body[len(l.rule.Body)-1].Implied = nested
}

// hasGap reports whether a term is a list, pair or struct with "_" in it.
func hasGap(term syntax.Term) bool {
	return constructors[term.Name] != 0 && slices.ContainsFunc(term.Args, func(arg syntax.Term) bool { return isWild(arg) || hasGap(arg) })
}

// negatePattern lowers a negation or an inequality of a pattern with gaps: no way of filling them may hold.
func (l *lowering) negatePattern(literal syntax.Literal) {
	positive := literal
	if positive.Negated = false; positive.Atom.Name == "!=" {
		positive.Atom.Name = "="
	}
	inputs := namedVariables(literal.Atom)
	test := l.newInline(inputs, false, literal.Span)
	l.addCase(test, inputs, func(inner *lowering) { inner.literal(positive) })
	l.add(&Premise{Relation: test, Args: l.row(inputs), Negated: true, Span: literal.Span})
}

// orientPatterns makes matches of the patterns whose parts nothing else binds.
func (r *Rule) orientPatterns() {
	known := make(Bindings, len(r.Variables))
	if r.Relation.Deferred() {
		known = r.Entry(r.Relation.Modes[0])
	}
	for left := slices.Clone(r.Body); ; {
		done := inOrder(left, known, r.readyForward)
		left = slices.DeleteFunc(left, func(p *Premise) bool { return slices.Contains(done, p) })
		stuck := slices.IndexFunc(left, func(p *Premise) bool { return p.IsPattern() && known.Knows(p.Whole()) })
		if stuck < 0 {
			return
		}
		*left[stuck] = *left[stuck].asMatch()
	}
}
