package ir

import (
	"slices"
	"strconv"
	"sync"
	"sync/atomic"

	"github.com/irdl/irdl/diag"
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
func Parse(name, text string) (*Module, error) { return parse(name, text, outline{}) }

// parse takes the outline of the text's start, if that has been scanned.
func parse(name, text string, head outline) (*Module, error) {
	if err := checkContent(name, text); err != nil {
		return nil, err
	}
	m := &Module{Name: name, Text: text}
	m.values, m.fields, m.lineCounts = sync.OnceValue(m.decodeValues), sync.OnceValue(m.newNodeFields), sync.OnceValue(m.countLines)
	m.data = sync.OnceValue(func() []atomic.Uint32 { return make([]atomic.Uint32, len(m.Globals)) })
	if isSIL(m) {
		if err := m.readSIL(); err != nil {
			return nil, err
		}
		return m, nil
	}
	outlines, err := m.scanOutline(head)
	if err != nil {
		return nil, explainForeign(m, err)
	}
	for _, o := range outlines {
		m.globalUses, m.namedInlines = append(m.globalUses, o.uses.globals), m.namedInlines || o.uses.namedInline
	}
	items := sortItems(outlines)
	if err := m.readDefinitions(outlines, &items); err != nil {
		return nil, explainForeign(m, err)
	}
	if err := diag.CheckLineEnds(name, text); err != nil {
		return nil, err
	}
	if err := m.decodeSymbols(items[symbolItem]); err != nil {
		return nil, err
	}
	m.TypedPointers = slices.ContainsFunc(outlines, func(o outline) bool { return o.uses.star }) &&
		!slices.ContainsFunc(m.Types(), func(t *Type) bool { return t.Kind == "pointer" && t.Element == nil })
	return m, m.withParser((*parser).typeSymbols)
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
	before := 0
	for batch := range params {
		for i := cuts[batch]; i < cuts[batch+1]; i++ {
			globals[i].FirstParam += before
			globals[i].EndParam += before
		}
		before += len(params[batch])
	}
	m.Params, m.Attachments = slices.Concat(params...), slices.Concat(attachments...)
	m.Traits = append(slices.Concat(traits...), m.Traits...) // the module's own are there already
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
