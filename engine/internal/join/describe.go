package join

import (
	"fmt"
	"strings"

	"github.com/irdl/irdl/engine/internal/columns"
	"github.com/irdl/irdl/engine/internal/logic"
)

// note is what a plan remembers of a step in order to describe it.
type note struct {
	verb    string
	premise *logic.Premise
	keys    []int // the columns by which rows are found
	rows    int   // in the table when the plan was made
	depth   int   // of calls
}

func (c *compiler) note(verb string, p *logic.Premise, keys []int) {
	if !c.Planning().Described {
		return
	}
	n := note{verb: verb, premise: p, keys: keys}
	if p.Stored() && p != c.Delta {
		n.rows = c.Table(p.Relation).Len()
	}
	c.plan.notes = append(c.plan.notes, n)
}

func (c *compiler) noteCall(p *logic.Premise, known columns.Set, called *callee) {
	if !c.Planning().Described {
		return
	}
	c.note("call", p, known.List())
	for _, plan := range called.plans {
		for _, inner := range plan.notes {
			inner.depth++
			c.plan.notes = append(c.plan.notes, inner)
		}
	}
}

// Steps describes the plan in the words of its rule, if its Planning was Described.
func (p *Plan) Steps() []string {
	steps := make([]string, len(p.notes))
	for i, n := range p.notes {
		r, text := n.premise.Relation, n.premise.Span.Text()
		if r != nil && r.Hidden {
			text = r.Label
		}
		for k, column := range n.keys {
			if column >= len(r.Columns) {
				break
			}
			if k == 0 {
				text += " by " + r.Columns[column]
			} else {
				text += ", " + r.Columns[column]
			}
		}
		if n.rows > 0 {
			text += fmt.Sprintf(" (%s)", logic.Count(n.rows, "row"))
		}
		steps[i] = strings.Repeat("  ", n.depth) + n.verb + " " + text
	}
	return steps
}
