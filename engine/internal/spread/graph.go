// Package spread passes sets along the edges of a growing graph until none gains a member.
package spread

import (
	"github.com/irdl/irdl/engine/internal/sets"
	"github.com/irdl/irdl/engine/internal/store"
	"github.com/irdl/irdl/engine/value"
)

// Node is the number of a node, from 1.
type Node = value.ID

// Graph has a set at each node.
//
// The life of a member: it comes to a node as part of a pending set. When the node's turn comes, its pending
// sets join its own, and what is new goes on along each edge. Turns follow the edges, so that a node outside
// a cycle has only one. The nodes of a cycle without filters have equal sets, and become one node.
type Graph struct {
	// Gained counts, for each tag, the members that nodes with that tag have taken in.
	Gained []int64
	// Slack is how many words of unused sets may lie about before they are collected.
	Slack int

	record   func(node Node, added sets.Set)
	family   *sets.Family
	nodes    paged[node]
	gates    paged[gate]
	watchers paged[watcher]
	changed  []int // watchers
	lists    store.Lists
	schedule

	// run is the sets that were last added, while they are all for one node.
	run    []sets.Set
	runsTo Node
}

type node struct {
	set            sets.Set
	pending, edges store.List
	leader         Node // the node itself, unless it is part of another
	rank           uint32
	tag            uint32
}

// Filter says which members pass an edge. The zero Filter lets all through.
type Filter struct {
	Keep   sets.Set // unless it is empty, only these
	Drop   sets.Set
	Within Node // unless it is 0, only those of this node
}

type gate struct {
	to Node
	Filter
}

type watcher struct {
	node    Node
	pending store.List
}

// An edge is the number of a node, a gate or a watcher, above its kind.
const (
	toNode = iota
	toGate
	toWatcher
	kindBits = 2
)

// New returns a graph without nodes. overflow is as in store.Limits.
func New(family *sets.Family, overflow func()) *Graph {
	g := &Graph{family: family, lists: store.NewLists(overflow)}
	g.NewNode()
	return g
}

// Record has the graph tell what each turn adds. It then keeps all sets, and the nodes of cycles apart.
func (g *Graph) Record(turn func(node Node, added sets.Set)) { g.record = turn }

// NewNode adds a node with an empty set.
func (g *Graph) NewNode() Node {
	number := Node(g.nodes.len)
	g.nodes.push(node{leader: number, rank: uint32(number)})
	g.places.push(place{number, uint32(number)})
	return number
}

// Tag returns the place of a number that the graph keeps with a node for its user.
func (g *Graph) Tag(n Node) *uint32 { return &g.nodes.at(n).tag }

// find returns the node that stands for one.
func (g *Graph) find(number Node) (Node, *node) {
	n := g.nodes.at(number)
	for n.leader != number {
		number = n.leader
		next := g.nodes.at(number)
		n.leader, n = next.leader, next
	}
	return number, n
}

// Set returns a node's set, as far as it has been settled.
func (g *Graph) Set(number Node) sets.Set {
	_, n := g.find(number)
	return n.set
}

// Add gives a node the members of some sets, none of them empty.
func (g *Graph) Add(to Node, more ...sets.Set) {
	if to != g.runsTo || len(g.run) >= maxRun {
		g.endRun()
	}
	g.runsTo, g.run = to, append(g.run, more...)
}

const (
	minRun = 4 // that is joined at once
	maxRun = 1 << 14
	// maxPending is the length at which a list of pending sets is joined, unless they are small beside the first.
	maxPending = 128
)

func (g *Graph) endRun() {
	if len(g.run) >= minRun {
		g.run = append(g.run[:0], g.family.UnionOf(g.run))
	}
	for _, set := range g.run {
		g.add(g.runsTo, set)
	}
	g.run = g.run[:0]
}

func (g *Graph) add(to Node, set sets.Set) {
	if _, n := g.find(to); set != n.set && set != sets.Empty && g.postpone(&n.pending, set) {
		g.due.add(n.rank)
	}
}

