package logic

import (
	"fmt"
	"slices"

	"github.com/irdl/irdl/engine/internal/columns"
	"github.com/irdl/irdl/engine/internal/syntax"
)

// maxInstanceDepth ends a template that applies itself to ever new arguments.
const maxInstanceDepth = 8

// instance is one application of a template. Its relations are copies, whose clauses are lowered anew.
type instance struct {
	*copier
	declared  *Relation
	arguments map[*Relation]*Relation // by parameter
	outer     *instance               // in whose template it is declared
	depth     int
	// savedRemark is all that a saved relation keeps of its instance.
	savedRemark string
}

// copier makes the relations of all instances. Those that have the same arguments share them.
type copier struct {
	clauses map[*Relation][]ownedClause
	copies  map[string]*Relation
	queue   []pendingCopy
}

type ownedClause struct {
	pkg    string
	clause *syntax.Clause
}

type pendingCopy struct{ copy, original *Relation }

func (i *instance) remark() (text string) {
	if i != nil && i.savedRemark != "" {
		return i.savedRemark
	}
	for ; i != nil; i = i.outer {
		at := i.declared.Span.Position()
		text += fmt.Sprintf(", in the instance %s at %s:%d", i.declared.Label, at.File, at.Line)
	}
	return text
}

// InstanceRemark ends a message about a rule with the instance of a template that the relation belongs to, if any.
func (r *Relation) InstanceRemark() string { return r.instance.remark() }

// relation returns what a relation of the template is in the instance.
func (i *instance) relation(r *Relation) *Relation {
	if i == nil || r == nil {
		return r
	}
	if given := i.arguments[r]; given != nil {
		return given
	}
	key := r.Name
	for _, parameter := range r.parameters {
		if given := i.arguments[parameter]; given != nil {
			key += fmt.Sprintf(" %p=%p", parameter, given)
		}
	}
	if key == r.Name {
		return r
	}
	if i.copies[key] == nil {
		i.copies[key] = i.newCopy(r)
	}
	return i.copies[key]
}

func (i *instance) newCopy(r *Relation) *Relation {
	copied := *r
	copied.Name = r.Name + "<" + i.declared.Name + ">"
	copied.Label, copied.Types, copied.Hidden, copied.instance = copied.Name, slices.Clone(r.Types), true, i
	copied.Rules, copied.Facts, copied.parameters, copied.aggregates = nil, nil, nil, 0
	i.queue = append(i.queue, pendingCopy{&copied, r})
	return &copied
}

// instantiateAll gives each instance its rule, and makes the relations that those need.
func (c *compiler) instantiateAll() {
	declared := slices.DeleteFunc(slices.Clone(c.ordered), func(r *Relation) bool { return r.application == nil })
	if len(declared) == 0 {
		return
	}
	for _, r := range declared {
		c.checkApplication(r.application)
		r.incomplete = true
	}
	if c.failed() {
		return
	}
	copier := &copier{clauses: c.clausesOfTemplates(), copies: map[string]*Relation{}}
	for _, r := range declared {
		c.instantiate(r, copier)
	}
	for ; len(copier.queue) > 0; copier.queue = copier.queue[1:] {
		c.fillCopy(copier.queue[0].copy, copier.queue[0].original)
	}
	c.instance = nil
}

func (c *compiler) clausesOfTemplates() map[*Relation][]ownedClause {
	clauses := map[*Relation][]ownedClause{}
	for _, file := range c.files {
		for clause := range c.activeClauses(file) {
			if r := c.find(file.Package.Name, clause.Head.Name); r.parameters != nil {
				clauses[r] = append(clauses[r], ownedClause{file.Package.Name, clause})
			}
		}
	}
	return clauses
}

// instantiate makes a relation that is declared as an instance have the rows of its template's copy.
func (c *compiler) instantiate(r *Relation, copier *copier) {
	a, inner := r.application, &instance{copier: copier, declared: r, arguments: map[*Relation]*Relation{}, outer: r.instance}
	if r.instance != nil {
		inner.depth = r.instance.depth + 1
	}
	if inner.depth >= maxInstanceDepth || c.failed() {
		if r.incomplete, c.instance = true, nil; !c.failed() {
			c.errorf(a.at, "instances nest more than %d deep; a template cannot apply itself to ever new relations", maxInstanceDepth)
		}
		return
	}
	for _, given := range a.arguments {
		for _, parameter := range a.template.parameters {
			if given.names(parameter) {
				inner.arguments[parameter] = r.instance.relation(given.relation)
			}
		}
	}
	if t := a.template; t.Typed && !r.Typed {
		r.Typed, r.Types, r.bounds, r.shapes = true, slices.Clone(t.Types), t.bounds, t.shapes
	}
	rule := &Rule{Relation: r, Head: []Term{Unit()}, Variables: make([]Variable, len(r.Columns)), Span: r.Span, pkg: r.owner}
	for column, name := range r.Columns {
		rule.Head, rule.Variables[column] = append(rule.Head[:column], Term{Variable: column, Span: r.Span}), Variable{Name: name, Span: r.Span, uses: 2}
	}
	rule.Body = []*Premise{{Relation: inner.relation(a.template), Args: rule.Head, Span: a.at}}
	if r.incomplete = !c.checkSafety(rule); !r.incomplete {
		r.Rules = []*Rule{rule}
	}
}

func (c *compiler) fillCopy(r, original *Relation) {
	i := r.instance
	c.instance = i
	c.define(r)
	if r.Graph != nil {
		r.Graph = &Graph{r.Graph.Operator, i.relation(r.Graph.Roots), i.relation(r.Graph.Edges)}
		c.checkGraph(r)
	}
	if r.Lattice != nil {
		r.Lattice = &Lattice{Keys: r.Lattice.Keys, Merges: slices.Clone(r.Lattice.Merges)}
		for m := range r.Lattice.Merges {
			for _, operator := range r.Lattice.Merges[m].operators() {
				if *operator = i.relation(*operator); !(*operator).callable(columns.All(2)) {
					c.errorf(r.Span, "%s %s", (*operator).Label, operatorShape)
				}
			}
		}
	}
	if c.lowerDefinition(r); r.application != nil {
		c.instantiate(r, i.copier)
	}
	for _, owned := range i.clauses[original] {
		c.lowerInto(r, owned.pkg, owned.clause, false)
	}
}
