package ir

import (
	"strings"

	"github.com/irdl/irdl/internal/parallel"
)

// Initializer returns a variable's initialiser, an alias's aliasee or an ifunc's resolver, or else 0.
func (m *Module) Initializer(g *Global) (Ref, error) {
	if g.data.End == 0 {
		return g.initial, nil
	}
	value := &m.data()[g.ref.Index()]
	if ref := Ref(value.Load()); ref != 0 {
		return ref, nil
	}
	err := m.withParser(func(p *parser) {
		p.open(g.data)
		ref := p.constant(m.Type(g.Type)).ref
		p.expectEnd()
		value.Store(uint32(ref))
	})
	return Ref(value.Load()), err
}

// skipData passes over an initialiser that is a string, or an array or struct that names no global.
// Few queries need those, and no edit elsewhere can break them. It returns an empty span for any other.
func (p *parser) skipData(lastGroup Span) Span {
	start := p.start
	switch {
	case p.atWord("c") && p.peek() == '"':
		p.next()
		p.expectStringToken()
	case (p.kind == '[' || p.atStruct()) && strings.IndexByte(p.text[start:], '@') < 0:
		packed := p.accept('<')
		if p.skipKnownGroup(lastGroup); packed {
			p.expect('>')
		}
	default:
		return Span{}
	}
	p.trace.add(Part{Kind: PartOperand, Span: p.since(start), Value: p.since(start)})
	return p.since(start)
}

// DecodeInitializers decodes all of them, on all cores.
func (m *Module) DecodeInitializers() error {
	cuts := splitGlobals(m.Globals, func(g *Global) uint32 { return g.data.size() })
	return parallel.Each(len(cuts)-1, func(batch int) (err error) {
		for i := cuts[batch]; i < cuts[batch+1] && err == nil; i++ {
			_, err = m.Initializer(&m.Globals[i])
		}
		return err
	})
}
