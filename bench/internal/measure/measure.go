// Package measure times whole processes.
package measure

import (
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"time"
)

// Cost is what the runs of one command took.
type Cost struct {
	times []time.Duration
	Peak  int64 // bytes
}

// Run runs a command once more. Its output goes to stdout, which may be nil.
func (c *Cost) Run(stdout io.Writer, program string, args ...string) error {
	cmd := exec.Command(program, args...)
	cmd.Stdout, cmd.Stderr = stdout, os.Stderr
	start := time.Now()
	if err := cmd.Run(); err != nil {
		return fmt.Errorf("%s: %w", cmd, err)
	}
	c.times = append(c.times, time.Since(start))
	c.Peak = max(c.Peak, peakMemory(cmd.ProcessState))
	return nil
}

// Milliseconds returns the median time.
func (c *Cost) Milliseconds() float64 {
	slices.Sort(c.times)
	return c.times[len(c.times)/2].Seconds() * 1000
}

// Total returns the cost of all the runs as that of one.
func (c *Cost) Total() Cost {
	var total time.Duration
	for _, elapsed := range c.times {
		total += elapsed
	}
	return Cost{[]time.Duration{total}, c.Peak}
}

// BuildIrdl builds the command of this checkout into a folder, and returns its path.
func BuildIrdl(dir string) (string, error) {
	path := filepath.Join(dir, "irdl.exe") // Windows needs the suffix, and others ignore it
	if out, err := exec.Command("go", "build", "-o", path, "github.com/irdl/irdl/cmd/irdl").CombinedOutput(); err != nil {
		return "", fmt.Errorf("building irdl: %w\n%s", err, out)
	}
	return path, nil
}
