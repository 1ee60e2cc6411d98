package syntax

import (
	"strings"
	"unicode/utf8"

	"codeberg.org/TauCeti/mangle-go/parse/gen"
	"github.com/antlr4-go/antlr/v4"
)

// TokenKind says what a Token is.
type TokenKind uint8

// The kinds of token.
const (
	MarkToken     TokenKind = iota // punctuation or a keyword
	NameToken                      // of a relation, a function or a package
	VariableToken                  // "_" too
	ConstantToken                  // a name such as /top
	NumberToken
	StringToken // of bytes too
	TypeToken   // such as .List
	StrayToken  // a character that starts no token, or the line's rest of a string that is not closed
)

var tokenKinds = map[int]TokenKind{
	gen.MangleLexerNAME: NameToken, gen.MangleLexerVARIABLE: VariableToken, gen.MangleLexerCONSTANT: ConstantToken,
	gen.MangleLexerNUMBER: NumberToken, gen.MangleLexerFLOAT: NumberToken, gen.MangleLexerSTRING: StringToken,
	gen.MangleLexerBYTESTRING: StringToken, gen.MangleLexerDOT_TYPE: TypeToken,
}

// Token is a word of a text. Spaces and comments are none.
type Token struct {
	Kind   TokenKind
	Text   string
	Offset int // in bytes
}

// End returns the offset after the token.
func (t Token) End() int { return t.Offset + len(t.Text) }

// Is reports whether the token is a certain keyword or punctuation.
func (t Token) Is(mark string) bool { return t.Kind == MarkToken && t.Text == mark }

// Opens reports whether the token is an opening bracket.
func (t Token) Opens() bool { return t.Is("(") || t.Is("[") || t.Is("{") || t.Is("[-") }

// Closes reports whether the token is a closing bracket.
func (t Token) Closes() bool { return t.Is(")") || t.Is("]") || t.Is("}") }

// IsArrow reports whether the token ends the head of a rule.
func (t Token) IsArrow() bool { return t.Is(":-") || t.Is("⟸") }

// Scan returns the tokens of each statement of a Normal text. Where the text is not well formed, it
// guesses from the lines where a statement or a string was meant to end.
func Scan(text string) (statements [][]Token) {
	tokens, start, depth := tokenize(text), 0, 0
	for i, token := range tokens {
		if i > start && startsStatement(text, tokens[i-1], tokens[i:]) {
			statements, start, depth = append(statements, tokens[start:i:i]), i, 0
		}
		if token.Opens() {
			depth++
		} else if token.Closes() {
			depth--
		}
		last := token.Is(".") && (i == start || tokens[i-1].Kind != NameToken) // not the dot of an unfinished pack.name
		if tokens[start].Is("Package") || tokens[start].Is("Use") {
			last = token.Is("!")
		}
		if last && depth <= 0 || i == len(tokens)-1 {
			statements, start, depth = append(statements, tokens[start:i+1:i+1]), i+1, 0
		}
	}
	return statements
}

// startsStatement reports whether some tokens start a line that cannot go on with the statement before it.
func startsStatement(text string, previous Token, rest []Token) bool {
	token := rest[0]
	switch {
	case !strings.Contains(text[previous.End():token.Offset], "\n"):
		return false
	case token.Kind != NameToken:
		return token.Is("Decl") || token.Is("Use") || token.Is("Package")
	case text[token.Offset-1] == '\n' && (previous.Kind != MarkToken || previous.Closes() || previous.Is(".")):
		return true
	}
	depth := 0
	for _, next := range rest[1:] {
		switch {
		case next.Opens():
			depth++
		case next.Closes():
			depth--
		case depth <= 0 || depth > maxNesting || next.IsArrow():
			return depth == 0 && next.IsArrow()
		}
	}
	return false
}

func tokenize(text string) (tokens []Token) {
	input := antlr.NewInputStream(text)
	lexer := gen.NewMangleLexer(input)
	for offset, characters := skipBlanks(text, 0), 0; offset < len(text); {
		from := 0
		if len(tokens) > 0 {
			from = tokens[len(tokens)-1].Offset
		}
		characters += utf8.RuneCountInString(text[from:offset])
		input.Seek(characters)
		token := Token{Kind: match(lexer), Offset: offset}
		end := offset
		for range max(input.Index()-characters, 1) {
			_, size := utf8.DecodeRuneInString(text[end:])
			end += size
		}
		if token.Text = text[offset:end]; token.Kind == StrayToken || token.Kind == StringToken && swallowsCode(token, text) {
			token.Kind, token.Text = StrayToken, strayText(text[offset:])
		}
		tokens, offset = append(tokens, token), skipBlanks(text, token.End())
	}
	return tokens
}

// match moves the lexer's input past one token.
func match(lexer *gen.MangleLexer) (kind TokenKind) {
	defer func() {
		if cause := recover(); cause != nil {
			if _, stray := cause.(antlr.RecognitionException); !stray {
				panic(cause)
			}
			kind = StrayToken
		}
	}()
	return tokenKinds[lexer.Interpreter.Match(lexer.GetInputStream(), antlr.LexerDefaultMode)]
}

// skipBlanks returns the offset of the next token.
func skipBlanks(text string, offset int) int {
	for {
		rest := strings.TrimLeft(text[offset:], " \t\f\n")
		if offset = len(text) - len(rest); !strings.HasPrefix(rest, "#") {
			return offset
		}
		comment, _, _ := strings.Cut(rest, "\n")
		offset += len(comment)
	}
}

// swallowsCode reports whether a string lacks its quote, and so runs on to the start of one on a later line.
func swallowsCode(literal Token, text string) bool {
	after := text[skipBlanks(text, literal.End()):]
	return strings.Contains(literal.Text, "\n") && after != "" && !strings.ContainsAny(after[:1], ",.:)]}=!<>|")
}

func strayText(rest string) string {
	if strings.ContainsAny(rest[:1], "\"'`b") {
		line, _, _ := strings.Cut(rest, "\n")
		return line
	}
	_, size := utf8.DecodeRuneInString(rest)
	return rest[:size]
}
