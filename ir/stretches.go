package ir

import (
	"strings"

	"github.com/irdl/irdl/internal/parallel"
)

// stretchGrain is about the least text in a stretch. A function with less than twice that is read whole.
const stretchGrain = 512 << 10

// appendStretched adds the batches for some functions, with each large one cut into stretches.
func (m *Module) appendStretched(batches []batch, functions []Global) []batch {
	first := 0
	for i := range functions {
		stretches := m.cutAtLabels(functions[i].Body)
		if len(stretches) < 2 {
			continue
		}
		batches, first = append(batches, batch{functions: functions[first:i]}), i+1
		for _, stretch := range stretches {
			batches = append(batches, batch{functions: functions[i : i+1], stretch: stretch})
		}
	}
	return append(batches, batch{functions: functions[first:]})
}

// cutAtLabels cuts a large body, without its braces, at lines that look like the start of a block.
func (m *Module) cutAtLabels(body Span) (stretches []Span) {
	if body.size() < 2*stretchGrain || strings.Contains(m.Slice(body), "/*") { // such a comment may hold code
		return nil
	}
	text, start := m.Text[:body.End-1], int(body.Start+1)
	for share := int(body.size()) / parallel.Batches(int(body.size()), stretchGrain); start < len(text); {
		end := nextLabel(text, min(start+share, len(text)))
		stretches, start = append(stretches, makeSpan(start, end)), end
	}
	return stretches
}

func nextLabel(text string, from int) int {
	for line := range strings.Lines(text[from:]) {
		from += len(line)
		if end := skipName(text, from); end > from && byteAt(text, end) == ':' {
			break
		}
	}
	return from
}

func (p *parser) stretch(b *batch) {
	p.open(b.stretch)
	p.locals = locals{scope: oneStretch}
	for more := true; more; more = p.kind != tokenEnd {
		p.block(b.functions[0].ref)
	}
	b.definitions, b.uses, p.locals = p.locals.listed, p.locals.forward, locals{}
}

// link joins the stretches of a function, numbers its values and resolves their uses.
func (m *Module) link(stretches []batch) (code *Code, err error) {
	defer m.catch(&err)
	pieces := make([]*Code, len(stretches))
	for i := range stretches {
		pieces[i] = &stretches[i].code
	}
	code, starts := join(pieces)
	p, named := &parser{m: m, lexer: lexer{text: m.Text}}, 0
	for i := range stretches {
		for _, definition := range stretches[i].definitions {
			if !isDigit(m.Text[definition.Span.Start]) {
				named++
			}
		}
	}
	p.declareParams(&stretches[0].functions[0])
	p.locals.named.reserve(len(p.locals.named.entries) + named)
	for i := range stretches {
		for _, definition := range stretches[i].definitions {
			if ref := starts[i].shift(definition.Ref); ref.Kind() == KindBlock {
				code.Blocks[ref.Index()].Number = p.define(definition.Span, ref)
			} else {
				code.Insts[ref.Index()].Number = p.define(definition.Span, ref)
			}
		}
	}
	return code, parallel.Each(len(stretches), func(i int) (err error) { // these only read p
		defer m.catch(&err)
		operands := code.Operands[starts[i].operands:]
		for _, use := range stretches[i].uses {
			operands[use.operand] = p.resolve(use, p.lookupLocal(use.name))
		}
		return nil
	})
}
