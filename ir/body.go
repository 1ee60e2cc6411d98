package ir

import (
	"fmt"
	"math"
	"strconv"

	"github.com/irdl/irdl/internal/parallel"
)

// Code decodes the bodies of all functions, once.
func (m *Module) Code() (*Code, error) { return m.code() }

func (m *Module) decodeCode() (*Code, error) {
	cuts := splitGlobals(m.Globals, func(g *Global) uint32 { return g.Body.size() })
	batches := make([]Code, len(cuts)-1)
	err := parallel.Each(len(batches), func(batch int) error {
		return m.withParser(func(p *parser) {
			p.out = roomFor(m.Globals[cuts[batch]:cuts[batch+1]])
			for i := cuts[batch]; i < cuts[batch+1]; i++ {
				if m.Globals[i].Body.End != 0 {
					p.body(MakeRef(KindGlobal, i))
				}
			}
			batches[batch] = p.out
		})
	})
	if err != nil {
		return nil, err
	}
	code := join(batches)
	return code, m.checkForeignBlocks(code)
}

// roomFor allocates what the bodies of some functions are likely to need. Memory that stays
// unused is never touched, and so costs less than growing.
func roomFor(globals []Global) Code {
	size := 0
	for i := range globals {
		size += int(globals[i].Body.size())
	}
	return Code{
		Blocks: make([]Block, 0, size/200), Insts: make([]Inst, 0, size/36), Operands: make([]Ref, 0, size/20),
		Records:     make([]Record, 0, size/120),
		Annotations: Annotations{make([]TraitUse, 0, size/28), make([]Attachment, 0, size/120)},
	}
}

// offsets is where a batch starts in the whole.
type offsets struct{ blocks, insts, operands, records, bundles, traits, attachments int }

func (o offsets) shift(ref Ref) Ref {
	switch ref.Kind() {
	case KindInst:
		return ref + Ref(o.insts)
	case KindBlock:
		return ref + Ref(o.blocks)
	default:
		return ref
	}
}

func join(batches []Code) *Code {
	if len(batches) == 1 {
		return &batches[0]
	}
	starts := make([]offsets, len(batches))
	var end offsets
	for i, b := range batches {
		starts[i] = end
		end = offsets{end.blocks + len(b.Blocks), end.insts + len(b.Insts), end.operands + len(b.Operands),
			end.records + len(b.Records), end.bundles + len(b.Bundles), end.traits + len(b.Traits),
			end.attachments + len(b.Attachments)}
	}
	code := &Code{
		Blocks: makeLarge[Block](end.blocks), Insts: makeLarge[Inst](end.insts), Operands: makeLarge[Ref](end.operands),
		Records: makeLarge[Record](end.records), Bundles: makeLarge[Bundle](end.bundles),
		Annotations: Annotations{makeLarge[TraitUse](end.traits), makeLarge[Attachment](end.attachments)},
	}
	_ = parallel.Each(len(batches), func(i int) error { // copying cannot fail
		code.place(&batches[i], starts[i])
		return nil
	})
	return code
}

func (c *Code) place(batch *Code, at offsets) {
	for i, block := range batch.Blocks {
		block.First, block.End = block.First+uint32(at.insts), block.End+uint32(at.insts)
		c.Blocks[at.blocks+i] = block
	}
	for i, inst := range batch.Insts {
		inst.Block, inst.FirstOperand = at.shift(inst.Block), inst.FirstOperand+uint32(at.operands)
		c.Insts[at.insts+i] = inst
	}
	for i, operand := range batch.Operands {
		c.Operands[at.operands+i] = at.shift(operand)
	}
	for i, record := range batch.Records {
		record.Inst = at.shift(record.Inst)
		c.Records[at.records+i] = record
	}
	for i, bundle := range batch.Bundles {
		bundle.Inst = at.shift(bundle.Inst)
		c.Bundles[at.bundles+i] = bundle
	}
	for i, use := range batch.Traits {
		use.Owner = at.shift(use.Owner)
		c.Traits[at.traits+i] = use
	}
	for i, attachment := range batch.Attachments {
		attachment.Owner = at.shift(attachment.Owner)
		c.Attachments[at.attachments+i] = attachment
	}
}

// locals is the names of the function being read.
type locals struct {
	active   bool // false while one instruction is read apart from its function
	numbered numbering
	named    map[string]Ref
	next     int64 // the number of the next unnamed value
	forward  []localUse
}

type localUse struct {
	name    Span
	operand int
	label   bool
}

const maxLocalNumber = math.MaxInt32 - 1

func (p *parser) body(function Ref) {
	g := &p.m.Globals[function.Index()]
	p.open(g.Body)
	p.declareParams(g)
	if p.next(); p.kind == '}' {
		fail(p.start, "a function's body needs at least one block")
	}
	for p.kind != '}' && !p.atWord("uselistorder") {
		p.block(function)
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
	const reusableNames = 256
	l := &p.locals
	if l.named == nil || len(l.named) > reusableNames {
		l.named = map[string]Ref{}
	}
	clear(l.named)
	l.numbered = numbering{dense: l.numbered.dense[:0], denseLimit: int64(g.Span.size())}
	l.active, l.next, l.forward = true, 0, l.forward[:0]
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
	if !l.active {
		return Named
	}
	p.trace.mention(Mention{name, ref, true})
	if written := p.text[name.Start:name.End]; isNumber(written) {
		l.next = p.definedNumber(name, l.next)
	} else if written != "" && written != noName {
		p.defineName(canonicalName(written), int(name.Start), ref)
		return Named
	} else if l.next > maxLocalNumber {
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
	before := len(p.locals.named)
	if p.locals.named[name] = ref; len(p.locals.named) == before {
		fail(offset, "%%%s is defined twice in this function", abbreviate(name))
	}
}

func (p *parser) lookupLocal(name Span) Ref {
	if isDigit(p.text[name.Start]) {
		return p.locals.numbered.get(p.decimal(int(name.Start), int(name.End), maxLocalNumber))
	}
	return p.locals.named[canonicalName(p.text[name.Start:name.End])]
}

// useLocal adds the local at the current token to the operands.
func (p *parser) useLocal(label bool) {
	use := localUse{makeSpan(p.start+1, p.end), len(p.out.Operands), label}
	var ref Ref
	if p.locals.active {
		if ref = p.lookupLocal(use.name); ref != 0 {
			p.resolve(use, ref)
		} else {
			p.locals.forward = append(p.locals.forward, use)
		}
	}
	p.out.Operands = append(p.out.Operands, ref)
	p.next()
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
