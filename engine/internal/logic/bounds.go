package logic

import (
	"iter"
	"slices"
	"strings"

	"codeberg.org/TauCeti/mangle-go/ast"

	"github.com/irdl/irdl/engine/internal/builtin"
	"github.com/irdl/irdl/engine/internal/syntax"
)

// checkBounds holds the values that a head writes out against all that its relation's bounds say.
// Type inference knows only the kinds of values, and reports those itself.
func (c *compiler) checkBounds(r *Relation, head syntax.Term) {
	misfit := func(bound []syntax.Term) int {
		for column, arg := range head.Args {
			if !c.fits(arg, bound[column]) {
				return column
			}
		}
		return -1
	}
	for column, arg := range head.Args {
		if writtenType(arg)&r.Types[column] == 0 {
			return
		}
	}
	switch {
	case len(r.bounds) == 0 || slices.ContainsFunc(r.bounds, func(bound []syntax.Term) bool { return misfit(bound) < 0 }):
	case len(r.bounds) == 1:
		column := misfit(r.bounds[0])
		c.errorf(head.Args[column].Span, "%s does not fit column %s of %s, which is %s",
			head.Args[column].Span.Text(), r.Columns[column], r.Name, r.bounds[0][column].Span.Text())
	default:
		c.errorf(head.Span, "%s fits none of the bounds of %s", head.Span.Text(), r.Name)
	}
}

var constructors = map[string]builtin.Type{
	"fn:list": builtin.List, "fn:pair": builtin.Pair, "fn:tuple": builtin.Pair, "fn:map": builtin.Map, "fn:struct": builtin.Struct,
}

// writtenType returns the kinds that a term may have, to judge by how it is written.
func writtenType(term syntax.Term) builtin.Type {
	switch {
	case term.IsString():
		return builtin.String | builtin.Entity
	case term.Kind == syntax.Constant:
		return constantType(term.Value)
	case constructors[term.Name] != 0:
		return constructors[term.Name]
	}
	return builtin.Any
}

// fits reports whether a term may have a type. Variables and the results of functions may have any.
func (c *compiler) fits(term, bound syntax.Term) bool {
	written := writtenType(term)
	switch {
	case written == builtin.Any || bound.Kind == syntax.Variable:
		return true
	case bound.Kind == syntax.Constant:
		if named, known := c.TypeNames.byName[bound.Value.Symbol]; known {
			return written&named != 0
		}
		return written == builtin.Name && strings.HasPrefix(term.Value.Symbol, bound.Value.Symbol+"/")
	case bound.Name == "fn:Union":
		return slices.ContainsFunc(bound.Args, func(member syntax.Term) bool { return c.fits(term, member) })
	case bound.Name == "fn:Singleton":
		return slices.ContainsFunc(bound.Args, func(name syntax.Term) bool { return sameName(term, name) })
	case written&constructedTypes[bound.Name] == 0:
		return false
	case bound.Name == "fn:Struct":
		return c.fitsStruct(term, bound.Args)
	case bound.Name == "fn:TaggedUnion":
		return c.fitsVariant(term, bound.Args)
	case bound.Name == "fn:Option" || len(bound.Args) == 0 || written == builtin.Pair && len(term.Args) != len(bound.Args):
		return true
	}
	for i, item := range term.Args {
		if !c.fits(item, bound.Args[i%len(bound.Args)]) {
			return false
		}
	}
	return true
}

func sameName(a, b syntax.Term) bool {
	return a.Kind == syntax.Constant && b.Kind == syntax.Constant && a.Value.Type == ast.NameType && a.Value.Equals(b.Value)
}

// field returns what a struct gives a label. A label that is not written out may be any.
func field(structure, label syntax.Term) (value syntax.Term, found bool) {
	for pair := range slices.Chunk(structure.Args, 2) {
		if sameName(pair[0], label) {
			return pair[len(pair)-1], true
		}
		found = found || pair[0].Kind != syntax.Constant
	}
	return syntax.Term{Kind: syntax.Variable}, found
}

type fieldBound struct {
	bound    syntax.Term
	optional bool
}

// fieldsOf yields the labels and the types in the arguments of fn:Struct.
func fieldsOf(members []syntax.Term) iter.Seq2[syntax.Term, fieldBound] {
	return func(yield func(syntax.Term, fieldBound) bool) {
		for rest := members; len(rest) > 0; {
			member, optional, length := rest, rest[0].Name == "fn:opt", min(2, len(rest))
			if optional {
				member, length = rest[0].Args, 1
			}
			if rest = rest[length:]; len(member) >= 2 && !yield(member[0], fieldBound{member[1], optional}) {
				return
			}
		}
	}
}

// fitsStruct lets a struct have more fields than its type, as Mangle's subtyping does.
func (c *compiler) fitsStruct(term syntax.Term, members []syntax.Term) bool {
	for label, wanted := range fieldsOf(members) {
		if value, found := field(term, label); !found && !wanted.optional || !c.fits(value, wanted.bound) {
			return false
		}
	}
	return true
}

func (c *compiler) fitsVariant(term syntax.Term, parts []syntax.Term) bool {
	if len(parts)%2 == 0 {
		return true
	}
	tag, found := field(term, parts[0])
	for variant := range slices.Chunk(parts[1:], 2) {
		if found && (tag.Kind != syntax.Constant || sameName(tag, variant[0])) && c.fits(term, variant[1]) {
			return true
		}
	}
	return false
}
