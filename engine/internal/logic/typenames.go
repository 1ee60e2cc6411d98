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
	"github.com/irdl/irdl/engine/internal/columns"
	"github.com/irdl/irdl/engine/internal/syntax"
)

// TypeNames maps names such as "/number" to types.
type TypeNames struct {
	byName      map[string]builtin.Type
	widestFirst []namedType
}

type namedType struct {
	name string
	builtin.Type
}

// NewTypeNames adds a host's entity types, each a list of sorts, to Mangle's own.
func NewTypeNames(entityTypes map[string][]string) TypeNames {
	n := TypeNames{byName: maps.Clone(builtin.NamedTypes)}
	sorts := slices.Compact(slices.Sorted(slices.Values(slices.Concat(slices.Collect(maps.Values(entityTypes))...))))
	for name, covered := range entityTypes {
		for _, sort := range covered {
			n.byName[name] |= 1 << (builtin.FirstSort + slices.Index(sorts, sort))
		}
	}
	for name, t := range n.byName {
		n.widestFirst = append(n.widestFirst, namedType{name, t})
	}
	slices.SortFunc(n.widestFirst, func(a, b namedType) int {
		return cmp.Or(bits.OnesCount64(uint64(b.Type))-bits.OnesCount64(uint64(a.Type)), cmp.Compare(a.name, b.name))
	})
	return n
}

// Parse reads names joined by "|".
func (n TypeNames) Parse(text string) (builtin.Type, error) {
	var union builtin.Type
	for name := range strings.SplitSeq(text, "|") {
		if n.byName[name] == 0 {
			return 0, fmt.Errorf("unknown type %q", name)
		}
		union |= n.byName[name]
	}
	return union, nil
}

// Format is the inverse of Parse. It uses the widest names that fit, and for the
// sorts that those leave out, the narrowest name that covers them.
func (n TypeNames) Format(t builtin.Type) string {
	if t == 0 {
		return "/any"
	}
	var parts []string
	left := t
	for _, named := range n.widestFirst {
		if named.Type&^t == 0 && named.Type&left != 0 {
			parts, left = append(parts, named.name), left&^named.Type
		}
	}
	for _, named := range slices.Backward(n.widestFirst) {
		if named.Type&left != 0 && named.Type != builtin.Any {
			parts, left = append(parts, named.name), left&^named.Type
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
	case isName && c.TypeNames.byName[term.Value.Symbol] != 0:
		return c.TypeNames.byName[term.Value.Symbol]
	case isName:
		// To Mangle, /colour is the type of names such as /colour/red. One that is nearly a type is a slip.
		if hint := diag.Suggest(term.Value.Symbol, slices.Collect(maps.Keys(c.TypeNames.byName))); hint != "" {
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

// MostDiverse returns the first of some columns that can hold more than strings and names,
// of which there are mostly few, or else the last of them. It is 0 if there are none.
func (r *Relation) MostDiverse(among columns.Set) (best int) {
	for _, best = range among.List() {
		if r.Types[best]&^(builtin.String|builtin.Name) != 0 {
			break
		}
	}
	return best
}
