package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/irdl/irdl"
	"github.com/irdl/irdl/diag"
	"github.com/irdl/irdl/engine/value"
	"github.com/irdl/irdl/internal/command/table"
	"github.com/irdl/irdl/internal/core"
	"github.com/irdl/irdl/internal/spelling"
	"github.com/irdl/irdl/ir"
)

const (
	textTreesGoal = "types.shown(Function, Value), types.marked_tree(Value, Tree)"
	jsonTreesGoal = "types.shown(Function, Value), types.tree(Value, Tree), types.proven_tree(Value, Proven)"
	// mostOffset and mostDepth bound the size of one tree.
	mostOffset = 1 << 16
	mostDepth  = 16

	mostWarnings = 50
)

type typesFlags struct {
	engineFlags
	function, format    string
	maxOffset, maxDepth uint
	looseAliasing       bool
}

func typesCommand() *cobra.Command {
	var flags typesFlags
	cmd := &cobra.Command{
		Use:   "types FILE",
		Short: "Show what each byte of each value is, and each byte behind it",
		Long: `Show the type tree of each parameter and instruction, in Enzyme's notation.

{[-1]:Pointer, [-1,8]:Float@double} is a pointer with a double 8 bytes behind it; -1 stands for
every offset. An entry with ? is assumed, and the others are proven for every caller. In JSON,
"tree" has all entries and "proven" the proven ones. Conflicts are warnings.`,
		Example: `  irdl types a.ll --func dot
  irdl types a.ll --format json

  # write what is proven into the module, for Enzyme
  irdl rewrite -p enzyme a.ll -o typed.ll`,
		ValidArgsFunction: cobra.FixedCompletions([]string{"ll", "bc"}, cobra.ShellCompDirectiveFilterFileExt),
		RunE: func(cmd *cobra.Command, args []string) error {
			switch {
			case len(args) != 1:
				return usageError(cmd, errors.New("types needs one FILE"))
			case flags.maxOffset > mostOffset:
				return usageError(cmd, fmt.Errorf("--max-offset must be at most %d", mostOffset))
			case flags.maxDepth < 1 || flags.maxDepth > mostDepth:
				return usageError(cmd, fmt.Errorf("--max-depth must be from 1 to %d", mostDepth))
			}
			return flags.limit(cmd, func(ctx context.Context) error { return flags.run(ctx, cmd, args[0]) })
		},
	}
	flags.register(cmd)
	cmd.Flags().StringVar(&flags.function, "func", "", "analyse only function `NAME` and what it calls, as Enzyme does a root")
	cmd.Flags().BoolVar(&flags.looseAliasing, "no-strict-aliasing", false, "let no branch say anything about memory outside it")
	cmd.Flags().UintVar(&flags.maxOffset, "max-offset", 500, "leave out offsets above `N`")
	cmd.Flags().UintVar(&flags.maxDepth, "max-depth", 6, "leave out paths of more than `N` steps")
	choiceFlag(cmd, &flags.format, "format", []string{"text", "json"}, "print trees as %s (default: text)")
	return cmd
}

func (f *typesFlags) run(ctx context.Context, cmd *cobra.Command, path string) error {
	goal, write, relations := textTreesGoal, writeTrees, []string{"types.marked_tree"}
	if f.format == "json" {
		goal, write, relations = jsonTreesGoal, writeTreesJSON, []string{"types.tree", "types.proven_tree"}
	}
	f.config.Settings = append(f.config.Settings, f.settings(cmd)...)
	f.options.Forgetful = true
	db, program, err := f.load(ctx, cmd, goal, []string{path})
	if err != nil {
		return err
	}
	if err := f.requireFunction(ctx, cmd, db); err != nil {
		return err
	}
	remarks, err := db.Derive(ctx, program, append(relations, "types.shown", "types.warning")...)
	if err != nil {
		return err
	}
	trees, err := db.Run(ctx, program)
	if err != nil {
		return err
	}
	rows, err := db.Relation(ctx, program, "types.warning")
	if err != nil {
		return err
	}
	warnings := core.Warnings(rows.Result, db.Values, db.Source())
	warn(cmd, slices.Concat(remarks, trees.Warnings, warnings[:min(len(warnings), mostWarnings)]))
	if more := len(warnings) - mostWarnings; more > 0 {
		fmt.Fprintf(cmd.ErrOrStderr(), "%d more; to list all: irdl query 'types.warning(Entity, Message)' FILE\n", more)
	}
	return write(ctx, cmd.OutOrStdout(), trees)
}

// settings spells the flags that were given as -D would.
func (f *typesFlags) settings(cmd *cobra.Command) (settings []string) {
	add := func(flag, setting string) {
		if cmd.Flags().Changed(flag) {
			settings = append(settings, setting)
		}
	}
	add("max-offset", fmt.Sprint("types.max_offset=", f.maxOffset))
	add("max-depth", fmt.Sprint("types.max_depth=", f.maxDepth))
	add("func", "types.root="+f.root())
	if f.looseAliasing {
		settings = append(settings, "types.strict_aliasing=off")
	}
	return settings
}

// root spells the function of --func, which may be a bare name.
func (f *typesFlags) root() string {
	if _, spelled := spelling.Parse(f.function); spelled {
		return f.function
	}
	return "@" + ir.QuoteName(f.function)
}

// requireFunction fails if --func names none that is defined, of which nothing would be shown.
func (f *typesFlags) requireFunction(ctx context.Context, cmd *cobra.Command, db *irdl.Database) error {
	if !cmd.Flags().Changed("func") {
		return nil
	}
	functions, err := db.Query(ctx, "function(Function, Name)")
	if err != nil {
		return err
	}
	root, _ := db.Source().Entity(f.root()) // what is no spelling is none of the functions
	var names []string
	for row := range functions.Sorted() {
		if row[0] == root {
			return nil
		}
		names = append(names, db.Values.Text(row[1]))
	}
	return fmt.Errorf("%s defines no function %s%s", db.Modules[0].Name, f.function, diag.Suggest(f.function, names))
}

// localName spells a value without its function.
func localName(values *value.Table, local, function value.ID) string {
	return strings.TrimPrefix(values.Text(local), values.Text(function)+":")
}

func writeTrees(ctx context.Context, w io.Writer, trees *irdl.Result) error {
	out, current := bufio.NewWriterSize(w, 1<<16), value.None
	for row := range trees.Sorted() {
		if row[0] != current {
			if err := ctx.Err(); err != nil {
				return err
			}
			current = row[0]
			out.WriteString(table.Line(trees.Values.Text(current)) + "\n")
		}
		out.WriteString("  " + table.Line(localName(trees.Values, row[1], current)) + ": ")
		out.WriteString(trees.Values.Text(row[2]))
		out.WriteByte('\n')
	}
	return out.Flush()
}

func writeTreesJSON(ctx context.Context, w io.Writer, trees *irdl.Result) error {
	values := trees.Values
	rows := func(yield func([]value.ID) bool) {
		for row := range trees.Sorted() {
			if !yield([]value.ID{row[0], values.String(localName(values, row[1], row[0])), row[2], row[3]}) {
				return
			}
		}
	}
	return table.Table{Values: values, Columns: []string{"function", "value", "tree", "proven"}, Rows: rows}.Write(ctx, w, table.JSON)
}
