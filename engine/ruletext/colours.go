package ruletext

import (
	"iter"
	"strings"

	"github.com/irdl/irdl/engine/internal/syntax"
)

// Class is what a stretch of text is coloured as.
type Class uint8

// The classes.
const (
	CommentClass Class = iota
	KeywordClass
	OperatorClass
	RelationClass
	FunctionClass // predicates and descriptors too
	PackageClass
	VariableClass
	NameClass
	TypeClass
	NumberClass
	StringClass
)

var (
	tokenClasses = map[syntax.TokenKind]Class{syntax.VariableToken: VariableClass, syntax.ConstantToken: NameClass,
		syntax.NumberToken: NumberClass, syntax.StringToken: StringClass, syntax.TypeToken: TypeClass}
	roleClasses = map[Role]Class{Declared: RelationClass, Derived: RelationClass, Read: RelationClass, Called: FunctionClass,
		Predicate: FunctionClass, Descriptor: FunctionClass, Package: PackageClass}
)

// Classes yields all but the punctuation, in order. Only strings span lines.
func (x *Index) Classes() iter.Seq2[Span, Class] {
	return func(yield func(Span, Class) bool) {
		end := 0
		for _, s := range x.Statements {
			var at nesting
			for i, token := range s.tokens {
				class, coloured := s.classOf(at, i)
				if !x.comments(end, token.Offset, yield) || coloured && !yield(Span{token.Offset, token.End()}, class) {
					return
				}
				at, end = at.after(s.tokens, i), token.End()
			}
		}
		x.comments(end, len(x.Text), yield)
	}
}

func (x *Index) comments(start, end int, yield func(Span, Class) bool) bool {
	for line := range strings.SplitSeq(x.Text[start:end], "\n") {
		if at := strings.IndexByte(line, '#'); at >= 0 && !yield(Span{start + at, start + len(line)}, CommentClass) {
			return false
		}
		start += len(line) + 1
	}
	return true
}

func (s Statement) classOf(at nesting, i int) (class Class, coloured bool) {
	switch token := s.tokens[i]; {
	case token.Kind == syntax.NameToken:
		return roleClasses[s.roleOfName(at, i)], true
	case token.Kind == syntax.ConstantToken && at.roleOfConstant(false) == Type:
		return TypeClass, true
	case token.Kind != syntax.MarkToken:
		class, coloured = tokenClasses[token.Kind]
		return class, coloured
	case strings.Contains(letters, token.Text[:1]):
		return KeywordClass, true
	default:
		return OperatorClass, token.IsArrow() || strings.ContainsAny(token.Text, "!=<>")
	}
}
