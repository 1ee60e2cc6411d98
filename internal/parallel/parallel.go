// Package parallel spreads work over the cores, with results that do not depend on scheduling.
package parallel

import (
	"cmp"
	"runtime"
	"sync"
	"sync/atomic"
)

// Batches returns how many batches to cut a job into: enough to even out the cores' load,
// yet none much smaller than grain.
func Batches(size, grain int) int {
	return max(1, min(size/grain, 4*runtime.GOMAXPROCS(0)))
}

// Each calls work for 0 to count-1 and returns the error of the least that failed.
func Each(count int, work func(index int) error) error {
	errs := make([]error, count)
	var next atomic.Int64
	drain := func() {
		for i := int(next.Add(1)) - 1; i < count; i = int(next.Add(1)) - 1 {
			errs[i] = work(i)
		}
	}
	var helpers sync.WaitGroup
	for range min(count, runtime.GOMAXPROCS(0)) - 1 {
		helpers.Go(drain)
	}
	drain()
	helpers.Wait()
	return cmp.Or(errs...)
}
