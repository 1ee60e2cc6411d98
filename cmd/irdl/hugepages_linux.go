package main

import (
	"math"
	"runtime"
	"runtime/debug"
	"syscall"

	"github.com/irdl/irdl/engine"
)

// preferHugePages asks for the start of the heap in 2 MiB pages, which many kernels give only on
// request. Faults on small pages are otherwise a quarter of a run on a large module. Go has no
// such setting, so this marks a block that is never touched and frees it for the heap to use.
func preferHugePages() {
	for _, resource := range []int{syscall.RLIMIT_AS, syscall.RLIMIT_DATA} {
		var limit syscall.Rlimit
		if err := syscall.Getrlimit(resource, &limit); err != nil || limit.Cur != math.MaxUint64 {
			return // the block would count against the limit
		}
	}
	defer debug.SetGCPercent(debug.SetGCPercent(-1))
	_ = syscall.Madvise(make([]byte, min(512<<20, engine.DefaultMaxMemory())), syscall.MADV_HUGEPAGE) // it is only a hint
	runtime.GC()
}
