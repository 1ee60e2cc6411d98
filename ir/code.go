package ir

import (
	"slices"
	"sort"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/irdl/irdl/internal/parallel"
)

// decodedBodies holds the bodies of all functions once they are asked for.
type decodedBodies struct {
	sync.Mutex
	done     atomic.Bool
	sections []*Code
	err      error
}

// Code decodes the bodies of all functions, once.
func (m *Module) Code() (*Code, error) {
	m.bodies.Lock()
	defer m.bodies.Unlock()
	sections, err := m.sections()
	if err != nil {
		return nil, err
	}
	if len(sections) != 1 {
		whole, _ := join(sections)
		m.bodies.sections = []*Code{whole}
	}
	return m.bodies.sections[0], nil
}

// Sections is Code in pieces, which spares the time and memory to join them. Each holds consecutive
// functions, and its indices count from its own start.
func (m *Module) Sections() ([]*Code, error) {
	m.bodies.Lock()
	defer m.bodies.Unlock()
	return m.sections()
}

func (m *Module) sections() ([]*Code, error) {
	if b := &m.bodies; !b.done.Load() {
		if b.sections, b.err = m.decodeBodies(m.Globals); b.err == nil {
			b.err = m.checkForeignBlocks(b.sections)
		}
		b.done.Store(true)
	}
	return m.bodies.sections, m.bodies.err
}

// HasCode reports whether all bodies have been decoded, and are sound.
func (m *Module) HasCode() bool { return m.bodies.done.Load() && m.bodies.err == nil }

// Body decodes one defined function of LLVM IR as a section of its own. It does so anew at each call.
func (m *Module) Body(function Ref) (*Code, error) {
	sections, err := m.decodeBodies(m.Globals[function.Index():][:1])
	if err != nil {
		return nil, err
	}
	return sections[0], nil
}

// batch is what one parser decodes of the code: whole functions, or a stretch of one large function's blocks.
type batch struct {
	functions []Global
	stretch   Span // empty for whole functions

	code Code
	// A stretch cannot know the names in the others, so it only lists its own.
	definitions []Mention
	uses        []localUse
}

func (m *Module) decodeBodies(globals []Global) ([]*Code, error) {
	var whole, stretched []batch
	cuts := splitGlobals(globals, func(g *Global) uint32 { return g.Body.size() })
	for i, end := range cuts[1:] {
		whole = append(whole, batch{functions: globals[cuts[i]:end]})
		stretched = m.appendStretched(stretched, globals[cuts[i]:end])
	}
	sections, err := m.decodeBatches(stretched)
	if err != nil && len(stretched) > len(whole) { // a cut may be at fault, and the first error may lie elsewhere
		return m.decodeBatches(whole)
	}
	return sections, err
}

// decodeBatches returns a section for each batch of whole functions that has any code, and one for each function in stretches.
func (m *Module) decodeBatches(batches []batch) ([]*Code, error) {
	err := parallel.Each(len(batches), func(i int) error {
		return m.withParser(func(p *parser) { p.batch(&batches[i]) })
	})
	var sections []*Code
	for len(batches) > 0 && err == nil {
		code, count := new(batches[0].code), 1
		if batches[0].stretch.End != 0 { // whole functions, if only none, come after the last stretch
			count = slices.IndexFunc(batches, func(b batch) bool { return b.stretch.End == 0 })
			code, err = m.link(batches[:count])
		}
		if batches = batches[count:]; err == nil && len(code.Blocks) > 0 {
			sections = append(sections, code)
		}
	}
	return sections, err
}

func (p *parser) batch(b *batch) {
	if b.stretch.End != 0 {
		p.out = roomFor(int(b.stretch.size()), strings.Count(p.m.Slice(b.stretch), "\n"), 1)
		p.usePatterns(int(b.stretch.size()))
		p.stretch(b)
	} else {
		size, lines := 0, 0
		for i := range b.functions {
			size, lines = size+int(b.functions[i].Body.size()), lines+strings.Count(p.m.Slice(b.functions[i].Body), "\n")
		}
		p.out = roomFor(size, lines, len(b.functions))
		p.usePatterns(size)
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

// offsets is where a piece of code starts in a larger one.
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

// join makes one Code of several, and returns where each starts in it.
func join(pieces []*Code) (*Code, []offsets) {
	var end offsets
	starts := make([]offsets, len(pieces))
	for i, b := range pieces {
		starts[i] = end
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
	_ = parallel.Each(len(pieces), func(i int) error { // copying cannot fail
		code.place(pieces[i], starts[i])
		return nil
	})
	return code, starts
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

// BlocksOf returns the range of Blocks that belongs to a function.
func (c *Code) BlocksOf(function Ref) (first, end int) {
	from := func(f Ref) int {
		return sort.Search(len(c.Blocks), func(i int) bool { return c.Blocks[i].Function >= f })
	}
	return from(function), from(function + 1)
}

// startOf returns where the blocks and instructions of a function start.
func (c *Code) startOf(function Ref) offsets {
	first, end := c.BlocksOf(function)
	if first == end {
		return offsets{}
	}
	return offsets{blocks: first, insts: int(c.Blocks[first].First)}
}
