// Package measure times whole processes.
package measure

import (
	"fmt"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// Cost is what the runs of one command took.
type Cost struct {
	times []time.Duration
	Peak  int64 // bytes
	// Messages is what the last run wrote to standard error.
	Messages string
}

// Run runs a command once more. What it writes to standard error shows only if it fails.
func (c *Cost) Run(cmd *exec.Cmd) error {
	var messages strings.Builder
	cmd.Stderr = &messages
	start := time.Now()
	if err := cmd.Run(); err != nil {
		return fmt.Errorf("%s: %w\n%s", cmd, err, &messages)
	}
	c.Messages = messages.String()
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
	return Cost{times: []time.Duration{total}, Peak: c.Peak}
}

// Build builds a program of this checkout, such as "cmd/irdl", into a folder, and returns its path.
func Build(program, dir string) (string, error) {
	built := filepath.Join(dir, path.Base(program)+".exe") // Windows needs the suffix, and others ignore it
	if out, err := exec.Command("go", "build", "-o", built, "github.com/irdl/irdl/"+program).CombinedOutput(); err != nil {
		return "", fmt.Errorf("building %s: %w\n%s", program, err, out)
	}
	return built, nil
}
