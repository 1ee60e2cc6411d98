package logic

import (
	"cmp"
	"fmt"
	"maps"
	"math/bits"
	"slices"
	"strings"

	"codeberg.org/TauCeti/mangle-go/ast"

	"github.com/irdl/irdl/diag"
	"github.com/irdl/irdl/engine/internal/builtin"
	"github.com/irdl/irdl/engine/internal/syntax"
)

// TypeNames maps names such as "/number" to types.
type TypeNames map[string]builtin.Type

// NewTypeNames adds a host's entity types, each a list of sorts, to Mangle's own.
func NewTypeNames(entityTypes map[string][]string) TypeNames {
	names := TypeNames(maps.Clone(builtin.NamedTypes))
	sorts := slices.Compact(slices.Sorted(slices.Values(slices.Concat(slices.Collect(maps.Values(entityTypes))...))))
	for name, covered := range entityTypes {
		for _, sort := range covered {
			names[name] |= 1 << (builtin.FirstSort + slices.Index(sorts, sort))
		}
	}
	return names
}

// Parse reads names joined by "|".
func (n TypeNames) Parse(text string) (builtin.Type, error) {
	var union builtin.Type
	for name := range strings.SplitSeq(text, "|") {
		if n[name] == 0 {
			return 0, fmt.Errorf("unknown type %q", name)
		}
		union |= n[name]
	}
	return union, nil
}

// Format is the inverse of Parse. It uses the widest names that fit, and for the
// sorts that those leave out, the narrowest name that covers them.
func (n TypeNames) Format(t builtin.Type) string {
	if t == 0 {
		return "/any"
	}
	names := slices.SortedFunc(maps.Keys(n), func(a, b string) int {
		return cmp.Or(bits.OnesCount64(uint64(n[b]))-bits.OnesCount64(uint64(n[a])), cmp.Compare(a, b))
	})
	var parts []string
	left := t
	for _, name := range names {
		if n[name]&^t == 0 && n[name]&left != 0 {
			parts, left = append(parts, name), left&^n[name]
		}
	}
	for _, name := range slices.Backward(names) {
		if n[name]&left != 0 && name != "/any" {
			parts, left = append(parts, name), left&^n[name]
		}
	}
	return strings.Join(parts, "|")
}

var constructedTypes = map[string]builtin.Type{
	"fn:List": builtin.List, "fn:Pair": builtin.Pair, "fn:Tuple": builtin.Pair, "fn:Map": builtin.Map,
	"fn:Struct": builtin.Struct, "fn:TaggedUnion": builtin.Struct, "fn:Singleton": builtin.Name, "fn:Option": builtin.Any,
}

// boundType reads one type of a bound. The items of lists, pairs, maps and structs are not typed.
func (c *compiler) boundType(term syntax.Term) builtin.Type {
	isName := term.Kind == syntax.Constant && term.Value.Type == ast.NameType
	switch {
	case term.Kind == syntax.Variable:
		return builtin.Any
	case isName && c.TypeNames[term.Value.Symbol] != 0:
		return c.TypeNames[term.Value.Symbol]
	case isName:
		// To Mangle, /colour is the type of names such as /colour/red. One that is nearly a type is a slip.
		if hint := diag.Suggest(term.Value.Symbol, slices.Collect(maps.Keys(c.TypeNames))); hint != "" {
			c.warnf(term.Span, "%s is no type, so it stands for names such as %[1]s/x%s", term.Value.Symbol, hint)
		}
		return builtin.Name
	case term.Name == "fn:Union":
		var union builtin.Type
		for _, member := range term.Args {
			union |= c.boundType(member)
		}
		return union
	case constructedTypes[term.Name] != 0:
		return constructedTypes[term.Name]
	}
	c.errorf(term.Span, "%s is not a type", term.Span.Text())
	return builtin.Any
}

// Diverse reports whether a column can hold more than strings and names, of which there are mostly few.
func (r *Relation) Diverse(column int) bool {
	return r.Types[column]&^(builtin.String|builtin.Name) != 0
}