// postpone appends to a list of pending sets, and reports whether that was empty.
func (g *Graph) postpone(pending *store.List, set sets.Set) (first bool) {
	length := g.lists.Append(pending, set)
	if length%maxPending == 0 {
		var room [1]value.ID
		if all := g.lists.Items(*pending, &room); g.family.Count(all[0]) < 16*length {
			set = g.family.UnionOf(all)
			g.lists.Clear(pending)
			g.lists.Append(pending, set)
		}
	}
	return length == 1
}

// Link makes one node's members, now and later, members of another too.
func (g *Graph) Link(from, to Node, filter Filter) {
	from, source := g.find(from)
	to, target := g.find(to)
	if from == to {
		return // it has all that could pass
	}
	g.connect(source, to, target, filter)
	if passed := g.pass(source.set, filter); passed != sets.Empty && passed != target.set {
		g.Add(to, passed)
	}
	if filter.Within != 0 {
		_, other := g.find(filter.Within)
		filter.Within = from
		g.connect(other, to, target, filter)
	}
}

func (g *Graph) connect(source *node, to Node, target *node, filter Filter) {
	edge := to<<kindBits + toNode
	if filter != (Filter{}) {
		edge = value.ID(g.gates.len)<<kindBits | toGate
		g.gates.push(gate{to, filter})
	}
	g.lists.Append(&source.edges, edge)
	g.edges++
	g.backward += store.OneIf(target.rank < source.rank)
}

func (g *Graph) pass(set sets.Set, filter Filter) sets.Set {
	if filter == (Filter{}) {
		return set
	}
	if filter.Keep != sets.Empty {
		set = g.family.Intersect(set, filter.Keep)
	}
	if filter.Within != 0 {
		set = g.family.Intersect(set, g.Set(filter.Within))
	}
	return g.family.Subtract(set, filter.Drop)
}

// send passes a set along some edges.
func (g *Graph) send(edges []value.ID, set sets.Set) {
	g.effort += 1 + len(edges)
	for _, edge := range edges {
		switch number := edge >> kindBits; edge % (1 << kindBits) {
		case toNode:
			g.add(number, set)
		case toGate:
			gate := g.gates.at(number)
			g.add(gate.to, g.pass(set, gate.Filter))
		default:
			g.notify(number, set)
		}
	}
}

// Watch has Changes report on a node. Watchers are numbered from 0.
func (g *Graph) Watch(number Node) {
	_, n := g.find(number)
	own := value.ID(g.watchers.len)
	g.watchers.push(watcher{node: number})
	if g.lists.Append(&n.edges, own<<kindBits|toWatcher); n.set != sets.Empty {
		g.notify(own, n.set)
	}
}

func (g *Graph) notify(watcher value.ID, set sets.Set) {
	if g.postpone(&g.watchers.at(watcher).pending, set) {
		g.changed = append(g.changed, int(watcher))
	}
}

// Changes reports each watcher whose node has gained members since the last call.
func (g *Graph) Changes(report func(watcher int, all, added sets.Set)) {
	var room [1]value.ID
	for _, number := range g.changed {
		w := g.watchers.at(value.ID(number))
		all, parts, count := g.Set(w.node), g.lists.Items(w.pending, &room), 0
		for _, part := range parts {
			count += g.family.Count(part)
		}
		if count == g.family.Count(all) { // the parts have no member in common
			report(number, all, all)
		} else {
			report(number, all, g.family.UnionOf(parts))
		}
		g.lists.Clear(&w.pending)
	}
	g.changed = g.changed[:0]
}

// Tidy frees the sets that the graph no longer uses, if there are enough. The caller must hold none but pinned ones.
func (g *Graph) Tidy() {
	if g.record == nil && g.family.Crowded(g.Slack+min(g.Slack, 1)*g.nodes.len) {
		g.endRun()
		g.family.Collect(g.inUse)
	}
}

func (g *Graph) inUse(keep func(...sets.Set)) {
	var room [1]value.ID
	var pair [2]sets.Set
	for n := range g.nodes.all() {
		pair[0] = n.set
		keep(pair[:1]...)
		keep(g.lists.Items(n.pending, &room)...)
	}
	for gate := range g.gates.all() {
		pair = [2]sets.Set{gate.Keep, gate.Drop}
		keep(pair[:]...)
	}
	for w := range g.watchers.all() {
		keep(g.lists.Items(w.pending, &room)...)
	}
}
