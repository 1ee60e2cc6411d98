package store

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/irdl/irdl/engine/internal/columns"
	"github.com/irdl/irdl/engine/value"
)

// sample is a random part of a table from which the planner's estimates come. Its size is a few
// times the square root of the table's, which is enough for rows with equal keys to meet.
type sample struct {
	rows    []value.ID
	of      int // the table's size when it was drawn
	drawn   bool
	fanouts []keyFanout
}

type keyFanout struct {
	keys columns.Set
	rows float64
}

func (t *Table) drawSample() {
	if t.sample.drawn && t.rows <= 2*t.sample.of && 2*t.rows >= t.sample.of {
		return
	}
	t.sample = sample{of: t.rows, drawn: true}
	share := (4*math.Sqrt(float64(t.rows)) + 32) / float64(t.rows+1)
	if share >= 1 {
		t.sample.rows = slices.Concat(slices.Collect(t.Stream())...)
		return
	}
	random := rand.New(rand.NewPCG(1, 2))
	gap := func() int { return int(random.ExpFloat64() / -math.Log1p(-share)) }
	if t.factors != nil {
		t.sample.rows = t.factors.sample(nil, gap)
		return
	}
	at := gap() * t.width
	for _, block := range t.blocks {
		for ; at < len(block); at += (1 + gap()) * t.width {
			t.sample.rows = append(t.sample.rows, block[at:at+t.width]...)
		}
		at -= len(block)
	}
}

// Fanout estimates how many rows agree with a random row in some columns.
// Unlike rows per distinct key, this is large if the keys are skewed.
func (t *Table) Fanout(keys columns.Set) float64 {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	return t.fanout(keys)
}

func (t *Table) fanout(keys columns.Set) float64 {
	if t.rows <= 1 || keys == columns.All(t.width) || t.lattice != nil && t.lattice.Keys.Within(keys) {
		return 1
	}
	t.drawSample()
	for _, known := range t.sample.fanouts {
		if known.keys == keys {
			return known.rows
		}
	}
	var room [columns.Max]value.ID
	picked, hashes := keys.List(), make([]uint32, 0, 128)
	for row := range slices.Chunk(t.sample.rows, t.width) {
		hashes = append(hashes, hash(Project(row, picked, &room)))
	}
	slices.Sort(hashes)
	pairs, run := 0, 0
	for i := 1; i < len(hashes); i++ {
		if run++; hashes[i] != hashes[i-1] {
			run = 0
		}
		pairs += run
	}
	fanout := 1.0
	if n := float64(len(hashes)); pairs > 0 {
		fanout += float64(pairs) / (n * (n - 1) / 2) * float64(t.sample.of-1)
	}
	t.sample.fanouts = append(t.sample.fanouts, keyFanout{keys, fanout})
	return fanout
}

// MeanFanout estimates the rows for each value of some columns. It takes a pass over all rows.
func (t *Table) MeanFanout(keys columns.Set) float64 {
	var room [columns.Max]value.ID
	picked, seen, marked := keys.List(), make([]uint64, t.rows/32+1), 0
	for row := range t.Rows() {
		bit := uint64(hash(Project(row, picked, &room))) * uint64(64*len(seen)) >> 32
		marked += int(^seen[bit/64] >> (bit % 64) & 1)
		seen[bit/64] |= 1 << (bit % 64)
	}
	// Some values share a bit, by a known share.
	bits := float64(64 * len(seen))
	return max(1, float64(t.rows)/max(1, -bits*math.Log1p(-float64(marked)/bits)))
}

// Matching estimates how many rows agree with a pattern, in which None stands for any value.
func (t *Table) Matching(pattern []value.ID) float64 {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	t.drawSample()
	hits := 0.0
	for row := range slices.Chunk(t.sample.rows, t.width) {
		if Matches(row, pattern) {
			hits++
		}
	}
	perHit := float64(t.rows) / float64(max(1, len(t.sample.rows)/t.width))
	if hits > 0 {
		return hits * perHit
	}
	var keys columns.Set
	for column, id := range pattern {
		if id != value.None {
			keys |= 1 << column
		}
	}
	return min(perHit/2, t.fanout(keys))
}

// Matches reports whether a row agrees with a pattern, in which None stands for any value.
func Matches(row, pattern []value.ID) bool {
	for column, id := range pattern {
		if id != value.None && row[column] != id {
			return false
		}
	}
	return true
}
