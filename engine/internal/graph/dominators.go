package graph

import "slices"

// Dominators returns each node's immediate dominator: None for a root, for a node that no root
// reaches, and for one that several reach with no node in common. It is Lengauer and Tarjan's
// algorithm with path compression, on preorder numbers, under a virtual root numbered 0.
func (g *Graph) Dominators(roots []int32) []int32 {
	visits, preorder := g.Search(roots)
	number := func(node int32) int32 {
		if node == None {
			return 0
		}
		return visits[node].Pre + 1
	}
	size := int32(len(preorder) + 1)
	forest := newForest(size)
	isRoot := make([]bool, g.nodes())
	for _, root := range roots {
		isRoot[root] = true
	}
	predecessors := g.reversed()
	idom := make([]int32, size)
	// waiting[v] heads the list, linked by next, of the nodes whose semidominator is v.
	waiting, next := make([]int32, size), make([]int32, size)
	for v := size - 1; v > 0; v-- {
		node := preorder[v-1]
		if isRoot[node] {
			forest.semi[v] = 0
		}
		for _, predecessor := range predecessors.successors(node) {
			if visits[predecessor].Pre != None {
				forest.semi[v] = min(forest.semi[v], forest.semi[forest.lowest(number(predecessor))])
			}
		}
		next[v], waiting[forest.semi[v]] = waiting[forest.semi[v]], v
		parent := number(visits[node].Parent)
		forest.ancestor[v] = parent
		for w := waiting[parent]; w != 0; w = next[w] {
			if idom[w] = forest.lowest(w); forest.semi[idom[w]] >= forest.semi[w] {
				idom[w] = parent
			}
		}
		waiting[parent] = 0
	}
	dominators := slices.Repeat([]int32{None}, g.nodes())
	for v := int32(1); v < size; v++ {
		if idom[v] != forest.semi[v] {
			idom[v] = idom[idom[v]]
		}
		if idom[v] != 0 {
			dominators[preorder[v-1]] = preorder[idom[v]-1]
		}
	}
	return dominators
}

// forest is the part of the search tree that has been processed.
type forest struct {
	ancestor, semi, label, path []int32
}

func newForest(size int32) *forest {
	f := &forest{ancestor: slices.Repeat([]int32{None}, int(size)), semi: make([]int32, size)}
	for v := range size {
		f.semi[v] = v
	}
	f.label = slices.Clone(f.semi)
	return f
}

// lowest returns the node of least semidominator on the path from v up to, but without, its tree's root.
func (f *forest) lowest(v int32) int32 {
	if f.ancestor[v] == None {
		return v
	}
	f.path = f.path[:0]
	for u := v; f.ancestor[f.ancestor[u]] != None; u = f.ancestor[u] {
		f.path = append(f.path, u)
	}
	for _, u := range slices.Backward(f.path) {
		above := f.ancestor[u]
		if f.semi[f.label[above]] < f.semi[f.label[u]] {
			f.label[u] = f.label[above]
		}
		f.ancestor[u] = f.ancestor[above]
	}
	return f.label[v]
}
