package facts

import (
	"github.com/irdl/irdl/engine/value"
	"github.com/irdl/irdl/internal/parallel"
	"github.com/irdl/irdl/ir"
)

// internedIDs holds the ids of inline metadata, constants and types, by kind and index.
type internedIDs [ir.KindType + 1][]value.ID

// spelled returns the id of a type, a constant or inline metadata.
func (m *module) spelled(spelling string, local bool) value.ID {
	if local || !m.shares {
		spelling = m.prefix + spelling
	}
	return m.source.values.Spelled(spelling)
}

// intern gives ids to all that the reader has interned of one kind, and returns them.
func (m *module) intern(kind ir.Kind) []value.ID {
	m.interning.Lock()
	defer m.interning.Unlock()
	ids := &m.interned[kind]
	switch kind {
	case ir.KindType:
		*ids = extend(*ids, m.Types(), func(t *ir.Type) value.ID { return m.spelled(t.Spelling, t.Local) })
	case ir.KindConstant:
		*ids = extend(*ids, m.Constants(), func(c *ir.Constant) value.ID { return m.spelled(c.Spelling, c.Local) })
	default:
		*ids = extend(*ids, m.Inlines(), func(i *ir.Inline) value.ID { return m.spelled(i.Spelling, i.Local) })
	}
	return *ids
}

// extend gives ids to the items that have none yet, on all cores.
func extend[T any](ids []value.ID, items []T, idOf func(T) value.ID) []value.ID {
	const grain = 8192
	first, count := len(ids), len(items)-len(ids)
	if count == 0 {
		return ids
	}
	ids = append(ids, make([]value.ID, count)...)
	batches := parallel.Batches(count, grain)
	_ = parallel.Each(batches, func(batch int) error { // interning cannot fail
		for i := first + count*batch/batches; i < first+count*(batch+1)/batches; i++ {
			ids[i] = idOf(items[i])
		}
		return nil
	})
	return ids
}

// resolveInterned needs s.mutex. It looks through the constants last, as there may be millions.
func (s *Source) resolveInterned(id value.ID) (Entity, bool) {
	entity, ok := s.interned[id]
	for _, kind := range [...]ir.Kind{ir.KindType, ir.KindInline, ir.KindConstant} {
		if ok {
			break
		}
		for _, m := range s.modules {
			ids := m.intern(kind)
			for index := m.resolvable[kind]; index < len(ids); index++ {
				if _, known := s.interned[ids[index]]; !known {
					s.interned[ids[index]] = Entity{m.Module, ir.MakeRef(kind, index)}
				}
			}
			m.resolvable[kind] = len(ids)
		}
		entity, ok = s.interned[id]
	}
	return entity, ok
}
