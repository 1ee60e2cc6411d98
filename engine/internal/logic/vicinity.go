package logic

import "github.com/irdl/irdl/engine/internal/columns"

// nodeColumns returns the columns by which a graph operator can be asked for a part.
// A search that numbers all its trees in one sequence has none.
func (g *Graph) nodeColumns() columns.Set {
	if g.Operator == DepthFirst {
		return 0
	}
	return columns.All(graphShapes[g.Operator].nodes)
}

// vicinity is the part of a graph on which an operator gives the same rows for some nodes as on the whole.
// It gives no others that the whole lacks, so its rows only grow as more nodes are asked for.
type vicinity struct {
	Graph
	relations []*Relation
}

// vicinityOf must wait until all the patterns of an operator are known.
func (d *demand) vicinityOf(r *Relation) *vicinity {
	if d.vicinities[r] != nil {
		return d.vicinities[r]
	}
	whole, near := r.Graph, newHelper("nodes for ", r, 0)
	v := &vicinity{Graph: Graph{Operator: whole.Operator, Edges: newHelper("edges for ", r, 0, 0)}}
	near.Guards, v.relations, d.vicinities[r] = true, []*Relation{near, v.Edges}, v

	like := &Rule{Variables: make([]Variable, 2), Span: r.Span}
	from, to := Term{Variable: 0}, Term{Variable: 1}
	atom := func(of *Relation, args ...Term) *Premise { return &Premise{Relation: of, Args: args, Span: r.Span} }
	follow := func(start, end Term) {
		v.Edges.add(like, []Term{from, to}, atom(near, start), atom(whole.Edges, from, to))
		near.add(like, []Term{end}, atom(v.Edges, from, to))
	}
	// A node's dominators depend only on what leads to it, and its component on what it leads to.
	forward := whole.Operator != Dominators
	for _, known := range d.patterns[r] {
		forward = forward || !known.Has(0)
		near.add(like, []Term{to}, atom(d.askedOf(r, known), to))
		if whole.Operator == Components { // a node without successors still has a row
			v.Edges.add(like, []Term{to, to}, atom(d.askedOf(r, known), to), atom(whole.Edges, from, to))
		}
	}
	if forward {
		follow(from, to)
	}
	if whole.Roots != nil {
		follow(to, from)
		v.Roots = newHelper("roots for ", r, 0)
		v.Roots.add(like, []Term{to}, atom(near, to), atom(whole.Roots, to))
		v.relations = append(v.relations, v.Roots)
	}
	return v
}
