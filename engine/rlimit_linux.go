package engine

import "syscall"

// allowedMemory returns how much heap the process's resource limits leave room for.
func allowedMemory() uint64 {
	// Go's runtime and the threads' stacks take about this much address space before any heap.
	const reserved, least = 1792 << 20, 96 << 20
	space, data := syscall.Rlimit{Cur: ^uint64(0)}, syscall.Rlimit{Cur: ^uint64(0)}
	_ = syscall.Getrlimit(syscall.RLIMIT_AS, &space) // they fail only for an unknown resource
	_ = syscall.Getrlimit(syscall.RLIMIT_DATA, &data)
	return min(max(space.Cur, reserved+least)-reserved, data.Cur)
}
