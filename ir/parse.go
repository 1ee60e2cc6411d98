package ir

import (
	"math"
	"math/bits"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/irdl/irdl/internal/parallel"
)

// The limits of what the reader takes.
const (
	// MaxSize is that of a module's text, in bytes.
	MaxSize = 1 << 30
	// MaxNesting is the depth of brackets, types, constants and inline metadata.
	MaxNesting = 500
	// MaxDigits is the length of an integer, whose conversion takes quadratic time.
	MaxDigits = 100_000
)

// Parse reads a module's text, which is SIL if its name or its first lines say so. An error about the text is a *diag.Message.
func Parse(name, text string) (*Module, error) {
	if err := checkContent(name, text); err != nil {
		return nil, err
	}
	m := &Module{Name: name, Text: text, globalNames: map[string]Ref{}, typeNames: map[string]*Type{}, comdatNames: map[string]bool{}}
	m.code, m.values = sync.OnceValues(m.decodeCode), sync.OnceValue(m.decodeValues)
	m.tables, m.lineStarts = sync.OnceValue(m.decodeTables), sync.OnceValue(m.findLineStarts)
	if isSIL(m) {
		if err := m.readSIL(); err != nil {
			return nil, err
		}
		return m, nil
	}
	outlines, err := m.scanOutline()
	if err != nil {
		return nil, explainForeign(m, err)
	}
	var lastGroups []Span
	err = m.withParser(func(p *parser) {
		m.numberNodes(outlines)
		var items []item
		for _, o := range outlines {
			items = append(items, o.items...)
		}
		lastGroups = p.declareNames(items)
		m.declareIntrinsics(outlines)
		p.definitions(items)
	})
	if err != nil {
		return nil, explainForeign(m, err)
	}
	if err := m.decodeSymbols(lastGroups); err != nil {
		return nil, err
	}
	m.TypedPointers = slices.ContainsFunc(outlines, func(o outline) bool { return o.uses.star }) &&
		!slices.ContainsFunc(m.Types(), func(t *Type) bool { return t.Kind == "pointer" && t.Element == nil })
	return m, m.withParser((*parser).typeSymbols)
}

// numberNodes indexes the metadata nodes and checks that all that are mentioned are defined.
func (m *Module) numberNodes(outlines []outline) {
	count := 0
	for _, o := range outlines {
		count += len(o.nodes)
	}
	m.Nodes = makeLarge[Node](count)[:0]
	m.nodeNumbers = numbering{dense: make([]Ref, 0, count), denseLimit: int64(len(m.Text) / 4)}
	for _, o := range outlines {
		m.Nodes = append(m.Nodes, o.nodes...)
	}
	for i := range m.Nodes {
		node := &m.Nodes[i]
		if m.nodeNumbers.get(int64(node.Number)) != 0 {
			fail(int(node.Span.Start), "!%d is defined twice", node.Number)
		}
		m.nodeNumbers.set(int64(node.Number), MakeRef(KindNode, i))
	}
	for _, o := range outlines {
		m.numberedExpressions = m.numberedExpressions || o.expressions
		if !m.definesAll(&o.uses) {
			m.eachNodeNumber(makeSpan(o.first, o.stop), func(at Span, number int64) bool {
				if m.nodeNumbers.get(number) == 0 {
					fail(int(at.Start), "undefined metadata !%d", number)
				}
				return true
			})
		}
	}
}

func (m *Module) definesAll(u *uses) bool {
	for i, word := range u.nodes {
		for ; word != 0; word &= word - 1 {
			if m.nodeNumbers.get(int64(i*64+bits.TrailingZeros64(word))) == 0 {
				return false
			}
		}
	}
	return !slices.ContainsFunc(u.farNodes, func(number int64) bool { return m.nodeNumbers.get(number) == 0 })
}

// declareNames makes globals and struct types known, since a use may come before the definition,
// and reads the target, on which types depend. It returns the last brackets of each global.
func (p *parser) declareNames(items []item) (lastGroups []Span) {
	m := p.m
	nextNumber := 0
	for _, it := range items {
		switch p.open(it.span); {
		case p.kind == tokenGlobal || p.atWord("define") || p.atWord("declare"):
			if it.name.End == 0 {
				fail(p.start, "this function has no name")
			}
			name := canonicalName(m.Slice(it.name)[1:])
			if name == noName {
				name = strconv.Itoa(nextNumber)
			}
			if isNumber(name) {
				number, _ := strconv.ParseInt(name, 10, 32) // one that is too large comes back as the greatest
				nextNumber = int(number) + 1
			}
			if m.globalNames[name] != 0 {
				fail(int(it.name.Start), "@%s is defined twice", abbreviate(name))
			}
			m.addGlobal(Global{Name: name, Span: it.span})
			lastGroups = append(lastGroups, it.lastGroup)
		case p.kind == tokenLocal:
			if start, name := p.typeName(); p.atStruct() || p.atWord("opaque") {
				p.defineType(name, start, p.internType(Type{Spelling: "%" + name, Kind: "opaque", Local: true}))
			}
		case p.acceptWord("target"):
			p.target()
		}
	}
	if m.DataLayout.Text == "" {
		m.DataLayout, _ = ParseDataLayout(layoutOfTarget(m.Triple)) // the tests check that each is well formed
		m.DataLayout.Implied = true
	}
	return lastGroups
}

func (m *Module) addGlobal(g Global) {
	m.globalNames[g.Name] = MakeRef(KindGlobal, len(m.Globals))
	m.Globals = append(m.Globals, g)
}

