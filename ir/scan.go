package ir

import "strings"

// This file lends the lexer to those who cut and compare text that is not yet a module, and so may be wrong.

// NextToken returns where the first token from an offset on starts and ends, or the text's length twice.
// The colon of a label is a token of its own, and so is a character that starts none.
// A string or a comment that is never closed takes the rest of the text.
func NextToken(text string, from int) (start, end int) {
	l := lexer{text: text, start: -1, end: from}
	defer onSyntaxError(func(offset int) {
		if start, end = l.start, offset+1; start < 0 {
			start = offset
		}
		if text[offset] == '"' || strings.HasPrefix(text[offset:], "/*") {
			end = len(text)
		}
	})
	if l.next(); l.kind == tokenLabel {
		l.end--
	}
	return l.start, l.end
}

// SkipQuoted returns the end of the string or comment that starts at an offset, or that offset if none does.
// If it is never closed, that is the text's length.
func SkipQuoted(text string, at int) (end int, closed bool) {
	defer onSyntaxError(func(int) { end, closed = len(text), false })
	switch {
	case text[at] == '"':
		return skipString(text, at), true
	case text[at] == ';' || strings.HasPrefix(text[at:], "/*"):
		return skipComment(text, at), true
	}
	return at, true
}

// IsNameByte reports whether a name without quotes may hold a byte.
func IsNameByte(c byte) bool { return nameBytes[c] }

// onSyntaxError, when deferred, handles the lexer's error.
func onSyntaxError(handle func(offset int)) {
	switch failure := recover().(type) {
	case nil:
	case syntaxError:
		handle(failure.offset)
	default:
		panic(failure)
	}
}
