package main

import (
	"cmp"
	"errors"
	"fmt"
	"runtime"
	"slices"

	"github.com/dustin/go-humanize/english"
	"github.com/spf13/cobra"

	"github.com/irdl/irdl/diag"
	"github.com/irdl/irdl/internal/command/extract"
	"github.com/irdl/irdl/internal/command/report"
)

func extractCommand() *cobra.Command {
	var flags engineFlags
	var job extract.Job
	cmd := &cobra.Command{
		Use:   "extract PATH... -o DIR",
		Short: "Keep the IR of a project in a folder, and redo only what changed",
		Long: `Compile a project to IR with debug info, and keep that in a folder that every command takes.

A PATH is a compile_commands.json, a Cargo.toml, or a folder that holds one. The next run
compiles only the files whose source, headers, flags or compiler have changed, and removes
the modules that are gone. One that fails is an error here, and in each command that reads DIR.`,
		Example: `  irdl extract build/compile_commands.json -o ir
  irdl check ir

  # a crate and its dependencies, optimised
  irdl extract Cargo.toml --cargo-arg=--release -o ir`,
		ValidArgsFunction: cobra.FixedCompletions([]string{"json", "toml"}, cobra.ShellCompDirectiveFilterFileExt),
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) == 0 || job.Output == "" {
				return usageError(cmd, errors.New("extract needs a compile_commands.json or a Cargo.toml, and -o DIR"))
			}
			job.Projects, job.Options, job.Writer = args, flags.compile, version()
			job.Workers = cmp.Or(flags.options.Workers, runtime.GOMAXPROCS(0))
			return runExtraction(cmd, job)
		},
	}
	cmd.Flags().StringVarP(&job.Output, "output", "o", "", "keep the IR in `DIR`")
	cmd.Flags().StringArrayVar(&job.CargoArguments, "cargo-arg", nil, "add `ARG` to cargo build (repeatable)")
	cmd.Flags().FuncP("jobs", "j", "run `N` compilers at once (default: all cores)", flags.setJobs)
	flags.registerCommands(cmd)
	cobra.CheckErr(cmd.MarkFlagDirname("output"))
	return cmd
}

func runExtraction(cmd *cobra.Command, job extract.Job) error {
	stderr, erase := cmd.ErrOrStderr(), func() {}
	job.Progress = func(modules int) (step func()) {
		step, erase = report.Bar(stderr, "extracting", modules)
		return step
	}
	outcome, err := job.Run(cmd.Context())
	if erase(); err != nil {
		return err
	}
	failures := outcome.Errors
	for _, module := range outcome.Modules {
		if module.Error != "" {
			failures = append(failures, module.Error)
		}
	}
	for _, failure := range slices.Compact(failures) { // both forms of a module may fail alike
		fmt.Fprintln(stderr, "irdl:", diag.Printable(failure))
	}
	fmt.Fprintf(stderr, "%s has %s: %d compiled, %d unchanged, %d removed\n", diag.Printable(job.Output),
		english.Plural(outcome.Made+outcome.Kept, "module", ""), outcome.Made, outcome.Kept, outcome.Removed)
	if len(failures) > 0 {
		return errReported
	}
	return nil
}
