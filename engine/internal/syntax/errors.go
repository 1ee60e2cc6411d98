package syntax

import (
	"slices"
	"strings"

	"codeberg.org/TauCeti/mangle-go/parse/gen"
	"github.com/antlr4-go/antlr/v4"

	"github.com/irdl/irdl/diag"
)

const temporal = "temporal rules are not supported"

// strayCharacter reports text that is no token, once a line.
func (p *parser) strayCharacter(at Span) {
	if n := len(p.errors); n > 0 && p.errors[n-1].Line == at.Position().Line {
		return
	}
	switch stray := []rune(at.raw())[0]; stray {
	case '"', '\'', '`':
		p.errorf(at, `this string is not closed, or has an escape other than \n, \t, \\, \", \xhh and \u{hhhh}`)
	case '+', '-', '*':
		p.errorf(at, "unexpected %q; arithmetic is written fn:plus(A, B), fn:minus(A, B) and fn:mult(A, B)", stray)
	case '/':
		p.errorf(at, "unexpected '/'; comments start with #, and division is written fn:div(A, B)")
	case '%':
		p.errorf(at, `unexpected '%%'; an entity is written in quotes, as in "@f:%%x"`)
	case ';', '|':
		p.errorf(at, "unexpected %q; write each alternative as a rule of its own", stray)
	case '“', '”', '„', '‘', '’':
		p.errorf(at, `unexpected %q; a string stands in plain quotes, as in "main"`, stray)
	case '?':
		p.errorf(at, "unexpected '?'; a file holds rules, and a goal is given to irdl query without ?-")
	case 0:
		p.errorf(at, "unexpected zero byte; a rule file is UTF-8 text")
	default:
		p.errorf(at, "unexpected %q", stray)
	}
}

// checkTokens finds the places where the lexer read something else than the writer meant.
func (p *parser) checkTokens() {
	if len(p.errors) > 0 {
		return
	}
	depth := 0
	for i, token := range p.tokens[:len(p.tokens)-1] {
		at, next := p.tokenSpan(token), p.tokens[i+1]
		opensInterval := next.GetTokenType() == gen.MangleLexerLBRACKET
		switch token.GetTokenType() {
		case gen.MangleLexerLPAREN, gen.MangleLexerLBRACKET, gen.MangleLexerLBRACE, gen.MangleLexerDOT_TYPE:
			if depth++; depth == maxNesting+1 {
				p.errorf(at, "terms nest more than %d deep", maxNesting)
			}
		case gen.MangleLexerRPAREN, gen.MangleLexerRBRACKET, gen.MangleLexerRBRACE, gen.MangleLexerGREATER:
			depth = max(0, depth-1)
		case gen.MangleLexerBOXMINUS, gen.MangleLexerDIAMONDMINUS:
			if opensInterval {
				p.errorf(at, temporal)
			} else {
				p.errorf(at, "%s reads as a temporal operator; type a space between them: %.1[1]s -%s", token.GetText(), next.GetText())
			}
		case gen.MangleLexerBOXPLUS, gen.MangleLexerDIAMONDPLUS:
			p.errorf(at, temporal)
		case gen.MangleLexerAT:
			if opensInterval {
				p.errorf(at, temporal)
			} else {
				p.errorf(at, `unexpected '@'; an entity is written in quotes, as in "@%s"`, next.GetText())
			}
		case gen.MangleLexerTYPENAME:
			p.errorf(at, "%s is not a variable: their names hold only letters and digits", token.GetText())
		case gen.MangleLexerCONSTANT:
			if text := token.GetText(); depth == 0 && strings.HasSuffix(text, ".") && (next.GetLine() > token.GetLine() ||
				next.GetTokenType() == antlr.TokenEOF || next.GetTokenType() == gen.MangleLexerNAME) {
				p.errorf(at, "the name %s swallows the full stop; type a space before it: %s .", text, text[:len(text)-1])
			}
		case gen.MangleLexerNAME, gen.MangleLexerVARIABLE, gen.MangleLexerSTRING, gen.MangleLexerCOMMA: // spares a copy of their text
		default:
			switch token.GetText() {
			case "temporal":
				p.errorf(at, temporal)
			case ".":
				depth = 0
			}
		}
	}
}

