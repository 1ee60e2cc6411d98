package engine

import (
	"slices"

	"github.com/irdl/irdl/engine/internal/graph"
	"github.com/irdl/irdl/engine/internal/join"
	"github.com/irdl/irdl/engine/internal/logic"
	"github.com/irdl/irdl/engine/internal/store"
	"github.com/irdl/irdl/engine/value"
)

// numberedGraph is an edge relation with its nodes numbered in the order of their values,
// which makes every traversal the same in every run.
type numberedGraph struct {
	*graph.Graph
	nodes []value.ID
	roots []int32
}

func (s *session) numberGraph(catalog join.Catalog, r *logic.Relation) numberedGraph {
	nodes := store.Distinct(func(yield func(*store.Table, int) bool) {
		for _, input := range r.Operands() {
			for column := range input.Width() {
				if !yield(catalog.Table(input), column) {
					return
				}
			}
		}
	})
	slices.SortFunc(nodes, s.values.Compare)
	numbers := store.NewKeyMap(1, s.overflow)
	for i := range nodes {
		*numbers.Slot(nodes[i : i+1]) = value.ID(i + 1)
	}
	number := func(node []value.ID) int32 { return int32(numbers.Get(node)) - 1 }
	edges := make([]graph.Edge, 0, catalog.Table(r.Graph.Edges).Len())
	for row := range catalog.Table(r.Graph.Edges).Rows() {
		edges = append(edges, graph.Edge{From: number(row[:1]), To: number(row[1:])})
	}
	g := numberedGraph{Graph: graph.New(len(nodes), edges), nodes: nodes}
	if r.Graph.Roots != nil {
		for row := range catalog.Table(r.Graph.Roots).Rows() {
			g.roots = append(g.roots, number(row))
		}
		slices.Sort(g.roots)
	}
	return g
}

// operate returns the rows of a graph operator, end to end.
func (s *session) operate(catalog join.Catalog, r *logic.Relation) []value.ID {
	done := s.begin(r, r.Graph.Operator)
	g := s.numberGraph(catalog, r)
	rows := make([]value.ID, 0, len(g.nodes)*r.Width())
	switch r.Graph.Operator {
	case logic.Dominators:
		for node, dominator := range g.Dominators(g.roots) {
			if dominator != graph.None {
				rows = append(rows, g.nodes[node], g.nodes[dominator])
			}
		}
	case logic.DepthFirst:
		visits, _ := g.Search(g.roots)
		for node, visit := range visits {
			if visit.Pre != graph.None {
				rows = append(rows, g.nodes[node], s.values.Number(int64(visit.Pre)), s.values.Number(int64(visit.Last)), s.values.Number(int64(visit.Post)))
			}
		}
	case logic.Forest:
		visits, preorder := g.Search(g.roots)
		var root int32
		for _, node := range preorder {
			if visits[node].Parent == graph.None {
				root = node
			}
			rows = append(rows, g.nodes[node], g.nodes[root])
			for _, number := range []int32{visits[node].Pre, visits[node].Last, visits[node].Post} {
				rows = append(rows, s.values.Number(int64(number-visits[root].Pre)))
			}
		}
	case logic.Components:
		components, count := g.Components()
		least := make([]value.ID, count)
		for node, component := range components {
			if least[component] == value.None {
				least[component] = g.nodes[node]
			}
			rows = append(rows, g.nodes[node], least[component])
		}
	}
	done(len(rows) / r.Width())
	return rows
}

// operation is a graph operator that demand has joined in one stratum with the rules that say which nodes are needed.
type operation struct {
	*growth
	inputRows int // at its last run
}

// operateAgain runs the operator of a level that is at rest, if its part of the graph has grown.
func (f *fixpoint) operateAgain(o *operation) bool {
	tables, rows := overlay{f.evaluation, f.tables}, 0
	for _, input := range o.relation.Operands() {
		rows += tables.Table(input).Len()
	}
	if rows == o.inputRows {
		return false
	}
	o.inputRows = rows
	f.meter(rows)
	o.table.AddBlocks([][]value.ID{f.operate(tables, o.relation)})
	f.commit(o.growth)
	return true
}
