package sil

import (
	"iter"
	"slices"
	"strings"
)

// tokens is a statement or a part of one. Its round, square and curly brackets are balanced.
type tokens []Token

var closers = map[string]string{"(": ")", "[": "]", "{": "}"}

func isCloser(text string) bool { return text == ")" || text == "]" || text == "}" }

// statement reads up to the end of a line that nothing continues. A function's header ends before
// its body, and a block's after its colon. The result is valid until the next call.
func (p *parser) statement(inBody bool) tokens {
	line, open := p.line[:0], p.open[:0]
	for p.more() && (len(open) > 0 || len(line) == 0 || !p.ends(line, inBody)) {
		token := p.take()
		switch line = append(line, token); {
		case closers[token.Text] != "":
			open = append(open, token)
		case !isCloser(token.Text):
		case len(open) == 0:
			p.fail(token.Start, "this '%s' closes nothing", token.Text)
		case closers[open[len(open)-1].Text] != token.Text:
			p.fail(open[len(open)-1].Start, "this '%s' is closed by '%s'", open[len(open)-1].Text, token.Text)
		default:
			open = open[:len(open)-1]
		}
	}
	if len(open) > 0 {
		p.fail(open[len(open)-1].Start, "this '%s' is never closed; is the file cut short?", open[len(open)-1].Text)
	}
	if p.line, p.open = line, open; p.fault != nil {
		return nil
	}
	return line
}

func (p *parser) ends(line tokens, inBody bool) bool {
	last, next := line[len(line)-1].Text, p.ahead.Text
	switch {
	case inBody && (next == "}" || line.isLabel()):
		return true
	case !inBody && next == "{" && line.is(0, "sil"):
		return !p.atBoxType()
	}
	return p.startsLine && !slices.Contains([]string{",", ":", "=", "->"}, last) && !slices.Contains([]string{",", ":", "->"}, next)
}

// atBoxType tells the brace of `{ var Int }` from that of a function's body.
func (p *parser) atBoxType() bool {
	probe := p.lexer
	probe.take()
	return probe.ahead.Text == "var" || probe.ahead.Text == "let"
}

func (t tokens) isLabel() bool {
	return t.is(len(t)-1, ":") && isWordByte(t[0].Text[0]) && (len(t) == 2 || t.is(1, "(") && t.is(len(t)-2, ")"))
}

func (t tokens) at(index int) Token {
	if index < 0 || index >= len(t) {
		return Token{}
	}
	return t[index]
}

func (t tokens) is(index int, text string) bool { return t.at(index).Text == text }

// outer yields the index of each token that is in no brackets. Those of brackets count.
func (t tokens) outer() iter.Seq[int] {
	return func(yield func(int) bool) {
		depth := 0
		for i, token := range t {
			if isCloser(token.Text) || token.Text == ">" && depth > 0 {
				depth--
			}
			if depth <= 0 && !yield(i) {
				return
			}
			if closers[token.Text] != "" || token.Text == "<" {
				depth++
			}
		}
	}
}

// index returns that of the first outer token with a text, or -1.
func (t tokens) index(text string) int {
	for i := range t.outer() {
		if t[i].Text == text {
			return i
		}
	}
	return -1
}

// split cuts at each outer separator, and leaves out empty parts.
func (t tokens) split(separator string) []tokens {
	var parts []tokens
	start := 0
	for i := range t.outer() {
		if t[i].Text == separator {
			parts, start = append(parts, t[start:i]), i+1
		}
	}
	return slices.DeleteFunc(append(parts, t[start:]), func(part tokens) bool { return len(part) == 0 })
}

// inside returns what stands between the round bracket at an index and its partner.
func (t tokens) inside(index int) tokens {
	t = t[index:]
	return t[1:max(t.index(")"), 1)]
}

// attributes returns the outer words that start with "@", without it.
func (t tokens) attributes() []string {
	var names []string
	for i := range t.outer() {
		if name, ok := strings.CutPrefix(t[i].Text, "@"); ok {
			names = append(names, name)
		}
	}
	return names
}

func isValueName(token Token) bool { return len(token.Text) > 1 && token.Text[0] == '%' }

func isWord(token Token) bool { return token.Text != "" && isWordByte(token.Text[0]) }

func isString(token Token) bool { return strings.HasPrefix(token.Text, `"`) }
