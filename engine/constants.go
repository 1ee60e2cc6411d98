package engine

import (
	"github.com/irdl/irdl/diag"
	"github.com/irdl/irdl/engine/internal/builtin"
	"github.com/irdl/irdl/engine/internal/logic"
	"github.com/irdl/irdl/engine/value"
)

// Constant implements join.Catalog.
func (e *evaluation) Constant(c *logic.Constant) value.ID {
	if known, ok := e.constants.Load(c); ok {
		return known.(value.ID)
	}
	id := builtin.FromMangle(e.values, c.Value)
	if c.Entity {
		id, _ = e.entity(c.Value.Symbol)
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
	if e.source != nil {
		var err error
		if id, err = e.source.Entity(spelling); err != nil {
			e.stopAll(err)
		}
	}
	if id == value.None {
		return e.values.Spelled(spelling), false
	}
	return id, true
}

func (e *evaluation) warnOfUnknownEntities(goal *logic.Relation) {
	for _, rule := range goal.Rules {
		for _, p := range rule.Body {
			if p.Relation != nil && p.Relation.Group != nil {
				e.warnOfUnknownEntities(p.Relation)
			}
			for _, arg := range p.Args {
				if arg.IsVariable() || !arg.Constant.Entity {
					continue
				}
				if _, found := e.entity(arg.Constant.Value.Symbol); !found {
					e.warn(arg.Span.Warnf("nothing in the input is called %s%s", arg.Span.Text(), e.suggestEntity(arg.Constant.Value.Symbol)))
				}
			}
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