// declareIntrinsics adds those that are called but not declared, as LLVM does.
func (m *Module) declareIntrinsics(outlines []outline) {
	for _, o := range outlines {
		for _, use := range o.uses.intrinsics {
			if name := m.Slice(use)[1:]; m.LookupGlobal(name) == 0 {
				m.addGlobal(Global{Name: canonicalName(name), Linkage: "external"})
			}
		}
	}
}

func (p *parser) target() {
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
	if p.m.typeNames[name] != nil {
		fail(start, "type %%%s is defined twice", abbreviate(name))
	}
	p.m.typeNames[name] = t
}

func (p *parser) namedType(span Span) {
	start, name := p.typeName()
	switch t := p.m.typeNames[name]; {
	case p.acceptWord("opaque"):
	case p.atStruct():
		body := p.structType()
		t.Kind, t.Fields, t.Packed = body.Kind, body.Fields, body.Packed
	default: // another name for a type, which has no identity of its own
		p.defineType(name, start, p.parseType())
		return
	}
	p.m.NamedTypes = append(p.m.NamedTypes, NamedType{span, name, p.m.typeNames[name].Ref})
}

// definitions reads all items but globals and the target. Types come first, as the others may use them.
func (p *parser) definitions(items []item) {
	for _, it := range items {
		if p.m.Text[it.span.Start] == '%' {
			p.open(it.span)
			p.namedType(it.span)
			p.expectEnd()
		}
	}
	for _, it := range items {
		if p.open(it.span); p.definition(it.span) {
			p.expectEnd()
		}
	}
}

func (p *parser) definition(span Span) (read bool) {
	m := p.m
	switch {
	case p.kind == tokenComdat:
		comdat := Comdat{Span: span, Name: Unquote(p.take()[1:])}
		if m.comdatNames[comdat.Name] {
			fail(int(span.Start), "comdat $%s is defined twice", abbreviate(QuoteName(comdat.Name)))
		}
		m.comdatNames[comdat.Name] = true
		p.expect('=')
		if p.expectWord("comdat"); p.kind != tokenWord {
			p.expected("a selection kind")
		}
		comdat.Selection = p.take()
		m.Comdats = append(m.Comdats, comdat)
	case p.kind == tokenMetaName:
		p.namedMetadata(span)
	case p.kind == tokenSummary:
		p.summary(span)
	case p.acceptWord("attributes"):
		p.attributeGroup(span)
	case p.acceptWord("source_filename"):
		p.expect('=')
		m.SourceFilename = p.expectString()
	case p.acceptWord("module"):
		p.moduleAsm()
	case p.acceptWord("uselistorder"):
		p.typedConstant()
		p.useOrder()
	case p.acceptWord("uselistorder_bb"):
		p.foreignBlock()
		p.useOrder()
	default:
		return false
	}
	return true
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
	for p.out.Traits = p.out.Traits[:0]; !p.accept('}'); {
		if p.kind == tokenGroup {
			p.expected("an attribute")
		}
		p.attribute(FunctionSlot)
	}
	traits := p.m.AllTraits()
	for _, use := range p.out.Traits {
		group.Traits = append(group.Traits, traits[use.Trait])
	}
	p.m.Groups = append(p.m.Groups, group)
}

// splitGlobals cuts the globals into batches with about equal amounts of text to read.
// Batch i is from cuts[i] to cuts[i+1].
func splitGlobals(globals []Global, size func(*Global) uint32) (cuts []int) {
	const textGrain = 64 << 10
	total := 0
	for i := range globals {
		total += int(size(&globals[i]))
	}
	share, filled := total/parallel.Batches(total, textGrain), 0
	cuts = []int{0}
	for i := range globals {
		if filled > share {
			cuts, filled = append(cuts, i), 0
		}
		filled += int(size(&globals[i]))
	}
	return append(cuts, len(globals))
}

func (s Span) size() uint32 { return s.End - s.Start }

func (m *Module) decodeSymbols(lastGroups []Span) error {
	globals := m.Globals[:len(lastGroups)]
	cuts := splitGlobals(globals, func(g *Global) uint32 {
		if m.Text[g.Span.Start] == '@' {
			return g.Span.size()
		}
		const typicalHeader = 256
		return typicalHeader
	})
	params, annotations := make([][]Param, len(cuts)-1), make([]Annotations, len(cuts)-1)
	err := parallel.Each(len(cuts)-1, func(batch int) error {
		return m.withParser(func(p *parser) {
			for i := cuts[batch]; i < cuts[batch+1]; i++ {
				p.symbol(MakeRef(KindGlobal, i), &globals[i], lastGroups[i])
			}
			params[batch], annotations[batch] = p.params, p.out.Annotations
		})
	})
	for batch := range params {
		for i := cuts[batch]; i < cuts[batch+1]; i++ {
			globals[i].FirstParam += len(m.Params)
			globals[i].EndParam += len(m.Params)
		}
		m.Params = append(m.Params, params[batch]...)
		m.Traits = append(m.Traits, annotations[batch].Traits...)
		m.Attachments = append(m.Attachments, annotations[batch].Attachments...)
	}
	return err
}

// typeSymbols gives each global the type of its address.
func (p *parser) typeSymbols() {
	types := p.m.Types()
	for i := range p.m.Globals {
		var content *Type
		g := &p.m.Globals[i]
		if g.Type != 0 {
			content = types[g.Type.Index()]
		}
		g.Pointer = p.addressOf(content, g.AddrSpace).Ref
	}
}
