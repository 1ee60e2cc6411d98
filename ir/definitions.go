package ir

import (
	"math"
	"strings"
)

func (p *parser) targets(items []item) {
	for _, it := range items {
		p.open(it.span)
		p.target()
	}
	if m := p.m; m.DataLayout.Text == "" {
		m.DataLayout, _ = ParseDataLayout(layoutOfTarget(m.Triple)) // the tests check that each is well formed
		m.DataLayout.Implied = true
	}
}

func (p *parser) target() {
	p.expectWord("target")
	layout := p.acceptWord("datalayout")
	if !layout && !p.acceptWord("triple") {
		p.expected("'triple' or 'datalayout'")
	}
	p.expect('=')
	start := p.start
	text := p.expectString()
	p.expectEnd()
	if !layout {
		p.m.Triple = text
		return
	}
	var err error
	if p.m.DataLayout, err = ParseDataLayout(text); err != nil {
		fail(start, "%v", err)
	}
}

func (p *parser) comdats(items []item) {
	p.m.comdatNames.reserve(len(items))
	p.m.Comdats = make([]Comdat, len(items))
	for i, it := range items {
		p.open(it.span)
		name := Unquote(p.take()[1:])
		if !p.m.comdatNames.add(name, true) {
			fail(int(it.span.Start), "comdat $%s is defined twice", abbreviate(QuoteName(name)))
		}
		p.expect('=')
		if p.expectWord("comdat"); p.kind != tokenWord {
			p.expected("a selection kind")
		}
		p.m.Comdats[i] = Comdat{it.span, name, p.take()}
		p.expectEnd()
	}
}

func (p *parser) definition(span Span) {
	switch {
	case p.kind == tokenMetaName:
		p.namedMetadata(span)
	case p.kind == tokenSummary:
		p.summary(span)
	case p.acceptWord("attributes"):
		p.attributeGroup(span)
	case p.acceptWord("source_filename"):
		p.expect('=')
		p.m.SourceFilename = p.expectString()
	case p.acceptWord("module"):
		p.moduleAsm()
	case p.acceptWord("uselistorder"):
		p.typedConstant()
		p.useOrder()
	case p.acceptWord("uselistorder_bb"):
		p.foreignBlock()
		p.useOrder()
	default: // deplibs, which has long meant nothing
		return
	}
	p.expectEnd()
}

// moduleAsm reads lines of assembly. Their settings, such as target_cpu, become the module's properties.
func (p *parser) moduleAsm() {
	p.expectWord("asm")
	p.owner, p.out.Traits = MakeRef(KindModule, 0), p.out.Traits[:0]
	if p.accept('(') {
		for first := true; p.more(')', first); first = false {
			start := p.start
			if p.kind != tokenLabel {
				p.expected("a setting's name and a colon")
			}
			p.stringProperty("asm_"+strings.TrimSuffix(p.take(), ":"), start)
		}
	}
	p.m.Traits = append(p.m.Traits, p.out.Traits...)
	for more := true; more; more = p.kind == tokenString {
		p.m.Asm = append(p.m.Asm, p.expectString())
	}
}

// useOrder reads the ", { 1, 0 }" of a uselistorder directive, which has no bearing on meaning.
func (p *parser) useOrder() {
	p.expect(',')
	p.expect('{')
	for first := true; p.more('}', first); first = false {
		p.expectNumber(math.MaxUint32)
	}
}

func (p *parser) namedMetadata(span Span) {
	named := NamedMetadata{Span: span, Name: Unquote(p.take()[1:])}
	p.expect('=')
	p.expect('!')
	p.expect('{')
	for p.more('}', named.Nodes == nil) {
		named.Nodes = append(named.Nodes, p.nodeRef())
	}
	p.m.NamedMetadata = append(p.m.NamedMetadata, named)
}

func (p *parser) summary(span Span) {
	summary := Summary{Span: span, Number: int(p.decimal(p.start+1, p.end, math.MaxInt32))}
	p.next()
	if p.expect('='); p.kind != tokenLabel {
		p.expected("the kind of a summary entry")
	}
	summary.Kind = strings.TrimSuffix(p.take(), ":")
	start := p.start
	if p.kind == '(' {
		p.skipGroup(nil)
	} else if !p.accept(tokenInteger) {
		p.expected("'(' or a number")
	}
	summary.Value = p.since(start)
	p.m.Summaries = append(p.m.Summaries, summary)
}

func (p *parser) attributeGroup(span Span) {
	if p.kind != tokenGroup {
		p.expected("a group such as #0")
	}
	group := AttributeGroup{Span: span, Number: int(p.decimal(p.start+1, p.end, math.MaxInt32))}
	p.next()
	p.expect('=')
	p.expect('{')
	for ; !p.accept('}'); p.out.Traits = p.out.Traits[:0] {
		if p.kind == tokenGroup {
			p.expected("an attribute")
		}
		group.Traits = append(group.Traits, p.attribute(FunctionSlot))
	}
	p.m.Groups = append(p.m.Groups, group)
}
