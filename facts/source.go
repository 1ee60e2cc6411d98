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
	values   *value.Table
	modules  []*module
	byParsed map[*ir.Module]*module
	// symbols maps the name of a global that other modules can see to the one that the linker would choose.
	symbols map[string]Entity

	mutex    sync.Mutex
	ranges   map[*value.Range]Entity // to the entity at index 0
	interned map[value.ID]Entity     // those that Resolve has had to look through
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

	first  [ir.KindNode + 1]value.ID // the id at index 0 of each numbered kind
	linked []value.ID                // what a use of each global means
	code   func() (*ir.Code, error)

	measuring sync.Mutex
	measured  *ir.Machine

	interning  sync.Mutex
	interned   internedIDs
	resolvable [len(internedIDs{})]int // how many of each kind are in source.interned; guarded by source.mutex
}

// NewSource returns the facts of some modules. It decodes nothing yet.
func NewSource(values *value.Table, modules ...*ir.Module) *Source {
	s := &Source{values: values, byParsed: map[*ir.Module]*module{}, ranges: map[*value.Range]Entity{}, interned: map[value.ID]Entity{}}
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
		s.modules, s.byParsed[parsed] = append(s.modules, m), m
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

// numbered returns the id of an entity of a numbered kind, with no regard to linking.
func (m *module) numbered(ref ir.Ref) value.ID { return m.first[ref.Kind()] + value.ID(ref.Index()) }

// Modules returns the modules in the order that they were given.
func (s *Source) Modules() []*ir.Module {
	modules := make([]*ir.Module, len(s.modules))
	for i, m := range s.modules {
		modules[i] = m.Module
	}
	return modules
}

// ID returns the id of an entity of one of the source's modules.
func (s *Source) ID(entity Entity) (value.ID, error) {
	x := extractor{module: s.byParsed[entity.Module]}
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
	if s.values.Kind(id) != value.Entity {
		return Entity{}, false
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	r, index := s.values.RangeOf(id)
	if r == nil {
		return s.resolveInterned(id)
	}
	entity, ok := s.ranges[r]
	entity.Ref += ir.Ref(index)
	return entity, ok
}

// Rows extracts a relation of the Schema. It implements engine.Source.
func (s *Source) Rows(ctx context.Context, name string) ([][]value.ID, error) {
	all := slices.Concat(relations(), machineRelations)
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
			all[at].run(ctx, &x)
		}
		blocks[i] = x.finish()
		return x.err
	})
	if err != nil {
		return nil, err
	}
	return slices.Concat(blocks...), nil
}
