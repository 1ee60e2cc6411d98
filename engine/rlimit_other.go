//go:build !linux

package engine

import "math"

func allowedMemory() uint64 { return math.MaxUint64 }
