package ir

import (
	"math/bits"
	"strings"
)

const groupStopBytes = `()[]{}"!;/@*`

var groupStops = byteSet(groupStopBytes)

// skipGroup moves past the brackets that open at the current token. It checks that all brackets
// inside match, and tells u, if not nil, what they mention.
func (l *lexer) skipGroup(u *uses) {
	text, i := l.text, l.start
	var buffer [16]int
	open := buffer[:0]
	for {
		if i = nextGroupStop(text, i); i == len(text) {
			l.unclosed(open[len(open)-1], "; is the file cut short?")
		}
		switch c := text[i]; c {
		case '(', '[', '{':
			if open = append(open, i); len(open) > MaxNesting {
				tooDeep(i)
			}
		case ')', ']', '}':
			if opening := text[open[len(open)-1]]; opening != openingOf(c) {
				l.mismatched(open, i)
			}
			if open = open[:len(open)-1]; len(open) == 0 {
				l.seek(i + 1)
				return
			}
		case '"':
			i = skipString(text, i) - 1
		case ';', '/':
			i = skipComment(text, i) - 1
		default:
			if u != nil {
				i = u.note(l, i) - 1
			}
		}
		i++
	}
}

// stopsInPair has, for two bytes, a bit for each that is among groupStops. It halves the look-ups of the outline's scan.
var stopsInPair = func() (table *[1 << 16]uint8) {
	table = new([1 << 16]uint8)
	for _, stop := range []byte(groupStopBytes) {
		for other := range 1 << 8 {
			table[other<<8|int(stop)] |= 1
			table[int(stop)<<8|other] |= 2
		}
	}
	return table
}()

func nextGroupStop(text string, i int) int {
	for table := stopsInPair; i+8 <= len(text); i += 8 {
		word := wordAt(text, i)
		if stops := table[uint16(word)] | table[uint16(word>>16)]<<2 | table[uint16(word>>32)]<<4 | table[word>>48]<<6; stops != 0 {
			return i + bits.TrailingZeros8(stops)
		}
	}
	for i < len(text) && !groupStops[text[i]] {
		i++
	}
	return i
}

// note records the '!', '@' or '*' at an offset and returns where to go on.
func (u *uses) note(l *lexer, at int) int {
	switch l.text[at] {
	case '!':
		end, number := readDigits(l.text, at+1)
		switch {
		case end > at+1 && end-at <= safeDigits && int(number/64) < len(u.nodes):
			u.nodes[number/64] |= 1 << (number % 64)
		case end > at+1:
			u.addNode(l, at, end)
		case !u.namedInline:
			u.namedInline = opensNamedFields(l.text, at)
		}
		return end
	case '@':
		u.addGlobal(l.text, at)
	default:
		u.star = true
	}
	return at + 1
}

// opensNamedFields reports whether the '!' at an offset may start a node such as !DILocation(line: 1).
func opensNamedFields(text string, at int) bool {
	rest := text[at+1:]
	if strings.HasPrefix(rest, "dbg !") || strings.HasPrefix(rest, "tbaa !") || strings.HasPrefix(rest, "DIExpression(") {
		return false
	}
	end := skipName(rest, 0)
	switch byteAt(rest, end) {
	case '(':
		first := skipName(rest, end+1)
		return first == end+1 || byteAt(rest, first) == ':'
	case '\\':
		return true
	}
	next := byteAt(rest, end+skipBlank(rest[end:]))
	return end > 0 && next != '!'
}

func openingOf(closing byte) byte {
	if closing == ')' {
		return '('
	}
	return closing - 2 // in ASCII, [ and { are two before ] and }
}

// mismatched blames the innermost opening bracket if the closing one belongs to an outer one.
func (l *lexer) mismatched(open []int, closing int) {
	for _, opening := range open {
		if l.text[opening] == openingOf(l.text[closing]) {
			l.unclosed(open[len(open)-1], "")
		}
	}
	l.checkQuotes(closing)
	fail(closing, "this '%c' closes nothing", l.text[closing])
}

func (l *lexer) unclosed(opening int, hint string) {
	l.checkQuotes(len(l.text))
	fail(opening, "this '%c' is never closed%s", l.text[opening], hint)
}

// checkQuotes looks for a likelier cause of unmatched brackets: a string that runs past its line.
func (l *lexer) checkQuotes(until int) {
	for i := nextGroupStop(l.text, l.start); i < until; i = nextGroupStop(l.text, i) {
		switch l.text[i] {
		case ';':
			i = skipComment(l.text, i)
		case '"':
			end := skipString(l.text, i)
			if strings.Contains(l.text[i:end], "\n") {
				fail(i, "this string is not closed on its line")
			}
			i = end
		default:
			i++
		}
	}
}

func tooDeep(offset int) { fail(offset, "nested more than %d deep, which is irdl's limit", MaxNesting) }

// skipKnownGroup passes over brackets, at once if they are those that the outline has measured.
func (l *lexer) skipKnownGroup(known Span) {
	if int(known.Start) == l.start {
		l.seek(int(known.End))
	} else {
		l.skipGroup(nil)
	}
}
