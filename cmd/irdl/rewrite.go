package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/irdl/irdl"
	"github.com/irdl/irdl/internal/command/check"
	"github.com/irdl/irdl/internal/command/inputs"
	"github.com/irdl/irdl/internal/objfile"
	"github.com/irdl/irdl/internal/parallel"
	"github.com/irdl/irdl/ir"
)

type rewriteFlags struct {
	engineFlags
	output                       string
	inPlace, diff, check, verify bool
}

func rewriteCommand() *cobra.Command {
	var flags rewriteFlags
	cmd := &cobra.Command{
		Use:   "rewrite PATH...",
		Short: "Make the edits that packs and rules derive",
		Long: `Make the edits that packs and rules derive, and print or save the module.

Packs run from left to right, and then the edits of your own rules. Either all edits are
made or none, and all other text stays byte for byte. 'irdl schema edit' lists the edits
that a rule can ask for.

A PATH is a module, a folder of modules, an archive, or - for standard input. Several modules need
--in-place, -o with a folder, --diff or --check. Each is rewritten alone and stays text or
bitcode, and one that fails does not stop the others. With --whole-program the rules see all
the modules together, as in a query, and all the files are written or none.`,
		Example: `  # drop redundant debug records
  irdl rewrite -p dbg-clean a.ll -o clean.ll

  # see what your own rules would do
  irdl rewrite -r mine.mg --diff a.ll

  # in place, once LLVM's verifier accepts the result
  irdl rewrite -p dbg-clean --verify --in-place build/ir

  # edits across the modules of a program
  irdl rewrite -r dead-code.mg --whole-program --in-place build/ir

  # in CI: exit with status 1 if anything would change
  irdl rewrite -p dbg-clean --check a.ll`,
		ValidArgsFunction: cobra.FixedCompletions(inputs.Extensions, cobra.ShellCompDirectiveFilterFileExt),
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := flags.validate(args); err != nil {
				return usageError(cmd, err)
			}
			if err := refuseToOverwrite(flags.output, flags.rulePaths); err != nil {
				return err
			}
			return flags.limit(cmd, func(ctx context.Context) error {
				if err := flags.requireEdits(ctx); err != nil {
					return err
				}
				if flags.many(args) {
					return flags.runMany(ctx, cmd, args)
				}
				return flags.run(ctx, cmd, args[0])
			})
		},
	}
	flags.register(cmd)
	cmd.Flags().BoolVar(&flags.config.WholeProgram, "whole-program", false, "derive the edits from all modules together, and write all files or none")
	cmd.Flags().StringVarP(&flags.output, "output", "o", "", "write to `OUT`: a folder, or a file that is bitcode if it ends in .bc or like a bitcode input (default: standard output)")
	cmd.Flags().BoolVarP(&flags.inPlace, "in-place", "i", false, "replace each module that changes")
	cmd.Flags().BoolVar(&flags.diff, "diff", false, "print a unified diff instead of the module")
	cmd.Flags().BoolVar(&flags.check, "check", false, "write nothing, and exit with status 1 if the module would change")
	cmd.Flags().BoolVar(&flags.verify, "verify", false, "fail unless LLVM's verifier accepts the result")
	return cmd
}

// many reports whether the modules keep their names, instead of there being one with one output.
func (f *rewriteFlags) many(paths []string) bool {
	return len(paths) > 1 || f.inPlace || isFolder(paths[0]) || objfile.IsArchive(paths[0]) || f.outputIsFolder()
}

// outputIsFolder reports whether -o names one.
func (f *rewriteFlags) outputIsFolder() bool {
	return isFolder(f.output) || f.output != "" && os.IsPathSeparator(f.output[len(f.output)-1])
}

func (f *rewriteFlags) validate(paths []string) error {
	switch {
	case len(paths) == 0:
		return errors.New("rewrite needs a PATH, or - for standard input")
	case f.check && (f.output != "" || f.inPlace):
		return errors.New("--check writes nothing, so it cannot go with -o or --in-place")
	case f.inPlace && f.output != "":
		return errors.New("--in-place cannot go with -o")
	case f.diff && f.output == "-":
		return errors.New("--diff and -o - cannot both have standard output")
	case !f.many(paths):
	case f.output == "-" || f.output == "" && !f.inPlace && !f.diff && !f.check:
		return errors.New("to rewrite several modules, give --in-place, -o FOLDER, --diff or --check")
	case !isFolder(f.output) && slices.Contains(inputs.Extensions, strings.TrimPrefix(filepath.Ext(f.output), ".")):
		return fmt.Errorf("with several modules -o names a folder, and %s looks like a file", f.output)
	}
	return nil
}

// requireEdits keeps --check from passing because no rule could change anything.
func (f *rewriteFlags) requireEdits(ctx context.Context) error {
	if !f.check {
		return nil
	}
	set, err := f.ruleSet(ctx)
	if err != nil {
		return err
	}
	program, err := set.Compile("")
	if err != nil {
		return err
	}
	return check.RequireEdits(program)
}

func (f *rewriteFlags) run(ctx context.Context, cmd *cobra.Command, path string) error {
	rewriter, module, err := f.prepare(ctx, path)
	if err != nil {
		return err
	}
	warn(cmd, rewriter.Warnings())
	result, err := f.rewriteModule(ctx, rewriter, module, f.output)
	if err != nil {
		return err
	}
	warn(cmd, result.Warnings)
	return f.deliver(ctx, cmd, result)
}

func (f *rewriteFlags) rewriteModule(ctx context.Context, rewriter *irdl.Rewriter, module *ir.Module, output string) (*irdl.Rewritten, error) {
	result, err := f.rewriteAlone(ctx, rewriter, module, output)
	if err == nil && f.verify {
		err = result.Verify(ctx)
	}
	return result, err
}

func (f *rewriteFlags) rewriteAlone(ctx context.Context, rewriter *irdl.Rewriter, module *ir.Module, output string) (*irdl.Rewritten, error) {
	if !f.config.WholeProgram {
		return rewriter.RewriteFor(ctx, f.options, module, output)
	}
	results, err := rewriter.RewriteProgram(ctx, f.options, []*ir.Module{module})
	if err != nil {
		return nil, err
	}
	return results[0], nil
}

// prepare compiles the rules while it reads the module.
func (f *rewriteFlags) prepare(ctx context.Context, path string) (*irdl.Rewriter, *ir.Module, error) {
	set, err := f.ruleSet(ctx)
	if err != nil {
		return nil, nil, err
	}
	opened := parallel.Start(ctx, func() (*ir.Module, error) { return irdl.OpenToRewrite(ctx, path) })
	rewriter, err := set.Rewriter()
	if err != nil {
		return nil, nil, err
	}
	module, err := opened()
	return rewriter, module, err
}

func (f *rewriteFlags) deliver(ctx context.Context, cmd *cobra.Command, result *irdl.Rewritten) (err error) {
	toFile := f.output != "" && f.output != "-"
	if toFile {
		if err := result.WriteFile(ctx, f.output); err != nil {
			return err
		}
	}
	switch {
	case f.diff:
		_, err = cmd.OutOrStdout().Write(result.Diff())
	case !toFile && !f.check:
		err = result.WriteText(cmd.OutOrStdout())
	}
	if err == nil && f.check && result.Changed() {
		f.tellOfChange(cmd.ErrOrStderr(), result.Input.Name)
		return errFindings
	}
	return err
}
