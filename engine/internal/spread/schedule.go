package spread

import (
	"slices"

	"github.com/irdl/irdl/engine/internal/graph"
	"github.com/irdl/irdl/engine/internal/sets"
	"github.com/irdl/irdl/engine/internal/store"
	"github.com/irdl/irdl/engine/value"
)

// schedule is the order of turns: loops in topological order, and the nodes of each in reverse postorder.
// A loop is a strongly connected component. Nodes that are newer than the order come last.
type schedule struct {
	places paged[place] // by rank
	due    ranks        // of the nodes with pending sets
	edges  int
	// Since the order was made, so many edges have been added against it, and so many passed.
	backward, effort int
}

type place struct {
	node Node
	loop uint32 // the first rank in it
}

// turnsBetweenChecks is how often Settle asks whether to go on.
const turnsBetweenChecks = 64

// Settle passes members on until no set grows. It ends early, and returns false, once goOn does.
func (g *Graph) Settle(goOn func() bool) (settled bool) {
	g.endRun()
	if 8*g.backward > g.nodes.len+g.edges {
		g.reorder()
	}
	for turns, rank := 1, g.due.next(0); rank != noRank; turns++ {
		at := *g.places.at(value.ID(rank))
		g.due.remove(rank)
		g.turn(at.node)
		g.Tidy()
		if turns%turnsBetweenChecks == 0 && !goOn() {
			return false
		}
		if g.backward > 0 && g.effort > 2*(g.nodes.len+g.edges) {
			g.reorder()
			rank = noRank
		} else if rank = g.due.next(rank + 1); rank == noRank || g.places.at(value.ID(rank)).loop != at.loop {
			rank = g.due.next(at.loop) // a loop is settled before what follows it
		}
		if rank == noRank {
			rank = g.due.next(0)
		}
	}
	return true
}

func (g *Graph) turn(number Node) {
	var room [1]value.ID
	var added sets.Set
	n := g.nodes.at(number)
	n.set, added = g.family.Grow(n.set, g.lists.Items(n.pending, &room))
	if g.lists.Clear(&n.pending); added != sets.Empty {
		g.Gained[n.tag] += int64(g.family.Count(added))
		if g.send(g.lists.Items(n.edges, &room), added); g.record != nil {
			g.record(number, added)
		}
	}
}

// successors appends the nodes to which a node's edges lead, with or without those that have filters.
func (g *Graph) successors(from int32, to []int32, filtered bool) []int32 {
	var room [1]value.ID
	for _, edge := range g.lists.Items(g.nodes.at(Node(from)).edges, &room) {
		next, kind := edge>>kindBits, edge%(1<<kindBits)
		if kind == toGate && filtered {
			next = g.gates.at(next).to
		} else if kind != toNode {
			continue
		}
		next, _ = g.find(next)
		to = append(to, int32(next))
	}
	return to
}

func (g *Graph) reorder() {
	g.due.clear()
	rank, cyclic := uint32(g.nodes.len), make([]bool, g.nodes.len)
	all := func(from int32, to []int32) []int32 { return g.successors(from, to, true) }
	graph.EachComponent(g.nodes.len, all, func(loop []int32) {
		first := rank - uint32(len(loop))
		for _, number := range loop {
			rank--
			n := g.nodes.at(Node(number))
			n.rank, cyclic[number], *g.places.at(value.ID(rank)) = rank, len(loop) > 1, place{Node(number), first}
			if n.pending != 0 {
				g.due.add(rank)
			}
		}
	})
	if g.record == nil && slices.Contains(cyclic, true) {
		plain := func(from int32, to []int32) []int32 {
			if !cyclic[from] {
				return to
			}
			return g.successors(from, to, false)
		}
		graph.EachComponent(g.nodes.len, plain, g.merge)
	}
	g.backward, g.effort = 0, 0
}

// merge makes one node of a cycle without filters.
func (g *Graph) merge(cycle []int32) {
	if len(cycle) == 1 {
		return
	}
	var room [1]value.ID
	var had, pending, edges []value.ID
	first := Node(slices.MinFunc(cycle, func(a, b int32) int { return int(g.nodes.at(Node(a)).rank) - int(g.nodes.at(Node(b)).rank) }))
	for _, number := range cycle {
		n := g.nodes.at(Node(number))
		had, pending = append(had, n.set), append(pending, g.lists.Items(n.pending, &room)...)
		g.lists.Clear(&n.pending)
		g.due.remove(n.rank)
		n.leader, n.set = first, sets.Empty
	}
	leader := g.nodes.at(first)
	leader.set = g.family.UnionOf(slices.DeleteFunc(slices.Concat(had, pending), func(set sets.Set) bool { return set == sets.Empty }))
	for i, number := range cycle {
		n := g.nodes.at(Node(number))
		start := len(edges)
		for _, edge := range g.lists.Items(n.edges, &room) {
			g.edges -= store.OneIf(edge%(1<<kindBits) != toWatcher)
			if edge = g.outward(edge, first); edge != 0 {
				edges = append(edges, edge)
			}
		}
		if g.lists.Clear(&n.edges); had[i] != leader.set && len(edges) > start {
			g.send(edges[start:], g.family.Subtract(leader.set, had[i]))
		}
	}
	slices.Sort(edges)
	for _, edge := range slices.Compact(edges) {
		g.lists.Append(&leader.edges, edge)
		g.edges += store.OneIf(edge%(1<<kindBits) != toWatcher)
	}
}

// outward returns an edge in its shortest form, or 0 if it leads back to the node that it leaves.
func (g *Graph) outward(edge value.ID, from Node) value.ID {
	to := edge >> kindBits
	switch edge % (1 << kindBits) {
	case toNode:
		to, _ = g.find(to)
		edge = to<<kindBits + toNode
	case toGate:
		to, _ = g.find(g.gates.at(to).to)
	default:
		return edge
	}
	if to == from {
		return 0
	}
	return edge
}
