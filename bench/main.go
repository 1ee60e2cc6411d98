// Command bench times irdl beside LLVM's opt, as whole processes.
//
//	go run ./bench [-runs N] [-only REGEXP] [-via command|repl|api] [-bitcode=false] MODULE...
//	go run ./bench [-runs N] -copies N MODULE...
//	go run ./bench [-only REGEXP] -points MODULE...
//	go run ./bench [-runs N] [-only REGEXP] -start MODULE
//
// It prints the median time and the peak memory of each, and how many times faster irdl is: on the module's text,
// and then on its bitcode, which a rewrite also writes.
// With -copies, it times one irdl check of so many copies beside one opt for each.
// With -points, it asks the REPL about one entity after another, and prints how long the answers take.
// With -start, it times every built-in job, check and rewrite beside opt -disable-output.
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
	points, bitcode   bool
	start             bool
	runs              int
	copies            int
	only              *regexp.Regexp
	scratch           string
}

func main() {
	var s settings
	flag.StringVar(&s.program, "irdl", "", "the `program` to time (default: build this checkout)")
	flag.StringVar(&s.via, "via", viaCommand, "do each job through the `interface` command, repl or api")
	flag.BoolVar(&s.points, "points", false, "time goals about single entities at the REPL")
	flag.BoolVar(&s.start, "start", false, "time every built-in job on one small module, beside opt -disable-output")
	flag.BoolVar(&s.bitcode, "bitcode", true, "time each job on the module's bitcode too")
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

func (s settings) run(modules []string) (err error) {
	if len(modules) == 0 || s.runs < 1 || !slices.Contains([]string{viaCommand, viaREPL, viaAPI}, s.via) {
		return errors.New("usage: go run ./bench [-runs N] [-only REGEXP] [-via command|repl|api] MODULE")
	}
	if s.scratch, err = os.MkdirTemp("", "irdl-bench"); err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(s.scratch) }()
	if s.program == "" {
		program := "cmd/irdl"
		if s.via == viaAPI {
			program = "bench/client"
		}
		if s.program, err = measure.Build(program, s.scratch); err != nil {
			return err
		}
	}
	if s.start {
		return s.starts(modules[0])
	}
	if s.points {
		fmt.Printf("%-14s %-20s %9s %9s %9s\n", "benchmark", "module", "first ms", "median ms", "worst ms")
		return s.each(modules, s.askPoints)
	}
	fmt.Printf("%-14s %-20s %9s %9s %9s %9s %9s", "benchmark", "module", "irdl ms", "opt ms", "speed-up", "irdl MiB", "opt MiB")
	if s.bitcode = s.bitcode && s.copies == 0 && s.via == viaCommand; s.bitcode {
		fmt.Printf(" %9s %9s %9s %9s %9s", "bc: irdl", "opt ms", "speed-up", "irdl MiB", "opt MiB")
	}
	if fmt.Println(); s.copies > 0 {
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

// race is the costs of irdl and of opt for one job.
type race struct{ ours, theirs measure.Cost }

func printRow(name, module string, races ...race) {
	fmt.Printf("%-14s %-20s", name, filepath.Base(module))
	for _, r := range races {
		fmt.Printf(" %9.1f %9.1f %9.2f %9d %9d",
			r.ours.Milliseconds(), r.theirs.Milliseconds(), r.theirs.Milliseconds()/r.ours.Milliseconds(), r.ours.Peak>>20, r.theirs.Peak>>20)
	}
	fmt.Println()
}

func (s settings) compare(b benchmark, module string) error {
	args, input := b.call(s.via)
	text, err := s.race(args, b.opt, module, input)
	if err != nil {
		return err
	}
	races := []race{text}
	if s.bitcode && !b.textOnly {
		bitcode, err := s.raceOnBitcode(b, module)
		if err != nil {
			return err
		}
		races = append(races, bitcode)
	}
	printRow(b.name, module, races...)
	return nil
}

// race runs the two commands in turn, so that a change in the machine's load affects both.
func (s settings) race(ours, theirs []string, module, input string) (r race, err error) {
	for i := 0; i < s.runs && err == nil; i++ {
		err = errors.Join(r.ours.Run(command(s.program, ours, module, input)), r.theirs.Run(command(s.opt, theirs, module, "")))
	}
	return r, err
}

func command(program string, args []string, module, input string) *exec.Cmd {
	cmd := exec.Command(program, append(slices.Clip(args), module)...)
	cmd.Stdin = strings.NewReader(input)
	return cmd
}
