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

// Source is the engine.KeyedSource of one or several modules. It is safe for concurrent use.
type Source struct {
	values   *value.Table
	modules  []*module
	byParsed map[*ir.Module]*module
	byPrefix map[string]*module
	// symbols maps the name of a global that other modules can see to the one that the linker would choose.
	symbols map[string]Entity
	opcodes func() *[ir.OpcodeCount]value.ID

	ranges   sync.Map // from *value.Range to *idRange
	interned sync.Map // from the id of a type, a constant or inline metadata to its entity, once that was looked for
	finders  sync.Map // from keyColumn to engine.Finder
}

// module gives ids to the entities of an ir.Module.
type module struct {
	*ir.Module
	source *Source
	label  string // its spelling
	prefix string // "a.ll:" if there are several modules
	// shares tells that its types and constants are those of the other modules, where they can be.
	shares bool

	numbering            // of all but code
	firstRank int        // of its ranges of ids
	linked    []value.ID // what a use of each global means
	bodies    bodies
	noCode    *section
	codeBytes func() int

	measuring sync.Mutex
	measured  *ir.Machine

	sourceTexts sync.Map // from the ir.Ref of a DIFile to a function that returns its *sourceText

	interning sync.Mutex
	interned  internedIDs
	meanings  traitMeanings
}

// NewSource returns the facts of some modules. It decodes nothing yet.
func NewSource(values *value.Table, modules ...*ir.Module) *Source {
	s := &Source{values: values, byParsed: map[*ir.Module]*module{}, byPrefix: map[string]*module{}}
	s.opcodes = sync.OnceValue(s.internOpcodes)
	copies, rank := map[string]int{}, 0
	for _, parsed := range modules {
		m := &module{Module: parsed, source: s, label: parsed.Name, shares: parsed.DataLayout.Text == modules[0].DataLayout.Text, firstRank: rank}
		if copies[m.Name]++; copies[m.Name] > 1 {
			m.label += "#" + strconv.Itoa(copies[m.Name])
		}
		if len(modules) > 1 {
			m.prefix = m.label + ":"
		}
		for kind, count := range [...]int{ir.KindModule: 1, ir.KindGlobal: len(m.Globals), ir.KindParam: len(m.Params), ir.KindNode: len(m.Nodes)} {
			if count > 0 {
				m.numbering[kind] = m.reserve(&idRange{module: m, kind: ir.Kind(kind)}, count, 0)
			}
		}
		m.noCode, m.bodies.alone, m.codeBytes = m.newSection(&ir.Code{}, span{}), map[ir.Ref]*section{}, sync.OnceValue(m.countCodeBytes)
		s.modules, s.byParsed[parsed], s.byPrefix[m.prefix] = append(s.modules, m), m, m
		rank += len(m.numbering) * (len(m.Globals) + 1)
	}
	s.link()
	return s
}

// Modules returns the modules in the order that they were given.
func (s *Source) Modules() []*ir.Module {
	modules := make([]*ir.Module, len(s.modules))
	for i, m := range s.modules {
		modules[i] = m.Module
	}
	return modules
}

// Rows extracts a relation of the Schema. It implements engine.Source.
func (s *Source) Rows(ctx context.Context, name string) ([][]value.ID, error) {
	r := relationsByName()[name]
	if r == nil {
		return nil, fmt.Errorf("%s is not a relation of the IR", name)
	}
	return s.rows(ctx, r)
}

func (s *Source) rows(ctx context.Context, r *relation) ([][]value.ID, error) {
	var described *sync.Map
	if len(s.modules) > 1 {
		described = new(sync.Map)
	}
	blocks := make([][][]value.ID, len(s.modules))
	err := parallel.Each(len(s.modules), func(i int) (err error) {
		blocks[i], err = s.modules[i].rows(ctx, r, described)
		return err
	})
	if err != nil {
		return nil, err
	}
	return slices.Concat(blocks...), nil
}

// rows extracts a relation from the whole module, on all cores.
func (m *module) rows(ctx context.Context, r *relation, described *sync.Map) ([][]value.ID, error) {
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	own := extractor{described: described}
	own.enter(m, scope{itself: true})
	if r.run(ctx, &own); own.err != nil {
		return nil, own.err
	}
	scopes, err := m.partition(own.reads)
	if err != nil {
		return nil, err
	}
	blocks := make([][][]value.ID, len(scopes))
	err = parallel.Each(len(scopes), func(i int) error {
		x := extractor{described: described}
		x.enter(m, scopes[i])
		r.extract(&x)
		blocks[i] = x.finish()
		return x.err
	})
	return append(own.finish(), slices.Concat(blocks...)...), err
}
