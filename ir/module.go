// Package ir reads LLVM IR text, from version 3.7 on, without losing a byte. It puts Swift's SIL
// into the same model; see [SIL].
//
// A Module keeps its text, and every entity is a dense index with a span of that text.
// Reading is in three steps, each on all cores:
//
//   - Parse (or Open, or Read) checks the outline and decodes all but function bodies, metadata
//     and initialisers that are plain data, which Module.Initializer decodes.
//   - Module.Body decodes one body, and Module.Code or Module.Sections all of them.
//   - Module.Fields decodes one metadata node, and Module.Metadata all of them.
//
// Module.Parts and Module.Mentions find the finer spans that a rewrite needs
// by reading a piece of text again. A Module is safe for concurrent use; callers must not change it.
package ir

import (
	"sync"
	"sync/atomic"
)

// Span is the bytes Text[Start:End] of a module.
type Span struct{ Start, End uint32 }

// Kind is the sort of an entity.
type Kind uint8

// The kinds, each with what its indices refer to.
const (
	KindNone     Kind = iota
	KindModule        // the module itself, with index 0
	KindGlobal        // Module.Globals
	KindParam         // Module.Params
	KindBlock         // Code.Blocks
	KindInst          // Code.Insts, debug records included
	KindNode          // Module.Nodes
	KindInline        // Module.Inline
	KindConstant      // Module.Constant
	KindType          // Module.Type
)

// Ref names an entity of one module. The zero Ref names none.
type Ref uint32

const indexBits = 28

// MakeRef returns the entity of a kind with an index.
func MakeRef(kind Kind, index int) Ref { return Ref(kind)<<indexBits | Ref(index) }

// Kind returns the sort of the entity.
func (r Ref) Kind() Kind { return Kind(r >> indexBits) }

// Index returns the entity's position among those of its kind.
func (r Ref) Index() int { return int(r & (1<<indexBits - 1)) }

// Module is one LLVM module. Its slices are in the order of the text.
type Module struct {
	Name    string // the file's name, for messages
	Text    string
	Bitcode bool // Text is the disassembly of a bitcode file
	// Embedded tells that the bitcode is a section of an object file, beside its machine code.
	Embedded bool
	// Content is the bytes of the file that Read was given: Text, or the bitcode.
	Content string
	// TypedPointers tells that the module writes i8* and not ptr.
	TypedPointers bool
	// SIL is nil unless the text is Swift's intermediate language.
	SIL *SIL
	// BackEnd measures the module's frames. If it is nil, llc does. A caller may set it before making a database.
	BackEnd BackEnd

	SourceFilename string
	Triple         string
	DataLayout     DataLayout
	Asm            []string
	Comdats        []Comdat
	NamedTypes     []NamedType
	Globals        []Global
	Params         []Param
	Groups         []AttributeGroup
	NamedMetadata  []NamedMetadata
	Nodes          []Node
	Summaries      []Summary
	Annotations    // of globals, and then of the module

	// For bitcode, the path of the llvm-dis that wrote Text, and all the modules of the file.
	disassembler string
	siblings     []*Module

	globalNames dictionary[string, Ref]
	comdatNames dictionary[string, bool]
	typeNames   dictionary[string, *Type]
	nodeNumbers numbering
	// numberedExpressions tells that some DIExpression is a numbered node, as up to LLVM 5.
	numberedExpressions bool
	// namedInlines tells that a body or a numbered node holds a node with named fields in place.
	namedInlines bool
	// globalUses holds, in order, the offset of each "@" that is inside brackets.
	globalUses [][]uint32

	pools pools
	idle  sync.Pool // of *parser
	// foreignBlocks holds, by offset, each name in a blockaddress, with the function as its Ref.
	foreignBlocks pool[int, Mention]
	// rounded holds each float that is written with more digits than its type has, by offset.
	rounded pool[int, Span]
	// These two are by function, and count blocks and instructions from its start.
	localNames      pool[Ref, map[string]Ref]
	foreignMentions map[Ref][]Mention

	bodies     decodedBodies
	values     func() error
	data       func() []atomic.Uint32 // by global, the Ref of an initialiser that was passed over, once it is decoded
	fields     func() *nodeFields
	lineCounts func() []uint32
}

// GlobalKind tells the four sorts of global apart.
type GlobalKind uint8

// The sorts of global.
const (
	Function GlobalKind = iota
	Variable
	Alias
	IFunc
)

func (k GlobalKind) String() string {
	return [...]string{"function", "variable", "alias", "ifunc"}[k]
}

// Global is a function, variable, alias or ifunc.
type Global struct {
	Kind GlobalKind
	// Name is spelled as LLVM prints it, without the sigil: f, 0 or "a b". See Unquote.
	Name string
	// Span is the whole definition. It is empty for an intrinsic that is called but not declared,
	// which has no type or parameters either.
	Span      Span
	Body      Span // with its braces; empty for all but a defined function
	Linkage   string
	AddrSpace int
	Type      Ref // of the content, or the function's signature
	Pointer   Ref // the type of the global itself

	Personality, Prefix, Prologue Ref
	FirstParam, EndParam          int // Module.Params[FirstParam:EndParam]

	// At most one of initial and data is set. See Module.Initializer.
	initial Ref
	data    Span
	ref     Ref
}

// Defined reports whether the global is more than a declaration.
func (g *Global) Defined() bool { return g.initial != 0 || g.data.End != 0 || g.Body.End != 0 }

// Param is a parameter of a function.
type Param struct {
	Span     Span // type, attributes and name
	Name     string
	Function Ref
	Type     Ref
}

// NamedType is a definition such as "%struct.S = type { i32 }".
type NamedType struct {
	Span Span
	Name string
	Type Ref

	fields Span
}

// Comdat is a definition such as "$f = comdat any".
type Comdat struct {
	Span      Span
	Name      string
	Selection string
}

// AttributeGroup is a definition such as "attributes #0 = { nounwind }".
type AttributeGroup struct {
	Span   Span
	Number int
	Traits []*Trait
}

// NamedMetadata is a definition such as "!llvm.ident = !{!0}".
type NamedMetadata struct {
	Span  Span
	Name  string // without "!" or escapes
	Nodes []Ref
}

// Summary is a ThinLTO entry such as "^1 = gv: (...)".
type Summary struct {
	Span   Span
	Number int
	Kind   string
	Value  Span
}

// Slice returns the text of a span.
func (m *Module) Slice(span Span) string { return m.Text[span.Start:span.End] }

func (s Span) size() uint32 { return s.End - s.Start }
