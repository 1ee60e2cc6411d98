// Package graph holds the algorithms that Datalog cannot express in near-linear time.
// None of them recurses, so a chain of any length is safe.
package graph

import "slices"

// None is the number of no node.
const None = -1

// Edge leads from one node to another. Nodes are numbered from 0.
type Edge struct{ From, To int32 }

// Graph lists each node's successors in rising order.
type Graph struct {
	starts, targets []int32
}

// New returns the graph of some edges.
func New(nodes int, edges []Edge) *Graph {
	g := &Graph{make([]int32, nodes+2), make([]int32, len(edges))}
	for _, edge := range edges {
		g.starts[edge.From+2]++
	}
	for node := range nodes {
		g.starts[node+2] += g.starts[node+1]
	}
	for _, edge := range edges {
		g.targets[g.starts[edge.From+1]] = edge.To
		g.starts[edge.From+1]++
	}
	g.starts = g.starts[:nodes+1]
	for node := range int32(nodes) {
		slices.Sort(g.successors(node))
	}
	return g
}

func (g *Graph) nodes() int { return len(g.starts) - 1 }

func (g *Graph) successors(node int32) []int32 { return g.targets[g.starts[node]:g.starts[node+1]] }

func (g *Graph) reversed() *Graph {
	edges := make([]Edge, 0, len(g.targets))
	for node := range int32(g.nodes()) {
		for _, successor := range g.successors(node) {
			edges = append(edges, Edge{successor, node})
		}
	}
	return New(g.nodes(), edges)
}

// Visit is what a depth-first search finds of one node.
type Visit struct {
	Parent int32 // None for a root
	// Pre numbers the nodes as they are entered, and is None if the node was not reached.
	// Its subtree is Pre to Last. Post numbers them as they are left.
	Pre, Last, Post int32
}

// Search walks depth first from each root in turn. It returns the visits and the nodes in preorder.
func (g *Graph) Search(roots []int32) (visits []Visit, preorder []int32) {
	visits = slices.Repeat([]Visit{{None, None, None, None}}, g.nodes())
	next := slices.Clone(g.starts)
	left := int32(0)
	enter := func(node, parent int32) {
		visits[node].Parent, visits[node].Pre = parent, int32(len(preorder))
		preorder = append(preorder, node)
	}
	for _, node := range roots {
		if visits[node].Pre != None {
			continue
		}
		for enter(node, None); node != None; {
			if next[node] == g.starts[node+1] {
				visits[node].Last, visits[node].Post = int32(len(preorder)-1), left
				node, left = visits[node].Parent, left+1
				continue
			}
			successor := g.targets[next[node]]
			if next[node]++; visits[successor].Pre == None {
				enter(successor, node)
				node = successor
			}
		}
	}
	return visits, preorder
}
