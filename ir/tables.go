package ir

import (
	"strings"

	"github.com/irdl/irdl/internal/parallel"
)

// leastTable is the length of definition from which an initialiser is decoded only on demand.
const leastTable = 16 << 10

// table is a large initialiser. Its value is set by decodeTables.
type table struct {
	span  Span
	typ   *Type
	value Ref
}

// Initializer returns a variable's initialiser, an alias's aliasee or an ifunc's resolver, or else 0.
func (m *Module) Initializer(g *Global) (Ref, error) {
	if g.table == nil {
		return g.initial, nil
	}
	err := m.tables()
	return g.table.value, err
}

// skipTable passes over a large array or struct. It returns nil if there is none, or if it names
// a block, which the decoding of bodies has to know of.
func (p *parser) skipTable(t *Type, lastGroup Span) *table {
	start := p.start
	if rest := p.text[start:]; len(rest) < leastTable || p.kind != '[' && !p.atStruct() || strings.Contains(rest, "blockaddress") {
		return nil
	}
	packed := p.accept('<')
	if p.skipKnownGroup(lastGroup); packed {
		p.expect('>')
	}
	p.trace.add(Part{Kind: PartOperand, Span: p.since(start), Value: p.since(start)})
	return &table{span: p.since(start), typ: t}
}

// skipKnownGroup passes over brackets, at once if they are those that the outline has measured.
func (p *parser) skipKnownGroup(known Span) {
	if int(known.Start) == p.start {
		p.seek(int(known.End))
	} else {
		p.skipGroup(nil)
	}
}

func (m *Module) decodeTables() error {
	var tables []*table
	for i := range m.Globals {
		if t := m.Globals[i].table; t != nil {
			tables = append(tables, t)
		}
	}
	return parallel.Each(len(tables), func(i int) error {
		return m.withParser(func(p *parser) {
			p.open(tables[i].span)
			tables[i].value = p.constant(tables[i].typ).ref
			p.expectEnd()
		})
	})
}
