package main

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/irdl/irdl"
	"github.com/irdl/irdl/internal/command/inputs"
	"github.com/irdl/irdl/internal/command/table"
	"github.com/irdl/irdl/internal/command/typelayout"
	"github.com/irdl/irdl/internal/parallel"
)

type layoutFlags struct {
	engineFlags
	format    string
	cacheLine uint16
	loose     bool
}

func layoutCommand() *cobra.Command {
	var flags layoutFlags
	cmd := &cobra.Command{
		Use:   "layout FILE [TYPE]",
		Short: "Show the offsets, holes and padding of source types",
		Long: `Show how source types lie in memory, from a module's debug info: the offset and size of each
member, holes, tail padding, cache lines, and an order of the members that is smaller.

TYPE is the name of a type or a typedef, with or without its scope; that of a template, for all
its instances; or a metadata node. Without it, every struct, class and union is shown.
A bit-field's offset and size are written BYTES:BITS.

In JSON, the offsets and sizes of members are in bits.`,
		Example: `  irdl layout a.ll conn
  irdl layout a.ll std::vector

  # the structs that another order would make smaller
  clang -g -S -emit-llvm -o - a.c | irdl layout --loose -`,
		ValidArgsFunction: completeModuleAndType,
		RunE: func(cmd *cobra.Command, args []string) error {
			switch {
			case len(args) < 1 || len(args) > 2:
				return usageError(cmd, errors.New("layout needs one FILE, and at most one TYPE"))
			case flags.cacheLine == 0:
				return usageError(cmd, errors.New("--cache-line must be at least 1"))
			}
			return flags.limit(cmd, func(ctx context.Context) error { return flags.run(ctx, cmd, args[0], args[1:]) })
		},
	}
	flags.registerLimits(cmd)
	choiceFlag(cmd, &flags.format, "format", []string{"text", "json"}, "print layouts as %s (default: text)")
	cmd.Flags().Uint16Var(&flags.cacheLine, "cache-line", 64, "mark cache lines of `N` bytes")
	cmd.Flags().BoolVar(&flags.loose, "loose", false, "show only the structs that another order would make smaller")
	return cmd
}

func (f *layoutFlags) run(ctx context.Context, cmd *cobra.Command, path string, name []string) error {
	list := inputs.Find([]string{path}, &f.compile)
	tellOfSkipped(cmd, list)
	types, err := readTypes(ctx, f.options, list)
	if err != nil {
		return err
	}
	warn(cmd, types.Warnings)
	var layouts []typelayout.Layout
	switch {
	case types.Empty():
		return fmt.Errorf("%s has no debug info about types; compile it with -g", path)
	case len(name) == 0:
		layouts = types.All()
	default:
		if layouts, err = types.Find(name[0]); err != nil {
			return err
		}
	}
	if f.loose {
		layouts = slices.DeleteFunc(layouts, func(l typelayout.Layout) bool { return l.Smaller == nil })
	}
	if f.format == "json" {
		return typelayout.WriteJSON(cmd.OutOrStdout(), layouts)
	}
	return typelayout.WriteText(cmd.OutOrStdout(), layouts, int64(f.cacheLine))
}

func readTypes(ctx context.Context, options irdl.Options, list inputs.List) (*typelayout.Types, error) {
	db, err := parallel.Start(ctx, func() (*irdl.Database, error) { return list.Open(ctx, options) })()
	if err != nil {
		return nil, err
	}
	return typelayout.Read(ctx, db)
}

func completeModuleAndType(cmd *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
	if len(args) == 0 {
		return []string{"ll", "bc"}, cobra.ShellCompDirectiveFilterFileExt
	}
	if len(args) > 1 || args[0] == "-" {
		return nil, cobra.ShellCompDirectiveNoFileComp
	}
	types, err := readTypes(cmd.Context(), irdl.Options{}, inputs.Find(args, nil))
	if err != nil {
		return nil, cobra.ShellCompDirectiveError
	}
	var names []string
	for _, layout := range types.All() {
		if strings.HasPrefix(layout.Name, typed) {
			names = append(names, table.Line(layout.Name))
		}
	}
	return names, cobra.ShellCompDirectiveNoFileComp
}
