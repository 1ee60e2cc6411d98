package ir

// Code is the decoded bodies of a module's functions, in the order of the text.
type Code struct {
	Blocks   []Block
	Insts    []Inst
	Operands []Ref
	// OperandTypes holds the type that each operand is written with, or 0 for a call's target. SIL has none.
	OperandTypes []Ref
	Records      []Record // in the order of their Inst
	Bundles      []Bundle // in the order of their Inst
	// Annotations are those of instructions. A !dbg attachment is in Inst.Location instead.
	Annotations
}

// Inst.Number and Block.Number hold these for what has no number.
const (
	Named    = -1 // the name is at the start of the span
	NoResult = -2
)

// Block is a basic block.
type Block struct {
	Span       Span // from the label, or the first instruction if there is none, to the terminator's end
	Function   Ref
	Number     int32
	First, End uint32 // Code.Insts[First:End]
}

// Inst is an instruction or a debug record. A call of a debug intrinsic is a record.
type Inst struct {
	Span     Span // from the result's name to the last attachment
	Block    Ref
	Number   int32
	Position uint32 // how many instructions, records aside, precede it in its block
	Type     Ref    // of the result; none for a record
	// TypeOperand is what an alloca allocates or a getelementptr indexes,
	// or the function type that a call spells out.
	TypeOperand  Ref
	Location     Ref
	FirstOperand uint32
	Op           Opcode
}

// OperandsOf returns the values and labels that Insts[index] uses, in the order of the text.
// Those of a call are its target, its arguments, its bundles' operands and its labels.
// Those of a record are its values and then the address of an assign record.
func (c *Code) OperandsOf(index int) []Ref {
	if index+1 == len(c.Insts) {
		return c.Operands[c.Insts[index].FirstOperand:]
	}
	return c.Operands[c.Insts[index].FirstOperand:c.Insts[index+1].FirstOperand]
}

// Record holds what is particular to a debug record.
type Record struct {
	Inst     Ref
	Callee   Ref // the intrinsic, if the record is written as a call
	Offset   Ref // the constant in a four-operand llvm.dbg.value
	Variable Ref // or the label
	// Expression and AddressExpression are of KindInline, even if the text gives a numbered node.
	Expression, AddressExpression Ref
	AssignID                      Ref
	Values                        uint32 // how many of the operands are values
	ArgList                       bool
}

// Bundle is an operand bundle of a call.
type Bundle struct {
	Inst       Ref
	Tag        Span   // with its quotes
	First, End uint32 // OperandsOf(Inst)[First:End]
}

// TraitKind is the sort of a Trait.
type TraitKind uint8

// The sorts of trait.
const (
	Flag            TraitKind = iota // nsw
	Property                         // align 8, on a load
	Attribute                        // noundef, dereferenceable(8)
	StringAttribute                  // "key"="value"
	Group                            // #0, with Value "0"
	AggregateIndex                   // an index of extractvalue or insertvalue; its slot is its position
	AttachmentName                   // !tbaa
)

// Trait is something short that many entities carry. Equal traits are one Trait.
type Trait struct {
	ID    uint32
	Kind  TraitKind
	Name  string
	Value string // without parentheses, quotes or escapes
	// Quoted tells that Value was a string, and so is no number.
	Quoted bool
	Type   Ref    // of an attribute such as byval(i32)
	Text   string // as written
}

// The slots of attributes that are on no parameter.
const (
	FunctionSlot = -2
	ReturnSlot   = -1
)

// TraitUse gives an entity a trait.
type TraitUse struct {
	Owner Ref
	Slot  int32  // of an attribute: a parameter's index, FunctionSlot or ReturnSlot
	Trait uint32 // see Module.Trait
}

// Attachment attaches a metadata node to an entity.
type Attachment struct {
	Owner Ref
	Name  uint32 // see Module.Trait
	Node  Ref
}

// Annotations lists traits and attachments in the order of the text.
type Annotations struct {
	Traits      []TraitUse
	Attachments []Attachment
}

