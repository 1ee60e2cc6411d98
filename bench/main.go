// Command bench times irdl beside LLVM's opt, as whole processes.
//
//	go run ./bench [-runs N] [-only REGEXP] [-via command|repl|api] MODULE...
//	go run ./bench [-runs N] -copies N MODULE...
//	go run ./bench [-only REGEXP] -points MODULE...
//
// It prints the median time and the peak memory of each, and how many times faster irdl is.
// With -copies, it times one irdl check of so many copies beside one opt for each.
// With -points, it asks the REPL about one entity after another, and prints how long the answers take.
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
	"strings"

	"github.com/irdl/irdl/bench/internal/measure"
)

type settings struct {
	program, opt, via string
	points            bool
	runs              int
	copies            int
	only              *regexp.Regexp
}

func main() {
	var s settings
	flag.StringVar(&s.program, "irdl", "", "the `program` to time (default: build this checkout)")
	flag.StringVar(&s.via, "via", viaCommand, "do each job through the `interface` command, repl or api")
	flag.BoolVar(&s.points, "points", false, "time goals about single entities at the REPL")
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
	if len(modules) == 0 || s.runs < 1 || !slices.Contains([]string{viaCommand, viaREPL, viaAPI}, s.via) {
		return errors.New("usage: go run ./bench [-runs N] [-only REGEXP] [-via command|repl|api] MODULE")
	}
	if s.program == "" {
		dir, err := os.MkdirTemp("", "irdl-bench")
		if err != nil {
			return err
		}
		defer func() { _ = os.RemoveAll(dir) }()
		program := "cmd/irdl"
		if s.via == viaAPI {
			program = "bench/client"
		}
		if s.program, err = measure.Build(program, dir); err != nil {
			return err
		}
	}
	if s.points {
		fmt.Printf("%-14s %-20s %9s %9s %9s\n", "benchmark", "module", "first ms", "median ms", "worst ms")
		return s.each(modules, s.askPoints)
	}
	fmt.Printf("%-14s %-20s %9s %9s %9s %9s %9s\n", "benchmark", "module", "irdl ms", "opt ms", "speed-up", "irdl MiB", "opt MiB")
	if s.copies > 0 {
		return s.batches(modules)
	}
	return s.each(modules, s.compare)
}

func (s settings) each(modules []string, time func(b benchmark, module string) error) error {
	for _, b := range benchmarks {
		if s.only != nil && !s.only.MatchString(b.name) {
			continue
		}
		for _, module := range modules {
			if err := time(b, module); err != nil {
				return err
			}
		}
	}
	return nil
}

func printRow(name, module string, ours, theirs measure.Cost) {
	fmt.Printf("%-14s %-20s %9.1f %9.1f %9.2f %9d %9d\n", name, filepath.Base(module),
		ours.Milliseconds(), theirs.Milliseconds(), theirs.Milliseconds()/ours.Milliseconds(), ours.Peak>>20, theirs.Peak>>20)
}

// compare runs the two commands in turn, so that a change in the machine's load affects both.
func (s settings) compare(b benchmark, module string) error {
	var ours, theirs measure.Cost
	args, input := b.call(s.via)
	for range s.runs {
		if err := errors.Join(ours.Run(command(s.program, args, module, input)), theirs.Run(command(s.opt, b.opt, module, ""))); err != nil {
			return err
		}
	}
	printRow(b.name, module, ours, theirs)
	return nil
}

func command(program string, args []string, module, input string) *exec.Cmd {
	cmd := exec.Command(program, append(slices.Clip(args), module)...)
	cmd.Stdin = strings.NewReader(input)
	return cmd
}
