package safefile

import (
	"strings"

	"github.com/natefinch/atomic"
)

// The library used elsewhere, which also honours the umask, does not build for Windows.
func replace(path, content string) error { return atomic.WriteFile(path, strings.NewReader(content)) }
