package ir

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/irdl/irdl/diag"
)

// tokenKind is one of the constants below, or a punctuation character.
type tokenKind uint8

const (
	tokenEnd        tokenKind = iota
	tokenWord                 // load
	tokenLabel                // entry: and the name of a metadata field
	tokenInteger              // -12
	tokenFloat                // whatever else starts like a number
	tokenString               // "text"
	tokenLocal                // %x
	tokenGlobal               // @f
	tokenComdat               // $f
	tokenNode                 // !12
	tokenMetaName             // !dbg
	tokenMetaString           // !"text"
	tokenGroup                // #0
	tokenRecord               // #dbg_value
	tokenSummary              // ^0
)

// lexer holds the current token of a text. Its methods report an error by panicking with a
// syntaxError, which Module.catch turns into a message.
type lexer struct {
	text       string // the module's text, cut off at the end of the piece being read
	kind       tokenKind
	start, end int
	previous   int // where the token before this one ends
	plainUntil int // see prefixOrLabel
}

type syntaxError struct {
	offset  int
	message string
}

func (m *Module) catch(err *error) {
	switch failure := recover().(type) {
	case nil:
	case syntaxError:
		*err = diag.At(m.Name, m.Text, failure.offset, failure.message)
	default:
		panic(failure)
	}
}

func fail(offset int, format string, args ...any) {
	panic(syntaxError{offset, fmt.Sprintf(format, args...)})
}

func byteSet(members string) (set [256]bool) {
	for i := range len(members) {
		set[members[i]] = true
	}
	return set
}

var nameBytes = byteSet("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-$._")

func isDigit(c byte) bool { return c-'0' < 10 }

func skipName(text string, i int) int {
	for i < len(text) && nameBytes[text[i]] {
		i++
	}
	return i
}

func skipDigits(text string, i int) int {
	for i < len(text) && isDigit(text[i]) {
		i++
	}
	return i
}

// safeDigits is how many are sure to fit any number of a local or a node.
const safeDigits = 9

// readDigits is skipDigits with their value, which is right for up to safeDigits.
func readDigits(text string, i int) (end int, number uint32) {
	for ; uint(i) < uint(len(text)) && isDigit(text[i]); i++ {
		number = number*10 + uint32(text[i]-'0')
	}
	return i, number
}

// skipString returns the end of the string that opens at i. A quote inside one is always \22.
func skipString(text string, i int) int {
	length := strings.IndexByte(text[i+1:], '"')
	if length < 0 {
		fail(i, "this string is never closed; is the file cut short?")
	}
	return i + length + 2
}

// skipComment returns the end of the comment that starts at i.
func skipComment(text string, i int) int {
	if text[i] == ';' {
		line, _, _ := strings.Cut(text[i:], "\n")
		line, _, _ = strings.Cut(line, "\r")
		return i + len(line)
	}
	if !strings.HasPrefix(text[i:], "/*") {
		fail(i, "unexpected character '/'")
	}
	length := strings.Index(text[i+2:], "*/")
	if length < 0 {
		fail(i, "this comment is never closed")
	}
	return i + length + 4
}

func skipSpace(text string, i int) int {
	for i < len(text) {
		switch text[i] {
		case ' ', '\n', '\t', '\r':
			i++
		case ';', '/':
			i = skipComment(text, i)
		default:
			return i
		}
	}
	return i
}

func byteAt(text string, i int) byte {
	if i < len(text) {
		return text[i]
	}
	return 0
}

// seek makes the first token at or after an offset the current one.
func (l *lexer) seek(offset int) {
	l.end, l.plainUntil = offset, 0
	l.next()
}

func (l *lexer) next() {
	text, i := l.text, l.end
	l.previous = i
	if i < len(text) && text[i] == ' ' {
		i++
	} else if strings.HasPrefix(text[i:], "\n  ") {
		i += 3
	}
	if i < len(text) && (text[i] <= ' ' || text[i] == ';' || text[i] == '/') {
		i = skipSpace(text, i)
	}
	l.start = i
	if i >= len(text) {
		l.kind, l.end = tokenEnd, i
		return
	}
	switch c := text[i]; {
	case c == 'i' && isDigit(byteAt(text, i+1)):
		l.prefixOrLabel(tokenWord, skipDigits(text, i+1))
	case (c|0x20)-'a' < 26:
		l.wordOrLabel(tokenWord, skipName(text, i+1))
	case c == ',' || c == '(' || c == ')' || c == '=':
		l.kind, l.end = tokenKind(c), i+1
	case c == '%':
		l.name(tokenLocal)
	case c == '!':
		l.metadataToken()
	case isDigit(c):
		l.numberToken()
	default:
		l.rareToken(c)
	}
}

