// Package sil reads the functions of Swift's intermediate language from text.
//
// It finds blocks, instructions, values and variables by the shape of each line, and parses no
// types, so it takes instructions that it has never heard of. All else in a file is skipped.
package sil

import "github.com/irdl/irdl/diag"

// Token is a piece of the text.
type Token struct {
	Text  string
	Start int
}

// End returns the offset after the token.
func (t Token) End() int { return t.Start + len(t.Text) }

// Function is a definition or a declaration.
type Function struct {
	Token
	Name    string // without "@"
	Linkage string
	Body    Token // with its braces; empty for a declaration
	Blocks  []Block
}

// Block is a basic block, from its label to the end of its terminator.
type Block struct {
	Token
	Label     Token
	Arguments []Argument
	Insts     []Inst
}

// Argument is an argument of a block, or a parameter of a called function's type.
type Argument struct {
	Name       Token    // with "%"; empty for a parameter
	Attributes []string // such as "owned", without "@"
}

// Inst is an instruction, without the comment after it.
type Inst struct {
	Token
	Results  []Token // with "%"
	Opcode   string
	Marks    []string // the single words in square brackets
	Operands []Token  // values with "%", and undef
	Labels   []Token
	Function string // what a function_ref names
	Source   diag.Position

	Callee   *Signature // of an apply, begin_apply or try_apply
	Variable *Variable
}

// Signature is the type of a called function.
type Signature struct {
	Attributes []string // such as "async", without "@"
	// Arguments has an element for each of the call's. An indirect result has the attribute "out".
	Arguments []Argument
}

// Variable is what a debug_value, alloc_stack or alloc_box says about a source variable.
type Variable struct {
	Name, Argument Field
	Binding        string // "let", "var" or ""
	// Declared and Scope are the instruction's own unless the name has others.
	Declared   diag.Position
	Scope      int
	Expression []Element
	// DebugValue is, for an allocation, the instruction that would say the same.
	DebugValue string
}

// Field is a keyword and its value, as in `argno 1`. Both are empty if it is absent.
type Field struct{ Key, Value Token }

// Element is an operator of a debug expression, or one of its arguments.
// A transform block is the operator "transform" and its text.
type Element struct {
	Token
	Operator bool
}

// Parse reads the functions of a file. Its error is a *diag.Message.
func Parse(name, text string) ([]Function, error) {
	p := parser{lexer: newLexer(text)}
	functions := p.file()
	if p.fault != nil {
		return nil, diag.At(name, text, p.fault.offset, p.fault.text)
	}
	return functions, nil
}

// Detect reports whether a text has a line that only SIL would have, before anything unreadable.
func Detect(text string) bool {
	p := parser{lexer: newLexer(text)}
	for p.more() {
		if line := p.statement(false); line.is(0, "sil_stage") || line.is(0, "sil") && line.index(":") > 0 {
			return true
		}
	}
	return false
}
