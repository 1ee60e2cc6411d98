// Package syntax reads Mangle text with Mangle's own parser into a tree that keeps positions.
package syntax

import (
	"slices"
	"strings"

	"codeberg.org/TauCeti/mangle-go/ast"

	"github.com/irdl/irdl/diag"
)

// TermKind tells the three forms of Term apart.
type TermKind uint8

// Lists, maps, structs and dotted types are applications of their constructors.
const (
	Variable TermKind = iota
	Constant
	Apply
)

// Term is a variable, a constant, or a function or relation applied to terms.
type Term struct {
	Kind  TermKind
	Name  string
	Value ast.Constant
	Args  []Term
	Span  Span
}

// IsFunction reports whether the term applies a function rather than a relation.
func (t Term) IsFunction() bool { return t.Kind == Apply && strings.HasPrefix(t.Name, "fn:") }

// IsString reports whether the term is a string literal.
func (t Term) IsString() bool { return t.Kind == Constant && t.Value.Type == ast.StringType }

// IsGround reports whether the term has no variables.
func (t Term) IsGround() bool {
	return t.Kind != Variable && !slices.ContainsFunc(t.Args, func(arg Term) bool { return !arg.IsGround() })
}

// Literal is one premise. A comparison is an application of its operator, such as "<".
type Literal struct {
	Atom    Term
	Negated bool
	Span    Span
}

// Let is one binding of a transform.
type Let struct {
	Variable, Value Term
}

// Transform is one stage after "|>".
type Transform struct {
	Do   *Term
	Lets []Let
}

// Clause is a rule or a fact. That of a goal has no head.
type Clause struct {
	Head       Term
	Body       []Literal
	Transforms []Transform
	Span       Span
	// Broken is set if it is only the head of a rule whose body has a syntax error, or was left out.
	Broken bool
}

// Decl declares a relation.
type Decl struct {
	Atom   Term
	Descr  []Term
	Bounds [][]Term
	Span   Span
}

// File is a parsed rule file.
type File struct {
	Package Term // Name is "" outside a package; Args are its descriptors
	Uses    []Term
	Decls   []Decl
	Clauses []Clause
	// Errors are those of the statements that Recover left out.
	Errors diag.List
}
