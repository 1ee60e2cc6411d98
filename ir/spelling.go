package ir

import (
	"strconv"
	"strings"
)

// speller builds a spelling. As long as that is what the text has, it copies nothing.
type speller struct {
	written string // the text from where the spelling is likely to be
	matched int
	copied  []byte // the whole spelling, once it differs
}

func (s *speller) write(pieces ...string) {
	for _, piece := range pieces {
		switch {
		case s.copied != nil:
			s.copied = append(s.copied, piece...)
		case strings.HasPrefix(s.written[s.matched:], piece):
			s.matched += len(piece)
		default:
			s.copied = append(append(make([]byte, 0, s.matched+len(piece)), s.written[:s.matched]...), piece...)
		}
	}
}

func (s *speller) String() string {
	if s.copied != nil {
		return string(s.copied)
	}
	return s.written[:s.matched]
}

func (p *parser) spellerAt(offset int) speller { return speller{written: p.text[max(0, offset):]} }

// spell writes a type that is made of others as LLVM prints it.
func (t *Type) spell() string {
	list := make([]string, len(t.Fields), len(t.Fields)+1)
	for i, field := range t.Fields {
		list[i] = field.Spelling
	}
	switch t.Kind {
	case "array":
		return "[" + strconv.FormatInt(t.Length, 10) + " x " + t.Element.Spelling + "]"
	case "vector":
		return "<" + onlyIf(t.Scalable, "vscale x ") + strconv.FormatInt(t.Length, 10) + " x " + t.Element.Spelling + ">"
	case "struct":
		space := onlyIf(len(list) > 0, " ")
		return onlyIf(t.Packed, "<") + "{" + space + strings.Join(list, ", ") + space + "}" + onlyIf(t.Packed, ">")
	case "function":
		if t.Vararg {
			list = append(list, "...")
		}
		return t.Element.Spelling + " (" + strings.Join(list, ", ") + ")"
	case "target":
		return "target(" + strings.Join(append(append([]string{Quote(t.Name)}, list...), t.Integers...), ", ") + ")"
	}
	space := onlyIf(t.AddrSpace != 0, " addrspace("+strconv.Itoa(t.AddrSpace)+")")
	if t.Element == nil {
		return "ptr" + space
	}
	return t.Element.Spelling + space + "*"
}

func onlyIf(condition bool, text string) string {
	if condition {
		return text
	}
	return ""
}
