package ir

import (
	"syscall"
	"unsafe"
)

// makeLarge allocates a slice that is about to be filled, on huge pages if it can.
// Otherwise a third of the time to load a module goes to page faults.
func makeLarge[T any](length int) []T {
	const hugePage = 2 << 20
	items := make([]T, length)
	var item T
	start := unsafe.Pointer(unsafe.SliceData(items))
	memory := unsafe.Slice((*byte)(start), length*int(unsafe.Sizeof(item)))
	if before := int(-uintptr(start) % hugePage); len(memory) >= before+hugePage {
		_ = syscall.Madvise(memory[before:][:(len(memory)-before)&^(hugePage-1)], syscall.MADV_HUGEPAGE) // only a hint
	}
	return items
}
