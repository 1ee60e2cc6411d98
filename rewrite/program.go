package rewrite

import (
	"context"
	"errors"
	"slices"
	"sync"

	"github.com/irdl/irdl/diag"
	"github.com/irdl/irdl/engine/value"
	"github.com/irdl/irdl/internal/parallel"
	"github.com/irdl/irdl/ir"
)

// ProgramDerivation is what rules have derived from the modules of a program together.
type ProgramDerivation interface {
	Derivation
	// Resolve returns the entity that a constant names with its module, or nil.
	Resolve(id value.ID) (*ir.Module, ir.Ref)
	// Chosen returns the module whose global of a name the linker would choose, or nil.
	Chosen(name string) *ir.Module
}

// ApplyAll is [Apply] for a whole program. Each row goes to the module of its entity,
// and what it says of a symbol to all the modules that have that symbol.
func ApplyAll(ctx context.Context, modules []*ir.Module, derivation ProgramDerivation) ([]*Output, error) {
	p := &program{
		ProgramDerivation: derivation, byModule: map[*ir.Module]*share{}, holders: map[string][]*share{},
		newNames: map[string]value.ID{}, offers: map[string]offer{},
	}
	for _, module := range modules {
		s := &share{program: p, module: module, rows: map[string][][]value.ID{}, derived: map[*value.ID][]value.ID{}, symbols: map[ir.Ref]value.ID{}}
		p.shares, p.byModule[module] = append(p.shares, s), s
		for i := range module.Globals {
			if g := &module.Globals[i]; g.Linkable() {
				p.holders[g.Name] = append(p.holders[g.Name], s)
			}
		}
	}
	if err := p.route(ctx); err != nil {
		return nil, err
	}
	outputs, errs := make([]*Output, len(modules)), make([]error, len(modules))
	_ = parallel.Each(len(modules), func(i int) error { // each keeps its error, so that all are reported
		p.shares[i].editor, errs[i] = start(ctx, modules[i], p.shares[i], p)
		return nil
	})
	if err := errors.Join(errs...); err != nil {
		return nil, err
	}
	p.gatherOffers()
	_ = parallel.Each(len(modules), func(i int) error {
		outputs[i], errs[i] = p.shares[i].editor.complete(ctx)
		return nil
	})
	return outputs, errors.Join(errs...)
}

// program is the modules that are edited together.
type program struct {
	ProgramDerivation
	shares   []*share
	byModule map[*ir.Module]*share
	holders  map[string][]*share // of each symbol
	newNames map[string]value.ID // of the symbols that are renamed
	offers   map[string]offer

	explaining sync.Mutex
}

// share is the [Derivation] of one module of a program.
type share struct {
	*program
	module *ir.Module
	editor *editor
	rows   map[string][][]value.ID
	// Rows may name one symbol by several definitions. Here they all name it by the first, which is in symbols,
	// and derived has such a row as the rules gave it, under the address of its first cell.
	symbols map[ir.Ref]value.ID
	derived map[*value.ID][]value.ID
}

func (s *share) Rows(_ context.Context, relation string) ([][]value.ID, error) {
	return s.rows[relation], nil
}

func (*share) Prepare(context.Context, []string) error { return nil }

func (*share) Release() {}

func (s *share) Rule(ctx context.Context, relation string, row []value.ID) (diag.Position, error) {
	s.explaining.Lock()
	defer s.explaining.Unlock()
	if derived, ok := s.derived[&row[0]]; ok {
		row = derived
	}
	return s.ProgramDerivation.Rule(ctx, relation, row)
}

// Ref also finds the module's own form of a symbol, a type or a constant that it shares with others.
func (s *share) Ref(id value.ID) ir.Ref {
	switch module, ref := s.Resolve(id); {
	case module == s.module:
		return ref
	case module == nil || !isShared(module, ref):
		return 0
	case ref.Kind() == ir.KindGlobal:
		if own := s.module.LookupGlobal(module.Globals[ref.Index()].Name); own != 0 && s.module.Globals[own.Index()].Linkable() {
			return own
		}
		return 0
	default:
		return s.module.LookupInterned(spellingOf(module, ref))
	}
}

// isShared reports whether an entity means the same in other modules.
func isShared(module *ir.Module, ref ir.Ref) bool {
	switch ref.Kind() {
	case ir.KindGlobal:
		return module.Globals[ref.Index()].Linkable()
	case ir.KindType:
		return !module.Type(ref).Local
	case ir.KindConstant:
		return !module.Constant(ref).Local
	case ir.KindInline:
		return !module.Inline(ref).Local
	}
	return false
}

