package store

import (
	"math/bits"
	"sync"

	"github.com/irdl/irdl/engine/value"
	"github.com/irdl/irdl/internal/parallel"
)

// shards splits a structure by key, so that workers can write to different parts at once.
// Keys of one directory page share a shard.
type shards[T any] struct {
	parts []locked[T]
	mask  value.ID
}

type locked[T any] struct {
	part T
	sync.Mutex
	_ [64]byte // keeps neighbours off one cache line
}

func newShards[T any](pool parallel.Pool, prepare func(part *T, spread uint8)) shards[T] {
	spread := uint8(0)
	if pool > 1 {
		spread = uint8(min(bits.Len(uint(pool-1))+2, 6))
	}
	s := shards[T]{make([]locked[T], 1<<spread), 1<<spread - 1}
	for i := range s.parts {
		prepare(&s.parts[i].part, spread)
	}
	return s
}

func (s *shards[T]) of(key value.ID) *T { return &s.parts[key>>pageBits&s.mask].part }

// route says where in a row the key is that picks its shard.
type route struct {
	width, column int
	shift         uint8
}

// Scratch is a worker's space for sorting rows by shard.
type Scratch struct {
	byShard [][]value.ID
	fresh   []value.ID
}

// each gives every shard its rows, under its lock if other workers may be writing.
func (s *shards[T]) each(rows []value.ID, by route, scratch *Scratch, visit func(part *T, rows []value.ID)) {
	if s.mask == 0 && scratch == nil {
		visit(&s.parts[0].part, rows)
		return
	}
	if scratch != nil && len(scratch.byShard) <= int(s.mask) {
		scratch.byShard = make([][]value.ID, s.mask+1)
	}
	for len(rows) > 0 {
		number, end := by.run(rows, s.mask)
		switch shard := &s.parts[number]; {
		case scratch == nil:
			visit(&shard.part, rows[:end])
		case end >= longRun && shard.TryLock():
			visit(&shard.part, rows[:end])
			shard.Unlock()
		default:
			scratch.byShard[number] = appendRun(scratch.byShard[number], rows[:end])
		}
		rows = rows[end:]
	}
	if scratch != nil {
		s.drain(scratch.byShard[:s.mask+1], visit)
	}
}

// run returns the shard of the first row, and where the rows that follow it there end.
func (r route) run(rows []value.ID, mask value.ID) (shard value.ID, end int) {
	shift := (r.shift + pageBits) & 31
	shard = rows[r.column] >> shift & mask
	for end = r.width; end < len(rows) && rows[end+r.column]>>shift&mask == shard; {
		end += r.width
	}
	return shard, end
}

// Scatter appends each of some rows to one of the parts, whose number is a power of two.
// Rows with equal first columns go to the same part.
func Scatter(rows []value.ID, width int, parts [][]value.ID) {
	route{width: width}.scatter(rows, parts)
}

func (r route) scatter(rows []value.ID, parts [][]value.ID) {
	for len(rows) > 0 {
		part, end := r.run(rows, value.ID(len(parts)-1))
		parts[part], rows = appendRun(parts[part], rows[:end]), rows[end:]
	}
}

// appendRun spares a single pair the call to memmove.
func appendRun(group, run []value.ID) []value.ID {
	if len(run) == 2 {
		return append(group, run[0], run[1])
	}
	return append(group, run...)
}

// longRun is how many words of rows for one shard are worth a lock of their own rather than a copy.
const longRun = 128

// patience is how often a worker passes over busy shards before it sleeps on one. A shard is held
// for microseconds, and waking a thread takes far longer.
const patience = 4000

func (s *shards[T]) drain(groups [][]value.ID, visit func(part *T, rows []value.ID)) {
	for pass, skipped := 0, true; skipped; pass++ {
		skipped = false
		for i, group := range groups {
			if len(group) == 0 {
				continue
			}
			shard := &s.parts[i]
			if pass >= patience {
				shard.Lock()
			} else if !shard.TryLock() {
				skipped = true
				continue
			}
			visit(&shard.part, group)
			shard.Unlock()
			groups[i] = group[:0]
		}
	}
}

// parallelRows is about how many rows repay waking another worker.
const parallelRows = 8192

// inBatches passes all rows of some blocks to visit. It uses every worker, each with a
// Scratch, if there are enough; otherwise the Scratch is nil.
func inBatches(pool parallel.Pool, blocks [][]value.ID, width int, visit func(rows []value.ID, scratch *Scratch)) {
	if pool == 1 || CountRows(blocks, width) < parallelRows {
		for _, block := range blocks {
			visit(block, nil)
		}
		return
	}
	pieces, scratches := Cut(blocks, width, 4*Batch), make([]Scratch, pool)
	pool.Run(len(pieces), func(worker, piece int) { visit(pieces[piece], &scratches[worker]) })
}

// CountRows returns the number of rows in some blocks.
func CountRows(blocks [][]value.ID, width int) int {
	words := 0
	for _, block := range blocks {
		words += len(block)
	}
	return words / width
}

// Cut splits blocks into pieces of at most some rows.
func Cut(blocks [][]value.ID, width, rows int) [][]value.ID {
	var pieces [][]value.ID
	for _, block := range blocks {
		for ; len(block) > 0; block = block[min(rows*width, len(block)):] {
			pieces = append(pieces, block[:min(rows*width, len(block))])
		}
	}
	return pieces
}
