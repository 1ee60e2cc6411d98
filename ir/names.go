package ir

import (
	"strconv"
	"strings"
)

// Unquote returns the bytes that a string or a name stands for. The text may lack quotes.
func Unquote(text string) string {
	if len(text) >= 2 && text[0] == '"' {
		text = text[1 : len(text)-1]
	}
	if strings.IndexByte(text, '\\') < 0 {
		return text
	}
	out := make([]byte, 0, len(text))
	for i := 0; i < len(text); i++ {
		c := text[i]
		if c == '\\' && byteAt(text, i+1) == '\\' {
			i++
		} else if c == '\\' && i+2 < len(text) {
			if code, err := strconv.ParseUint(text[i+1:i+3], 16, 8); err == nil {
				c, i = byte(code), i+2
			}
		}
		out = append(out, c)
	}
	return string(out)
}

// Quote writes bytes as an LLVM string.
func Quote(text string) string {
	const hex = "0123456789ABCDEF"
	out := append(make([]byte, 0, len(text)+2), '"')
	for _, c := range []byte(text) {
		switch {
		case c == '\\':
			out = append(out, c, c)
		case c < ' ' || c > '~' || c == '"':
			out = append(out, '\\', hex[c>>4], hex[c&15])
		default:
			out = append(out, c)
		}
	}
	return string(append(out, '"'))
}

// QuoteName writes a name without its sigil, in quotes if LLVM would print it so.
func QuoteName(name string) string {
	if name != "" && !isDigit(name[0]) && skipName(name, 0) == len(name) && !strings.Contains(name, "$") {
		return name
	}
	return Quote(name)
}

// noName stands where a global, a parameter, a block or a result takes the next number.
const noName = `""`

// canonicalName gives all the ways to write one name the same spelling.
func canonicalName(written string) string {
	switch {
	case isNumber(written):
		return strings.TrimLeft(written[:len(written)-1], "0") + written[len(written)-1:]
	case written == "" || written[0] != '"' && !isDigit(written[0]) && !strings.Contains(written, "$"):
		return written
	}
	return QuoteName(Unquote(written))
}

func isNumber(text string) bool { return text != "" && skipDigits(text, 0) == len(text) }

// numbering maps the numbers of values or nodes to entities. Text may skip numbers,
// so only those below denseLimit are kept in an array.
type numbering struct {
	dense      []Ref
	sparse     map[int64]Ref
	denseLimit int64
}

func (n *numbering) get(number int64) Ref {
	if number < int64(len(n.dense)) {
		return n.dense[number]
	}
	return n.sparse[number]
}

func (n *numbering) set(number int64, ref Ref) {
	if number >= n.denseLimit {
		if n.sparse == nil {
			n.sparse = map[int64]Ref{}
		}
		n.sparse[number] = ref
		return
	}
	for int64(len(n.dense)) <= number {
		n.dense = append(n.dense, 0)
	}
	n.dense[number] = ref
}
