package facts

import (
	"iter"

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

// locateInterned finds a type, a constant or inline metadata by its spelling.
func (s *Source) locateInterned(id value.ID) (entity, bool) {
	if known, ok := s.interned.Load(id); ok {
		return known.(entity), true
	}
	for m, spelling := range s.readings(s.values.Text(id)) {
		if e := (entity{m, m.noCode, m.LookupInterned(spelling)}); e.ref != 0 && e.id() == id {
			s.interned.Store(id, e)
			return e, true
		}
	}
	return entity{}, false
}

// readings yields each module that may have an entity, with the spelling that it has there.
func (s *Source) readings(spelling string) iter.Seq2[*module, string] {
	return func(yield func(*module, string) bool) {
		for end := 1; end < len(spelling) && len(s.modules) > 1; end++ {
			if spelling[end-1] != ':' {
				continue
			}
			if m := s.byPrefix[spelling[:end]]; m != nil && !yield(m, spelling[end:]) {
				return
			}
		}
		for _, m := range s.modules {
			if m.shares && !yield(m, spelling) {
				return
			}
		}
	}
}
