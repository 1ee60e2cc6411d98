package rewrite

import (
	"fmt"
	"iter"
	"strings"

	"github.com/irdl/irdl/ir"
)

// This file compares and cuts text that is not yet a module, by the tokens that the reader's lexer finds in it.

const (
	space   = " \t\r\n"
	openers = "([{<"
	closers = ")]}>"
)

// token is a word, name, string or punctuation mark, with its offset.
type token struct {
	text  string
	start int
}

func (t token) end() int { return t.start + len(t.text) }

// depth returns 1 for an opening bracket, -1 for a closing one and 0 for all else.
func (t token) depth() int {
	switch t.text[0] {
	case '(', '[', '{', '<':
		return 1
	case ')', ']', '}', '>':
		return -1
	}
	return 0
}

func isDigit(c byte) bool { return c-'0' < 10 }

func isNumber(text string) bool { return text != "" && strings.Trim(text, "0123456789") == "" }

// indexFrom returns the offset of the first occurrence of a part from an offset on, or the text's length.
func indexFrom(text string, from int, part string) int {
	if i := strings.Index(text[from:], part); i >= 0 {
		return from + i
	}
	return len(text)
}

// nextToken returns the first token from an offset on, or an empty one at the text's end.
func nextToken(text string, from int) token {
	start, end := ir.NextToken(text, from)
	return token{text[start:end], start}
}

// tokenBefore returns the last token between two offsets.
func tokenBefore(text string, from, to int) (last token) {
	for t := range tokens(text[:to], from) {
		last = t
	}
	return last
}

// tokens yields the tokens of a text from an offset on.
func tokens(text string, from int) iter.Seq[token] {
	return func(yield func(token) bool) {
		for t := nextToken(text, from); t.text != "" && yield(t); {
			t = nextToken(text, t.end())
		}
	}
}

func words(text string) []string {
	var all []string
	for t := range tokens(text, 0) {
		all = append(all, t.text)
	}
	return all
}

// canonical returns a text without its layout and comments, for comparison.
func canonical(text string) string { return strings.Join(words(text), " ") }

// bracketEnd returns the end of the first bracketed group from an offset on.
func bracketEnd(text string, from int) int {
	depth := 0
	for t := range tokens(text, from) {
		if depth += t.depth(); depth == 0 && t.depth() < 0 {
			return t.end()
		}
	}
	return len(text)
}

// skipName returns the offset of what follows "name =" at an offset, or that offset if there is no name.
func skipName(text string, start int) int {
	if equals := nextToken(text, nextToken(text, start).end()); equals.text == "=" {
		return nextToken(text, equals.end()).start
	}
	return start
}

// element is one of the comma-separated items between brackets.
type element struct {
	name              string // of a field
	start, value, end int
}

// elements splits the first bracketed group from an offset on, and finds its closing bracket.
func elements(text string, from int) (list []element, closing int) {
	depth, open := 0, false
	for t := range tokens(text, from) {
		inside := depth > 0
		depth += t.depth()
		switch {
		case !inside:
		case depth == 0:
			return list, t.start
		case depth == 1 && t.text == ",":
			open = false
		case !open:
			list, open = append(list, element{start: t.start, value: t.start, end: t.end()}), true
		default:
			last := &list[len(list)-1]
			if depth == 1 && t.text == ":" && last.name == "" {
				last.name, last.value = text[last.start:last.end], nextToken(text, t.end()).start
			}
			last.end = t.end()
		}
	}
	return list, len(text)
}

// sigils yields the offsets of a character outside strings and comments. It is much faster than tokens.
func sigils(text string, sigil byte) iter.Seq[int] { return occurrences(text, string(sigil)) }

// occurrences is sigils for a longer mark.
func occurrences(text, wanted string) iter.Seq[int] {
	return func(yield func(int) bool) {
		marks, next := [...]string{wanted, `"`, ";", "/*"}, [...]int{-1, -1, -1, -1}
		for from := 0; ; {
			for i, mark := range marks {
				if next[i] < from {
					next[i] = indexFrom(text, from, mark)
				}
			}
			skipped := min(next[1], next[2], next[3])
			for next[0] < skipped {
				if !yield(next[0]) {
					return
				}
				next[0] = indexFrom(text, next[0]+1, marks[0])
			}
			if next[0] == len(text) {
				return
			}
			from, _ = ir.SkipQuoted(text, skipped)
		}
	}
}

// numberAfter reads the number that follows a sigil, as in "!12". Its end is 0 if there is none.
func numberAfter(text string, sigil int) (number, end int) {
	for end = sigil + 1; end < len(text) && isDigit(text[end]); end++ {
		number = number*10 + int(text[end]-'0')
	}
	if end == sigil+1 {
		return 0, 0
	}
	return number, end
}

// structural marks the bytes that may start a bracket, a string or a comment.
var structural = func() (marks [256]bool) {
	for _, c := range openers + closers + `";/` {
		marks[c] = true
	}
	return marks
}()

// leak tells how a text would run on into what surrounds it, or returns "".
func leak(text string, commentsAllowed bool) string {
	open := make([]byte, 0, 16)
	for at := 0; at < len(text); at++ {
		if !structural[text[at]] {
			continue
		}
		end, closed := ir.SkipQuoted(text, at)
		switch c, t := text[at], (token{text[at : at+1], at}); {
		case c == '"' && !closed:
			return "has a string without an end"
		case c != '"' && end > at && (!commentsAllowed || !closed):
			return "has a comment"
		case t.depth() > 0:
			open = append(open, closers[strings.IndexByte(openers, c)])
		case t.depth() < 0:
			if len(open) == 0 || open[len(open)-1] != c {
				return fmt.Sprintf("has a stray %q", t.text)
			}
			open = open[:len(open)-1]
		}
		at = max(at, end-1)
	}
	if len(open) > 0 {
		return fmt.Sprintf("lacks a %q", string(open[len(open)-1]))
	}
	return ""
}

// symbol returns one spelling for all the ways to write a name, such as @f and @"f".
func symbol(name string) string {
	if len(name) > 1 && !isNumber(name[1:]) {
		return name[:1] + ir.QuoteName(ir.Unquote(name[1:]))
	}
	return name
}

// metadataName writes any bytes as the name of an attachment or of named metadata.
func metadataName(name string) string {
	var out strings.Builder
	out.WriteByte('!')
	for i, c := range []byte(name) {
		if !ir.IsNameByte(c) || i == 0 && isDigit(c) {
			fmt.Fprintf(&out, `\%02X`, c)
		} else {
			out.WriteByte(c)
		}
	}
	return out.String()
}
