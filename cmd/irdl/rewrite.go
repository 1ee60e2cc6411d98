package main

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/irdl/irdl"
	"github.com/irdl/irdl/diag"
	"github.com/irdl/irdl/ir"
)

type rewriteFlags struct {
	engineFlags
	output              string
	diff, check, verify bool
}

func rewriteCommand() *cobra.Command {
	var flags rewriteFlags
	cmd := &cobra.Command{
		Use:   "rewrite FILE",
		Short: "Make the edits that packs and rules derive",
		Long: `Make the edits that packs and rules derive, and print or save the module.

Packs run from left to right, and then the edits of your own rules. Either all edits are
made or none, and all other text stays byte for byte. FILE is LLVM IR or bitcode, and - is
standard input. 'irdl schema edit' lists the edits that a rule can ask for.`,
		Example: `  # drop redundant debug records
  irdl rewrite -p dbg-clean a.ll -o clean.ll

  # see what your own rules would do
  irdl rewrite -r mine.mg --diff a.ll

  # in place, once LLVM's verifier accepts the result
  irdl rewrite -p dbg-clean --verify a.bc -o a.bc

  # in CI: exit with status 1 if anything would change
  irdl rewrite -p dbg-clean --check a.ll`,
		ValidArgsFunction: cobra.FixedCompletions([]string{"ll", "bc"}, cobra.ShellCompDirectiveFilterFileExt),
		RunE: func(cmd *cobra.Command, args []string) error {
			switch {
			case len(args) != 1:
				return usageError(cmd, errors.New("rewrite needs one FILE, or - for standard input"))
			case flags.check && flags.output != "":
				return usageError(cmd, errors.New("--check writes nothing, so it cannot go with -o"))
			case flags.diff && flags.output == "-":
				return usageError(cmd, errors.New("--diff and -o - cannot both have standard output"))
			}
			return flags.limit(cmd, func(ctx context.Context) error { return flags.run(ctx, cmd, args[0]) })
		},
	}
	flags.register(cmd)
	cmd.Flags().StringVarP(&flags.output, "output", "o", "", "write to `OUT`, as bitcode if it ends in .bc (default: standard output)")
	cmd.Flags().BoolVar(&flags.diff, "diff", false, "print a unified diff instead of the module")
	cmd.Flags().BoolVar(&flags.check, "check", false, "write nothing, and exit with status 1 if the module would change")
	cmd.Flags().BoolVar(&flags.verify, "verify", false, "fail unless LLVM's verifier accepts the result")
	return cmd
}

func (f *rewriteFlags) run(ctx context.Context, cmd *cobra.Command, path string) error {
	rewriter, module, err := f.prepare(ctx, path)
	if err != nil {
		return err
	}
	warn(cmd, rewriter.Warnings())
	result, err := rewriter.Rewrite(ctx, f.options, module)
	if err != nil {
		return err
	}
	warn(cmd, result.Warnings)
	if f.verify {
		if err := result.Verify(ctx); err != nil {
			return err
		}
	}
	return f.deliver(ctx, cmd, result)
}

// prepare compiles the rules while it reads the module.
func (f *rewriteFlags) prepare(ctx context.Context, path string) (*irdl.Rewriter, *ir.Module, error) {
	set, err := f.ruleSet()
	if err != nil {
		return nil, nil, err
	}
	opened := inBackground(ctx, func() (*ir.Module, error) { return irdl.OpenModule(ctx, path) })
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
		_, err = io.WriteString(cmd.OutOrStdout(), result.Text)
	}
	if err == nil && f.check && result.Changed() {
		fmt.Fprintln(cmd.ErrOrStderr(), diag.Printable(result.Input.Name), "would change")
		return errFindings
	}
	return err
}
