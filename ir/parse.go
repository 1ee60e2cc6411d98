package ir

import (
	"math/bits"
	"slices"
	"strconv"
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
	m := &Module{Name: name, Text: text}
	m.code, m.values = sync.OnceValues(m.decodeCode), sync.OnceValue(m.decodeValues)
	m.data, m.lineStarts = sync.OnceValues(m.decodeData), sync.OnceValue(m.findLineStarts)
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
	items := sortItems(outlines)
	if err := m.readDefinitions(outlines, &items); err != nil {
		return nil, explainForeign(m, err)
	}
	if err := m.decodeSymbols(items[symbolItem]); err != nil {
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

// readDefinitions reads all but the globals. Names come first, since a use may come before the
// definition, and the target, on which types depend.
func (m *Module) readDefinitions(outlines []outline, items *[itemClasses][]item) error {
	declarations := [...]func(*parser){
		func(*parser) { m.numberNodes(outlines) },
		func(*parser) { m.declareGlobals(items[symbolItem], outlines) },
		func(p *parser) { p.comdats(items[comdatItem]) },
		func(p *parser) {
			p.targets(items[targetItem])
			p.declareTypes(items[typeItem])
		},
	}
	if err := parallel.Each(len(declarations), func(i int) error { return m.withParser(declarations[i]) }); err != nil {
		return err
	}
	if err := m.readStructs(); err != nil {
		return err
	}
	return m.withParser(func(p *parser) {
		for _, it := range items[otherItem] {
			p.open(it.span)
			p.definition(it.span)
		}
	})
}

// declareGlobals includes the intrinsics that are called but not declared, as LLVM does.
func (m *Module) declareGlobals(items []item, outlines []outline) {
	m.Globals = makeLarge[Global](len(items))[:0]
	m.globalNames.reserve(len(items))
	nextNumber := 0
	for _, it := range items {
		if it.name.End == 0 {
			fail(int(it.span.Start), "this function has no name")
		}
		name := canonicalName(m.Slice(it.name)[1:])
		if name == noName {
			name = strconv.Itoa(nextNumber)
		}
		if isNumber(name) {
			number, _ := strconv.ParseInt(name, 10, 32) // one that is too large comes back as the greatest
			nextNumber = int(number) + 1
		}
		if !m.addGlobal(Global{Name: name, Span: it.span}) {
			fail(int(it.name.Start), "@%s is defined twice", abbreviate(name))
		}
	}
	for _, o := range outlines {
		for _, use := range o.uses.intrinsics {
			if name := m.Slice(use)[1:]; m.LookupGlobal(name) == 0 {
				m.addGlobal(Global{Name: canonicalName(name), Linkage: "external"})
			}
		}
	}
}

// addGlobal reports whether the name is new.
func (m *Module) addGlobal(g Global) bool {
	g.ref = MakeRef(KindGlobal, len(m.Globals))
	m.Globals = append(m.Globals, g)
	return m.globalNames.add(g.Name, g.ref)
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

func (m *Module) decodeSymbols(items []item) error {
	globals := m.Globals[:len(items)]
	cuts := splitGlobals(globals, func(g *Global) uint32 {
		if m.Text[g.Span.Start] == '@' {
			return g.Span.size()
		}
		const typicalHeader = 256
		return typicalHeader
	})
	params, traits, attachments := make([][]Param, len(cuts)-1), make([][]TraitUse, len(cuts)-1), make([][]Attachment, len(cuts)-1)
	err := parallel.Each(len(cuts)-1, func(batch int) error {
		return m.withParser(func(p *parser) {
			for i := cuts[batch]; i < cuts[batch+1]; i++ {
				p.symbol(&globals[i], items[i].lastGroup)
			}
			params[batch], traits[batch], attachments[batch] = p.params, p.out.Traits, p.out.Attachments
		})
	})
	for batch, before := 0, 0; batch < len(params); batch, before = batch+1, before+len(params[batch]) {
		for i := cuts[batch]; i < cuts[batch+1]; i++ {
			globals[i].FirstParam += before
			globals[i].EndParam += before
		}
	}
	m.Params, m.Traits, m.Attachments = slices.Concat(params...), slices.Concat(slices.Insert(traits, 0, m.Traits)...), slices.Concat(attachments...)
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
