package ir

import (
	"slices"
	"strconv"
	"strings"
)

// Type returns the type that a Ref of KindType names.
func (m *Module) Type(ref Ref) *Type { return m.Types()[ref.Index()] }

// Constant returns the constant that a Ref of KindConstant names.
func (m *Module) Constant(ref Ref) *Constant { return m.Constants()[ref.Index()] }

// Inline returns the metadata that a Ref of KindInline names.
func (m *Module) Inline(ref Ref) *Inline { return m.Inlines()[ref.Index()] }

// Trait returns the trait with an ID.
func (m *Module) Trait(id uint32) *Trait { return m.AllTraits()[id] }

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
	if _, err := m.Code(); err != nil {
		return err
	}
	if _, err := m.data(); err != nil {
		return err
	}
	_, err := m.Metadata(m.mayHoldValues)
	return err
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
	return m.lookupLocal(code, function, name), nil
}

func (m *Module) lookupLocal(code *Code, function Ref, name string) Ref {
	names := m.localNames.intern(function, func(int) map[string]Ref {
		names := map[string]Ref{}
		g := &m.Globals[function.Index()]
		for i := g.FirstParam; i < len(m.Params) && m.Params[i].Function == function; i++ {
			names[m.Params[i].Name] = MakeRef(KindParam, i)
		}
		first, end := code.BlocksOf(function)
		for b := first; b < end; b++ {
			names[m.BlockName(&code.Blocks[b])] = MakeRef(KindBlock, b)
			for i := code.Blocks[b].First; i < code.Blocks[b].End; i++ {
				names[m.InstName(&code.Insts[i])] = MakeRef(KindInst, int(i))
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
		return Interned{Spelling: text}, m.pools.inlines.has(text) || m.pools.constants.has(text)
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

// Line returns the line that an offset of the text is on, from 1.
func (m *Module) Line(offset uint32) int {
	line, _ := slices.BinarySearch(m.lineStarts(), offset+1)
	return line
}

// LineStart returns the offset at which the line of an offset starts.
func (m *Module) LineStart(offset uint32) uint32 { return m.lineStarts()[m.Line(offset)-1] }

func (m *Module) findLineStarts() []uint32 {
	starts, offset := make([]uint32, 0, strings.Count(m.Text, "\n")+1), 0
	for line := range strings.Lines(m.Text) {
		starts = append(starts, uint32(offset))
		offset += len(line)
	}
	return starts
}
