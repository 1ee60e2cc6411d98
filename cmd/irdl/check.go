package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/irdl/irdl"
	"github.com/irdl/irdl/diag"
	"github.com/irdl/irdl/internal/command/check"
	"github.com/irdl/irdl/internal/command/inputs"
	"github.com/irdl/irdl/internal/command/report"
	"github.com/irdl/irdl/internal/parallel"
	"github.com/irdl/irdl/rules"
)

// defaultChecks is the pack that runs unless it is turned off.
const defaultChecks = "faults"

// sanitizerGuard is the pack that keeps a user's checks from passing instrumented code. The default checks use it too.
const sanitizerGuard = "instrumented"

// never is the --fail-on that no finding reaches.
const never irdl.Severity = "never"

type checkFlags struct {
	engineFlags
	skippedMembers             []string
	format                     check.Format
	failOn                     irdl.Severity
	baseline, root             string
	against, disabled          []string
	shard, shards              int
	noDefaults, updateBaseline bool
}

func checkCommand() *cobra.Command {
	flags := checkFlags{format: check.Text, failOn: irdl.Warning, shard: 1, shards: 1}
	cmd := &cobra.Command{
		Use:   "check PATH...",
		Short: "Report the findings of packs and rules over many modules",
		Long: `Report what the default checks, the chosen packs and your own rules find.

A PATH is a module, a folder with .ll, .bc or .sil files or LTO objects at any depth, an archive,
or a compile_commands.json, whose commands are run with clang to get the IR. Each module is
checked alone unless --whole-program is given. 'irdl packs NAME' lists a pack's checks.

Formats:
  text     as a compiler prints, with the line of source if the file can be read
  json     an array of objects with rule, severity, message, file, line, column, code, function,
           module, entity, ir_line, description, excess, fingerprint, related and path, as far as
           they are known; columns count characters
  sarif    SARIF 2.1.0, with fingerprints, a code flow for each path, the first 1,000 notes of each
           finding, and the run's own errors; with a baseline, results are marked as new
  github   workflow commands, which GitHub Actions turns into annotations

A baseline is sorted JSON without line numbers. If a function has two findings that look alike, the
text of their source lines decides which is new. An entry follows a file to another folder, but does
not cover a second file of that name. An update is refused if any module could not be checked.

All shards must name the same paths. A shard may read the modules of others: the first to see that each
root and each pack's target occurs somewhere, and any of them to learn whether a baseline's entry is
used up elsewhere. --update-baseline records where each finding is, which keeps that search short.

Exit status: 0 nothing to fail on; 1 findings; 2 something could not be checked.`,
		Example: `  # the default checks
  irdl check build/compile_commands.json

  # a stack budget for the whole program
  irdl check --whole-program -p stack -D stack.chain_budget=2048 ir/

  # your own pack, failing only on what is new
  irdl check -p packs/firmware --baseline irdl-baseline.json --format github ir/

  # what changed since the last release
  irdl check -p abi --against release-ir/ ir/`,
		ValidArgsFunction: completePaths,
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := flags.validate(args); err != nil {
				return usageError(cmd, err)
			}
			return flags.run(cmd, args)
		},
	}
	flags.register(cmd)
	return cmd
}

func (f *checkFlags) register(cmd *cobra.Command) {
	f.engineFlags.register(cmd)
	choiceFlag(cmd, &f.format, "format", check.Formats, "print findings as %s (default: text)")
	choiceFlag(cmd, &f.failOn, "fail-on", append(slices.Clip(irdl.Severities), never), "exit with status 1 from the severity %s on (default: warning)")
	flags := cmd.Flags()
	flags.BoolVar(&f.config.WholeProgram, "whole-program", false, "load the modules of each program together, and follow calls between them")
	flags.BoolVar(&f.noDefaults, "no-default-checks", false, "leave out the pack "+defaultChecks)
	flags.StringSliceVar(&f.disabled, "disable", nil, "drop the findings of `RULE` (repeatable)")
	flags.StringVar(&f.baseline, "baseline", "", "report only the findings that `FILE` does not list")
	flags.BoolVar(&f.updateBaseline, "update-baseline", false, "write all findings to the baseline instead")
	flags.Func("shard", "check only share `I/N` of the modules, with I from 1 to N", f.setShard)
	flags.StringArrayVar(&f.against, "against", nil, "compare with the older build at `PATH` (repeatable)")
	flags.StringVar(&f.root, "source-root", ".", "name files relative to `DIR`, the top of the project")
	flags.StringArrayVar(&f.skippedMembers, "skip-member", nil, "accept that the archive members whose names match `PATTERN` have no bitcode (repeatable)")
	f.registerCompiler(cmd)
	cobra.CheckErr(cmd.MarkFlagDirname("source-root"))
}

