package facts

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"sync"

	"github.com/irdl/irdl/engine/value"
	"github.com/irdl/irdl/internal/parallel"
	"github.com/irdl/irdl/ir"
)

// Source is the engine.Source of one or several modules. It is safe for concurrent use.
type Source struct {
	values  *value.Table
	modules []*module
	// symbols maps the name of a global that other modules can see to the one that the linker would choose.
	symbols map[string]Entity

	mutex    sync.Mutex
	ranges   map[*value.Range]Entity // to the entity at index 0
	interned map[value.ID]Entity
}

// Entity is an entity of one module.
type Entity struct {
	Module *ir.Module
	Ref    ir.Ref
}

// module gives ids to the entities of an ir.Module.
type module struct {
	*ir.Module
	source *Source
	index  int
	prefix string // "a.ll:" if there are several modules
	// shares tells that its types and constants are those of the other modules, where they can be.
	shares bool

	first    [ir.KindNode + 1]value.ID // the id at index 0 of each numbered kind
	linked   []value.ID                // what a use of each global means
	code     func() (*ir.Code, error)
	interned internedIDs // guarded by source.mutex
}

// internedIDs holds the ids of inline metadata, constants and types, by kind and index.
type internedIDs [ir.KindType + 1][]value.ID

// NewSource returns the facts of some modules. It decodes nothing yet.
func NewSource(values *value.Table, modules ...*ir.Module) *Source {
	s := &Source{values: values, ranges: map[*value.Range]Entity{}, interned: map[value.ID]Entity{}}
	copies := map[string]int{}
	for index, parsed := range modules {
		m := &module{Module: parsed, source: s, index: index, shares: parsed.DataLayout.Text == modules[0].DataLayout.Text}
		name := m.Name
		if copies[name]++; copies[name] > 1 {
			name += "#" + strconv.Itoa(copies[name])
		}
		if len(modules) > 1 {
			m.prefix = name + ":"
		}
		m.reserve(ir.KindModule, 1, func(int) string { return name })
		m.reserve(ir.KindGlobal, len(m.Globals), m.spellGlobal)
		m.reserve(ir.KindParam, len(m.Params), m.spellParam)
		m.reserve(ir.KindNode, len(m.Nodes), m.spellNode)
		m.code = sync.OnceValues(m.reserveCode)
		s.modules = append(s.modules, m)
	}
	s.link()
	return s
}

func (m *module) reserve(kind ir.Kind, count int, spell func(int) string) {
	r := &value.Range{Count: count, Rank: m.index*len(m.first) + int(kind), Spell: spell}
	m.source.mutex.Lock()
	defer m.source.mutex.Unlock()
	m.first[kind] = m.source.values.Reserve(r)
	m.source.ranges[r] = Entity{m.Module, ir.MakeRef(kind, 0)}
}

func (m *module) reserveCode() (*ir.Code, error) {
	code, err := m.Code()
	if err != nil {
		return nil, err
	}
	m.reserve(ir.KindBlock, len(code.Blocks), func(i int) string { return m.spellBlock(&code.Blocks[i]) })
	m.reserve(ir.KindInst, len(code.Insts), func(i int) string { return m.spellInst(code, i) })
	return code, nil
}

// strength orders the globals of one name as a linker does; 0 is one that stays in its module.
func strength(g *ir.Global) int {
	switch {
	case g.Linkage == "private" || g.Linkage == "internal" || g.Linkage == "appending" || g.Name[0]-'0' < 10:
		return 0
	case g.Span.End == 0:
		return 1
	case !g.Defined():
		return 2
	case g.Linkage == "available_externally":
		return 3
	case g.Linkage != "external":
		return 4
	}
	return 5
}

func (s *Source) link() {
	if len(s.modules) > 1 {
		s.chooseSymbols()
	}
	owners := map[*ir.Module]*module{}
	for _, m := range s.modules {
		owners[m.Module] = m
	}
	for _, m := range s.modules {
		m.linked = make([]value.ID, len(m.Globals))
		for i := range m.Globals {
			m.linked[i] = m.numbered(ir.MakeRef(ir.KindGlobal, i))
			if chosen, ok := s.symbols[m.Globals[i].Name]; ok && strength(&m.Globals[i]) > 0 {
				m.linked[i] = owners[chosen.Module].numbered(chosen.Ref)
			}
		}
	}
}

func (s *Source) chooseSymbols() {
	s.symbols = map[string]Entity{}
	for _, m := range s.modules {
		for i := range m.Globals {
			g, strongest := &m.Globals[i], 0
			if chosen, ok := s.symbols[g.Name]; ok {
				strongest = strength(&chosen.Module.Globals[chosen.Ref.Index()])
			}
			if strength(g) > strongest {
				s.symbols[g.Name] = Entity{m.Module, ir.MakeRef(ir.KindGlobal, i)}
			}
		}
	}
}

