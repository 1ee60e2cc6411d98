package logic

import (
	"slices"
	"strconv"
	"strings"

	"codeberg.org/TauCeti/mangle-go/ast"

	"github.com/irdl/irdl/engine/internal/builtin"
	"github.com/irdl/irdl/engine/internal/syntax"
)

// path leads from a value to a part of it; the empty one is the value itself. Each step is a letter,
// perhaps a label, and a NUL. A step without a label stands for those with any.
type path string

const (
	item   path = "i\x00" // of a list; its label is the index
	first  path = "1\x00"
	second path = "2\x00"
	key    path = "k\x00"
	entry  path = "v\x00" // the value of a map or struct; its label is the field
)

// container returns the kinds of value that have the part.
func (p path) container() builtin.Type {
	if p == "" {
		return 0
	}
	return containers[p[0]]
}

var containers = map[byte]builtin.Type{'i': builtin.List, '1': builtin.Pair, '2': builtin.Pair, 'k': builtin.Map, 'v': builtin.Map | builtin.Struct}

func itemAt(index int) path { return path("i" + strconv.Itoa(index) + "\x00") }

// manyItems is how many items a list or map has when it is a table, in which they are all alike.
const manyItems = 32

// itemOf is itemAt for a list of a known length.
func itemOf(index, length int) path {
	if length > manyItems {
		return item
	}
	return itemAt(index)
}

// labelled narrows a step to an index or a field, if a term writes one out.
func (p path) labelled(label Term) path {
	switch {
	case label.IsVariable():
	case p == item && label.Constant.Value.Type == ast.NumberType:
		return itemAt(int(label.Constant.Value.NumValue))
	case p == entry && label.Constant.Value.Type == ast.NameType:
		return path("v" + label.Constant.Value.Symbol + "\x00")
	}
	return p
}

// visits holds the parts of each thing that a search has looked at.
type visits[Thing comparable] map[Thing][]path

// maxParts ends the search through rules that wrap a value again and again, in ever more ways.
const maxParts = 24

// enter reports whether a part is new, and if it is not entered, whether the search must give it up.
func (v visits[Thing]) enter(thing Thing, at path) (entered, givenUp bool) {
	if known := slices.Contains(v[thing], at); known || len(v[thing]) >= maxParts {
		return false, !known
	}
	v[thing] = append(v[thing], at)
	return true, false
}

func (p path) split() (step, rest path) {
	end := strings.IndexByte(string(p), 0) + 1
	return p[:end], p[end:]
}

// cut returns what follows a prefix, if the path may start with it.
func (p path) cut(prefix path) (rest path, ok bool) {
	for prefix != "" && p != "" {
		var own, other path
		own, p = p.split()
		other, prefix = prefix.split()
		if own[0] != other[0] || own != other && len(own) > len(item) && len(other) > len(item) {
			return "", false
		}
	}
	return p, prefix == ""
}

// part is a part of one argument of a call.
type part struct {
	arg int
	at  path
}

// link says that a call hands one part on as another or, if it compares, holds the two against each other.
type link struct {
	from, to part
	compares bool
}

// linksOf says what a call does with the values that it is given. One that makes its results anew has no links.
func linksOf(p *Premise) (links []link) {
	if p.matches() {
		return matchLinks(p)
	}
	last := len(p.Args) - 1
	hand := func(from int, within path, to int, at path) {
		links = append(links, link{from: part{from, within}, to: part{to, at}})
	}
	compare := func(a int, inA path, b int, inB path) {
		links = append(links, link{part{a, inA}, part{b, inB}, true}, link{part{b, inB}, part{a, inA}, true})
	}
	switch name := p.Op.Name; name {
	case "fn:list":
		for i := range last {
			hand(i, "", last, itemOf(i, last))
		}
	case "fn:pair", "fn:tuple":
		for i := range last {
			hand(i, "", last, tuplePart(i, last))
		}
	case "fn:map", "fn:struct":
		for i := 0; i+1 < last; i += 2 {
			hand(i, "", last, key)
			hand(i+1, "", last, entry.labelled(p.Args[i]))
		}
	case "fn:least", "fn:greatest": // of an enumeration too
		for i := range last {
			hand(i, "", last, "")
		}
	case "fn:pair:fst":
		hand(0, first, last, "")
	case "fn:pair:snd":
		hand(0, second, last, "")
	case ":match_pair":
		hand(0, first, 1, "")
		hand(0, second, 2, "")
	case "fn:map:get", ":match_entry", "fn:struct:get", ":match_field":
		hand(0, entry.labelled(p.Args[1]), last, "")
		compare(0, key, 1, "")
	case ":list:member":
		hand(0, item, last, "")
	case "fn:list:get", ":list:at":
		hand(0, item.labelled(p.Args[1]), last, "")
	case ":match_cons":
		hand(0, itemAt(0), 1, "")
		hand(0, item, 2, item)
	case "fn:list:cons":
		hand(0, "", last, itemAt(0))
		hand(1, item, last, item)
	case "fn:list:append":
		hand(0, item, last, item)
		hand(1, "", last, item)
	case "fn:list:slice", "fn:set:of":
		hand(0, item, last, item)
	case "fn:list:concat", "fn:set:union":
		for i := range last {
			hand(i, item, last, item)
		}
		if name == "fn:set:union" {
			compare(0, item, 1, item)
		}
	case "fn:set:intersection", "fn:set:difference":
		hand(0, item, last, item)
		compare(0, item, 1, item)
	case "fn:list:seconds":
		hand(0, item+second, last, item)
	case "fn:list:contains", "fn:list:rank":
		compare(0, item, 1, "")
	case ":precedes":
		compare(0, "", 1, "")
	default:
		if p.converts() {
			hand(0, "", 1, "")
		}
	}
	return links
}

