package ir

import (
	"encoding/binary"
	"math"
	"math/bits"
	"slices"
	"strings"
)

// Nine in ten instructions differ from an earlier one only in the locals, globals and nodes that they name.
// A parser keeps what it made of the first of each kind as a pattern, and fills that in for the others.

// pattern is a decoded instruction with holes. A hole is a Ref of kindHole, whose index counts the names in the text.
type pattern struct {
	op              Opcode
	result          *Type
	typeOperand     Ref
	location        Ref
	operands, types []Ref
	uses            []patternUse
	traits          []TraitUse
	attachments     []Attachment
	record          Record
}

const (
	kindHole   = KindType + 1
	unnumbered = math.MaxUint32
)

// patternUse is an operand that is a local.
type patternUse struct {
	operand, name uint8
	label         bool
}

const (
	longestPattern = 512
	maxNames       = 24
	maxPatterns    = 1 << 14
	// leastForPatterns is the size of code below which they do not repay their making.
	leastForPatterns = 32 << 10
)

// patterns is those that one parser knows, and the instruction that it is at.
type patterns struct {
	known map[string]*pattern

	key       [longestPattern + 16]byte // the instruction's text, with only the sigils of its names
	keyLength int
	names     [maxNames]Span   // with their sigils
	numbers   [maxNames]uint32 // or unnumbered
	refs      [maxNames]Ref    // what those that are not locals mean
	nameCount int
	end       int

	uses []localUse // those that the parser met, where it read the instruction itself
}

// usePatterns turns them on for a batch of code.
func (p *parser) usePatterns(size int) {
	if size < leastForPatterns || p.m.numberedExpressions { // there a node's number does not tell what it is
		return
	}
	if p.idlePatterns == nil {
		p.idlePatterns = &patterns{known: make(map[string]*pattern, 1024)}
	}
	p.patterns = p.idlePatterns
}

// scan takes the instruction that starts at an offset, if it fits. It only guesses where that ends, and which
// names are of types. A wrong guess makes no pattern, and so can match none.
func (s *patterns) scan(text string, at int) bool {
	length := 0
	for s.nameCount = 0; at+8 <= len(text) && length < longestPattern && s.nameCount < maxNames; {
		word := wordAt(text, at)
		binary.LittleEndian.PutUint64(s.key[length:], word)
		stops := bytesEqual(word|0x0404040404040404, '%') | bytesEqual(word, '@') | bytesEqual(word, '\n') // the first finds '!' too
		if stops == 0 {
			at, length = at+8, length+8
			continue
		}
		plain := bits.TrailingZeros64(stops) / 8
		at, length = at+plain, length+plain
		if text[at] == '\n' && !strings.HasPrefix(text[at+1:], "     ") { // LLVM indents the further lines of an instruction
			s.keyLength, s.end = length, len(strings.TrimSuffix(text[:at], "\r"))
			return true
		}
		end, number := readDigits(text, at+1)
		if end == at+1 {
			end, number = endOfName(text, at), unnumbered
		} else if end-at > safeDigits {
			return false
		}
		if length++; end > at+1 {
			s.names[s.nameCount], s.numbers[s.nameCount] = makeSpan(at, end), number
			s.key[length], length = '0', length+1 // no sigil is left with a digit after it
			s.nameCount++
		}
		at = end
	}
	return false
}

func wordAt(text string, at int) uint64 {
	b := text[at : at+8]
	return uint64(b[0]) | uint64(b[1])<<8 | uint64(b[2])<<16 | uint64(b[3])<<24 | uint64(b[4])<<32 | uint64(b[5])<<40 | uint64(b[6])<<48 | uint64(b[7])<<56
}

// bytesEqual has its lowest set bit in the first byte of a word that is c.
func bytesEqual(word uint64, c byte) uint64 {
	const ones = 0x0101010101010101
	word ^= ones * uint64(c)
	return (word - ones) &^ word & (ones << 7)
}

// endOfName passes over a sigil, and over the name after it unless that belongs to the pattern.
func endOfName(text string, sigil int) int {
	switch name := text[sigil+1:]; {
	case text[sigil] == '@' && !strings.HasPrefix(name, "llvm."),
		text[sigil] == '%' && !strings.HasPrefix(name, "struct.") && !strings.HasPrefix(name, "class.") && !strings.HasPrefix(name, "union."):
		return skipName(text, sigil+1)
	}
	return sigil + 1
}

