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
	sorts       []string // of entities, by their bits
}

type namedType struct {
	name string
	builtin.Type
}

// NewTypeNames adds a host's entity types, each a list of sorts, to Mangle's own.
func NewTypeNames(entityTypes map[string][]string) TypeNames {
	n := TypeNames{byName: maps.Clone(builtin.NamedTypes)}
	n.sorts = slices.Compact(slices.Sorted(slices.Values(slices.Concat(slices.Collect(maps.Values(entityTypes))...))))
	for name, covered := range entityTypes {
		n.byName[name] = n.OfSorts(covered)
	}
	for name, t := range n.byName {
		n.widestFirst = append(n.widestFirst, namedType{name, t})
	}
	slices.SortFunc(n.widestFirst, func(a, b namedType) int {
		return cmp.Or(bits.OnesCount64(uint64(b.Type))-bits.OnesCount64(uint64(a.Type)), cmp.Compare(a.name, b.name))
	})
	return n
}

// OfSorts returns the type of some sorts of entity.
func (n TypeNames) OfSorts(sorts []string) (t builtin.Type) {
	for _, sort := range sorts {
		t |= 1 << (builtin.FirstSort + slices.Index(n.sorts, sort))
	}
	return t
}

// Sorts is the inverse of OfSorts.
func (n TypeNames) Sorts(t builtin.Type) []string {
	return slices.DeleteFunc(slices.Clone(n.sorts), func(sort string) bool { return t&n.OfSorts([]string{sort}) == 0 })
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

// boundType reads one type of a bound, and reports what is wrong with it.
func (c *compiler) boundType(pkg string, term syntax.Term) builtin.Type {
	isName := term.Kind == syntax.Constant && term.Value.Type == ast.NameType
	switch {
	case isName && c.TypeNames.byName[term.Value.Symbol] == 0:
		// To Mangle, /colour is the type of names such as /colour/red. One that is nearly a type is a slip.
		if hint := diag.Suggest(term.Value.Symbol, c.typeNamesIn(pkg)); hint != "" {
			c.warnf(term.Span, "%s is no type, so it stands for names such as %[1]s/x%s", term.Value.Symbol, hint)
		}
	case term.Name == "fn:Union":
		for _, member := range term.Args {
			c.boundType(pkg, member)
		}
	case !isName && term.Kind != syntax.Variable && constructedTypes[term.Name] == 0:
		c.errorf(term.Span, "%s is not a type", term.Span.Text())
	}
	return c.TypeNames.kindsOf(term)
}

// kindsOf returns the kinds of value that a type of a bound allows, whatever their items.
func (n TypeNames) kindsOf(term syntax.Term) (kinds builtin.Type) {
	switch {
	case term.Kind == syntax.Constant && term.Value.Type == ast.NameType:
		return cmp.Or(n.byName[term.Value.Symbol], builtin.Name)
	case term.Name == "fn:Union":
		for _, member := range term.Args {
			kinds |= n.kindsOf(member)
		}
		return kinds
	}
	return cmp.Or(constructedTypes[term.Name], builtin.Any)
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
