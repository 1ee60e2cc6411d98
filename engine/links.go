package engine

import (
	"slices"

	"github.com/irdl/irdl/engine/internal/setplan"
	"github.com/irdl/irdl/engine/internal/sets"
	"github.com/irdl/irdl/engine/internal/spread"
	"github.com/irdl/irdl/engine/internal/store"
	"github.com/irdl/irdl/engine/value"
)

// keyedSets has a node of the graph for each key of one relation.
type keyedSets struct {
	*setplan.Sets
	number        int32
	nodes         store.KeyMap
	rows          [][]value.ID // each key and its node, unless the sets are only part of a rule
	heads, linked *growth
	watchedKeys   []value.ID
}

// watchedKey is a key whose gains some rule reads.
type watchedKey struct {
	of    int32 // the number of its sets
	key   int32 // where it starts in watchedKeys
	heads bool
	// waiting is set while the key is held back from the linked ones.
	waiting bool
}

// A node's tag is 0 until a link leads to it, and then tells the origin of the last, if the node holds derived rows.
const noRuleTag, firstRuleTag = 1, 2

// hope lets rules follow a key as soon as a link leads to it, so that sets meet a whole graph and pass through it once.
// But filters may keep all members from such keys, of which there could be no end. If most stay empty, the hope is lost.
type hope struct {
	nodes []spread.Node // since the last review
	limit int
	lost  bool
}

func (h *hope) overdue() bool { return len(h.nodes) > h.limit }

func (h *hope) review(graph *spread.Graph) {
	if !h.overdue() {
		return
	}
	empty := 0
	for _, node := range h.nodes {
		empty += store.OneIf(graph.Set(node) == sets.Empty)
	}
	h.lost, h.limit, h.nodes = 2*empty > len(h.nodes), 2*h.limit+1, h.nodes[:0]
}

func (r *setRun) keyedSetsOf(s *setplan.Sets) *keyedSets {
	return r.keyed[slices.Index(r.plan.Sets, s)]
}

func (r *setRun) node(k *keyedSets, key []value.ID) spread.Node {
	if node := k.nodes.Get(key); node != 0 {
		return node
	}
	node := r.graph.NewNode()
	if *k.nodes.Slot(key) = node; k.Origin != nil {
		last := len(k.rows) - 1
		if last < 0 || len(k.rows[last]) == cap(k.rows[last]) {
			k.rows, last = append(k.rows, make([]value.ID, 0, (k.Keys+1)<<min(last+7, 14))), last+1
		}
		k.rows[last] = append(append(k.rows[last], key...), node)
	}
	return node
}

// linker turns the rows of one rule into parts of the graph.
type linker struct {
	*setRun
	*setplan.Link
	target  *keyedSets
	sources []*keyedSets
	drops   []*store.Folded
	// A row has so many columns, and its filter starts at that one.
	width, filterAt int
	added           []sets.Set
	tag             uint32
	// seen, if set, spares the graph the edges that a rule derives twice.
	seen    *store.Set
	scratch store.Scratch
}

func (r *setRun) newLinker(rule setplan.Rule, views map[*setplan.View]*store.Folded) *linker {
	l := &linker{setRun: r, Link: rule.Link, target: r.keyedSetsOf(rule.Link.Target), width: len(rule.Head), tag: noRuleTag}
	if rule.Origin >= 0 && l.target.Origin != nil {
		l.tag = uint32(firstRuleTag + rule.Origin)
	}
	l.filterAt = l.target.Keys
	for _, source := range l.Sources {
		l.sources, l.filterAt = append(l.sources, r.keyedSetsOf(source)), l.filterAt+source.Keys
	}
	for _, view := range l.Drop {
		l.drops = append(l.drops, views[view])
	}
	if l.sources != nil && !injective(rule.Rule) {
		l.seen = store.NewSet(store.Shape{Width: l.width, Limits: r.tableLimits()}, 1)
	}
	return l
}

func (l *linker) describe() string {
	if l.Single {
		return "add to a set"
	}
	return "hand a set on"
}

