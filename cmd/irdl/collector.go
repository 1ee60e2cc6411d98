package main

import (
	"os"
	"runtime/debug"
	"runtime/metrics"
	"sync/atomic"
	"time"
)

const (
	// leastHeap is the heap size below which Go, at its usual pace, does not collect.
	leastHeap = 4 << 20
	// firstGrowth spares a short run any collection.
	firstGrowth = 128 << 20
	// A heap may grow by leastGrowth, by a fifth, or by pointerGrowth times the part that has pointers, which is what a
	// collection must read. Tables have none, so collecting them is cheaper than fresh pages.
	leastGrowth, pointerGrowth = 6 << 20, 6
	// paceInterval bounds how long a pace applies to a larger heap than it was chosen for.
	// A cleanup could say when a collection has ended, but it may wait for the next one.
	paceInterval = 10 * time.Millisecond
	// idleInterval takes its place while nothing is allocated, as when a prompt or an editor waits for hours.
	idleInterval = 320 * time.Millisecond
)

// expectedText is the size of the modules that are being read. That leaves hardly any garbage, so the first
// collection waits until the heap is heapPerByte times as large.
var expectedText atomic.Int64

const heapPerByte = 5

// tuneCollector sets the collector's pace from what the heap holds, unless the user has set one.
func tuneCollector() {
	if os.Getenv("GOGC") != "" {
		return
	}
	debug.SetGCPercent(100 * firstGrowth / leastHeap)
	go func() {
		samples, pace := []metrics.Sample{{Name: "/gc/heap/live:bytes"}, {Name: "/gc/scan/heap:bytes"}, {Name: "/gc/heap/allocs:bytes"}}, 0
		for interval, allocated := paceInterval, uint64(0); ; {
			time.Sleep(interval)
			metrics.Read(samples)
			interval = min(2*interval, idleInterval)
			if now := samples[2].Value.Uint64(); now != allocated {
				interval, allocated = paceInterval, now
			}
			live, pointers := samples[0].Value.Uint64(), samples[1].Value.Uint64()
			growth := max(leastGrowth, live/5, min(pointerGrowth*pointers, firstGrowth))
			if live == 0 {
				growth = max(growth, min(heapPerByte*uint64(expectedText.Load()), firstGrowth))
			}
			// Setting the pace stops the world.
			if next := int(100 * growth / max(live, leastHeap)); 4*next < 3*pace || 3*next > 4*pace {
				pace = next
				debug.SetGCPercent(pace)
			}
		}
	}()
}
