package facts

import (
	"iter"
	"sort"

	"github.com/irdl/irdl/engine/value"
	"github.com/irdl/irdl/internal/parallel"
	"github.com/irdl/irdl/ir"
)

// span is the indices from first to just before end.
type span struct{ first, end int }

func only(index int) span { return span{index, index + 1} }

func (s span) size() int { return s.end - s.first }

// cut returns stretches of a span, enough for all cores.
func (s span) cut(grain int) []span {
	if s.size() == 0 {
		return nil
	}
	parts := make([]span, parallel.Batches(s.size(), grain))
	for i := range parts {
		parts[i] = span{s.first + s.size()*i/len(parts), s.first + s.size()*(i+1)/len(parts)}
	}
	return parts
}

// scope is some entities of a module. Each row comes from one entity, and an extractor sees only those of its scope.
// So the same extractor gives a whole relation, from scopes that cover the module, and the rows for one key.
type scope struct {
	itself bool // the module

	globals, params, namedTypes, nodes span
	types, constants, inlines          span

	section       *section
	blocks, items span
}

// parts is a set of the parts of a module. An extractor tells which it reads even if its scope is empty.
type parts uint16

const (
	globalsPart parts = 1 << iota
	paramsPart
	namedTypesPart
	initializersPart
	blocksPart
	itemsPart
	nodesPart
	typesPart
	constantsPart
	inlinesPart
	namedInlinesPart // those whose fields have names

	codeParts   = blocksPart | itemsPart
	valuesParts = typesPart | constantsPart | inlinesPart
)

// decode prepares some parts for extraction. Numbered nodes are decoded as they are read.
func (m *module) decode(reads parts) error {
	switch {
	case reads&valuesParts != 0:
		return m.DecodeValues()
	case reads&namedInlinesPart != 0:
		return m.DecodeNamedInlines()
	case reads&initializersPart != 0:
		return m.DecodeInitializers()
	}
	return nil
}

// partition returns scopes that cover some parts of the module, in the order of their ids.
func (m *module) partition(reads parts) (scopes []scope, err error) {
	const grain = 4096
	if err := m.decode(reads); err != nil {
		return nil, err
	}
	cover := func(part parts, count int, of func(span) scope) {
		if reads&part != 0 {
			for _, indices := range (span{0, count}).cut(grain) {
				scopes = append(scopes, of(indices))
			}
		}
	}
	cover(globalsPart, len(m.Globals), func(s span) scope { return scope{globals: s} })
	cover(paramsPart, len(m.Params), func(s span) scope { return scope{params: s} })
	if reads&codeParts != 0 {
		sections, err := m.sections()
		if err != nil {
			return nil, err
		}
		for _, s := range sections {
			scopes = append(scopes, m.cutSection(s, len(sections) == 1)...)
		}
	}
	cover(nodesPart, len(m.Nodes), func(s span) scope { return scope{nodes: s} })
	cover(namedTypesPart, len(m.NamedTypes), func(s span) scope { return scope{namedTypes: s} })
	cover(typesPart, len(m.Types()), func(s span) scope { return scope{types: s} })
	cover(constantsPart, len(m.Constants()), func(s span) scope { return scope{constants: s} })
	cover(inlinesPart|namedInlinesPart, len(m.Inlines()), func(s span) scope { return scope{inlines: s} })
	return scopes, nil
}

// cutSection returns scopes that cover a section. Sections are about one core's share, unless there is just one.
func (m *module) cutSection(s *section, single bool) (scopes []scope) {
	grain := 1 << 16
	if single {
		grain = 1 << 12
	}
	if m.SIL != nil { // its traits are not in the order of their owners
		grain = s.items.size()
	}
	for _, items := range s.items.cut(grain) {
		scopes = append(scopes, scope{section: s, items: items})
	}
	scopes[0].blocks = s.blocks
	return scopes
}

// codeScope returns the scope of some blocks and what is in them.
func (s *section) codeScope(blocks span) scope {
	return scope{section: s, blocks: blocks, items: itemsOf(s.Code, blocks)}
}

// enter makes the extractor read a scope next.
func (x *extractor) enter(m *module, s scope) {
	if x.module != m {
		x.module, x.memo = m, memo{positions: positionReader{module: m.Module}}
	}
	if s.section == nil {
		s.section = m.noCode
	}
	x.scope, x.numbering, x.code, x.recent, x.recentSet = s, s.section.numbering, s.section.Code, x.recent[:0], nil
}

// within notes that the extractor reads a part, and yields some of its entities with their indices.
func within[T any](x *extractor, part parts, all []T, indices span) iter.Seq2[int, *T] {
	x.reads |= part
	return func(yield func(int, *T) bool) {
		for i := indices.first; i < indices.end; i++ {
			if !yield(i, &all[i]) {
				return
			}
		}
	}
}

// withIDs is within for a numbered kind.
func withIDs[T any](x *extractor, part parts, kind ir.Kind, all []T, indices span) iter.Seq2[value.ID, *T] {
	x.reads |= part
	first := x.numbering[kind]
	return func(yield func(value.ID, *T) bool) {
		for i := indices.first; i < indices.end; i++ {
			if !yield(first+value.ID(i), &all[i]) {
				return
			}
		}
	}
}

// globals yields those that are entities of this module, which a merged declaration is not.
func (x *extractor) globals() iter.Seq2[value.ID, *ir.Global] {
	return func(yield func(value.ID, *ir.Global) bool) {
		for i, g := range within(x, globalsPart, x.Globals, x.scope.globals) {
			if ref := ir.MakeRef(ir.KindGlobal, i); !x.merged(ref) && !yield(x.numbered(ref), g) {
				return
			}
		}
	}
}

