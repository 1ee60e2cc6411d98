package facts

import (
	"maps"
	"slices"
	"sort"
	"sync"
	"sync/atomic"

	"github.com/irdl/irdl/engine/value"
	"github.com/irdl/irdl/ir"
)

// section is the decoded code of consecutive functions, with ids. A function that is needed before the
// rest gets a section and ids of its own, and keeps them.
type section struct {
	*ir.Code
	numbering
	blocks, items span // what it takes of Code
	// base turns an index of Code into one of the module's Code. It is set once all bodies are decoded.
	base [ir.KindInst + 1]int
}

// bodies holds the sections of a module.
type bodies struct {
	sync.Mutex
	alone      map[ir.Ref]*section
	aloneBytes int
	all        atomic.Pointer[[]*section] // in the order of the text
}

// maxAlone bounds the functions with ids of their own, since each leaves a gap after them.
const maxAlone = 64

func (m *module) newSection(code *ir.Code, blocks span) *section {
	return &section{Code: code, numbering: m.numbering, blocks: blocks, items: itemsOf(code, blocks)}
}

func itemsOf(code *ir.Code, blocks span) span {
	if blocks.size() == 0 {
		return span{}
	}
	return span{int(code.Blocks[blocks.first].First), int(code.Blocks[blocks.end-1].End)}
}

func (s *section) blocksOf(function ir.Ref) (blocks span) {
	blocks.first, blocks.end = s.BlocksOf(function)
	return blocks
}

func (s *section) firstFunction() ir.Ref { return s.Blocks[s.blocks.first].Function }

// indices returns those of its blocks or of its instructions and records.
func (s *section) indices(kind ir.Kind) span {
	if kind == ir.KindBlock {
		return s.blocks
	}
	return s.items
}

// sectionOf returns the section of a function, which is empty for a global without a body. It decodes only that function,
// until so many were needed that the rest is likely to be.
func (m *module) sectionOf(function ir.Ref) (*section, error) {
	body := m.Globals[function.Index()].Body
	if body.End == 0 {
		return m.noCode, nil
	}
	if !m.decoded() && m.SIL == nil {
		if s, err := m.decodeAlone(function, int(body.End-body.Start)); s != nil || err != nil {
			return s, err
		}
	}
	all, err := m.sections()
	if err != nil {
		return nil, err
	}
	return all[sort.Search(len(all), func(i int) bool { return all[i].firstFunction() > function })-1], nil
}

// decoded reports whether all bodies are.
func (m *module) decoded() bool { return m.bodies.all.Load() != nil }

func (m *module) decodeAlone(function ir.Ref, size int) (*section, error) {
	b := &m.bodies
	b.Lock()
	defer b.Unlock()
	if s := b.alone[function]; s != nil || m.decoded() || m.HasCode() || len(b.alone) == maxAlone || b.aloneBytes > m.codeBytes()/4 {
		return s, nil
	}
	code, err := m.Body(function)
	if err != nil {
		return nil, err
	}
	s := m.newSection(code, span{0, len(code.Blocks)})
	m.reserveCode([]*section{s})
	b.alone[function], b.aloneBytes = s, b.aloneBytes+size
	return s, nil
}

func (m *module) countCodeBytes() (size int) {
	for i := range m.Globals {
		size += int(m.Globals[i].Body.End - m.Globals[i].Body.Start)
	}
	return size
}

// sections decodes all bodies.
func (m *module) sections() ([]*section, error) {
	if all := m.bodies.all.Load(); all != nil {
		return *all, nil
	}
	codes, err := m.Sections()
	if err != nil {
		return nil, err
	}
	m.bodies.Lock()
	defer m.bodies.Unlock()
	if !m.decoded() {
		m.bodies.all.Store(new(m.arrange(codes)))
	}
	return *m.bodies.all.Load(), nil
}

// arrange cuts the module's code around the functions that have ids already, and gives ids to the rest.
func (m *module) arrange(codes []*ir.Code) (all []*section) {
	var blocksBefore, itemsBefore, numbered int
	take := func(code *ir.Code, blocks span) {
		if blocks.size() > 0 {
			s := m.newSection(code, blocks)
			s.base[ir.KindBlock], s.base[ir.KindInst] = blocksBefore, itemsBefore
			all = append(all, s)
		}
	}
	alone := slices.Sorted(maps.Keys(m.bodies.alone))
	for _, code := range codes {
		next := 0
		for ; len(alone) > 0 && alone[0] <= code.Blocks[len(code.Blocks)-1].Function; alone = alone[1:] {
			first, end := code.BlocksOf(alone[0])
			take(code, span{next, first})
			m.reserveCode(slices.Clone(all[numbered:]))
			s := m.bodies.alone[alone[0]]
			s.base[ir.KindBlock], s.base[ir.KindInst] = blocksBefore+first, itemsBefore+int(code.Blocks[first].First)
			all, numbered, next = append(all, s), len(all)+1, end
		}
		take(code, span{next, len(code.Blocks)})
		blocksBefore, itemsBefore = blocksBefore+len(code.Blocks), itemsBefore+len(code.Insts)
	}
	m.reserveCode(all[numbered:])
	return all
}

// reserveCode gives consecutive ids to consecutive sections.
func (m *module) reserveCode(sections []*section) {
	if len(sections) == 0 {
		return
	}
	for _, kind := range [...]ir.Kind{ir.KindBlock, ir.KindInst} {
		r, count := &idRange{module: m, kind: kind, sections: sections}, 0
		for _, s := range sections {
			count += s.indices(kind).size()
			r.ends = append(r.ends, count)
		}
		id := m.reserve(r, count, sections[0].firstFunction().Index())
		for _, s := range sections {
			s.numbering[kind] = id - value.ID(s.indices(kind).first)
			id += value.ID(s.indices(kind).size())
		}
	}
}
