package ir

import (
	"strings"

	"github.com/irdl/irdl/internal/parallel"
)

// Code decodes the bodies of all functions, once.
func (m *Module) Code() (*Code, error) { return m.code() }

// batch is what one parser decodes of the code: whole functions, or a stretch of one large function's blocks.
type batch struct {
	functions []Global
	stretch   Span // empty for whole functions

	code Code
	at   offsets
	// A stretch cannot know the names in the others, so it only lists its own.
	definitions []Mention
	uses        []localUse
}

func (m *Module) decodeCode() (*Code, error) {
	var whole, stretched []batch
	cuts := splitGlobals(m.Globals, func(g *Global) uint32 { return g.Body.size() })
	for i, end := range cuts[1:] {
		whole = append(whole, batch{functions: m.Globals[cuts[i]:end]})
		stretched = m.appendStretched(stretched, m.Globals[cuts[i]:end])
	}
	code, err := m.decodeBatches(stretched)
	if err != nil && len(stretched) > len(whole) { // a cut may be at fault, and the first error may lie elsewhere
		code, err = m.decodeBatches(whole)
	}
	if err != nil {
		return nil, err
	}
	return code, m.checkForeignBlocks(code)
}

func (m *Module) decodeBatches(batches []batch) (*Code, error) {
	err := parallel.Each(len(batches), func(i int) error {
		return m.withParser(func(p *parser) { p.batch(&batches[i]) })
	})
	if err != nil {
		return nil, err
	}
	code := join(batches)
	return code, m.linkStretches(code, batches)
}

func (p *parser) batch(b *batch) {
	if b.stretch.End != 0 {
		p.out = roomFor(int(b.stretch.size()), strings.Count(p.m.Slice(b.stretch), "\n"), 1)
		p.stretch(b)
	} else {
		size, lines := 0, 0
		for i := range b.functions {
			size, lines = size+int(b.functions[i].Body.size()), lines+strings.Count(p.m.Slice(b.functions[i].Body), "\n")
		}
		p.out = roomFor(size, lines, len(b.functions))
		for i := range b.functions {
			if b.functions[i].Body.End != 0 {
				p.body(&b.functions[i])
			}
		}
	}
	b.code = p.out
}

// roomFor allocates what some code is likely to need. Memory that stays unused is never touched,
// and so costs less than growing.
func roomFor(size, lines, functions int) Code {
	lines = min(lines, size/16) // they may be empty
	return Code{
		Blocks: make([]Block, 0, lines/4+functions), Insts: make([]Inst, 0, lines), Operands: make([]Ref, 0, size/16),
		OperandTypes: make([]Ref, 0, size/16),
		Records:      make([]Record, 0, size/120),
		Annotations:  Annotations{make([]TraitUse, 0, size/28), make([]Attachment, 0, size/120)},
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

func join(batches []batch) *Code {
	if len(batches) == 1 {
		return &batches[0].code
	}
	var end offsets
	for i := range batches {
		b := &batches[i].code
		batches[i].at = end
		end = offsets{end.blocks + len(b.Blocks), end.insts + len(b.Insts), end.operands + len(b.Operands),
			end.records + len(b.Records), end.bundles + len(b.Bundles), end.traits + len(b.Traits),
			end.attachments + len(b.Attachments)}
	}
	code := &Code{
		Blocks: makeLarge[Block](end.blocks), Insts: makeLarge[Inst](end.insts), Operands: makeLarge[Ref](end.operands),
		OperandTypes: makeLarge[Ref](end.operands),
		Records:      makeLarge[Record](end.records), Bundles: makeLarge[Bundle](end.bundles),
		Annotations: Annotations{makeLarge[TraitUse](end.traits), makeLarge[Attachment](end.attachments)},
	}
	_ = parallel.Each(len(batches), func(i int) error { // copying cannot fail
		code.place(&batches[i].code, batches[i].at)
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
	copy(c.OperandTypes[at.operands:], batch.OperandTypes)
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
