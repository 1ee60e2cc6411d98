package facts

import (
	"github.com/irdl/irdl/engine/value"
	"github.com/irdl/irdl/ir"
)

// strength orders the globals of one name as a linker does; 0 is one that stays in its module.
func strength(g *ir.Global) int {
	switch {
	case !g.Linkable():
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
	return strongest
}

const strongest = 5

func (s *Source) link() {
	if len(s.modules) > 1 {
		s.chooseSymbols()
	}
	for _, m := range s.modules {
		m.linked = make([]value.ID, len(m.Globals))
		for i := range m.Globals {
			// Two strong definitions cannot be in one program, so each serves its own module.
			if m.linked[i] = m.numbered(ir.MakeRef(ir.KindGlobal, i)); strength(&m.Globals[i]) < strongest {
				m.linked[i] = s.chosen(m, i)
			}
		}
	}
}

// chosen returns the global that stands for all that have the name of a module's i-th.
func (s *Source) chosen(m *module, i int) value.ID {
	if chosen, ok := s.symbols[m.Globals[i].Name]; ok && m.Globals[i].Linkable() {
		return s.byParsed[chosen.Module].numbered(chosen.Ref)
	}
	return m.numbered(ir.MakeRef(ir.KindGlobal, i))
}

// Chosen returns the module whose global of a name the linker would choose, or nil. The name is spelled as in [ir.Global].
func (s *Source) Chosen(name string) *ir.Module {
	if len(s.modules) != 1 {
		return s.symbols[name].Module
	}
	if ref := s.modules[0].LookupGlobal(name); ref != 0 && s.modules[0].Globals[ref.Index()].Linkable() {
		return s.modules[0].Module
	}
	return nil
}

func (s *Source) chooseSymbols() {
	s.symbols = map[string]Entity{}
	for _, m := range s.modules {
		for i := range m.Globals {
			g, held := &m.Globals[i], 0
			if chosen, ok := s.symbols[g.Name]; ok {
				held = strength(&chosen.Module.Globals[chosen.Ref.Index()])
			}
			if strength(g) > held {
				s.symbols[g.Name] = Entity{m.Module, ir.MakeRef(ir.KindGlobal, i)}
			}
		}
	}
}

// merged reports whether a global is a declaration for which another module's global stands.
func (m *module) merged(global ir.Ref) bool {
	return m.linked[global.Index()] != m.numbered(global) && !m.Globals[global.Index()].Defined()
}
