package parallel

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
	// Neighbouring tasks tend to touch the same data, so tasks that run together come from far apart.
	lanes := int(p)
	length := (tasks + lanes - 1) / lanes
	drain := func(worker int) {
		for turn := int(next.Add(1)) - 1; turn < lanes*length; turn = int(next.Add(1)) - 1 {
			if task := turn%lanes*length + turn/lanes; task < tasks {
				do(worker, task)
			}
		}
	}
	var helpers sync.WaitGroup
	for worker := 1; worker < min(int(p), tasks); worker++ {
		helpers.Go(func() { drain(worker) })
	}
	drain(0)
	helpers.Wait()
}