// numbered returns the id of an entity of a numbered kind, with no regard to linking.
func (m *module) numbered(ref ir.Ref) value.ID { return m.first[ref.Kind()] + value.ID(ref.Index()) }

// merged reports whether a global is a declaration for which another module's global stands.
func (m *module) merged(global ir.Ref) bool {
	return m.linked[global.Index()] != m.numbered(global) && !m.Globals[global.Index()].Defined()
}

// spelled returns the id of a type, a constant or inline metadata.
func (m *module) spelled(spelling string, local bool) value.ID {
	if local || !m.shares {
		spelling = m.prefix + spelling
	}
	return m.source.values.Spelled(spelling)
}

// intern gives ids to all that the reader has interned of one kind, and returns them.
func (m *module) intern(kind ir.Kind) []value.ID {
	m.source.mutex.Lock()
	defer m.source.mutex.Unlock()
	ids := m.interned[kind]
	add := func(spelling string, local bool) {
		id := m.spelled(spelling, local)
		if _, known := m.source.interned[id]; !known {
			m.source.interned[id] = Entity{m.Module, ir.MakeRef(kind, len(ids))}
		}
		ids = append(ids, id)
	}
	switch kind {
	case ir.KindType:
		for _, t := range m.Types()[len(ids):] {
			add(t.Spelling, t.Local)
		}
	case ir.KindConstant:
		for _, c := range m.Constants()[len(ids):] {
			add(c.Spelling, c.Local)
		}
	default:
		for _, inline := range m.Inlines()[len(ids):] {
			add(inline.Spelling, inline.Local)
		}
	}
	m.interned[kind] = ids
	return ids
}

// Modules returns the modules in the order that they were given.
func (s *Source) Modules() []*ir.Module {
	modules := make([]*ir.Module, len(s.modules))
	for i, m := range s.modules {
		modules[i] = m.Module
	}
	return modules
}

func (s *Source) moduleOf(parsed *ir.Module) *module {
	return s.modules[slices.IndexFunc(s.modules, func(m *module) bool { return m.Module == parsed })]
}

// ID returns the id of an entity of one of the source's modules.
func (s *Source) ID(entity Entity) (value.ID, error) {
	x := extractor{module: s.moduleOf(entity.Module)}
	switch kind := entity.Ref.Kind(); {
	case kind == ir.KindBlock || kind == ir.KindInst:
		x.code()
	case kind == ir.KindGlobal && !x.merged(entity.Ref):
		return x.numbered(entity.Ref), nil
	}
	if x.err != nil {
		return value.None, x.err
	}
	return x.id(entity.Ref), nil
}

// Resolve returns the entity that an id stands for, if there is one. For a type or a constant
// that several modules share, it is that of any of them.
func (s *Source) Resolve(id value.ID) (Entity, bool) {
	r, index := s.values.RangeOf(id)
	entity, ok := s.known(r, id)
	if !ok && r == nil && s.values.Kind(id) == value.Entity { // a rule spelled it, and no relation has held it yet
		for _, m := range s.modules {
			for kind := ir.KindInline; kind <= ir.KindType; kind++ {
				m.intern(kind)
			}
		}
		entity, ok = s.known(r, id)
	}
	entity.Ref += ir.Ref(index)
	return entity, ok
}

func (s *Source) known(r *value.Range, id value.ID) (Entity, bool) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if entity, ok := s.ranges[r]; ok {
		return entity, true
	}
	entity, ok := s.interned[id]
	return entity, ok
}

// Rows extracts a relation of the Schema. It implements engine.Source.
func (s *Source) Rows(ctx context.Context, name string) ([][]value.ID, error) {
	all := relations()
	at := slices.IndexFunc(all, func(r relation) bool { return r.name() == name })
	if at < 0 {
		return nil, fmt.Errorf("%s is not a relation of the IR", name)
	}
	var described *sync.Map
	if len(s.modules) > 1 {
		described = new(sync.Map)
	}
	blocks := make([][][]value.ID, len(s.modules))
	err := parallel.Each(len(s.modules), func(i int) error {
		x := extractor{module: s.modules[i], described: described, err: ctx.Err()}
		if x.err == nil {
			all[at].extract(&x)
		}
		blocks[i] = x.finish()
		return x.err
	})
	if err != nil {
		return nil, err
	}
	return slices.Concat(blocks...), nil
}
