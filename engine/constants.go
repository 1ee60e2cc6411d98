package engine

import (
	"github.com/irdl/irdl/diag"
	"github.com/irdl/irdl/engine/internal/builtin"
	"github.com/irdl/irdl/engine/internal/logic"
	"github.com/irdl/irdl/engine/value"
)

// Constant implements join.Catalog.
func (e *evaluation) Constant(c *logic.Constant) value.ID {
	if c.Items == nil && !c.Entity {
		return builtin.FromMangle(e.values, c.Value) // which is as quick as remembering it
	}
	if known, ok := e.constants.Load(c); ok {
		return known.(value.ID)
	}
	var id value.ID
	switch {
	case c.Entity:
		id, _ = e.entity(c.Value.Symbol)
	case c.HoldsEntity():
		id = e.values.List(e.groundRow(c.Items)...)
	default:
		id = builtin.FromMangle(e.values, c.Value)
	}
	e.constants.Store(c, id)
	return id
}

// groundRow returns the values of the constants among some terms, and None for the variables.
func (e *evaluation) groundRow(terms []logic.Term) []value.ID {
	row := make([]value.ID, len(terms))
	for i, term := range terms {
		if !term.IsVariable() {
			row[i] = e.Constant(term.Constant)
		}
	}
	return row
}

// entity returns the entity of a spelling. One that the source lacks equals no other.
func (e *evaluation) entity(spelling string) (id value.ID, found bool) {
	id, found, err := e.values.Entity(spelling)
	if err != nil {
		e.stopAll(err)
	}
	return id, found
}

func (e *evaluation) warnOfUnknownEntities(goal *logic.Relation) {
	for _, rule := range goal.Rules {
		for _, p := range rule.Body {
			if p.Relation != nil && p.Relation.Group != nil {
				e.warnOfUnknownEntities(p.Relation)
			}
			e.warnOfUnknown(p.Args)
		}
	}
}

func (e *evaluation) warnOfUnknown(terms []logic.Term) {
	for _, term := range terms {
		c := term.Constant
		if c == nil {
			continue
		}
		if e.warnOfUnknown(c.Items); !c.Entity || c.OrString || c.Slip {
			continue
		}
		if _, found := e.entity(c.Value.Symbol); !found {
			e.warn(term.Span.Warnf("nothing in the input is called %s%s", term.Span.Text(), e.suggestEntity(c.Value.Symbol)))
		}
	}
}

func (e *evaluation) suggestEntity(spelling string) string {
	if e.source == nil {
		return ""
	}
	alternatives, err := e.source.Alternatives(spelling)
	if err != nil {
		e.stopAll(err)
	}
	var literals []string
	for _, known := range alternatives {
		literals = append(literals, value.Quote(known))
	}
	return diag.Suggest(value.Quote(spelling), literals)
}
