package ir

import (
	"cmp"
	"slices"
	"sort"
)

// trace collects spans while a piece of text is read again. A nil trace collects nothing.
type trace struct {
	parts          []Part
	mentions       []Mention
	values, labels int
}

func (t *trace) add(part Part) {
	if t != nil {
		t.parts = append(t.parts, part)
	}
}

func (t *trace) mention(mention Mention) {
	if t != nil {
		t.mentions = append(t.mentions, mention)
	}
}

func (t *trace) operand(label bool, span, value Span) {
	if t != nil {
		t.addOperand(label, span, value)
	}
}

func (t *trace) addOperand(label bool, span, value Span) {
	kind, count := PartOperand, &t.values
	if label {
		kind, count = PartLabel, &t.labels
	}
	t.add(Part{Kind: kind, Slot: *count, Span: span, Value: value})
	*count++
}

func (t *trace) recordField(name string, span, value Span) {
	if t != nil {
		t.add(Part{Kind: PartRecordField, Name: name, Span: span, Value: value})
	}
}

func (t *trace) startAtTarget() {
	if t != nil {
		t.values = -1
	}
}

// suspend and resume leave out the parts that are read between them, which are those of a constant.
func (t *trace) suspend() int {
	if t == nil {
		return 0
	}
	return len(t.parts)
}

func (t *trace) resume(count int) {
	if t != nil {
		t.parts = t.parts[:count]
	}
}

// Parts returns the pieces of an instruction, a record or a global's header, in the order of
// their ends. Other entities have none, nor has SIL.
func (m *Module) Parts(ref Ref) ([]Part, error) {
	span, err := m.Span(ref)
	if err != nil || span.End == 0 || m.SIL != nil {
		return nil, err
	}
	t := trace{parts: make([]Part, 0, 8)}
	err = m.withParser(func(p *parser) {
		p.trace = &t
		if ref.Kind() == KindGlobal {
			p.rereadSymbol(ref)
		} else if ref.Kind() == KindInst {
			p.open(span)
			p.instruction(0, 0)
		}
	})
	return t.parts, err
}

func (p *parser) rereadSymbol(ref Ref) {
	g := &p.m.Globals[ref.Index()]
	p.symbol(&Global{Name: g.Name, Span: g.Span, ref: ref}, g.Body)
}

// Mentions returns each place that names a parameter, block or instruction of a defined function,
// in the order of the text. That includes blockaddress constants anywhere in the module, but no comments.
func (m *Module) Mentions(function Ref) ([]Mention, error) {
	code, err := m.Code()
	g := &m.Globals[function.Index()]
	if err != nil || g.Body.End == 0 || m.SIL != nil {
		return nil, err
	}
	var t trace
	err = m.withParser(func(p *parser) {
		p.trace = &t
		p.rereadSymbol(function)
		for i := range t.mentions {
			t.mentions[i].Ref += Ref(g.FirstParam)
		}
		p.body(g)
	})
	first, _ := code.BlocksOf(function)
	at := offsets{blocks: first, insts: int(code.Blocks[first].First)}
	for i := range t.mentions {
		t.mentions[i].Ref = at.shift(t.mentions[i].Ref)
	}
	mentions := slices.Concat(t.mentions, code.foreignMentions[function])
	slices.SortStableFunc(mentions, func(a, b Mention) int { return cmp.Compare(a.Span.Start, b.Span.Start) })
	return mentions, err
}

// checkForeignBlocks resolves the blocks that are named from outside their function's own labels.
func (m *Module) checkForeignBlocks(code *Code) (err error) {
	defer m.catch(&err)
	uses := slices.Clone(m.foreignBlocks.all())
	slices.SortFunc(uses, func(a, b *Mention) int { return cmp.Compare(a.Span.Start, b.Span.Start) })
	code.foreignMentions = map[Ref][]Mention{}
	for _, use := range uses {
		name := m.Slice(use.Span)
		block := m.lookupLocal(code, use.Ref, name)
		if block.Kind() != KindBlock {
			fail(int(use.Span.Start)-1, "%s", misuse(abbreviate(name), true, block))
		}
		code.foreignMentions[use.Ref] = append(code.foreignMentions[use.Ref], Mention{Span: use.Span, Ref: block})
	}
	return nil
}

// BlocksOf returns the range of Blocks that belongs to a function.
func (c *Code) BlocksOf(function Ref) (first, end int) {
	from := func(f Ref) int {
		return sort.Search(len(c.Blocks), func(i int) bool { return c.Blocks[i].Function >= f })
	}
	return from(function), from(function + 1)
}

// Span returns the text that defines an entity. It is empty for what is interned by content,
// named types aside.
func (m *Module) Span(ref Ref) (Span, error) {
	switch index := ref.Index(); ref.Kind() {
	case KindGlobal:
		return m.Globals[index].Span, nil
	case KindParam:
		return m.Params[index].Span, nil
	case KindNode:
		return m.Nodes[index].Span, nil
	case KindType:
		// Named types are the first to be interned, in the order of the text.
		if index < len(m.NamedTypes) {
			return m.NamedTypes[index].Span, nil
		}
	case KindBlock, KindInst:
		code, err := m.Code()
		if err != nil {
			return Span{}, err
		}
		if ref.Kind() == KindBlock {
			return code.Blocks[index].Span, nil
		}
		return code.Insts[index].Span, nil
	default:
	}
	return Span{}, nil
}
