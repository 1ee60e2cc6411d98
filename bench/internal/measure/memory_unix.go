//go:build unix

package measure

import (
	"os"
	"runtime"
	"syscall"
)

// peakMemory returns the largest resident size of a finished process, in bytes.
func peakMemory(process *os.ProcessState) int64 {
	peak := process.SysUsage().(*syscall.Rusage).Maxrss
	if runtime.GOOS != "darwin" {
		peak *= 1024 // only macOS counts in bytes
	}
	return int64(peak) //nolint:unconvert // Maxrss is an int32 on 32-bit systems
}
