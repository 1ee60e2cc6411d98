package ir

import (
	"math/bits"
	"sync"
	"sync/atomic"

	"github.com/irdl/irdl/internal/parallel"
)

// nodeFields holds the fields of the numbered nodes that have been decoded.
type nodeFields struct {
	byNode [][]Field
	groups []nodeGroup
}

const groupNodes = 64

// nodeGroup guards the decoding of groupNodes consecutive nodes.
type nodeGroup struct {
	sync.Mutex
	decoded atomic.Uint64 // a bit for each
}

func (m *Module) newNodeFields() *nodeFields {
	return &nodeFields{makeLarge[[]Field](len(m.Nodes)), make([]nodeGroup, len(m.Nodes)/groupNodes+1)}
}

// Fields decodes one numbered or inline node.
func (m *Module) Fields(node Ref) ([]Field, error) {
	if node.Kind() == KindInline {
		return m.Inline(node).Fields, nil
	}
	fields, err := m.MetadataBetween(node.Index(), node.Index()+1, nil)
	if err != nil {
		return nil, err
	}
	return fields[node.Index()], nil
}

// Metadata decodes the numbered nodes that want accepts, or all if it is nil. It returns their
// fields by the index of the node; the entries of other nodes must not be read.
func (m *Module) Metadata(want func(*Node) bool) ([][]Field, error) {
	const nodeGrain = 2048
	count := parallel.Batches(len(m.Nodes), nodeGrain)
	return m.fields().byNode, parallel.Each(count, func(batch int) error {
		_, err := m.MetadataBetween(len(m.Nodes)*batch/count, len(m.Nodes)*(batch+1)/count, want)
		return err
	})
}

// MetadataBetween is Metadata for Nodes[first:end], on one core.
func (m *Module) MetadataBetween(first, end int, want func(*Node) bool) ([][]Field, error) {
	fields := m.fields()
	for first < end {
		group := first / groupNodes
		decoded, missing := fields.groups[group].decoded.Load(), uint64(0)
		for stop := min(end, (group+1)*groupNodes); first < stop; first++ {
			if bit := uint64(1) << (first % groupNodes); decoded&bit == 0 && (want == nil || want(&m.Nodes[first])) {
				missing |= bit
			}
		}
		if missing == 0 {
			continue
		}
		if err := m.withParser(func(p *parser) { p.nodeGroup(fields, group, missing) }); err != nil {
			return nil, err
		}
	}
	return fields.byNode, nil
}

// nodeGroup decodes those nodes of a group that have a bit in wanted.
func (p *parser) nodeGroup(into *nodeFields, index int, wanted uint64) {
	const largestSlab = 4096
	group := &into.groups[index]
	group.Lock()
	defer group.Unlock()
	for rest := wanted &^ group.decoded.Load(); rest != 0; rest &= rest - 1 {
		node := index*groupNodes + bits.TrailingZeros64(rest)
		fields := p.numberedNode(&p.m.Nodes[node])
		if len(fields) > len(p.slab) {
			p.slab = make([]Field, max(len(fields), min(largestSlab, 4*len(p.m.Nodes))))
		}
		n := copy(p.slab, fields)
		into.byNode[node], p.slab = p.slab[:n:n], p.slab[n:]
	}
	group.decoded.Or(wanted)
}