func (l *lexer) rareToken(c byte) {
	text, i := l.text, l.start
	switch c {
	case '[', ']', '{', '}', '<', '>', '*', '|', ':':
		l.kind, l.end = tokenKind(c), i+1
	case '@':
		l.name(tokenGlobal)
	case '"':
		l.wordOrLabel(tokenString, skipString(text, i))
	case '-', '+':
		l.numberToken()
	case '_', '.':
		l.wordOrLabel(tokenWord, skipName(text, i))
	case '$':
		l.name(tokenComdat)
		l.wordOrLabel(tokenComdat, l.end)
	case '^':
		l.name(tokenSummary)
	case '#':
		l.name(tokenRecord)
		if isDigit(text[i+1]) {
			l.kind = tokenGroup
		}
	default:
		r, _ := utf8.DecodeRuneInString(text[i:])
		fail(i, "unexpected character %q", r)
	}
}

func (l *lexer) wordOrLabel(kind tokenKind, end int) {
	if end < len(l.text) && l.text[end] == ':' {
		kind, end = tokenLabel, end+1
	}
	l.kind, l.end = kind, end
}

// prefixOrLabel ends a token where its digits do, as in "<4x i8>", unless it is the start of a label.
func (l *lexer) prefixOrLabel(kind tokenKind, end int) {
	if end >= l.plainUntil { // else the rest of this run of name bytes is known to be no label
		if l.plainUntil = skipName(l.text, end); byteAt(l.text, l.plainUntil) == ':' {
			kind, end, l.plainUntil = tokenLabel, l.plainUntil+1, 0
		}
	}
	l.kind, l.end = kind, end
}

// name reads a sigil and the name or number after it.
func (l *lexer) name(kind tokenKind) {
	text, i := l.text, l.start+1
	switch c := byteAt(text, i); {
	case isDigit(c):
		l.end = skipDigits(text, i)
	case c == '"':
		l.end = skipString(text, i)
	case nameBytes[c] || kind == tokenComdat && c == ':':
		l.end = skipName(text, i)
	default:
		fail(l.start, "expected a name after '%c'", text[l.start])
	}
	l.kind = kind
}

func (l *lexer) metadataToken() {
	text, i := l.text, l.start+1
	switch c := byteAt(text, i); {
	case isDigit(c):
		l.kind, l.end = tokenNode, skipDigits(text, i)
	case c == '"':
		l.kind, l.end = tokenMetaString, skipString(text, i)
	case nameBytes[c] || c == '\\':
		for i = skipName(text, i); byteAt(text, i) == '\\'; {
			i = skipName(text, i+1)
		}
		l.kind, l.end = tokenMetaName, i
	default:
		l.kind, l.end = '!', i
	}
}

func (l *lexer) numberToken() {
	text := l.text
	digits := skipDigits(text, l.start+1)
	hexadecimal := byteAt(text, digits) == 'x' && text[digits-1] == '0' && nameBytes[byteAt(text, digits+1)]
	if isDigit(text[digits-1]) && byteAt(text, digits) != '.' && !hexadecimal {
		l.prefixOrLabel(tokenInteger, digits)
		return
	}
	end := skipName(text, digits)
	if exponent := text[end-1] | 0x20; byteAt(text, end) == '+' && (exponent == 'e' || exponent == 'p') {
		end = skipDigits(text, end+1)
	} else if byteAt(text, end) == '(' && strings.HasSuffix(text[:end], "nan") { // +snan(0x1)
		if payload := skipName(text, end+1); byteAt(text, payload) == ')' {
			end = payload + 1
		}
	}
	l.wordOrLabel(tokenFloat, end)
}
