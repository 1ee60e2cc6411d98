//go:build !unix

package measure

import "os"

// peakMemory returns 0, since only Unix reports the peak of a finished process.
func peakMemory(*os.ProcessState) int64 { return 0 }
