package ir

import (
	"fmt"
	"math"
	"strconv"
)

// locals is the names of the function being read.
type locals struct {
	scope    scope
	numbered numbering
	named    dictionary[string, Ref]
	next     int64 // the number of the next unnamed value
	forward  []localUse
	listed   []Mention // the definitions in a stretch
}

// scope is how much of a function is being read.
type scope uint8

const (
	oneInstruction scope = iota
	oneStretch
	wholeFunction
)

type localUse struct {
	name    Span
	operand uint32
	label   bool
}

const maxLocalNumber = math.MaxInt32 - 1

func (p *parser) body(g *Global) {
	p.open(g.Body)
	p.declareParams(g)
	if p.next(); p.kind == '}' {
		fail(p.start, "a function's body needs at least one block")
	}
	for p.kind != '}' && !p.atWord("uselistorder") {
		p.block(g.ref)
	}
	for _, use := range p.locals.forward {
		p.out.Operands[use.operand] = p.resolve(use, p.lookupLocal(use.name))
	}
	for p.acceptWord("uselistorder") {
		if t := p.parseType(); p.kind == tokenLocal {
			use := localUse{name: makeSpan(p.start+1, p.end), label: t.Kind == "label"}
			p.resolve(use, p.lookupLocal(use.name))
			p.next()
		} else {
			p.constant(t)
		}
		p.useOrder()
	}
	p.expect('}')
}

func (p *parser) declareParams(g *Global) {
	l := &p.locals
	l.named.reset()
	l.numbered = numbering{dense: l.numbered.dense[:0], denseLimit: int64(g.Span.size())}
	l.scope, l.next, l.forward = wholeFunction, 0, l.forward[:0]
	for i := g.FirstParam; i < g.EndParam; i++ {
		param := &p.m.Params[i]
		if isNumber(param.Name) {
			number, _ := strconv.ParseInt(param.Name, 10, 64) // the header's reader has checked it
			l.numbered.set(number, MakeRef(KindParam, i))
			l.next = number + 1
		} else {
			p.defineName(param.Name, int(param.Span.Start), MakeRef(KindParam, i))
		}
	}
}

// define names a block or a result. An empty span gives it the next number.
func (p *parser) define(name Span, ref Ref) (number int32) {
	l := &p.locals
	if l.scope != wholeFunction {
		if l.scope == oneStretch {
			l.listed = push(l.listed, Mention{name, ref, true})
		}
		return Named
	}
	p.trace.mention(Mention{name, ref, true})
	written := p.text[name.Start:name.End]
	switch end, number := readDigits(written, 0); {
	case end == len(written) && 0 < end && end <= safeDigits && int64(number) >= l.next:
		l.next = int64(number)
	case isNumber(written):
		l.next = p.definedNumber(name, l.next)
	case written != "" && written != noName:
		p.defineName(canonicalName(written), int(name.Start), ref)
		return Named
	case l.next > maxLocalNumber:
		fail(int(name.Start), "there is no number left for this value")
	}
	l.numbered.set(l.next, ref)
	l.next++
	return int32(l.next - 1)
}

// definedNumber checks that a definition's number is not taken. Numbers may be skipped.
func (p *parser) definedNumber(name Span, next int64) int64 {
	number := p.decimal(int(name.Start), int(name.End), maxLocalNumber)
	if number < next {
		fail(int(name.Start), "%%%d is out of order: the next free number is %d", number, next)
	}
	return number
}

func (p *parser) defineName(name string, offset int, ref Ref) {
	if !p.locals.named.add(name, ref) {
		fail(offset, "%%%s is defined twice in this function", abbreviate(name))
	}
}

func (p *parser) lookupLocal(name Span) Ref {
	if isDigit(p.text[name.Start]) {
		return p.locals.numbered.get(p.decimal(int(name.Start), int(name.End), maxLocalNumber))
	}
	return lookupName(&p.locals.named, p.text[name.Start:name.End])
}

// useLocal adds the local at the current token to the operands.
func (p *parser) useLocal(t *Type, label bool) {
	use := localUse{makeSpan(p.start+1, p.end), uint32(len(p.out.Operands)), label}
	if p.patterns != nil {
		p.patterns.uses = append(p.patterns.uses, use)
	}
	p.addOperand(p.meet(use), t)
	p.next()
}

// meet returns the local that is used, or 0 if it will be resolved later.
func (p *parser) meet(use localUse) (ref Ref) {
	if p.locals.scope == wholeFunction {
		ref = p.lookupLocal(use.name)
	}
	if ref != 0 {
		p.resolve(use, ref)
	} else if p.locals.scope != oneInstruction {
		p.locals.forward = push(p.locals.forward, use)
	}
	return ref
}

func (p *parser) resolve(use localUse, ref Ref) Ref {
	if ref == 0 || use.label != (ref.Kind() == KindBlock) {
		fail(int(use.name.Start)-1, "%s", misuse(abbreviate(p.m.Slice(use.name)), use.label, ref))
	}
	p.trace.mention(Mention{Span: use.name, Ref: ref})
	return ref
}

func misuse(name string, label bool, ref Ref) string {
	wanted, other := "value", "block"
	if label {
		wanted, other = other, wanted
	}
	if ref == 0 {
		return fmt.Sprintf("undefined %s %%%s", wanted, name)
	}
	return fmt.Sprintf("%%%s is a %s, not a %s", name, other, wanted)
}

func (p *parser) block(function Ref) {
	start, ref := p.start, MakeRef(KindBlock, len(p.out.Blocks))
	name := makeSpan(start, start)
	if p.kind == tokenLabel {
		name.End = uint32(p.end - 1)
		p.next()
	}
	block := Block{Function: function, Number: p.define(name, ref), First: uint32(len(p.out.Insts))}
	for position, op := uint32(0), OpNone; !op.IsTerminator(); {
		if p.kind == '}' || p.kind == tokenLabel {
			fail(p.start, "the block before this has no terminator, such as 'ret' or 'br'")
		}
		if op = p.instruction(ref, position); !op.IsRecord() {
			position++
		}
	}
	block.Span, block.End = p.since(start), uint32(len(p.out.Insts))
	p.out.Blocks = append(p.out.Blocks, block)
}
