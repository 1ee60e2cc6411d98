package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/irdl/irdl"
	"github.com/irdl/irdl/internal/command/report"
	"github.com/irdl/irdl/internal/command/table"
	"github.com/irdl/irdl/internal/parallel"
)

type queryFlags struct {
	engineFlags
	count  bool
	format table.Format
	sort   []string
	rows   uint32
}

func queryCommand() *cobra.Command {
	var flags queryFlags
	cmd := &cobra.Command{
		Use:   "query GOAL [PATH...]",
		Short: "Print the rows that satisfy a goal",
		Long: `Print the rows that satisfy a goal, in a fixed order.

A goal is the body of a rule, and its named variables are the columns. It may use the
relations that 'irdl schema' lists and those of your own rules. A PATH is LLVM IR, bitcode
or Swift SIL, a folder of those, a compile_commands.json, or - for standard input. All modules
share one database.

Formats, and what each prints for a goal without variables:
  table   a heading, then aligned columns; true or false
  tsv     one line a row, without a heading; true or nothing
  csv     a heading, then records quoted as in RFC 4180; true or nothing
  json    an array with one object a row; [{}] or []

Output is UTF-8, and a byte that is not becomes \xNN. So do control characters, and those that
reorder text on screen, except in json. In table and tsv, a string's backslashes, tabs and line
ends become \\, \t, \n and \r.

csv is for spreadsheets. A cell that one could take for a formula gets an apostrophe in front: one
that is no number and starts with @, =, +, -, a tab or a line end, also after spaces or apostrophes.
Programs should read tsv or json. In json, lists and pairs are arrays, maps are arrays of pairs,
structs are objects, and all else but numbers is a string.`,
		Example: `  # the loads of one function
  irdl query 'inst(I, B, "load"), block(B, "@main")' a.ll

  # recursive functions, straight from the compiler
  clang -S -emit-llvm -o - a.c | irdl query 'calls.recursive(F)' -

  # your own rules, as JSON
  irdl query -r mine.mg --format json 'finding(Rule, Entity, Message)' a.ll

  # plain Datalog over tab-separated files
  irdl query -r paths.mg --facts graph --count 'path(From, To)'`,
		ValidArgsFunction: completeGoalAndModules,
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) == 0 || strings.TrimSpace(args[0]) == "" {
				return usageError(cmd, errors.New("query needs a goal, such as 'function(F, Name)'"))
			}
			return flags.run(cmd, args[0], args[1:])
		},
	}
	flags.register(cmd)
	flags.registerWholeProgram(cmd)
	flags.registerCompiler(cmd)
	cmd.Flags().BoolVar(&flags.count, "count", false, "print only the number of rows")
	cmd.Flags().StringSliceVar(&flags.sort, "sort", nil, "sort by `VARIABLES`, such as Name or -Bytes,Name; - puts the greatest first")
	cmd.Flags().Uint32Var(&flags.rows, "limit", 0, "print only the first `N` rows (default: all)")
	choiceFlag(cmd, &flags.format, "format", table.Formats, "print rows as %s (default: table on a terminal, else tsv)")
	return cmd
}

func (f *queryFlags) run(cmd *cobra.Command, goal string, paths []string) error {
	var result *irdl.Result
	var rows table.Table
	err := f.limit(cmd, func(ctx context.Context) error {
		db, program, err := f.load(ctx, cmd, goal, paths)
		if err == nil {
			result, err = db.Run(ctx, program)
		}
		if err == nil && !f.count {
			rows, err = f.sorted(ctx, result)
		}
		return err
	})
	if err != nil {
		return err
	}
	warn(cmd, result.Warnings)
	out := cmd.OutOrStdout()
	if f.count {
		_, err := fmt.Fprintln(out, result.Len())
		return err
	}
	return rows.Window(0, int(f.rows)).Write(cmd.Context(), out, cmp.Or(f.format, defaultFormat(out)))
}

// sorted orders the rows. A sort cannot be stopped, so Ctrl-C and --timeout leave it behind.
func (f *queryFlags) sorted(ctx context.Context, result *irdl.Result) (table.Table, error) {
	return parallel.Start(ctx, func() (table.Table, error) {
		return table.Table{Values: result.Values, Columns: result.Columns, Rows: result.Sorted()}.SortedBy(f.sort)
	})()
}

func defaultFormat(out io.Writer) table.Format {
	if report.IsTerminal(out) {
		return table.Aligned
	}
	return table.TSV
}
