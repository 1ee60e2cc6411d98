package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/irdl/irdl/internal/command/diagram"
	"github.com/irdl/irdl/internal/safefile"
)

type graphFlags struct {
	engineFlags
	drawing diagram.Options
	format  diagram.Format
	output  string
}

func graphCommand() *cobra.Command {
	var flags graphFlags
	cmd := &cobra.Command{
		Use:   "graph GOAL [PATH...]",
		Short: "Draw the rows of a goal as a graph",
		Long: `Draw the rows of a goal as a graph: an edge from the first variable to the second, labelled with
the third if there is one. Blocks and instructions are grouped by function. SVG needs Graphviz's dot.

C++ and Rust names are demangled, and cut at 400 characters. SVG is refused above 2,000 edges.`,
		Example: `  # the control flow of a function, with its code
  irdl graph --code 'block_edge(From, To), block(From, "@main")' a.ll -o cfg.svg

  # its dominator tree
  irdl graph --columns Parent,B 'cfg.idom(B, Parent), block(B, "@main")' a.ll | dot -Tpdf > tree.pdf

  # the call graph, for a Markdown page
  irdl graph --format mermaid 'calls.edge(Caller, Callee)' a.ll`,
		ValidArgsFunction: completeGoalAndModules,
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			if len(args) == 0 || strings.TrimSpace(args[0]) == "" {
				return usageError(cmd, errors.New("graph needs a goal, such as 'calls.edge(Caller, Callee)'"))
			}
			if err := refuseToOverwrite(flags.output, slices.Concat(args[1:], flags.rulePaths)); err != nil {
				return err
			}
			if flags.format == "" {
				if flags.format, err = diagram.FormatOf(flags.output); err != nil {
					return usageError(cmd, fmt.Errorf("%w; give --format", err))
				}
			}
			return flags.limit(cmd, func(ctx context.Context) error { return flags.run(ctx, cmd, args[0], args[1:]) })
		},
	}
	flags.register(cmd)
	flags.registerWholeProgram(cmd)
	flags.registerCompiler(cmd)
	choiceFlag(cmd, &flags.format, "format", diagram.Formats, "write %s (default: as OUT ends, else dot)")
	cmd.Flags().StringVarP(&flags.output, "output", "o", "", "write to `OUT` (default: standard output)")
	cmd.Flags().StringSliceVar(&flags.drawing.Columns, "columns", nil, "draw these variables, as `FROM,TO[,LABEL]`")
	cmd.Flags().BoolVar(&flags.drawing.Code, "code", false, "show the IR of blocks and instructions in their nodes")
	return cmd
}

// refuseToOverwrite keeps a slip of the finger from replacing an input with what was made of it.
func refuseToOverwrite(output string, inputs []string) error {
	if slices.ContainsFunc(inputs, func(input string) bool { return safefile.Same(input, output) }) {
		return fmt.Errorf("%s is an input, so it cannot be the output", output)
	}
	return nil
}

func (f *graphFlags) run(ctx context.Context, cmd *cobra.Command, goal string, paths []string) error {
	db, program, err := f.load(ctx, cmd, goal, paths)
	if err != nil {
		return err
	}
	result, err := db.Run(ctx, program)
	if err != nil {
		return err
	}
	warn(cmd, result.Warnings)
	graph, err := diagram.New(db, result, f.drawing)
	if err != nil {
		return err
	}
	if graph.Edges() == 0 {
		fmt.Fprintln(cmd.ErrOrStderr(), "irdl: warning: the goal has no rows, so the graph is empty")
	}
	text, err := graph.Render(ctx, f.format)
	switch {
	case err != nil:
	case f.output == "" || f.output == "-":
		_, err = io.WriteString(cmd.OutOrStdout(), text)
	default:
		err = safefile.Write(f.output, text)
	}
	return err
}
