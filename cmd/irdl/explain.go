package main

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/irdl/irdl"
	"github.com/irdl/irdl/diag"
	"github.com/irdl/irdl/internal/command/report"
)

type explainFlags struct {
	engineFlags
	stage string
	depth uint
}

func explainCommand() *cobra.Command {
	var flags explainFlags
	cmd := &cobra.Command{
		Use:   "explain FACT [PATH...]",
		Short: "Show why a fact holds, or why it does not",
		Long: `Show why a fact holds: the rules that derive it, down to the lines of the IR.
For a fact that does not hold, show for each rule the first premise that fails.

FACT may be any goal. If it has variables, its first row is explained.

The proof is a shortest one, cut at 2,000 derived facts; to see more, explain the fact at which it
stops. An aggregate shows its first 8 rows, a graph operator the edges into the node, and a lattice
the oldest values that add up to its own. An edit's lines are counted in the input of its stage.
The exit status is 0 whether the fact holds or not.`,
		Example: `  # why is this function recursive?
  irdl explain 'calls.recursive("@height")' a.ll

  # why does my rule not fire here?
  irdl explain -r mine.mg 'finding(_, "@main:%call", _)' a.ll

  # why does a pack make an edit?
  irdl explain -p dbg-clean 'edit.delete(_)' a.ll`,
		ValidArgsFunction: completeGoalAndModules,
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) == 0 || strings.TrimSpace(args[0]) == "" {
				return usageError(cmd, errors.New(`explain needs a fact, such as 'calls.recursive("@f")'`))
			}
			return flags.run(cmd, args[0], args[1:])
		},
	}
	flags.register(cmd)
	flags.registerWholeProgram(cmd)
	flags.registerCompiler(cmd)
	cmd.Flags().StringVar(&flags.stage, "stage", "", "explain in the rewrite's stage `NAME` (default: the first where the fact holds)")
	cmd.Flags().UintVar(&flags.depth, "depth", 0, "show `N` levels of premises (default: all)")
	return cmd
}

func (f *explainFlags) run(cmd *cobra.Command, fact string, paths []string) error {
	var explanation *irdl.Explanation
	err := f.limit(cmd, func(ctx context.Context) error {
		db, program, err := f.load(ctx, cmd, fact, paths)
		if err == nil {
			explanation, err = db.ExplainGoal(ctx, program, f.stage)
		}
		return err
	})
	if err != nil {
		return err
	}
	warn(cmd, explanation.Warnings)
	if explanation.Stage != "" {
		fmt.Fprintf(cmd.OutOrStdout(), "In stage %s:\n", diag.Printable(explanation.Stage))
	}
	return report.Proofs(cmd.OutOrStdout(), explanation.Proofs, explanation.Locate, int(f.depth))
}
