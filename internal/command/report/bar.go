package report

import (
	"io"
	"time"

	"github.com/schollz/progressbar/v3"
)

// Bar draws a progress bar if w is a terminal and there are several steps. Any goroutine may call step; erase ends it.
func Bar(w io.Writer, label string, steps int) (step, erase func()) {
	if !IsTerminal(w) || steps < 2 {
		return func() {}, func() {}
	}
	bar := progressbar.NewOptions(steps, progressbar.OptionSetWriter(w), progressbar.OptionSetDescription(label),
		progressbar.OptionShowCount(), progressbar.OptionSetWidth(20), progressbar.OptionThrottle(100*time.Millisecond),
		progressbar.OptionClearOnFinish())
	// A bar that cannot be drawn is no reason to stop.
	return func() { _ = bar.Add(1) }, func() { _ = bar.Clear() }
}
