package main

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// leastHeap is the heap size below which Go, at its usual pace, does not collect.
const leastHeap = 4 << 20

// tuneCollector puts off the first collection until the heap reaches 128 MiB. Most runs end
// below that size, and nearly all that they allocate is live.
func tuneCollector() {
	if os.Getenv("GOGC") == "" {
		collectAfter(128<<20, leastHeap)
	}
}

// collectAfter lets the heap grow by some bytes, or double, until the next collection. It then
// does so again, as a run over many small modules would otherwise collect after every few.
// A large heap grows by a quarter only: it has few pointers, so marking it is cheaper than fresh pages.
func collectAfter(growth, live uint64) {
	const doubleUpTo = 128 << 20
	growth = max(growth, min(live, doubleUpTo), live/4)
	debug.SetGCPercent(int(100 * growth / max(live, leastHeap)))
	runtime.AddCleanup(new(*byte), func(struct{}) {
		sample := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
		metrics.Read(sample)
		collectAfter(48<<20, sample[0].Value.Uint64())
	}, struct{}{})
}

// ballast counts as live heap, which spaces the collections out.
var ballast []byte

// tuneCollectorForMany suits a run over many modules, of which little stays live. There a pace
// set in percent of so little overshoots by far. A limit on memory would count the ballast.
func (f *engineFlags) tuneCollectorForMany(modules int) {
	if modules > 1 && os.Getenv("GOGC") == "" && f.options.MaxMemory == 0 && ballast == nil {
		ballast = make([]byte, 48<<20)
		debug.SetGCPercent(100)
	}
}
