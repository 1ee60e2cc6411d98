package syntax

import (
	"strconv"

	"codeberg.org/TauCeti/mangle-go/ast"
	"codeberg.org/TauCeti/mangle-go/parse/gen"
	"github.com/antlr4-go/antlr/v4"
)

func (p *parser) decl(tree gen.IDeclContext) Decl {
	decl := Decl{Atom: p.atom(tree.Atom().Term()), Span: p.span(tree)}
	if descr := tree.DescrBlock(); descr != nil {
		decl.Descr = p.atoms(descr.Atoms())
	}
	for _, bound := range tree.AllBoundsBlock() {
		decl.Bounds = append(decl.Bounds, p.arguments(bound.AllTerm()))
	}
	if constraints := tree.ConstraintsBlock(); constraints != nil {
		p.errorf(p.span(constraints), "inclusion constraints are not supported; derive a finding for the rows that break one")
	}
	return decl
}

func (p *parser) body(clause *Clause, tree gen.IClauseBodyContext) {
	for _, literal := range tree.AllLiteralOrFml() {
		clause.Body = append(clause.Body, p.literal(literal))
	}
	for _, stage := range tree.AllTransform() {
		var transform Transform
		if stage.DO() != nil {
			do := p.argument(stage.Term())
			transform.Do = &do
		}
		for _, let := range stage.AllLetStmt() {
			name := let.VARIABLE().GetSymbol()
			variable := Term{Kind: Variable, Name: name.GetText(), Span: p.tokenSpan(name)}
			transform.Lets = append(transform.Lets, Let{variable, p.argument(let.Term())})
		}
		clause.Transforms = append(clause.Transforms, transform)
	}
}

func (p *parser) literal(tree gen.ILiteralOrFmlContext) Literal {
	literal := Literal{Negated: tree.BANG() != nil, Span: p.span(tree)}
	terms := tree.AllTerm()
	if len(terms) == 1 {
		literal.Atom = p.atom(terms[0])
		return literal
	}
	operator := tree.GetChild(1).(antlr.TerminalNode).GetText()
	literal.Atom = Term{Kind: Apply, Name: operator, Args: p.arguments(terms), Span: literal.Span}
	return literal
}

func (p *parser) atoms(tree gen.IAtomsContext) []Term {
	if tree == nil {
		return nil
	}
	var atoms []Term
	for _, atom := range tree.AllAtom() {
		atoms = append(atoms, p.atom(atom.Term()))
	}
	return atoms
}

func (p *parser) atom(tree gen.ITermContext) Term {
	term := p.term(tree)
	if term.Kind != Apply || term.IsFunction() {
		p.errorf(term.Span, "expected a relation with its arguments, such as edge(X, Y), but %s is a value", term.Span.Text())
	}
	return term
}

func (p *parser) arguments(trees []gen.ITermContext) []Term {
	terms := make([]Term, len(trees))
	for i, tree := range trees {
		terms[i] = p.argument(tree)
	}
	return terms
}

func (p *parser) argument(tree gen.ITermContext) Term {
	term := p.term(tree)
	if term.Kind == Apply && !term.IsFunction() {
		p.errorf(term.Span, "expected a value, but %s is a relation; the names of functions start with fn:", term.Name)
	}
	return term
}

func (p *parser) term(tree gen.ITermContext) Term {
	term := Term{Kind: Apply, Span: p.span(tree)}
	switch node := tree.(type) {
	case *gen.VarContext:
		term.Kind, term.Name = Variable, node.GetStart().GetText()
	case *gen.ApplContext:
		term.Name, term.Args = node.GetStart().GetText(), p.arguments(node.AllTerm())
	case *gen.ListContext:
		term.Name, term.Args = "fn:list", p.arguments(node.AllTerm())
	case *gen.MapContext:
		term.Name, term.Args = "fn:map", p.arguments(node.AllTerm())
	case *gen.StructContext:
		term.Name, term.Args = "fn:struct", p.arguments(node.AllTerm())
	case *gen.DotTypeContext:
		term.Name = "fn:" + node.GetStart().GetText()[1:]
		for _, member := range node.AllMember() {
			parts := p.arguments(member.AllTerm())
			if member.GetStart().GetText() == "opt" {
				parts = []Term{{Kind: Apply, Name: "fn:opt", Args: parts, Span: p.span(member)}}
			}
			term.Args = append(term.Args, parts...)
		}
	default:
		var err error
		term.Kind = Constant
		if term.Value, err = constant(tree.GetStart()); err != nil {
			p.errorf(term.Span, "bad constant %s: %s", term.Span.Text(), err)
		}
	}
	return term
}

func constant(token antlr.Token) (ast.Constant, error) {
	text := token.GetText()
	switch token.GetTokenType() {
	case gen.MangleLexerNUMBER:
		n, err := strconv.ParseInt(text, 10, 64)
		if err != nil {
			return ast.Constant{}, strconv.ErrRange
		}
		return ast.Number(n), nil
	case gen.MangleLexerFLOAT:
		f, err := strconv.ParseFloat(text, 64)
		if err != nil {
			return ast.Constant{}, strconv.ErrRange
		}
		return ast.Float64(f), nil
	case gen.MangleLexerSTRING:
		// Read as bytes, because names in IR need not be UTF-8 and \xff must be able to spell them.
		content, err := ast.Unescape(text[1:len(text)-1], true)
		return ast.String(content), err
	case gen.MangleLexerBYTESTRING:
		content, err := ast.Unescape(text[2:len(text)-1], true)
		return ast.Bytes([]byte(content)), err
	}
	return ast.Name(text)
}
