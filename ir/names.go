package ir

import (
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
			if high, low := hexValue(text[i+1]), hexValue(text[i+2]); high|low < 16 {
				c, i = high<<4|low, i+2
			}
		}
		out = append(out, c)
	}
	return string(out)
}

// hexValue returns 16 for what is no digit.
func hexValue(c byte) byte {
	switch {
	case isDigit(c):
		return c - '0'
	case (c|0x20)-'a' < 6:
		return (c | 0x20) - 'a' + 10
	}
	return 16
}

func needsEscape(c byte) bool { return c < ' ' || c > '~' || c == '"' }

// requote spells a string, which is written with its quotes, as LLVM prints it.
func requote(written string) string {
	for i := 1; i < len(written)-1; i++ {
		switch c := written[i]; {
		case c == '\\' && written[i+1] == '\\':
			i++
		case c == '\\':
			high, low := written[i+1], byteAt(written, i+2)
			if hexValue(high)|hexValue(low) >= 16 || max(high, low) > 'F' || !needsEscape(hexValue(high)<<4|hexValue(low)) {
				return Quote(Unquote(written))
			}
			i += 2
		case needsEscape(c):
			return Quote(Unquote(written))
		}
	}
	return written
}

// Quote writes bytes as an LLVM string.
func Quote(text string) string {
	const hex = "0123456789ABCDEF"
	out := append(make([]byte, 0, len(text)+2), '"')
	for _, c := range []byte(text) {
		switch {
		case c == '\\':
			out = append(out, c, c)
		case needsEscape(c):
			out = append(out, '\\', hex[c>>4], hex[c&15])
		default:
			out = append(out, c)
		}
	}
	return string(append(out, '"'))
}

// QuoteName writes a name without its sigil, in quotes if LLVM would print it so.
func QuoteName(name string) string {
	if needsQuotes(name) {
		return Quote(name)
	}
	return name
}

func needsQuotes(name string) bool {
	return name == "" || isDigit(name[0]) || skipName(name, 0) < len(name) || strings.Contains(name, "$")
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
	case len(written) >= 2 && written[0] == '"' && written[len(written)-1] == '"' && needsQuotes(Unquote(written)):
		return requote(written)
	}
	return QuoteName(Unquote(written))
}

// lookupName finds a name however it is written. The keys are canonical, as most uses are.
func lookupName[Value comparable](names *dictionary[string, Value], written string) (value Value) {
	if found := names.get(written); found != value {
		return found
	}
	if name := canonicalName(written); name != written {
		return names.get(name)
	}
	return value
}

func isNumber(text string) bool { return text != "" && skipDigits(text, 0) == len(text) }

func isHex(text string) bool { return text != "" && strings.Trim(text, "0123456789abcdefABCDEF") == "" }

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
