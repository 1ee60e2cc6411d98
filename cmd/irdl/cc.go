package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"github.com/irdl/irdl"
	"github.com/irdl/irdl/internal/command/extract"
	"github.com/irdl/irdl/internal/command/launcher"
	"github.com/irdl/irdl/internal/command/rustc"
	"github.com/irdl/irdl/internal/command/shell"
	"github.com/irdl/irdl/internal/parallel"
	"github.com/irdl/irdl/rules"
)

// ccFlagsVariable holds the flags of irdl cc where irdl is Cargo's RUSTC_WRAPPER, which can only be a program.
const ccFlagsVariable = "IRDL_CC_FLAGS"

type ccFlags struct {
	engineFlags
	underCargo bool
}

func ccCommand() *cobra.Command { return new(ccFlags).command() }

func (f *ccFlags) command() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "cc [-p PACK]... [-r RULES]... -- COMPILER ARG...",
		Short: "Run a compiler, and make the edits of packs and rules in what it compiles",
		Long: `Run clang or rustc, and make the edits of packs and rules in each object that it compiles.

Rules edit the optimised IR, unless they say edit.phase("unoptimised"). The messages, the exit
status and the other files are the compiler's, and so is the machine code if there are no
edits. Files of rules join the dependency file. A command that compiles nothing is passed on.`,
		Example: `  irdl cc -p coro -- clang++ -std=c++20 -O2 -g -c task.cpp

  make CC="irdl cc -r $PWD/count.mg -- clang"
  cmake -B build -DCMAKE_C_COMPILER=clang -DCMAKE_C_COMPILER_LAUNCHER="irdl;cc;-r;$PWD/count.mg;--"
  RUSTC_WRAPPER=irdl ` + ccFlagsVariable + `='-r count.mg' cargo build`,
		RunE: func(cmd *cobra.Command, args []string) error {
			switch {
			case len(args) == 0:
				return usageError(cmd, errors.New("cc needs a compiler's command line, after --"))
			case len(f.rulePaths)+len(f.config.Packs) == 0:
				return launcher.PassOn(cmd.Context(), args)
			}
			return f.limit(cmd, func(ctx context.Context) error { return f.run(ctx, args) })
		},
	}
	f.register(cmd)
	cmd.Flags().SetInterspersed(false)
	return cmd
}

func (f *ccFlags) run(ctx context.Context, command []string) error {
	const typicalText = 8 << 20 // in all stages of a rewrite
	expectedText.Store(typicalText)
	f.options.Progress = nil // the terminal is the build's
	launch := launcher.Launcher{}
	if f.underCargo {
		f.resolvePaths(os.Getenv("PWD"))
		launch.Variable = ccFlagsVariable
	}
	launch.Options, launch.Rules = f.options, parallel.Start(ctx, func() (*launcher.Rules, error) { return f.rules(ctx) })
	return launch.Run(ctx, command)
}

// resolvePaths takes them to start where Cargo was run, since it runs rustc elsewhere.
func (f *ccFlags) resolvePaths(home string) {
	resolve := func(path *string) {
		if *path != "" && !filepath.IsAbs(*path) {
			*path = filepath.Join(home, *path)
		}
	}
	resolve(&f.options.FactsDir)
	for _, paths := range [][]string{f.rulePaths, f.config.PackPath} {
		for i := range paths {
			resolve(&paths[i])
		}
	}
	for i, name := range f.config.Packs {
		if _, builtIn := rules.BuiltIn.Find(name); !builtIn && isFolder(filepath.Join(home, name)) {
			resolve(&f.config.Packs[i])
		}
	}
}

// rules prints no warnings about them, as each object would repeat those.
func (f *ccFlags) rules(ctx context.Context) (*launcher.Rules, error) {
	set, err := f.ruleSet(ctx)
	if err != nil {
		return nil, err
	}
	chosen := &launcher.Rules{Files: f.ruleFiles(set)}
	chosen.Early, chosen.Late, err = set.Phases(ctx, f.options)
	return chosen, err
}

// ruleFiles returns the absolute paths of all that the edits may depend on. A folder is there for the files that it may gain.
func (f *ccFlags) ruleFiles(set *irdl.RuleSet) []string {
	files := slices.Clone(f.rulePaths)
	for _, pack := range set.Library {
		if !pack.BuiltIn {
			for _, path := range pack.Paths() {
				files = append(files, path, filepath.Dir(path))
			}
		}
	}
	entries, _ := os.ReadDir(f.options.FactsDir) // the evaluation says what is wrong with it
	for _, entry := range entries {
		if filepath.Ext(entry.Name()) == ".facts" {
			files = append(files, filepath.Join(f.options.FactsDir, entry.Name()), f.options.FactsDir)
		}
	}
	for i := range files {
		files[i], _ = filepath.Abs(files[i]) // they were just read
	}
	return slices.Compact(slices.Sorted(slices.Values(files)))
}

// isRustcWrapper reports whether irdl's arguments are a command line for rustc, or for another wrapper of it.
func isRustcWrapper(args []string) bool {
	words := rustc.CompilerWords(args)
	return words == 1 || words == 2 && filepath.Base(args[0]) != args[0] // no command of irdl is a path
}

func wrapRustc(ctx context.Context, command []string) (err error) {
	if os.Getenv(extract.WrapperVariable) != "" {
		if command, err = extract.WrapRustc(command); err != nil {
			return err
		}
		return launcher.PassOn(ctx, command)
	}
	flags, err := shell.Split(os.Getenv(ccFlagsVariable))
	if err != nil || len(flags) == 0 {
		return fmt.Errorf("as a wrapper of rustc, irdl needs the flags of irdl cc in %s, such as '-r count.mg'", ccFlagsVariable)
	}
	cmd := (&ccFlags{underCargo: true}).command()
	cmd.SilenceErrors, cmd.SilenceUsage = true, true
	cmd.SetArgs(slices.Concat(flags, []string{"--"}, command))
	return cmd.ExecuteContext(ctx)
}
