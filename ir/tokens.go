package ir

import (
	"strconv"
	"strings"
)

// token returns the text of the current token.
func (l *lexer) token() string { return l.text[l.start:l.end] }

// take returns the text of the current token and moves on.
func (l *lexer) take() string {
	token := l.token()
	l.next()
	return token
}

// peek returns the first byte of the next token.
func (l *lexer) peek() byte { return byteAt(l.text, skipSpace(l.text, l.end)) }

func makeSpan(start, end int) Span { return Span{uint32(start), uint32(end)} }

// since returns the span from an offset to the end of the last token that was read.
func (l *lexer) since(start int) Span { return makeSpan(start, l.previous) }

func (l *lexer) atWord(word string) bool { return l.kind == tokenWord && l.token() == word }

func (l *lexer) accept(kind tokenKind) bool {
	if l.kind != kind {
		return false
	}
	l.next()
	return true
}

func (l *lexer) acceptWord(word string) bool { return l.atWord(word) && l.accept(tokenWord) }

func (l *lexer) expect(punctuation tokenKind) {
	if l.kind != punctuation {
		l.expected("'" + string(rune(punctuation)) + "'")
	}
	l.next()
}

func (l *lexer) expectWord(word string) {
	if !l.acceptWord(word) {
		l.expected("'" + word + "'")
	}
}

func (l *lexer) expectString() string { return Unquote(l.expectStringToken()) }

func (l *lexer) expectStringToken() string {
	if l.kind != tokenString {
		l.expected("a string")
	}
	return l.take()
}

func (l *lexer) expectEnd() {
	if l.kind != tokenEnd {
		l.expected("the end of the definition")
	}
}

// expectNumber reads a number from 0 to limit.
func (l *lexer) expectNumber(limit int64) int64 {
	if l.kind != tokenInteger || l.text[l.start] == '-' {
		digits, hexadecimal := strings.CutPrefix(l.token(), "u0x")
		if n, err := strconv.ParseUint(digits, 16, 64); hexadecimal && err == nil && n <= uint64(limit) {
			l.next()
			return int64(n)
		}
		l.expected("a number")
	}
	n := l.decimal(l.start, l.end, limit)
	l.next()
	return n
}

// decimal returns the value of the digits text[start:end].
func (l *lexer) decimal(start, end int, limit int64) int64 {
	if stop, short := readDigits(l.text[:end], start); stop == end && end-start <= safeDigits && int64(short) <= limit {
		return int64(short)
	}
	var n uint64
	for _, digit := range []byte(l.text[start:end]) {
		if n > 1<<60 || !isDigit(digit) {
			n = 1 << 63
			break
		}
		n = n*10 + uint64(digit-'0')
	}
	if n > uint64(limit) {
		fail(start, "expected a number from 0 to %d", limit)
	}
	return int64(n)
}

// more reads the comma before the next element of a list, or else the list's closing bracket.
func (l *lexer) more(closing tokenKind, first bool) bool {
	if l.accept(closing) {
		return false
	}
	if !first && !l.accept(',') {
		l.expected("',' or '" + string(rune(closing)) + "'")
	}
	return true
}

func (l *lexer) expected(what string) {
	if l.kind == tokenEnd {
		fail(l.previous, "expected %s, but the definition ends here", what)
	}
	fail(l.start, "expected %s, found '%s'", what, abbreviate(l.token()))
}

func abbreviate(text string) string {
	const limit = 60
	line, _, _ := strings.Cut(text, "\n")
	if len(line) > limit {
		return strings.ToValidUTF8(line[:limit], "") + "..."
	}
	return line
}
