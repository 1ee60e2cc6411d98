package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"github.com/irdl/irdl"
	"github.com/irdl/irdl/engine"
	"github.com/irdl/irdl/internal/command/compdb"
	"github.com/irdl/irdl/internal/command/report"
)

// maxJobs is far above any machine, and keeps a slip of the finger from exhausting memory.
const maxJobs = 4096

// engineFlags are the flags of every command that evaluates rules.
type engineFlags struct {
	ruleFlags
	options       irdl.Options
	compile       compdb.Options
	timeout       time.Duration
	profile, plan bool
}

func (f *engineFlags) register(cmd *cobra.Command) {
	f.ruleFlags.register(cmd)
	cmd.Flags().StringVar(&f.options.FactsDir, "facts", "", "read each declared relation NAME from `DIR`/NAME.facts, if present")
	cobra.CheckErr(cmd.MarkFlagDirname("facts"))
	f.registerLimits(cmd)
}

// registerCompiler is for a command that takes a compile_commands.json.
func (f *engineFlags) registerCompiler(cmd *cobra.Command) {
	f.registerCommands(cmd)
	cmd.Flags().StringArrayVar(&f.compile.StackUsage, "stack-usage", nil, "take stack frames from the .su file or folder at `PATH` (repeatable)")
}

// registerCommands defines the flags that change the commands of a compile_commands.json.
func (f *engineFlags) registerCommands(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVar(&f.compile.Compiler, "compiler", "", "run the commands of a compile_commands.json with `CLANG`")
	flags.StringArrayVar(&f.compile.Extra, "extra-arg", nil, "add `ARG` to each of those commands (repeatable)")
	flags.StringArrayVar(&f.compile.Remove, "remove-arg", nil, "take `ARG`, which may end in *, out of them (repeatable)")
}

// registerLimits is for a command that evaluates only built-in rules.
func (f *engineFlags) registerLimits(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.FuncP("jobs", "j", "work on `N` threads (default: all cores)", f.setJobs)
	flags.Func("max-memory", "stop when memory outgrows `SIZE`, such as 512M or 4G (default: suits the machine)", f.setMaxMemory)
	flags.Func("timeout", "stop after `DURATION`, such as 30s or 5m (default: never)", f.setTimeout)
	flags.BoolVar(&f.profile, "profile", false, "print each rule's time, rows and rounds to standard error")
	flags.BoolVar(&f.plan, "plan", false, "print each rule's join order and indexes to standard error")
}

func (f *engineFlags) setJobs(text string) (err error) {
	if f.options.Workers, err = strconv.Atoi(text); err != nil || f.options.Workers < 1 || f.options.Workers > maxJobs {
		return fmt.Errorf("want a number from 1 to %d", maxJobs)
	}
	return nil
}

// setMaxMemory takes every unit for a power of 1024.
func (f *engineFlags) setMaxMemory(text string) error {
	size, err := humanize.ParseBytes(regexp.MustCompile(`(?i)([kmgtp])i?b?$`).ReplaceAllString(text, "${1}iB"))
	if f.options.MaxMemory = int64(size); err != nil || f.options.MaxMemory <= 0 {
		return errors.New("want a size such as 512M or 4G")
	}
	return nil
}

func (f *engineFlags) setTimeout(text string) (err error) {
	if f.timeout, err = time.ParseDuration(text); err != nil || f.timeout <= 0 {
		return errors.New("want a duration such as 30s or 5m")
	}
	return nil
}

// limit runs a job under -j and --timeout, shows its progress, and then its plans and profile.
func (f *engineFlags) limit(cmd *cobra.Command, job func(context.Context) error) error {
	if workers := f.options.Workers; workers > 0 && workers < runtime.GOMAXPROCS(0) {
		runtime.GOMAXPROCS(workers) // the reader and the collector keep to -j too
	}
	ctx, cancel := f.withTimeout(cmd.Context())
	defer cancel()
	stderr := cmd.ErrOrStderr()
	if f.options.Progress = report.Progress(stderr); f.profile || f.plan {
		f.options.Profile = &engine.Profile{}
	}
	err := job(ctx)
	if errors.Is(err, context.DeadlineExceeded) {
		err = context.Cause(ctx)
	}
	if f.plan {
		err = cmp.Or(err, report.Plans(stderr, f.options.Profile))
	}
	if f.profile {
		err = cmp.Or(err, report.Profile(stderr, f.options.Profile))
	}
	return err
}

func (f *engineFlags) withTimeout(ctx context.Context) (context.Context, context.CancelFunc) {
	if f.timeout == 0 {
		return context.WithCancel(ctx)
	}
	return context.WithTimeoutCause(ctx, f.timeout, fmt.Errorf("--timeout of %s reached", f.timeout))
}

// choiceFlag defines a flag that takes one of a few words, and completes them.
func choiceFlag[Word ~string](cmd *cobra.Command, target *Word, name string, choices []Word, usage string) {
	words := make([]string, len(choices))
	for i, choice := range choices {
		words[i] = string(choice)
	}
	list := strings.Join(words, "|")
	cmd.Flags().Func(name, fmt.Sprintf(usage, "`"+list+"`"), func(text string) error {
		if !slices.Contains(words, text) {
			return errors.New("want " + list)
		}
		*target = Word(text)
		return nil
	})
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(words, cobra.ShellCompDirectiveNoFileComp)))
}