func (f *checkFlags) setShard(text string) error {
	index, count, _ := strings.Cut(text, "/")
	f.shard, _ = strconv.Atoi(index) // what is no number reads as 0
	f.shards, _ = strconv.Atoi(count)
	if f.shard < 1 || f.shard > f.shards {
		return errors.New("want I/N with I from 1 to N, such as 1/4")
	}
	return nil
}

func (f *checkFlags) validate(paths []string) error {
	switch {
	case len(paths) == 0:
		return errors.New("check needs a PATH: a module, a folder or a compile_commands.json")
	case f.noDefaults && len(f.config.Packs)+len(f.rulePaths) == 0:
		return errors.New("with --no-default-checks, and no -p or -r, there is nothing to check")
	case f.updateBaseline && f.baseline == "":
		return errors.New("--update-baseline needs --baseline FILE")
	case f.updateBaseline && f.shards > 1:
		return errors.New("--update-baseline cannot go with --shard, as it would drop the findings of the other shards")
	case f.config.WholeProgram && f.shards > 1:
		return errors.New("--whole-program needs every module, so it cannot go with --shard")
	}
	return nil
}

func (f *checkFlags) run(cmd *cobra.Command, paths []string) error {
	baseline, err := f.readBaseline()
	if err != nil {
		return err
	}
	sources, err := check.NewSources(f.root)
	if err != nil {
		return fmt.Errorf("--source-root: %w", err)
	}
	var result *check.Report
	err = f.limit(cmd, func(ctx context.Context) (err error) {
		job := func() (*check.Report, error) {
			return f.check(ctx, cmd, check.Checker{Sources: sources, Baseline: baseline}, paths)
		}
		if slices.Contains(paths, "-") { // nothing else can hold up an interrupt, and compilers' folders must be removed
			job = parallel.Start(ctx, job)
		}
		result, err = job()
		return err
	})
	if err != nil {
		return err
	}
	if err := f.applyBaseline(baseline, result, sources); err != nil {
		return err
	}
	printer := check.Printer{Format: f.format, Sources: sources, Version: strings.Fields(version())[0]}
	if err := printer.Write(cmd.OutOrStdout(), result); err != nil {
		return err
	}
	return f.conclude(cmd, result)
}

// readBaseline also reads one that is to be replaced, so that a slip does not overwrite some other file.
func (f *checkFlags) readBaseline() (*check.Baseline, error) {
	if f.baseline == "" {
		return nil, nil
	}
	baseline, err := check.ReadBaseline(f.baseline)
	if errors.Is(err, fs.ErrNotExist) {
		if f.updateBaseline {
			return nil, nil
		}
		return nil, fmt.Errorf("there is no baseline %s; write it with --update-baseline", f.baseline)
	}
	return baseline, err
}

func (f *checkFlags) applyBaseline(baseline *check.Baseline, result *check.Report, sources *check.Sources) error {
	if f.updateBaseline && len(result.Errors) > 0 {
		result.Errors = append(result.Errors, fmt.Errorf("%s is left as it was, since not everything was checked", f.baseline))
	} else if f.updateBaseline {
		baseline = check.NewBaseline(result)
		if err := baseline.Write(f.baseline); err != nil {
			return err
		}
	}
	if baseline != nil && f.shards == 1 { // a shard has done so with the others' modules at hand
		baseline.Subtract(result, sources)
	}
	if len(result.Errors) > 0 {
		result.Fixed = 0 // what is missed may be in a module that was not checked
	}
	return nil
}

