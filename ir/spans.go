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
	mentions, at := slices.Concat(t.mentions, m.foreignMentions[function]), code.startOf(function)
	for i := range mentions {
		mentions[i].Ref = at.shift(mentions[i].Ref)
	}
	slices.SortStableFunc(mentions, func(a, b Mention) int { return cmp.Compare(a.Span.Start, b.Span.Start) })
	return mentions, err
}

// checkForeignBlocks resolves the blocks that are named from outside their function's own labels.
func (m *Module) checkForeignBlocks(sections []*Code) (err error) {
	defer m.catch(&err)
	uses := slices.Clone(m.foreignBlocks.all())
	slices.SortFunc(uses, func(a, b *Mention) int { return cmp.Compare(a.Span.Start, b.Span.Start) })
	m.foreignMentions = map[Ref][]Mention{}
	for _, use := range uses {
		name := m.Slice(use.Span)
		code, after := &Code{}, sort.Search(len(sections), func(i int) bool { return sections[i].Blocks[0].Function > use.Ref })
		if after > 0 {
			code = sections[after-1]
		}
		block := m.ownLocal(code, use.Ref, name)
		if block.Kind() != KindBlock {
			fail(int(use.Span.Start)-1, "%s", misuse(abbreviate(name), true, block))
		}
		m.foreignMentions[use.Ref] = append(m.foreignMentions[use.Ref], Mention{Span: use.Span, Ref: block})
	}
	return nil
}

// Span returns the text that defines an entity. It is empty for what is interned by content,
// named types aside.
func (m *Module) Span(ref Ref) (span Span, err error) {
	var code *Code
	if ref.Kind() == KindBlock || ref.Kind() == KindInst {
		if code, err = m.Code(); err != nil {
			return Span{}, err
		}
	}
	return m.SpanIn(code, ref), nil
}

// SpanIn is Span with the indices of a section.
func (m *Module) SpanIn(code *Code, ref Ref) Span {
	switch index := ref.Index(); ref.Kind() {
	case KindGlobal:
		return m.Globals[index].Span
	case KindParam:
		return m.Params[index].Span
	case KindNode:
		return m.Nodes[index].Span
	case KindBlock:
		return code.Blocks[index].Span
	case KindInst:
		return code.Insts[index].Span
	case KindType:
		// Named types are the first to be interned, in the order of the text.
		if index < len(m.NamedTypes) {
			return m.NamedTypes[index].Span
		}
	default:
	}
	return Span{}
}
