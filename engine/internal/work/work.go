// Package work shares out numbered tasks among a fixed number of workers.
package work

import (
	"sync"
	"sync/atomic"
)

// Pool is a number of workers.
type Pool int

// Run calls do for each task and returns when all are done. The caller is worker 0,
// so a single task costs no goroutine.
func (p Pool) Run(tasks int, do func(worker, task int)) {
	var next atomic.Int64
	drain := func(worker int) {
		for task := int(next.Add(1)) - 1; task < tasks; task = int(next.Add(1)) - 1 {
			do(worker, task)
		}
	}
	var helpers sync.WaitGroup
	for worker := 1; worker < min(int(p), tasks); worker++ {
		helpers.Go(func() { drain(worker) })
	}
	drain(0)
	helpers.Wait()
}
