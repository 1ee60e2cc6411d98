package store

import (
	"github.com/irdl/irdl/engine/internal/columns"
	"github.com/irdl/irdl/engine/value"
	"github.com/irdl/irdl/internal/parallel"
)

// growingIndex keeps for each key a bucket of rows, which doubles when it is full.
type growingIndex struct {
	route
	keys, rest []int
	pool       parallel.Pool
	shards     shards[growingShard]
}

type growingShard struct {
	addresses KeyMap
	buckets   arena
}

func newGrowingIndex(t *Table, keys, rest []int) *growingIndex {
	g := &growingIndex{route: route{width: t.width}, keys: keys, rest: rest, pool: 1}
	if len(keys) > 0 {
		g.column, g.pool = keys[0], t.pool
	}
	g.shards = newShards(g.pool, func(part *growingShard, spread uint8) {
		part.addresses, part.buckets = NewKeyMap(len(keys), t.Overflow), arena{stride: len(rest), overflow: t.Overflow}
		part.addresses.keys.spread = spread
	})
	return g
}

func (g *growingIndex) add(blocks [][]value.ID) {
	inBatches(g.pool, blocks, g.width, func(rows []value.ID, scratch *Scratch) {
		g.shards.each(rows, g.route, scratch, g.addTo)
	})
}

func (g *growingIndex) addTo(part *growingShard, rows []value.ID) {
	var room [columns.Max]value.ID
	for ; len(rows) > 0; rows = rows[g.width:] {
		var slot *value.ID
		if len(g.keys) == 1 {
			slot = part.addresses.keys.slot(rows[g.column])
		} else {
			slot = part.addresses.Slot(Project(rows, g.keys, &room))
		}
		to := part.buckets.push(slot)
		for k, column := range g.rest {
			to[k] = rows[column]
		}
	}
}

func (g *growingIndex) find(keys []*Column, n int, found *Spans) {
	var room [columns.Max]value.ID
	for i := range found[:n] {
		var address value.ID
		part := &g.shards.parts[0].part
		if len(keys) > 0 {
			part = g.shards.of(keys[0][i])
		}
		if len(keys) == 1 {
			address = part.addresses.keys.get(keys[0][i])
		} else {
			address = part.addresses.Get(gather(keys, i, &room))
		}
		if found[i] = nil; address != 0 {
			bucket := part.buckets.at(address)
			found[i] = bucket[header : header+int(bucket[0])*len(g.rest)]
		}
	}
}

func (g *growingIndex) reset() {
	for i := range g.shards.parts {
		g.shards.parts[i].part.addresses.reset()
		g.shards.parts[i].part.buckets.reset()
	}
}
