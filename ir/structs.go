package ir

import (
	"slices"

	"github.com/irdl/irdl/internal/parallel"
)

// declareTypes names the structs, without their fields, and then reads the other names for types,
// which have no identity of their own.
func (p *parser) declareTypes(items []item) {
	var aliases []item
	p.m.typeNames.reserve(len(items))
	p.m.NamedTypes = make([]NamedType, 0, len(items))
	for _, it := range items {
		p.open(it.span)
		start, name := p.typeName()
		spelling := p.spellerAt(start)
		spelling.write("%", name)
		t := Type{Spelling: spelling.String(), Kind: "struct", Local: true}
		if p.acceptWord("opaque") {
			t.Kind = "opaque"
			p.expectEnd()
		} else if !p.atStruct() {
			aliases = append(aliases, it)
			continue
		}
		stored := p.storeType(&t)
		p.defineType(name, start, stored)
		p.m.NamedTypes = append(p.m.NamedTypes, NamedType{it.span, name, stored.Ref, makeSpan(p.start, int(it.span.End))})
	}
	for _, it := range aliases {
		p.open(it.span)
		start, name := p.typeName()
		p.defineType(name, start, p.parseType())
		p.expectEnd()
	}
}

func (p *parser) typeName() (start int, name string) {
	start = p.start
	name = canonicalName(p.take()[1:])
	p.expect('=')
	if !p.acceptWord("type") {
		p.expected("'type' (an instruction must be inside a function)")
	}
	return start, name
}

func (p *parser) defineType(name string, start int, t *Type) {
	if !p.m.typeNames.add(name, t) {
		fail(start, "type %%%s is defined twice", abbreviate(name))
	}
}

func (m *Module) readStructs() error {
	const structGrain = 512
	types, count := m.Types(), parallel.Batches(len(m.NamedTypes), structGrain)
	return parallel.Each(count, func(batch int) error {
		return m.withParser(func(p *parser) {
			for _, named := range m.NamedTypes[len(m.NamedTypes)*batch/count : len(m.NamedTypes)*(batch+1)/count] {
				if t := types[named.Type.Index()]; t.Kind == "struct" {
					p.open(named.fields)
					fields, packed := p.structFields()
					t.Fields, t.Packed = slices.Clone(fields), packed
					p.expectEnd()
				}
			}
		})
	})
}
