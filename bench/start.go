package main

import (
	"fmt"
	"os"
	"slices"

	"github.com/irdl/irdl"
	"github.com/irdl/irdl/diag"
	"github.com/irdl/irdl/internal/command/check"
	"github.com/irdl/irdl/rules"
)

// requiredSettings are those without which a pack would not run, or would run llc.
var requiredSettings = map[string][]string{
	"bpf":       {"-D", "stack.estimate"},
	"forbidden": {"-D", "forbidden.callee=malloc", "-D", "forbidden.root=main"},
	"stack":     {"-D", "stack.estimate", "-D", "stack.frame_budget=512"},
}

// startJobs returns the goals of the benchmarks, and a job for each built-in pack that checks or edits one module.
func startJobs() (jobs []benchmark, err error) {
	jobs = slices.DeleteFunc(slices.Clone(benchmarks), func(b benchmark) bool { return b.goal == "" })
	for _, pack := range rules.BuiltIn {
		program, err := irdl.Compile(irdl.Input{Packs: []string{rules.PackageOf(pack.Name)}})
		if err != nil {
			return nil, err
		}
		command := append([]string{"check", "--fail-on=never", "-p", pack.Name}, requiredSettings[pack.Name]...)
		switch {
		case check.RequireEdits(program) == nil:
			command = []string{"rewrite", "-p", pack.Name}
		case check.ComparesBuilds(program), !slices.ContainsFunc(program.Rules("finding"), func(rule diag.Position) bool { return pack.Holds(rule.File) }):
			continue
		}
		jobs = append(jobs, benchmark{name: "-p " + pack.Name, command: command})
	}
	return jobs, nil
}

// starts times every built-in job beside opt's reading of a module, which should be small.
func (s settings) starts(module string) error {
	jobs, err := startJobs()
	if err != nil {
		return err
	}
	fmt.Printf("%-20s %9s %9s %9s\n", "job", "irdl ms", "opt ms", "speed-up")
	for _, job := range jobs {
		if s.only != nil && !s.only.MatchString(job.name) {
			continue
		}
		args, _ := job.call(viaCommand)
		result, err := s.race(args, []string{"-disable-output"}, module, "")
		if err != nil && job.goal == "" { // some packs refuse a module without debug info
			fmt.Fprintln(os.Stderr, "bench:", err)
			continue
		} else if err != nil {
			return err
		}
		ours, theirs := result.ours.Milliseconds(), result.theirs.Milliseconds()
		fmt.Printf("%-20s %9.1f %9.1f %9.2f\n", job.name, ours, theirs, theirs/ours)
	}
	return nil
}
