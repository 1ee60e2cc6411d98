// Package parallel spreads work over the cores, with results that do not depend on scheduling.
package parallel

import (
	"cmp"
	"runtime"
)

// Batches returns how many batches to cut a job into: enough to even out the cores' load,
// yet none much smaller than grain.
func Batches(size, grain int) int {
	return max(1, min(size/grain, 4*runtime.GOMAXPROCS(0)))
}

// Each calls work for 0 to count-1 and returns the error of the least that failed.
func Each(count int, work func(index int) error) error {
	errs := make([]error, count)
	Pool(runtime.GOMAXPROCS(0)).Run(count, func(_, index int) { errs[index] = work(index) })
	return cmp.Or(errs...)
}
