package syntax

import (
	"codeberg.org/TauCeti/mangle-go/parse/gen"
	"github.com/antlr4-go/antlr/v4"

	"github.com/irdl/irdl/diag"
)

// Limits keep the parser's look-ahead, which is quadratic in depth, and its reports bounded.
const (
	maxNesting = 64
	maxErrors  = 20
)

// parser drives Mangle's parser one statement at a time, so that an error in one
// does not hide or invent errors in the next.
type parser struct {
	*antlr.DefaultErrorListener
	file   *source
	base   int // the character of the file at which the stream starts
	stream *antlr.CommonTokenStream
	tokens []antlr.Token // without spaces and comments; the last is the end of the file
	mangle *gen.MangleParser
	errors diag.List
	end    string      // what messages call the end of the stream
	failed antlr.Token // where the current statement went wrong
}

// ParseFile parses a rule file.
func ParseFile(name, text string) (*File, diag.List) {
	p := newParser(name, text)
	file := &File{}
	p.statements(file, true)
	return file, p.errors
}

// statements adds those of the parser's text to a file, which may start with them.
func (p *parser) statements(file *File, first bool) {
	if len(p.errors) > 0 {
		return
	}
	for ; p.stream.LA(1) != antlr.TokenEOF && len(p.errors) < maxErrors; first = false {
		start := p.stream.LT(1)
		p.statement(file, first)
		if p.failed != nil {
			p.errors = append(p.errors, p.explainFailure(start))
			p.skipStatement()
		}
	}
}

// ParseGoal parses a rule body, with or without a full stop.
func ParseGoal(name, text string) (*Clause, diag.List) {
	p := newParser(name, text)
	if len(p.errors) > 0 {
		return nil, p.errors
	}
	start := p.stream.LT(1)
	// The parser predicts from what may follow a body in a file, so it needs the full stop.
	if last := len(p.tokens) - 2; last >= 0 && p.tokens[last].GetText() != "." {
		closed := newParser(name, text+"\n.")
		p.stream, p.mangle = closed.stream, closed.mangle
		p.listen()
	}
	body := p.mangle.ClauseBody()
	if p.failed == nil && (p.stream.LT(1).GetText() != "." || p.stream.LA(2) != antlr.TokenEOF) {
		p.failed = p.stream.LT(1)
	}
	if p.failed != nil {
		return nil, diag.List{p.explainFailure(start)}
	}
	clause := &Clause{Span: p.span(body)}
	p.body(clause, body)
	return clause, p.errors
}

// ParseTerm parses one value.
func ParseTerm(text string) (Term, bool) {
	clause, problems := ParseGoal("", "value("+text+")")
	if len(problems) > 0 || len(clause.Body) != 1 || len(clause.Transforms) > 0 || len(clause.Body[0].Atom.Args) != 1 {
		return Term{}, false
	}
	return clause.Body[0].Atom.Args[0], true
}

func newParser(name, text string) *parser {
	file := newSource(name, func() string { return text })
	return newParserAt(file, 0, file.text())
}

// newParserAt reads a text that stands at some character of a file.
func newParserAt(file *source, base int, text string) *parser {
	p := &parser{file: file, base: base, end: "end of text"}
	lexer := gen.NewMangleLexer(antlr.NewInputStream(text))
	lexer.RemoveErrorListeners()
	lexer.AddErrorListener(p)
	p.stream = antlr.NewCommonTokenStream(terseLexer{lexer}, antlr.TokenDefaultChannel)
	p.stream.Fill()
	p.tokens = p.stream.GetAllTokens()
	p.checkTokens()
	p.mangle = gen.NewMangleParser(p.stream)
	p.mangle.GetInterpreter().SetPredictionMode(antlr.PredictionModeSLL)
	p.listen()
	return p
}

// terseLexer passes over spaces and comments, of which Mangle's lexer would make half its tokens.
type terseLexer struct{ *gen.MangleLexer }

func (l terseLexer) NextToken() antlr.Token {
	input := l.GetInputStream()
	for inComment := false; ; l.Interpreter.Consume(input) {
		switch next := input.LA(1); {
		case next == '#' || next == '\n':
			inComment = next == '#'
		case next == antlr.TokenEOF || !inComment && next != ' ' && next != '\t' && next != '\f':
			return l.MangleLexer.NextToken()
		}
	}
}

func (p *parser) listen() {
	p.mangle.RemoveErrorListeners()
	p.mangle.AddErrorListener(p)
}

// SyntaxError hears of the lexer's and the parser's errors.
func (p *parser) SyntaxError(from antlr.Recognizer, offending any, _, _ int, _ string, _ antlr.RecognitionException) {
	if lexer, ok := from.(*antlr.BaseLexer); ok {
		p.strayCharacter(p.between(lexer.TokenStartCharIndex, lexer.TokenStartCharIndex+1))
	} else if token, ok := offending.(antlr.Token); ok && p.failed == nil {
		p.failed = token
	}
}

func (p *parser) statement(file *File, first bool) {
	switch p.stream.LA(1) {
	case gen.MangleLexerPACKAGE:
		if tree := p.mangle.PackageDecl(); p.failed == nil {
			file.Package = Term{Kind: Apply, Name: tree.NAME().GetText(), Args: p.atoms(tree.Atoms()), Span: p.span(tree)}
			if !first {
				p.errorf(p.span(tree), "Package must be the first statement of its file")
			}
		}
	case gen.MangleLexerUSE:
		if tree := p.mangle.UseDecl(); p.failed == nil {
			file.Uses = append(file.Uses, Term{Kind: Apply, Name: tree.NAME().GetText(), Span: p.span(tree)})
		}
	case gen.MangleLexerDECL:
		if tree := p.mangle.Decl(); p.failed == nil {
			file.Decls = append(file.Decls, p.decl(tree))
		}
	default:
		if tree := p.mangle.Clause(); p.failed == nil {
			clause := Clause{Head: p.atom(tree.Atom().Term()), Span: p.span(tree)}
			if body := tree.ClauseBody(); body != nil {
				p.body(&clause, body)
			}
			file.Clauses = append(file.Clauses, clause)
		}
	}
}

// skipStatement moves past the next full stop and forgets the failure.
func (p *parser) skipStatement() {
	at := p.indexOf(p.failed)
	for at+1 < len(p.tokens) && p.tokens[at].GetText() != "." {
		at++
	}
	p.stream.Seek(p.tokens[min(at+1, len(p.tokens)-1)].GetTokenIndex())
	p.mangle.SetErrorHandler(antlr.NewDefaultErrorStrategy())
	p.mangle.SetError(nil)
	p.failed = nil
}

func (p *parser) errorf(at Span, format string, args ...any) {
	if len(p.errors) < maxErrors {
		p.errors = append(p.errors, at.Errorf(format, args...))
	}
}

func (p *parser) between(start, end int) Span { return p.file.span(p.base+start, p.base+end) }

func (p *parser) span(tree antlr.ParserRuleContext) Span {
	return p.between(tree.GetStart().GetStart(), tree.GetStop().GetStop()+1)
}

func (p *parser) tokenSpan(token antlr.Token) Span {
	return p.between(token.GetStart(), token.GetStop()+1)
}
