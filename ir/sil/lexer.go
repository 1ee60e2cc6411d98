package sil

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/irdl/irdl/diag"
)

type fault struct {
	offset int
	text   string
}

// lexer has one token of look-ahead. After a fault it is at the end of the text.
type lexer struct {
	text       string
	ahead      Token // empty at the end
	startsLine bool
	fault      *fault
}

func newLexer(text string) lexer {
	l := lexer{text: text}
	l.scan(len(text) - len(strings.TrimPrefix(text, "\uFEFF")))
	return l
}

func (l *lexer) fail(offset int, format string, args ...any) {
	if l.fault == nil {
		l.fault = &fault{offset, fmt.Sprintf(format, args...)}
	}
	l.ahead = Token{Start: len(l.text)}
}

func (l *lexer) more() bool { return l.ahead.Text != "" }

func (l *lexer) take() Token {
	taken := l.ahead
	l.scan(taken.End())
	return taken
}

func (l *lexer) slice(start, end int) Token { return Token{l.text[start:end], start} }

func isWordByte(c byte) bool {
	return c|0x20-'a' < 26 || c-'0' < 10 || c == '_' || c >= 0x80
}

func (l *lexer) scan(offset int) {
	start := l.skipSpace(offset)
	end := min(start+1, len(l.text))
	switch rest := l.text[start:]; {
	case rest == "":
	case rest[0] == '"':
		end = l.skipString(start)
	case strings.HasPrefix(rest, "->"):
		end++
	case isWordByte(rest[0]) || rest[0] == '%' || rest[0] == '@':
		for end < len(l.text) && (isWordByte(l.text[end]) || l.text[end] == '$' && rest[0] == '@') {
			end++
		}
		if at := strings.IndexFunc(l.text[start:end], unicode.IsSpace); at >= 0 {
			l.fail(start+at, "this is a no-break or other special space; type a plain one")
		}
	case rest[0] < ' ':
		l.fail(start, "this is not SIL text: it has the byte 0x%02X", rest[0])
	}
	if l.fault == nil {
		l.ahead = l.slice(start, end)
	}
}

func (l *lexer) skipSpace(offset int) int {
	for l.startsLine = false; offset < len(l.text); {
		switch rest := l.text[offset:]; {
		case rest[0] == '\n':
			offset, l.startsLine = offset+1, true
		case rest[0] == '\r' && len(rest) > 1 && rest[1] != '\n':
			l.fail(offset, diag.BareReturn)
			return len(l.text)
		case strings.IndexByte(" \t\r\f\v", rest[0]) >= 0:
			offset++
		case strings.HasPrefix(rest, "//"):
			if length := strings.IndexAny(rest, "\r\n"); length >= 0 {
				offset += length
			} else {
				offset = len(l.text)
			}
		case strings.HasPrefix(rest, "/*"):
			offset = l.skipComment(offset)
		default:
			return offset
		}
	}
	return offset
}

// skipComment passes a block comment, which may hold others.
func (l *lexer) skipComment(start int) int {
	for i, depth := start, 0; i+1 < len(l.text); i++ {
		switch l.text[i : i+2] {
		case "/*":
			i, depth = i+1, depth+1
		case "*/":
			if i, depth = i+1, depth-1; depth == 0 {
				return i + 1
			}
		}
	}
	l.fail(start, "this comment is never closed")
	return len(l.text)
}

func (l *lexer) skipString(start int) int {
	quote := `"`
	if strings.HasPrefix(l.text[start:], `"""`) {
		quote = `"""`
	}
	for i := start + len(quote); i < len(l.text) && (l.text[i] != '\n' || len(quote) > 1); i++ {
		if l.text[i] == '\\' {
			i++
		} else if strings.HasPrefix(l.text[i:], quote) {
			return i + len(quote)
		}
	}
	l.fail(start, "this string is never closed")
	return len(l.text)
}
