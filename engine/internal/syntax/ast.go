// Package syntax reads Mangle text with Mangle's own parser into a tree that keeps positions.
package syntax

import (
	"fmt"
	"strings"

	"codeberg.org/TauCeti/mangle-go/ast"

	"github.com/irdl/irdl/diag"
)

// Span is a stretch of a rule file. The zero Span is no place.
type Span struct {
	file         *source
	start, end   int // in characters, as the lexer counts
	line, column int
}

type source struct {
	name  string
	runes []rune
}

// Position returns where the span starts.
func (s Span) Position() diag.Position {
	if s.file == nil {
		return diag.Position{}
	}
	return diag.Position{File: s.file.name, Line: s.line, Column: s.column + 1}
}

// Text returns the span's text on one line.
func (s Span) Text() string {
	if s.file == nil {
		return ""
	}
	lines := strings.Split(string(s.file.runes[s.start:s.end]), "\n")
	for i, line := range lines {
		lines[i] = strings.TrimSpace(line)
	}
	return strings.Join(lines, " ")
}

// Covers reports whether another span lies within this one.
func (s Span) Covers(other Span) bool {
	return s.file == other.file && s.start <= other.start && other.end <= s.end
}

// Through returns the span from the start of this one to the end of another.
func (s Span) Through(last Span) Span {
	s.end = last.end
	return s
}

// Errorf returns an error at the start of the span.
func (s Span) Errorf(format string, args ...any) *diag.Message {
	message := &diag.Message{Position: s.Position(), Text: fmt.Sprintf(format, args...)}
	if s.file != nil {
		end := s.start
		for end < len(s.file.runes) && s.file.runes[end] != '\n' {
			end++
		}
		message.Source = string(s.file.runes[s.start-s.column : end])
	}
	return message
}

// Warnf returns a warning at the start of the span.
func (s Span) Warnf(format string, args ...any) *diag.Message {
	message := s.Errorf(format, args...)
	message.Warning = true
	return message
}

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
}