func spellingOf(module *ir.Module, interned ir.Ref) string {
	switch interned.Kind() {
	case ir.KindType:
		return module.Type(interned).Spelling
	case ir.KindConstant:
		return module.Constant(interned).Spelling
	}
	return module.Inline(interned).Spelling
}

func (p *program) route(ctx context.Context) error {
	relations := append([]*relation{refuses}, editRelations...)
	names := []string{warns.name}
	for _, relation := range relations {
		names = append(names, relation.name)
	}
	if err := p.Prepare(ctx, names); err != nil {
		return err
	}
	for _, relation := range relations {
		rows, err := p.Rows(ctx, relation.name)
		if err != nil {
			return err
		}
		for _, cells := range rows {
			for _, s := range p.receivers(relation, cells) {
				s.take(relation, cells)
			}
		}
	}
	for _, s := range p.shares {
		if len(s.derived) == 0 {
			continue
		}
		for name, rows := range s.rows {
			slices.SortStableFunc(rows, p.Values().CompareRows)
			s.rows[name] = slices.CompactFunc(rows, slices.Equal)
		}
	}
	p.Release()
	return nil
}

func (s *share) take(relation *relation, cells []value.ID) {
	if ref := s.Ref(cells[0]); ref.Kind() == ir.KindGlobal {
		if g := &s.module.Globals[ref.Index()]; relation == renames && g.Linkable() {
			s.newNames[g.Name] = cells[1]
		}
		if first, named := s.symbols[ref]; !named {
			s.symbols[ref] = cells[0]
		} else if first != cells[0] {
			own := append([]value.ID{first}, cells[1:]...)
			s.derived[&own[0]], cells = cells, own
		}
	}
	s.rows[relation.name] = append(s.rows[relation.name], cells)
}

// madeOnce lists the relations whose rows go to one module, even if they name none of its entities.
var madeOnce = []*relation{declares, addsConstructor, addsDestructor, marksUsed, refuses}

// receivers returns the modules that a row is for.
func (p *program) receivers(relation *relation, cells []value.ID) []*share {
	anchor := cells[0]
	if relation == inserts || relation == copies {
		anchor = cells[1]
	}
	module, ref := p.Resolve(anchor)
	switch once := slices.Contains(madeOnce, relation); {
	case once || module == nil:
		home, bound := p.homeOf(cells)
		if once || bound {
			return []*share{home}
		}
		return p.shares
	case !isShared(module, ref):
	case relation == makesNode:
		if home, bound := p.homeOf(cells); bound {
			return []*share{home}
		}
		return p.shares
	case ref.Kind() != ir.KindGlobal:
		return slices.DeleteFunc(slices.Clone(p.shares), func(s *share) bool { return s.Ref(anchor) == 0 })
	case p.concernsSymbol(relation, cells, module, &module.Globals[ref.Index()]):
		return p.holders[module.Globals[ref.Index()].Name]
	}
	return []*share{p.byModule[module]}
}

// concernsSymbol reports whether a row about a global bears on its declarations and other definitions too.
func (p *program) concernsSymbol(relation *relation, cells []value.ID, module *ir.Module, g *ir.Global) bool {
	switch relation {
	case renames, dropsParam, addsParam:
		return true
	case clones:
		return false
	case deletes, replacesUses, setsAttribute, dropsAttribute:
		return p.Chosen(g.Name) == module
	case setsProperty, dropsProperty:
		if name := p.Values().Text(cells[1]); name == "cc" || name == "thread_local" {
			return true
		}
	}
	return !g.Defined()
}

// homeOf returns the module of the entities in some texts, or else the first. It is bound if the texts mean nothing elsewhere.
func (p *program) homeOf(texts []value.ID) (home *share, bound bool) {
	var search func(ids []value.ID)
	search = func(ids []value.ID) {
		for _, id := range ids {
			switch kind := p.Values().Kind(id); {
			case bound:
			case kind == value.List || kind == value.Pair:
				search(p.Values().Items(id))
			case kind == value.Entity:
				module, ref := p.Resolve(id)
				if bound = module != nil && !isShared(module, ref); bound || home == nil && ref.Kind() == ir.KindGlobal {
					home = p.byModule[module]
				}
			}
		}
	}
	if search(texts); home == nil {
		home = p.shares[0]
	}
	return home, bound
}