func (x *extractor) params() iter.Seq2[value.ID, *ir.Param] {
	return func(yield func(value.ID, *ir.Param) bool) {
		for id, param := range withIDs(x, paramsPart, ir.KindParam, x.Params, x.scope.params) {
			if !x.merged(param.Function) && !yield(id, param) {
				return
			}
		}
	}
}

func (x *extractor) namedTypes() iter.Seq2[int, *ir.NamedType] {
	return within(x, namedTypesPart, x.NamedTypes, x.scope.namedTypes)
}

func (x *extractor) nodes() iter.Seq2[value.ID, *ir.Node] {
	return withIDs(x, nodesPart, ir.KindNode, x.Nodes, x.scope.nodes)
}

func (x *extractor) blocks() iter.Seq2[value.ID, *ir.Block] {
	return withIDs(x, blocksPart, ir.KindBlock, x.code.Blocks, x.scope.blocks)
}

// items yields instructions and debug records.
func (x *extractor) items() iter.Seq2[value.ID, *ir.Inst] {
	return withIDs(x, itemsPart, ir.KindInst, x.code.Insts, x.scope.items)
}

// ref undoes numbered.
func (x *extractor) ref(kind ir.Kind, id value.ID) ir.Ref {
	return ir.MakeRef(kind, int(id-x.numbering[kind]))
}

// itemID returns the id of an instruction or record by its index.
func (x *extractor) itemID(index int) value.ID { return x.numbering[ir.KindInst] + value.ID(index) }

// itemIndex undoes itemID.
func (x *extractor) itemIndex(id value.ID) int { return int(id - x.numbering[ir.KindInst]) }

func (x *extractor) insts() iter.Seq2[value.ID, *ir.Inst] {
	return func(yield func(value.ID, *ir.Inst) bool) {
		for id, inst := range x.items() {
			if !inst.Op.IsRecord() && !yield(id, inst) {
				return
			}
		}
	}
}

// operandsOf yields the operands of each instruction whose opcode want accepts.
func (x *extractor) operandsOf(want func(ir.Opcode) bool) iter.Seq2[value.ID, []ir.Ref] {
	return func(yield func(value.ID, []ir.Ref) bool) {
		for i, inst := range within(x, itemsPart, x.code.Insts, x.scope.items) {
			if want(inst.Op) && !yield(x.itemID(i), x.code.OperandsOf(i)) {
				return
			}
		}
	}
}

// ownedBy returns the entries of a list whose owners have some indices. The list is in the order of those.
func ownedBy[T any](list []T, owners span, ownerOf func(*T) int) []T {
	if owners.size() == 0 {
		return nil
	}
	list = list[sort.Search(len(list), func(i int) bool { return ownerOf(&list[i]) >= owners.first }):]
	bound := 1
	for bound < len(list) && ownerOf(&list[bound]) < owners.end { // most scopes are short
		bound *= 2
	}
	return list[:sort.Search(min(bound, len(list)), func(i int) bool { return ownerOf(&list[i]) >= owners.end })]
}

// ofItems returns the entries of one of the code's lists that belong to the instructions and records in scope.
func ofItems[T any](x *extractor, list []T, ownerOf func(*T) ir.Ref) []T {
	if x.reads |= itemsPart; x.scope.items.size() == len(x.code.Insts) {
		return list
	}
	return ownedBy(list, x.scope.items, func(entry *T) int { return ownerOf(entry).Index() })
}

// ofGlobals is ofItems for the module's own lists, in which the module comes after its last global.
func ofGlobals[T any](x *extractor, list []T, ownerOf func(*T) ir.Ref) []T {
	owners := x.scope.globals
	if x.reads |= globalsPart; x.scope.itself {
		owners = only(len(x.Globals))
	}
	return ownedBy(list, owners, func(entry *T) int {
		if owner := ownerOf(entry); owner.Kind() == ir.KindGlobal {
			return owner.Index()
		}
		return len(x.Globals)
	})
}

// eachInterned yields those in scope of one kind, but for those that another module has described.
func eachInterned[T any](x *extractor, part parts, kind ir.Kind, indices span, at func(*ir.Module, ir.Ref) *T) iter.Seq2[value.ID, *T] {
	x.reads |= part
	return func(yield func(value.ID, *T) bool) {
		for i := indices.first; i < indices.end; i++ {
			ref := ir.MakeRef(kind, i)
			if id := x.id(ref); x.describes(id) && !yield(id, at(x.Module, ref)) {
				return
			}
		}
	}
}

func (x *extractor) describes(id value.ID) bool {
	if x.described == nil {
		return true
	}
	_, taken := x.described.LoadOrStore(id, true)
	return !taken
}

func (x *extractor) types() iter.Seq2[value.ID, *ir.Type] {
	return eachInterned(x, typesPart, ir.KindType, x.scope.types, (*ir.Module).Type)
}

func (x *extractor) constants() iter.Seq2[value.ID, *ir.Constant] {
	return eachInterned(x, constantsPart, ir.KindConstant, x.scope.constants, (*ir.Module).Constant)
}

// inlines yields inline metadata. The part says whether all of it is needed.
func (x *extractor) inlines(part parts) iter.Seq2[value.ID, *ir.Inline] {
	return eachInterned(x, part, ir.KindInline, x.scope.inlines, (*ir.Module).Inline)
}
