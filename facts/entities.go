package facts

import (
	"sort"

	"github.com/irdl/irdl/engine/value"
	"github.com/irdl/irdl/ir"
)

// Entity is an entity of one module.
type Entity struct {
	Module *ir.Module
	Ref    ir.Ref
}

// entity is an Entity whose ref, if that is a block, an instruction or a record, is an index of a section.
type entity struct {
	module  *module
	section *section
	ref     ir.Ref
}

// numbering holds the id at index 0 of each numbered kind.
type numbering [ir.KindNode + 1]value.ID

// numbered returns the id of an entity of a numbered kind, with no regard to linking.
func (n *numbering) numbered(ref ir.Ref) value.ID { return n[ref.Kind()] + value.ID(ref.Index()) }

// idRange is what some consecutive ids stand for.
type idRange struct {
	module *module
	kind   ir.Kind
	// For code, the sections that share the range, and the index at which each ends.
	sections []*section
	ends     []int
}

func (r *idRange) at(index int) entity {
	if r.sections == nil {
		return entity{r.module, r.module.noCode, ir.MakeRef(r.kind, index)}
	}
	i := sort.SearchInts(r.ends, index+1)
	return entity{r.module, r.sections[i], ir.MakeRef(r.kind, r.sections[i].indices(r.kind).end-r.ends[i]+index)}
}

// reserve returns the first id of a range. Those of one kind sort by the index of the global that they start in.
func (m *module) reserve(r *idRange, count, global int) value.ID {
	ids := &value.Range{
		Count: count, Rank: m.firstRank + int(r.kind)*(len(m.Globals)+1) + global,
		Spell: func(index int) string { return r.at(index).spell() },
	}
	m.source.ranges.Store(ids, r)
	return m.source.values.Reserve(ids)
}

// locate returns the entity that an id stands for, if it is among what has been decoded.
func (s *Source) locate(id value.ID) (entity, bool) {
	if s.values.Kind(id) != value.Entity {
		return entity{}, false
	}
	ids, index := s.values.RangeOf(id)
	if ids == nil {
		return s.locateInterned(id)
	}
	r, ok := s.ranges.Load(ids)
	if !ok {
		return entity{}, false
	}
	return r.(*idRange).at(index), true
}

func isCode(ref ir.Ref) bool { return ref.Kind() == ir.KindBlock || ref.Kind() == ir.KindInst }

// function returns the function of a parameter, block, instruction or record, and else 0.
func (e entity) function() ir.Ref {
	switch index := e.ref.Index(); e.ref.Kind() {
	case ir.KindParam:
		return e.module.Params[index].Function
	case ir.KindBlock:
		return e.section.Blocks[index].Function
	case ir.KindInst:
		return e.section.Blocks[e.section.Insts[index].Block.Index()].Function
	default:
		return 0
	}
}

func (e entity) id() value.ID {
	switch kind := e.ref.Kind(); {
	case kind == ir.KindGlobal && e.module.merged(e.ref):
		return e.module.linked[e.ref.Index()]
	case kind <= ir.KindNode:
		return e.section.numbered(e.ref)
	default:
		return e.module.intern(kind)[e.ref.Index()]
	}
}

// ID returns the id of an entity of one of the source's modules.
func (s *Source) ID(of Entity) (value.ID, error) {
	m, kind := s.byParsed[of.Module], of.Ref.Kind()
	if !isCode(of.Ref) {
		return entity{m, m.noCode, of.Ref}.id(), nil
	}
	all, err := m.sections()
	if err != nil {
		return value.None, err
	}
	in := all[sort.Search(len(all), func(i int) bool { return all[i].base[kind]+all[i].indices(kind).end > of.Ref.Index() })]
	return in.numbered(of.Ref - ir.Ref(in.base[kind])), nil
}

// Resolve returns the entity that an id stands for, if there is one. For a type or a constant
// that several modules share, it is that of any of them. For code it decodes all bodies, and fails if that does.
func (s *Source) Resolve(id value.ID) (Entity, bool) {
	e, ok := s.locate(id)
	if !ok {
		return Entity{}, false
	}
	if isCode(e.ref) {
		if _, err := e.module.sections(); err != nil {
			return Entity{}, false
		}
		e.ref += ir.Ref(e.section.base[e.ref.Kind()])
	}
	return Entity{e.module.Module, e.ref}, true
}
