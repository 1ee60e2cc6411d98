package main

import (
	"os"
	"runtime/debug"
	"runtime/metrics"
	"time"
)

const (
	// leastHeap is the heap size below which Go, at its usual pace, does not collect.
	leastHeap = 4 << 20
	// firstGrowth spares most runs any collection. Nearly all that they allocate is live.
	firstGrowth = 128 << 20
	// leastGrowth keeps a run over many small modules from collecting after every few.
	leastGrowth = 48 << 20
	// A heap above doubleUpTo grows by that, or by a quarter: it has few pointers, so marking it is cheaper than fresh pages.
	doubleUpTo = 128 << 20
	// paceInterval bounds how long a pace applies to a larger heap than it was chosen for.
	// A cleanup could say when a collection has ended, but it may wait for the next one.
	paceInterval = 20 * time.Millisecond
)

// tuneCollector sets the collector's pace from the size of the live heap, unless the user has set one.
func tuneCollector() {
	if os.Getenv("GOGC") != "" {
		return
	}
	debug.SetGCPercent(100 * firstGrowth / leastHeap)
	go func() {
		sample, live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}, uint64(0)
		for range time.Tick(paceInterval) {
			if metrics.Read(sample); sample[0].Value.Uint64() != live {
				live = sample[0].Value.Uint64()
				debug.SetGCPercent(int(100 * max(leastGrowth, min(live, doubleUpTo), live/4) / max(live, leastHeap)))
			}
		}
	}()
}