// Type is a type. Equal types are one Type.
type Type struct {
	Ref      Ref
	Spelling string // as LLVM prints it
	// Kind is "integer", "byte", "float", "pointer", "array", "vector", "struct", "opaque",
	// "function" or "target", or else the type's keyword.
	Kind      string
	Bits      int
	Length    int64 // of an array or vector
	AddrSpace int
	Element   *Type   // of an array, vector or typed pointer; a function's result
	Fields    []*Type // of a struct; the parameters of a function or target type
	Name      string  // of a target type
	Integers  []string
	Local     bool // it is or mentions a named type, and so means nothing in another module

	Packed, Scalable, Vararg bool

	depth int
}

// Constant is a constant other than a global. Equal constants are one Constant.
type Constant struct {
	Spelling string // with its type, as in "i32 0"
	// Kind is "integer", "float", "string", "aggregate" or "expression", or else the keyword.
	Kind  string
	Type  *Type
	Int   int64
	Float float64
	Ref   Ref
	Op    Opcode // of an expression
	Exact bool   // Int or Float holds the value
	Local bool   // it mentions a global or a named type
	*Details
}

// Details is what a constant of more than one token has. The others share an empty one.
type Details struct {
	Operands     []Ref
	OperandTypes []Ref      // as written; none for the function in a blockaddress and the like
	Traits       []TraitUse // without Owner
	Text         string     // a string with its quotes (see Unquote), or the name of a blockaddress's block
	TypeOperand  Ref
}

var noDetails = &Details{}

// Node is a numbered metadata node, not yet decoded.
type Node struct {
	Span     Span   // from "!12" to the closing bracket
	Kind     Span   // the name after "!"; empty for a tuple
	Number   uint32 // 12
	Distinct bool
}

// Inline is metadata that is written in place, such as a DIExpression. Equal ones are one Inline.
type Inline struct {
	Ref      Ref
	Spelling string
	Kind     string  // a name such as "DIExpression", "tuple" or "string"
	Fields   []Field // of one of its occurrences
	Local    bool    // it mentions a numbered node, a global or a named type
}

// FieldKind is the form of a field's value.
type FieldKind uint8

// The forms of value.
const (
	FieldNull     FieldKind = iota
	FieldRef                // a node, a constant or a global
	FieldNumber             // 12
	FieldString             // "text" or !"text"
	FieldKeywords           // DW_TAG_member, true, DIFlagA | DIFlagB
)

// Field is a named field of a metadata node, or an element of a tuple or DIExpression.
type Field struct {
	Name  Span // without the colon; empty, at the value's start, for an element
	Value Span
	Ref   Ref
	Kind  FieldKind
}

// PartKind is the sort of a Part.
type PartKind uint8

// The sorts of part.
const (
	// PartOperand is a value with its type and attributes, where they are written next to it;
	// Value is the value alone. Slot counts values from 0, with a call's target at -1.
	// A global's initialiser is its operand 0.
	PartOperand PartKind = iota
	// PartLabel is a use of a block; Value is its name. Slot counts labels from 0.
	PartLabel
	// PartTrait is a flag, property, attribute or group, without any comma before it.
	PartTrait
	// PartAttributePlace is the empty span after which " name" adds an attribute to Slot.
	PartAttributePlace
	// PartAttachment is "!name !0", without any comma before it; Value is the node.
	PartAttachment
	// PartArguments is the parenthesised arguments of a call or record, or parameters of a function.
	PartArguments
	// PartRecordField is an argument of a debug record, with "metadata" in a call; Value is without it.
	// Name is "value", "offset", "variable", "expression", "id", "address", "address_expression"
	// or "location".
	PartRecordField
	// PartType is the result type of a call or function as written, or the type of a variable.
	PartType
)

// Part is a piece of an instruction, a record or a global's header, as Module.Parts returns it.
type Part struct {
	Kind  PartKind
	Slot  int
	Name  string // of a trait, attachment or record field
	Trait *Trait
	Span  Span
	Value Span
}

// Mention is a place where a parameter, block or instruction is named.
type Mention struct {
	// Span is the name without "%" or a label's colon. It is empty at the place where a definition
	// leaves its number out.
	Span       Span
	Ref        Ref
	Definition bool
}
