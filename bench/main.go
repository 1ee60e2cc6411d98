// Command bench times irdl beside LLVM's opt, as whole processes.
//
//	go run ./bench [-runs N] [-only REGEXP] MODULE...
//
// It prints the median time and the peak memory of each, and how many times faster irdl is.
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"time"
)

type settings struct {
	irdl, opt string
	runs      int
	only      *regexp.Regexp
}

func main() {
	var s settings
	flag.StringVar(&s.irdl, "irdl", "", "the irdl `program` to time (default: build this checkout)")
	flag.StringVar(&s.opt, "opt", "opt-22", "LLVM's opt `program`")
	flag.IntVar(&s.runs, "runs", 5, "how many times to run each command")
	flag.Func("only", "run the benchmarks whose name matches `regexp`", func(pattern string) (err error) {
		s.only, err = regexp.Compile(pattern)
		return err
	})
	flag.Parse()
	if err := s.run(flag.Args()); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(2)
	}
}

func (s settings) run(modules []string) error {
	if len(modules) == 0 || s.runs < 1 {
		return errors.New("usage: go run ./bench [-runs N] [-only REGEXP] MODULE")
	}
	if s.irdl == "" {
		dir, err := os.MkdirTemp("", "irdl-bench")
		if err != nil {
			return err
		}
		defer func() { _ = os.RemoveAll(dir) }()
		s.irdl = filepath.Join(dir, "irdl.exe") // Windows needs the suffix, and others ignore it
		if out, err := exec.Command("go", "build", "-o", s.irdl, "github.com/irdl/irdl/cmd/irdl").CombinedOutput(); err != nil {
			return fmt.Errorf("building irdl: %w\n%s", err, out)
		}
	}
	fmt.Printf("%-14s %-20s %9s %9s %9s %9s %9s\n", "benchmark", "module", "irdl ms", "opt ms", "speed-up", "irdl MiB", "opt MiB")
	for _, b := range benchmarks {
		if s.only != nil && !s.only.MatchString(b.name) {
			continue
		}
		for _, module := range modules {
			ours, theirs, err := s.compare(b, module)
			if err != nil {
				return err
			}
			fmt.Printf("%-14s %-20s %9.1f %9.1f %9.2f %9d %9d\n", b.name, filepath.Base(module),
				ours.milliseconds(), theirs.milliseconds(), theirs.milliseconds()/ours.milliseconds(), ours.peak>>20, theirs.peak>>20)
		}
	}
	return nil
}

// compare runs the two commands in turn, so that a change in the machine's load affects both.
func (s settings) compare(b benchmark, module string) (ours, theirs cost, err error) {
	for range s.runs {
		if err = errors.Join(ours.measure(s.irdl, b.irdl, module), theirs.measure(s.opt, b.opt, module)); err != nil {
			break
		}
	}
	return ours, theirs, err
}

// cost is what the runs of one command took.
type cost struct {
	times []time.Duration
	peak  int64 // bytes
}

func (c *cost) measure(program string, args []string, module string) error {
	cmd := exec.Command(program, append(slices.Clip(args), module)...)
	cmd.Stderr = os.Stderr
	start := time.Now()
	if err := cmd.Run(); err != nil {
		return fmt.Errorf("%s: %w", cmd, err)
	}
	c.times = append(c.times, time.Since(start))
	c.peak = max(c.peak, peakMemory(cmd.ProcessState))
	return nil
}

// milliseconds returns the median time.
func (c *cost) milliseconds() float64 {
	slices.Sort(c.times)
	return c.times[len(c.times)/2].Seconds() * 1000
}
