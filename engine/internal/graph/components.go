package graph

import "math"

// Components numbers the strongly connected components so that no edge leads to a higher one.
func (g *Graph) Components() (component []int32, count int) {
	component = make([]int32, g.nodes())
	successors := func(node int32, to []int32) []int32 { return append(to, g.successors(node)...) }
	EachComponent(g.nodes(), successors, func(members []int32) {
		for _, node := range members {
			component[node] = int32(count)
		}
		count++
	})
	return component, count
}

// EachComponent visits each strongly connected component after all that it leads to, with its nodes in postorder.
// successors appends those of a node. It is Pearce's form of Tarjan's algorithm.
func EachComponent(nodes int, successors func(node int32, to []int32) []int32, visit func(members []int32)) {
	const visited = math.MaxInt32
	type step struct{ node, number, firstWaiting int32 }
	var (
		// lowest has the least number that a node is known to reach, and 0 before it is entered.
		lowest        = make([]int32, nodes)
		path          []step
		waiting, left []int32
		entered       int32
	)
	enter := func(node int32) {
		entered++
		lowest[node], path = entered, append(path, step{node, entered, int32(len(waiting))})
		waiting = successors(node, waiting)
	}
	for root := range int32(nodes) {
		if lowest[root] != 0 {
			continue
		}
		for enter(root); len(path) > 0; {
			top := path[len(path)-1]
			if last := len(waiting) - 1; last >= int(top.firstWaiting) {
				if next := waiting[last]; lowest[next] == 0 {
					enter(next)
				} else {
					lowest[top.node], waiting = min(lowest[top.node], lowest[next]), waiting[:last]
				}
				continue
			}
			if path, left = path[:len(path)-1], append(left, top.node); lowest[top.node] < top.number {
				continue
			}
			start := len(left)
			for ; start > 0 && lowest[left[start-1]] >= top.number; start-- {
				lowest[left[start-1]] = visited
			}
			visit(left[start:])
			left = left[:start]
		}
	}
}
