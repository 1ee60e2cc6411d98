package main

import (
	"os"
	"runtime"
	"runtime/debug"
)

// tuneCollector puts off the first collection until the heap reaches 128 MiB, and then goes
// back to Go's pace. Most runs end below that size, and nearly all that they allocate is live.
func tuneCollector() {
	if os.Getenv("GOGC") != "" {
		return
	}
	const firstHeap, firstHeapByDefault = 128 << 20, 4 << 20
	usual := debug.SetGCPercent(100 * firstHeap / firstHeapByDefault)
	runtime.AddCleanup(new(*byte), func(percent int) { debug.SetGCPercent(percent) }, usual)
}