func (f *checkFlags) check(ctx context.Context, cmd *cobra.Command, checker check.Checker, paths []string) (*check.Report, error) {
	listed := parallel.Start(ctx, func() (inputs.List, error) { return inputs.Find(paths, &f.compile), nil })
	set, program, err := f.compileChecks(ctx, cmd)
	if err != nil {
		return nil, err
	}
	modules, err := listed()
	if err != nil {
		return nil, err
	}
	old := inputs.Find(f.against, &f.compile)
	modules.RequireCurrent()
	modules.RequireBitcode(f.skippedMembers)
	old.RequireBitcode(f.skippedMembers)
	tellOfSkipped(cmd, modules)
	shard := check.Shard{Index: f.shard, Count: f.shards, All: []check.Job{{New: modules.Inputs, Old: old.Inputs}}}
	if !f.config.WholeProgram {
		if shard.All, err = check.Separately(modules.Inputs, old.Inputs); err != nil {
			return nil, err
		}
	}
	jobs := shard.Jobs()
	step, erase := report.Bar(cmd.ErrOrStderr(), "checking", check.CountModules(jobs))
	defer erase()
	checker.Program, checker.Options, checker.Disabled, checker.Comparing, checker.Opened = program, f.options, f.disabled, len(f.against) > 0, step
	checker.Split = set.SplitChecks
	result, err := checker.Run(ctx, jobs)
	if err != nil {
		return nil, err
	}
	result.Errors = slices.Concat(modules.Errors, old.Errors, result.Errors)
	if err = checker.RequireNeeds(ctx, result, shard); err == nil {
		err = checker.RequireBodies(ctx, result, shard.All)
	}
	if err == nil && f.shards > 1 && checker.Baseline != nil {
		err = checker.SubtractShared(ctx, result, shard)
	}
	return result, err
}

func (f *checkFlags) compileChecks(ctx context.Context, cmd *cobra.Command) (*irdl.RuleSet, *irdl.Program, error) {
	chosen := len(f.rulePaths) > 0 || slices.ContainsFunc(f.config.Packs, func(name string) bool { return name != defaultChecks })
	if !f.noDefaults {
		f.config.Packs = append(f.config.Packs, defaultChecks)
	}
	set, err := f.ruleSet(ctx)
	if err != nil {
		return nil, nil, err
	}
	own := len(set.Files) > 0 || slices.ContainsFunc(set.Packs, func(pack rules.Pack) bool { return !pack.BuiltIn })
	if guard, _ := rules.BuiltIn.Find(sanitizerGuard); own && f.noDefaults {
		set.Packs = append(set.Packs, guard)
	}
	program, err := set.Compile("")
	if err = cmp.Or(err, set.RequireSettingsRead()); err != nil {
		return nil, nil, err
	}
	if len(f.against) > 0 && !check.ComparesBuilds(program) {
		return nil, nil, errors.New("no chosen rule compares builds; with --against, add -p abi or -p dbg-loss")
	}
	if err := program.Warnings().Slips(); err != nil {
		return nil, nil, err
	}
	warn(cmd, program.Warnings())
	if !chosen {
		return set, program, nil
	}
	// A user's own rules may only tune the default checks. A built-in pack must add to them.
	defaults, _ := set.Library.Find(defaultChecks)
	return set, program, check.RequireFindings(program, func(file string) bool { return !own && defaults.Holds(file) })
}

// conclude says what was not checked, sums up, and chooses the exit status.
func (f *checkFlags) conclude(cmd *cobra.Command, result *check.Report) error {
	stderr := cmd.ErrOrStderr()
	warn(cmd, result.Warnings)
	if f.shards == 1 && len(result.Errors) == 0 {
		for _, message := range result.Unused() {
			fmt.Fprintln(stderr, "irdl: warning:", message)
		}
	}
	if result.Checked > 1 && len(result.Follows) > 0 && !f.config.WholeProgram {
		fmt.Fprintf(stderr, "irdl: note: each module was checked alone; to follow %s from one into another, pass --whole-program\n",
			diag.Printable(strings.Join(result.Follows, " and ")))
	}
	for _, err := range result.Errors {
		exitStatus(stderr, err)
	}
	fmt.Fprintln(stderr, result.Summary())
	fails := func(finding *check.Finding) bool { return f.failOn != never && finding.Severity.AtLeast(f.failOn) }
	switch {
	case len(result.Errors) > 0:
		return errReported
	case slices.ContainsFunc(result.Findings, fails):
		return errFindings
	}
	return nil
}
