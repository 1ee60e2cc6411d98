package store

import (
	"sync/atomic"

	"github.com/irdl/irdl/engine/value"
)

// When two cores write to the same sets, each row waits for a line from the other's cache.
// So in a large table each shard has an owner, and the others send it their rows in parcels,
// which stream. The shards keep their locks, so whoever finds an owner busy does the work itself.
const (
	exchangeRows = 1 << 14 // the size from which a table has owners
	parcelWords  = 2048
	maxParcels   = 8 // that may wait for one shard
)

type parcel struct {
	rows   []value.ID
	credit *atomic.Int64
}

// outbox is what one worker has yet to send.
type outbox struct {
	byShard [][]value.ID
	credit  *atomic.Int64
}

// Offer is Add for workers that share a round. Rows may be checked later or by another worker,
// at the latest by Commit, so the number of new ones is added to credit.
func (t *Table) Offer(worker int, rows []value.ID, credit *atomic.Int64) {
	if t.inboxes == nil {
		credit.Add(int64(t.Add(worker, rows, true)))
		return
	}
	w := &t.writers[worker]
	if w.outbox.credit != credit {
		t.emptyOutbox(w)
		w.outbox.credit = credit
	}
	groups := w.outbox.byShard
	t.set.scatter(rows, groups)
	for shard := worker; shard < len(groups); shard += int(t.pool) {
		t.deliver(w, shard, parcel{groups[shard], credit})
		groups[shard] = groups[shard][:0]
		t.emptyInbox(w, shard)
	}
	for shard, group := range groups {
		if len(group) < parcelWords {
			continue
		}
		select {
		case t.inboxes[shard] <- parcel{group, credit}:
			groups[shard] = t.buffer()
		default:
			t.deliver(w, shard, parcel{group, credit})
			groups[shard] = group[:0]
		}
	}
}

func (t *Table) buffer() []value.ID {
	select {
	case buffer := <-t.buffers:
		return buffer
	default:
		return make([]value.ID, 0, parcelWords+Batch*t.width)
	}
}

func (t *Table) deliver(w *writer, shard int, p parcel) {
	if len(p.rows) == 0 {
		return
	}
	w.reserve(len(p.rows))
	before, locked := len(w.open), &t.set.shards.parts[shard]
	locked.Lock()
	w.open = t.set.addTo(&locked.part, p.rows, w.open)
	locked.Unlock()
	if added := len(w.open) - before; added > 0 {
		p.credit.Add(int64(added / t.width))
	}
}

func (t *Table) emptyOutbox(w *writer) {
	for shard, group := range w.outbox.byShard {
		t.deliver(w, shard, parcel{group, w.outbox.credit})
		w.outbox.byShard[shard] = group[:0]
	}
}

// emptyInbox is called by a shard's owner, or between rounds.
func (t *Table) emptyInbox(w *writer, shard int) {
	for len(t.inboxes[shard]) > 0 {
		p := <-t.inboxes[shard]
		t.deliver(w, shard, p)
		select {
		case t.buffers <- p.rows[:0]:
		default:
		}
	}
}

// settleExchange takes in what is still under way at the end of a round.
func (t *Table) settleExchange() {
	for i := range t.writers {
		if w := &t.writers[i]; w.outbox.credit != nil {
			t.emptyOutbox(w)
			w.outbox.credit = nil
			for shard := range t.inboxes {
				t.emptyInbox(w, shard)
			}
		}
	}
}

// openExchange gives the shards owners once the table is large.
func (t *Table) openExchange() {
	if t.inboxes != nil || t.set == nil || t.pool == 1 || t.rows < exchangeRows {
		return
	}
	for range t.set.shards.parts {
		t.inboxes = append(t.inboxes, make(chan parcel, maxParcels))
	}
	t.buffers = make(chan []value.ID, maxParcels*len(t.inboxes))
	for i := range t.writers {
		t.writers[i].outbox.byShard = make([][]value.ID, len(t.inboxes))
	}
}
