// Command bench times irdl beside LLVM's opt, as whole processes.
//
//	go run ./bench [-runs N] [-only REGEXP] MODULE...
//	go run ./bench [-runs N] -copies N MODULE...
//
// It prints the median time and the peak memory of each, and how many times faster irdl is.
// With -copies, it times one irdl check of so many copies beside one opt for each.
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"

	"github.com/irdl/irdl/bench/internal/measure"
)

type settings struct {
	irdl, opt string
	runs      int
	copies    int
	only      *regexp.Regexp
}

func main() {
	var s settings
	flag.StringVar(&s.irdl, "irdl", "", "the irdl `program` to time (default: build this checkout)")
	flag.StringVar(&s.opt, "opt", "opt-22", "LLVM's opt `program`")
	flag.IntVar(&s.runs, "runs", 5, "how many times to run each command")
	flag.IntVar(&s.copies, "copies", 0, "time only irdl check, on a folder of `N` copies of each module")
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
		if s.irdl, err = measure.BuildIrdl(dir); err != nil {
			return err
		}
	}
	fmt.Printf("%-14s %-20s %9s %9s %9s %9s %9s\n", "benchmark", "module", "irdl ms", "opt ms", "speed-up", "irdl MiB", "opt MiB")
	if s.copies > 0 {
		return s.batches(modules)
	}
	for _, b := range benchmarks {
		if s.only != nil && !s.only.MatchString(b.name) {
			continue
		}
		for _, module := range modules {
			ours, theirs, err := s.compare(b, module)
			if err != nil {
				return err
			}
			printRow(b.name, module, ours, theirs)
		}
	}
	return nil
}

func printRow(name, module string, ours, theirs measure.Cost) {
	fmt.Printf("%-14s %-20s %9.1f %9.1f %9.2f %9d %9d\n", name, filepath.Base(module),
		ours.Milliseconds(), theirs.Milliseconds(), theirs.Milliseconds()/ours.Milliseconds(), ours.Peak>>20, theirs.Peak>>20)
}

// compare runs the two commands in turn, so that a change in the machine's load affects both.
func (s settings) compare(b benchmark, module string) (ours, theirs measure.Cost, err error) {
	for range s.runs {
		if err = errors.Join(ours.Run(nil, s.irdl, append(slices.Clip(b.irdl), module)...),
			theirs.Run(nil, s.opt, append(slices.Clip(b.opt), module)...)); err != nil {
			break
		}
	}
	return ours, theirs, err
}
