package logic

import (
	"cmp"
	"slices"
	"strings"

	"codeberg.org/TauCeti/mangle-go/ast"

	"github.com/irdl/irdl/engine/internal/builtin"
	"github.com/irdl/irdl/engine/internal/columns"
	"github.com/irdl/irdl/engine/internal/syntax"
)

// readLattice reads fundep and merge. Without a merge, a fundep is only documentation.
func (c *compiler) readLattice(r *Relation, decl *syntax.Decl) {
	c.checkGraph(r)
	lattice := &Lattice{}
	var merged columns.Set
	fundeps := 0
	for _, descr := range decl.Descr {
		switch {
		case descr.Name == "fundep" && len(descr.Args) == 2:
			lattice.Keys = c.columnList(r, descr.Args[0])
			c.columnList(r, descr.Args[1])
			fundeps++
		case descr.Name == "merge" && len(descr.Args) == 2 && descr.Args[1].IsString():
			merge := c.readMerge(r, descr.Args[1])
			for _, merge.Column = range c.columnList(r, descr.Args[0]).List() {
				lattice.Merges = append(lattice.Merges, merge)
				merged |= 1 << merge.Column
			}
		case descr.Name == "fundep" || descr.Name == "merge":
			c.errorf(descr.Span, `expected fundep([Key, ...], [Value]) and merge([Value], "NAME")`)
		}
	}
	switch {
	case merged == 0:
	case fundeps != 1 || merged != columns.All(r.Width())&^lattice.Keys || len(merged.List()) != len(lattice.Merges):
		c.errorf(r.Span, "a lattice has one fundep, and each column is either among its keys or in one merge")
	case r.Deferred() || r.Graph != nil:
		c.errorf(r.Span, "a lattice cannot be deferred or a graph operator")
	default:
		slices.SortFunc(lattice.Merges, func(a, b Merge) int { return a.Column - b.Column })
		r.Lattice = lattice
	}
	for _, descr := range decl.Descr {
		if descr.Name == "widen" || descr.Name == "narrow" {
			c.readBounding(r, descr)
		}
	}
}

func (c *compiler) readMerge(r *Relation, name syntax.Term) Merge {
	text := name.Value.Symbol
	own, native := c.find(r.owner, text), builtin.LookupMerge(text)
	switch {
	case own != nil && own.isOperator():
		c.noteUse(own, false)
		return Merge{Relation: own}
	case native != nil:
		return Merge{Native: native, WidenAfter: widenAfter, name: text}
	case own != nil:
		c.errorf(name.Span, `a merge has three columns and is declared with deferred() and mode("+", "+", "-")`)
	default:
		c.errorf(name.Span, "unknown merge %s; name a deferred relation or one of %s", text, strings.Join(builtin.MergeNames(), ", "))
	}
	return Merge{Native: builtin.LookupMerge("flat")}
}

// operatorShape says what a merge, a widening or a narrowing must be.
const operatorShape = `must have three columns and be declared with deferred() and mode("+", "+", "-")`

// The limits of a lattice, unless its declaration gives others.
const (
	widenAfter      = 16
	narrowingRounds = 100
	maxWidenAfter   = 255
)

// readBounding reads widen([Value], "NAME", Changes) or narrow([Value], "NAME", Rounds), whose numbers are optional.
func (c *compiler) readBounding(r *Relation, descr syntax.Term) {
	count, widens := int64(0), descr.Name == "widen"
	if len(descr.Args) == 3 && descr.Args[2].Kind == syntax.Constant && descr.Args[2].Value.Type == ast.NumberType {
		count = descr.Args[2].Value.NumValue
	}
	switch {
	case len(descr.Args) < 2 || !descr.Args[1].IsString() || len(descr.Args) > 2 && count < 1 || widens && count > maxWidenAfter:
		c.errorf(descr.Span, `expected widen([Value], "NAME") or narrow([Value], "NAME"), perhaps with a positive count, which for widen is at most %d`, maxWidenAfter)
		return
	case r.Lattice == nil:
		c.errorf(descr.Span, "only a lattice can %s; give it a fundep and a merge", descr.Name)
		return
	}
	name := descr.Args[1]
	operator := c.resolve(r.owner, c.meant(r.owner, name.Value.Symbol), name.Span)
	if operator != nil && !operator.isOperator() {
		c.errorf(name.Span, "%s %s", operator.Name, operatorShape)
		return
	}
	for _, column := range c.columnList(r, descr.Args[0]).List() {
		switch at := slices.IndexFunc(r.Lattice.Merges, func(m Merge) bool { return m.Column == column }); {
		case at < 0:
			c.errorf(descr.Args[0].Span, "%s is a key, and only a merged column can %s", r.Columns[column], descr.Name)
		case widens:
			r.Lattice.Merges[at].Widen, r.Lattice.Merges[at].WidenAfter = operator, int(cmp.Or(count, widenAfter))
		default:
			r.Lattice.Merges[at].Narrow, r.Lattice.Merges[at].Rounds = operator, int(cmp.Or(count, narrowingRounds))
		}
	}
}

func (r *Relation) isOperator() bool { return len(r.Columns) == 3 && r.callable(columns.All(2)) }

// operators returns the places of the relations that a merge calls.
func (m *Merge) operators() []**Relation {
	return slices.DeleteFunc([]**Relation{&m.Relation, &m.Widen, &m.Narrow}, func(r **Relation) bool { return *r == nil })
}