// indexOf returns the place of a token in p.tokens; one past them all is the end of the file.
func (p *parser) indexOf(token antlr.Token) int {
	at, _ := slices.BinarySearchFunc(p.tokens, token.GetStart(), func(t antlr.Token, start int) int {
		return t.GetStart() - start
	})
	return min(at, len(p.tokens)-1)
}

// explainFailure words the failure of the statement that begins at start.
func (p *parser) explainFailure(start antlr.Token) *diag.Message {
	first, at := p.indexOf(start), p.indexOf(p.failed)
	token, span := p.tokens[at], p.tokenSpan(p.tokens[at])
	found := "'" + token.GetText() + "'"
	if token.GetTokenType() == antlr.TokenEOF {
		found = p.end
	}
	if at == first {
		return span.Errorf("unexpected %s; expected a relation with its arguments, such as edge(X, Y)", found)
	}
	previous := p.tokens[at-1]
	after := p.tokenSpan(previous)
	after.start = after.end
	if token.GetTokenType() == antlr.TokenEOF && !strings.Contains(previous.GetText(), "\n") {
		span = after
	}
	closer := p.unclosed(first, at)
	switch text := previous.GetText(); {
	case previous.GetTokenType() == gen.MangleLexerNAME && (start.GetText() == "Package" || start.GetText() == "Use"):
		return after.Errorf("expected '!' after the package's name")
	case text == "not" && token.GetTokenType() == gen.MangleLexerNAME:
		return p.tokenSpan(previous).Errorf("negation is written with '!', as in !%s(...)", token.GetText())
	case text == "=" && token.GetText() == "=":
		return p.tokenSpan(previous).Errorf("equality is written with one '='")
	case previous.GetTokenType() == gen.MangleLexerNAME && closer != "":
		return p.tokenSpan(previous).Errorf("%s needs quotes if it is a string, or a capital if it is a variable", text)
	case previous.GetTokenType() == gen.MangleLexerNAME:
		return after.Errorf("expected '(' and the arguments of %s", text)
	case slices.Contains([]string{"bound", "let", "do", "descr", "now", "opt", "inclusion", "Use", "Decl", "Package"}, token.GetText()) && !endsTerm(previous):
		return span.Errorf("%s is a keyword of Mangle; choose another name", found)
	case !endsTerm(previous):
		return span.Errorf("unexpected %s after '%s'", found, text)
	case closer != "" && conditions[token.GetText()] != "":
		return span.Errorf("unexpected %s; within brackets, as in fn:if, this test is written %s(A, B)", found, conditions[token.GetText()])
	case closer != "":
		return span.Errorf("unexpected %s; expected ',' or '%s'", found, closer)
	case token.GetLine() > previous.GetLine() && !strings.Contains(text, "\n"):
		return after.Errorf("expected ',' or '.' at the end of this line")
	}
	return span.Errorf("unexpected %s; expected ',' or '.'", found)
}

var conditions = map[string]string{"<": "fn:lt", "<=": "fn:le", ">": "fn:gt", ">=": "fn:ge", "=": "fn:eq", "!=": "fn:ne"}

func endsTerm(token antlr.Token) bool {
	switch token.GetTokenType() {
	case gen.MangleLexerRPAREN, gen.MangleLexerRBRACKET, gen.MangleLexerRBRACE, gen.MangleLexerVARIABLE,
		gen.MangleLexerCONSTANT, gen.MangleLexerNUMBER, gen.MangleLexerFLOAT, gen.MangleLexerSTRING, gen.MangleLexerBYTESTRING:
		return true
	}
	return false
}

// unclosed returns the bracket that would close the innermost one left open by tokens[from:to].
func (p *parser) unclosed(from, to int) string {
	closers := []string{""}
	for _, token := range p.tokens[from:to] {
		if closer, opens := map[string]string{"(": ")", "[": "]", "{": "}"}[token.GetText()]; opens {
			closers = append(closers, closer)
		} else if token.GetText() == closers[len(closers)-1] {
			closers = closers[:len(closers)-1]
		}
	}
	return closers[len(closers)-1]
}
