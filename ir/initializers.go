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
	values, err := m.data()
	return values[g.ref.Index()], err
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

// decodeData returns what skipData passed over, by the index of the global.
func (m *Module) decodeData() ([]Ref, error) {
	values, types := make([]Ref, len(m.Globals)), m.Types()
	cuts := splitGlobals(m.Globals, func(g *Global) uint32 { return g.data.size() })
	return values, parallel.Each(len(cuts)-1, func(batch int) error {
		return m.withParser(func(p *parser) {
			for i := cuts[batch]; i < cuts[batch+1]; i++ {
				if g := &m.Globals[i]; g.data.End != 0 {
					p.open(g.data)
					values[i] = p.constant(types[g.Type.Index()]).ref
					p.expectEnd()
				}
			}
		})
	})
}