func (l *linker) take(rows []value.ID) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if l.seen != nil {
		rows = l.seen.Add(rows, &l.scratch)
	}
	// Rows mostly come in runs with one key.
	for keys := l.target.Keys; len(rows) > 0; {
		key, end := rows[:keys], l.width
		for end < len(rows) && store.HasPrefix(rows[end:], key) {
			end += l.width
		}
		if l.sources == nil {
			l.add(key, rows[:end])
		} else {
			l.link(key, rows[:end])
		}
		rows = rows[end:]
	}
	l.graph.Tidy()
	l.report()
}

// add takes rows of one key that bring complete sets or single members.
func (l *linker) add(key, rows []value.ID) {
	added := l.added[:0]
	for ; len(rows) > 0; rows = rows[l.width:] {
		switch rest := rows[len(key):l.width]; {
		case l.Single:
			added = append(added, l.working.Single(rest))
		case len(rest) == 1 && l.drops == nil:
			added = append(added, rest[0])
		default:
			if filter, some := l.filter(rest); some {
				added = append(added, filter.Keep)
			}
		}
	}
	if l.added = added; len(added) > 0 {
		l.graph.Add(l.targetNode(key), added...)
	}
}

// link takes rows of one key that bring edges.
func (l *linker) link(key, rows []value.ID) {
	var target spread.Node
	for ; len(rows) > 0; rows = rows[l.width:] {
		var filter spread.Filter
		if l.filterAt < l.width || l.drops != nil {
			var some bool
			if filter, some = l.filter(rows[l.filterAt:l.width]); !some {
				continue
			}
		}
		from, sourceKeys := spread.Node(0), rows[len(key):]
		for _, source := range l.sources {
			if filter.Within != 0 { // an edge can meet only one other node
				both := l.graph.NewNode()
				l.graph.Link(from, both, spread.Filter{Within: filter.Within})
				from = both
			}
			from, filter.Within, sourceKeys = l.node(source, sourceKeys[:source.Keys]), from, sourceKeys[source.Keys:]
		}
		if target == 0 {
			target = l.targetNode(key)
		}
		l.graph.Link(from, target, filter)
	}
}

// filter reads the end of a link's row, and reports whether any member could pass.
func (l *linker) filter(row []value.ID) (filter spread.Filter, some bool) {
	family := l.working
	if l.Keep > 0 {
		filter.Keep = row[0]
		for _, set := range row[1:l.Keep] {
			filter.Keep = family.Intersect(filter.Keep, set)
		}
		row = row[l.Keep:]
	}
	for i, drop := range l.drops {
		keys := len(l.Drop[i].Keys)
		filter.Drop, row = family.Union(filter.Drop, drop.Of(row[:keys])), row[keys:]
	}
	for i := range l.Excluded {
		if l.closed {
			filter.Drop = family.Union(filter.Drop, family.Known(row[i:i+1]))
		} else {
			filter.Drop = family.Union(filter.Drop, family.Single(row[i:i+1]))
		}
	}
	if l.Keep == 0 {
		return filter, true
	}
	filter = spread.Filter{Keep: family.Subtract(filter.Keep, filter.Drop)}
	return filter, filter.Keep != sets.Empty
}

func (l *linker) targetNode(key []value.ID) spread.Node {
	k := l.target
	node := l.node(k, key)
	tag := l.graph.Tag(node)
	if *tag == 0 {
		l.graph.Gained[l.tag]++ // so that the watcher knows the rule before members have been passed on
		l.announce(k, key, node)
	}
	*tag = l.tag
	return node
}

// announce lets the rules that read some sets hear of a key, to which the first link has led.
func (r *setRun) announce(k *keyedSets, key []value.ID, node spread.Node) {
	w := watchedKey{of: k.number, key: int32(len(k.watchedKeys)), heads: k.heads != nil, waiting: k.linked != nil && r.hope.lost}
	if k.linked != nil && !w.waiting {
		r.addNews(k.linked, key)
		if k.Origin != nil {
			r.hope.nodes = append(r.hope.nodes, node)
		}
	}
	if w.heads || w.waiting {
		k.watchedKeys, r.watched = store.Extend(k.watchedKeys, len(key)), store.Extend(r.watched, 1)
		r.watched[len(r.watched)-1] = w
		copy(k.watchedKeys[w.key:], key)
		r.graph.Watch(node)
	}
}
