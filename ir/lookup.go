package ir

import (
	"strconv"
	"strings"
)

// Type returns the type that a Ref of KindType names.
func (m *Module) Type(ref Ref) *Type { return m.pools.types.at(ref.Index()) }

// Constant returns the constant that a Ref of KindConstant names.
func (m *Module) Constant(ref Ref) *Constant { return m.pools.constants.at(ref.Index()) }

// Inline returns the metadata that a Ref of KindInline names.
func (m *Module) Inline(ref Ref) *Inline { return m.pools.inlines.at(ref.Index()) }

// Trait returns the trait with an ID.
func (m *Module) Trait(id uint32) *Trait { return m.pools.traits.at(int(id)) }

// Types returns those met so far, by index. Their order depends on scheduling. See DecodeValues.
func (m *Module) Types() []*Type { return m.pools.types.all() }

// Constants is like Types.
func (m *Module) Constants() []*Constant { return m.pools.constants.all() }

// Inlines is like Types.
func (m *Module) Inlines() []*Inline { return m.pools.inlines.all() }

// AllTraits is like Types.
func (m *Module) AllTraits() []*Trait { return m.pools.traits.all() }

// DecodeValues decodes the bodies, all initialisers and the few metadata nodes that hold constants or inline nodes.
// After it, Types, Constants, Inlines and AllTraits are complete.
func (m *Module) DecodeValues() error { return m.values() }

func (m *Module) decodeValues() error {
	if _, err := m.Sections(); err != nil {
		return err
	}
	if err := m.DecodeInitializers(); err != nil {
		return err
	}
	_, err := m.Metadata(m.mayHoldValues)
	return err
}

// DecodeNamedInlines makes Inlines complete for those whose fields have names. In most modules that takes no work.
func (m *Module) DecodeNamedInlines() error {
	if !m.namedInlines {
		return nil
	}
	return m.DecodeValues()
}

// LookupInterned returns the type, constant or inline metadata with a Spelling, or 0 if none has been met so far.
func (m *Module) LookupInterned(spelling string) Ref {
	if c := m.pools.constants.find(spelling); c != nil {
		return c.Ref
	}
	if t := m.pools.types.find(spelling); t != nil {
		return t.Ref
	}
	if inline := m.pools.inlines.find(spelling); inline != nil {
		return inline.Ref
	}
	return 0
}

// LookupGlobal returns the global with a name, written without its sigil, or 0.
func (m *Module) LookupGlobal(name string) Ref { return lookupName(&m.globalNames, name) }

// LookupNode returns the metadata node with a number, or 0.
func (m *Module) LookupNode(number uint32) Ref { return m.nodeNumbers.get(int64(number)) }

// LookupLocal returns a function's parameter, block or instruction with a name, written without
// its sigil, or 0.
func (m *Module) LookupLocal(function Ref, name string) (Ref, error) {
	code, err := m.Code()
	if err != nil {
		return 0, err
	}
	return m.LookupLocalIn(code, function, name), nil
}

// LookupLocalIn is LookupLocal with the indices of a section that holds the function.
func (m *Module) LookupLocalIn(code *Code, function Ref, name string) Ref {
	return code.startOf(function).shift(m.ownLocal(code, function, name))
}

// ownLocal counts blocks and instructions from the function's start.
func (m *Module) ownLocal(code *Code, function Ref, name string) Ref {
	names := m.localNames.intern(function, func(int) map[string]Ref {
		names := map[string]Ref{}
		g := &m.Globals[function.Index()]
		for i := g.FirstParam; i < len(m.Params) && m.Params[i].Function == function; i++ {
			names[m.Params[i].Name] = MakeRef(KindParam, i)
		}
		first, end := code.BlocksOf(function)
		for b := first; b < end; b++ {
			names[m.BlockName(&code.Blocks[b])] = MakeRef(KindBlock, b-first)
			for i := code.Blocks[b].First; i < code.Blocks[b].End; i++ {
				names[m.InstName(&code.Insts[i])] = MakeRef(KindInst, int(i-code.Blocks[first].First))
			}
		}
		delete(names, "")
		return names
	})
	if m.SIL == nil {
		name = canonicalName(name)
	}
	return (*names)[name]
}

// BlockName returns a block's name or number, without "%".
func (m *Module) BlockName(block *Block) string { return m.localName(block.Number, block.Span.Start) }

// InstName returns the name or number of an instruction's result without "%", or "" if it has none.
func (m *Module) InstName(inst *Inst) string { return m.localName(inst.Number, inst.Span.Start+1) }

func (m *Module) localName(number int32, offset uint32) string {
	switch start := int(offset); {
	case number == NoResult:
		return ""
	case number != Named:
		return strconv.Itoa(int(number))
	case m.SIL != nil:
		return m.SIL.names[offset]
	case m.Text[start] == '"':
		return canonicalName(m.Text[start:skipString(m.Text, start)])
	default:
		return canonicalName(m.Text[start:skipName(m.Text, start+1)])
	}
}

// Interned describes a type, a constant or inline metadata, whether or not the module uses it.
type Interned struct {
	Spelling string // as LLVM prints it
	Local    bool
	IsType   bool
}

// ParseInterned reads a type, a typed constant or inline metadata in the scope of the module.
// It returns false if the text is none of these.
func (m *Module) ParseInterned(text string) (Interned, bool) {
	var found Interned
	if m.SIL != nil {
		return Interned{Spelling: text}, m.LookupInterned(text) != 0
	}
	err := func() (err error) {
		defer m.catch(&err)
		p := &parser{m: m, pools: &pools{}, lexer: lexer{text: text}}
		if p.next(); strings.HasPrefix(p.token(), "!") {
			inline := p.inline()
			found = Interned{Spelling: inline.Spelling, Local: inline.Local}
		} else if t := p.parseType(); p.kind == tokenEnd {
			found = Interned{Spelling: t.Spelling, Local: t.Local, IsType: true}
		} else if c := p.constant(t).constant; c != nil {
			found = Interned{Spelling: c.Spelling, Local: c.Local}
		}
		p.expectEnd()
		return nil
	}()
	return found, err == nil && found.Spelling != ""
}
