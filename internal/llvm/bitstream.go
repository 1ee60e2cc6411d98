package llvm

import "strings"

// The entries that every block may hold, and the ways to write an operand. See LLVM's BitCodeFormat.
const (
	enterSubblock  = 1
	defineAbbrev   = 2
	unabbreviated  = 3
	firstAbbrev    = 4
	encodingFixed  = 1
	encodingArray  = 3
	encodingChar6  = 4
	char6Alphabet  = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._"
	topAbbrevWidth = 2
)

// bitstream reads the numbers of a bitcode file. Past its end they are 0.
type bitstream struct {
	data string
	bit  int
}

func (s *bitstream) overrun() bool { return s.bit > 8*len(s.data) }

func (s *bitstream) fixed(width uint64) (n uint64) {
	for i := range min(width, 64) {
		if at := s.bit / 8; at < len(s.data) {
			n |= uint64(s.data[at]>>(s.bit%8)&1) << i
		}
		s.bit++
	}
	return n
}

func (s *bitstream) variable(width uint64) (n uint64) {
	for shift, more := uint64(0), true; more && shift < 64; shift += width - 1 {
		n |= s.fixed(width-1) << shift
		more = s.fixed(1) == 1
	}
	return n
}

// block is a block at the top of a file.
type block struct {
	id, abbrevWidth uint64
	whole, body     string
}

// readBlock reads the block that some bytes start with.
func readBlock(data string) (b block, ok bool) {
	s := bitstream{data: data}
	if s.fixed(topAbbrevWidth) != enterSubblock {
		return b, false
	}
	b.id, b.abbrevWidth = s.variable(8), s.variable(4)
	s.bit = (s.bit + 31) &^ 31
	length := 4 * s.fixed(32)
	start := s.bit / 8
	if s.overrun() || length > uint64(len(data)-start) {
		return b, false
	}
	b.whole = data[:start+int(length)]
	b.body = b.whole[start:]
	return b, true
}

// firstString reads the first record of a block as text. It is "" unless the record is a code and a list of characters.
func (b block) firstString() string {
	s := bitstream{data: b.body}
	var character func() uint64
	entry := s.fixed(b.abbrevWidth)
	if entry == defineAbbrev {
		character = s.stringAbbreviation()
		entry = s.fixed(b.abbrevWidth)
	}
	if entry == unabbreviated { // as when the text has a character that the abbreviation lacks
		s.variable(6)
		character = func() uint64 { return s.variable(6) }
	} else if entry != firstAbbrev || character == nil {
		return ""
	}
	const longest = 200
	var text strings.Builder
	for range min(s.variable(6), longest) {
		text.WriteByte(byte(character()))
	}
	return text.String()
}

// stringAbbreviation reads the abbreviation of a literal code and an array, and returns a reader of one item, or nil.
func (s *bitstream) stringAbbreviation() func() uint64 {
	const codeArrayAndItem, literal = 3, 1
	if s.variable(5) != codeArrayAndItem || s.fixed(1) != literal {
		return nil
	}
	s.variable(8)
	encoding := func() uint64 { return s.fixed(4) >> 1 } // after the bit that marks a literal
	if encoding() != encodingArray {
		return nil
	}
	switch encoding() {
	case encodingChar6:
		return func() uint64 { return uint64(char6Alphabet[s.fixed(6)]) }
	case encodingFixed:
		width := s.variable(5)
		return func() uint64 { return s.fixed(width) }
	}
	return nil
}