// matchLinks are those of the function that builds what a pattern takes apart, reversed.
func matchLinks(p *Premise) []link {
	links := linksOf(&Premise{Op: builtin.Constructor(p.Pattern), Args: append(slices.Clone(p.Parts()), p.Whole())})
	for i, l := range links {
		links[i] = link{from: part{0, l.to.at}, to: part{l.from.arg + 1, l.from.at}}
	}
	return links
}

func tuplePart(index, length int) path {
	at := path(strings.Repeat(string(second), index))
	if index < length-1 {
		at += first
	}
	return at
}

// mergeOf returns the merge of a lattice's column, and for any other one an empty merge.
func (r *Relation) mergeOf(column int) Merge {
	if r.Lattice != nil {
		for _, merge := range r.Lattice.Merges {
			if merge.Column == column {
				return merge
			}
		}
	}
	return Merge{}
}

// linksInto says where the parts of a head's term come to stand in a column.
func (r *Relation) linksInto(column int) []link {
	switch reducer := r.reducerOf(column); {
	case r.mergeOf(column).Native != nil && r.mergeOf(column).Native.Type == builtin.List:
		return []link{{from: part{at: item}, to: part{at: item}}} // a set has an order of its own
	case reducer == nil || reducer.Result == 0:
		return []link{{}}
	case reducer.Result == builtin.List:
		return []link{{to: part{at: item}}}
	case reducer.Result == builtin.Map:
		return []link{{from: part{at: first}, to: part{at: key}}, {from: part{at: second}, to: part{at: entry}}}
	}
	return nil
}

// declaredAt returns the type that a relation's declaration gives a part of a column.
func (n TypeNames) declaredAt(r *Relation, column int, at path) (declared builtin.Type) {
	switch {
	case !r.Typed:
		return builtin.Any
	case at == "":
		return r.Types[column]
	case r.Types[column]&at.container() == 0:
		return 0
	case r.shapeOf(column) != nil:
		return r.shapes[column].at(at).kinds
	case len(r.bounds) == 0:
		return builtin.Any
	}
	for _, bound := range r.bounds {
		declared |= n.boundAt(bound[column], at)
	}
	return declared
}

// boundAt returns the type that one of a bound's types gives a part of its values.
func (n TypeNames) boundAt(bound syntax.Term, at path) (declared builtin.Type) {
	whole, parts := n.kindsOf(bound), bound.Args
	if at == "" {
		return whole
	}
	step, rest := at.split()
	switch {
	case whole&at.container() == 0:
		return 0
	case bound.Name == "fn:Union":
		for _, member := range parts {
			declared |= n.boundAt(member, at)
		}
		return declared
	case bound.Name == "fn:List" && len(parts) == 1:
		return n.boundAt(parts[0], rest)
	case whole == builtin.Pair && len(parts) > 2 && step == second:
		bound.Args = parts[1:]
		return n.boundAt(bound, rest)
	case (whole == builtin.Pair || whole == builtin.Map) && len(parts) >= 2:
		if step == first || step == key {
			return n.boundAt(parts[0], rest)
		}
		return n.boundAt(parts[1], rest)
	case bound.Name == "fn:Struct":
		for label, field := range fieldsOf(parts) {
			if step == path("v"+label.Value.Symbol+"\x00") {
				return n.boundAt(field.bound, rest)
			}
		}
	}
	return builtin.Any
}