// decodeByPattern is decode, by way of a pattern where there is one.
func (p *parser) decodeByPattern(inst *Inst) *Type {
	s, start := p.patterns, p.start
	s.uses, p.placed = s.uses[:0], false
	from := start
	if p.kind == tokenLocal { // the result's name is no part of a pattern
		from = p.end
	}
	if !s.scan(p.text, from) || !p.lookUpNames() {
		return p.decode(inst)
	}
	if known := s.known[string(s.key[:s.keyLength])]; known != nil {
		if p.seek(s.end); p.atNextInstruction() {
			p.fill(inst, known)
			return known.result
		}
		p.seek(start)
		return p.decode(inst)
	}
	before := offsets{traits: len(p.out.Traits), attachments: len(p.out.Attachments), bundles: len(p.out.Bundles)}
	result := p.decode(inst)
	if p.previous == s.end && !p.placed && len(p.out.Bundles) == before.bundles && len(s.known) < maxPatterns {
		p.learn(inst, result, before)
	}
	return result
}

// lookUpNames finds the globals and nodes, and reports whether all are defined.
func (p *parser) lookUpNames() bool {
	s := p.patterns
	for i, name := range s.names[:s.nameCount] {
		switch p.text[name.Start] {
		case '%':
			s.refs[i] = 0
			continue
		case '@':
			s.refs[i] = p.m.LookupGlobal(p.text[name.Start+1 : name.End])
		default:
			s.refs[i] = p.m.nodeNumbers.get(int64(s.numbers[i]))
		}
		if s.refs[i] == 0 {
			return false
		}
	}
	return true
}

// atNextInstruction reports whether the current token is sure not to continue an instruction that could end before it.
func (p *parser) atNextInstruction() bool {
	switch p.kind {
	case tokenLocal, tokenRecord, tokenLabel, '}':
		return true
	case tokenWord:
		return p.token() == "tail" || opcodeNamed(p.token()) != OpNone
	default:
		return false
	}
}

func (p *parser) fill(inst *Inst, from *pattern) {
	s, out := p.patterns, &p.out
	inst.Op, inst.TypeOperand, inst.Location = from.op, from.typeOperand, s.filled(from.location)
	for i, operand := range from.operands {
		out.Operands, out.OperandTypes = append(out.Operands, s.filled(operand)), append(out.OperandTypes, from.types[i])
	}
	for _, use := range from.uses {
		name, operand := s.names[use.name], inst.FirstOperand+uint32(use.operand)
		var ref Ref
		if number, defined := s.numbers[use.name], p.locals.numbered.dense; uint(number) < uint(len(defined)) {
			ref = defined[number]
		}
		if ref == 0 || use.label != (ref.Kind() == KindBlock) {
			ref = p.meet(localUse{Span{name.Start + 1, name.End}, operand, use.label})
		}
		out.Operands[operand] = ref
	}
	for _, use := range from.traits {
		out.Traits = push(out.Traits, TraitUse{p.owner, use.Slot, use.Trait})
	}
	for _, attachment := range from.attachments {
		out.Attachments = push(out.Attachments, Attachment{p.owner, attachment.Name, s.filled(attachment.Node)})
	}
	if from.op.IsRecord() {
		record := from.record
		record.Inst, record.Variable, record.AssignID = p.owner, s.filled(record.Variable), s.filled(record.AssignID)
		out.Records = append(out.Records, record)
	}
}

func (s *patterns) filled(ref Ref) Ref {
	if ref.Kind() == kindHole {
		return s.refs[ref.Index()]
	}
	return ref
}

// learn makes a pattern of the instruction just decoded, if each of its names proves to fill one hole.
func (p *parser) learn(inst *Inst, result *Type, before offsets) {
	s := p.patterns
	made := &pattern{
		op: inst.Op, result: result, typeOperand: inst.TypeOperand, location: inst.Location,
		operands: slices.Clone(p.out.Operands[inst.FirstOperand:]), types: p.out.OperandTypes[inst.FirstOperand:],
		traits: p.out.Traits[before.traits:], attachments: slices.Clone(p.out.Attachments[before.attachments:]),
	}
	var holes [maxNames]int
	for _, use := range s.uses {
		name := slices.Index(s.names[:s.nameCount], Span{use.name.Start - 1, use.name.End})
		if name < 0 {
			return
		}
		made.uses = append(made.uses, patternUse{uint8(use.operand - inst.FirstOperand), uint8(name), use.label})
		holes[name]++
	}
	open := func(ref *Ref) {
		if name := slices.Index(s.refs[:s.nameCount], *ref); name >= 0 && *ref != 0 {
			*ref = MakeRef(kindHole, name)
			holes[name]++
		}
	}
	for i := range made.operands {
		open(&made.operands[i])
	}
	for i := range made.attachments {
		open(&made.attachments[i].Node)
	}
	if open(&made.location); inst.Op.IsRecord() {
		made.record = p.out.Records[len(p.out.Records)-1]
		open(&made.record.Variable)
		open(&made.record.AssignID)
	}
	if !slices.ContainsFunc(holes[:s.nameCount], func(count int) bool { return count != 1 }) {
		s.known[string(s.key[:s.keyLength])] = made
	}
}
