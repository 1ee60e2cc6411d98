package main

import (
	"context"
	"fmt"
	"io"
	"strings"
	"text/tabwriter"

	"github.com/kballard/go-shellquote"
	"github.com/spf13/cobra"

	"github.com/irdl/irdl"
	"github.com/irdl/irdl/diag"
	"github.com/irdl/irdl/internal/command/reference"
	"github.com/irdl/irdl/internal/command/scaffold"
)

func packsCommand() *cobra.Command {
	var flags ruleFlags
	cmd := &cobra.Command{
		Use:   "packs [PACK]",
		Short: "List the packs, describe one, or make a new one",
		Long: `List the built-in packs and those on the search path.

With a PACK, which is a name or a folder, show what it is for, its checks, and the open
relations that -D and your own rules can add to.`,
		Example: `  irdl packs
  irdl packs -I packs
  irdl packs stack
  irdl packs new packs/firmware`,
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: flags.completePack,
		RunE: func(cmd *cobra.Command, args []string) error {
			flags.config.Packs = args
			set, err := flags.ruleSet(cmd.Context())
			if err != nil {
				return err
			}
			var text strings.Builder
			if len(args) == 0 {
				err = listPacks(&text, set)
			} else {
				err = describePack(cmd.Context(), &text, set)
			}
			if err == nil {
				_, err = io.WriteString(cmd.OutOrStdout(), diag.Printable(text.String()))
			}
			return err
		},
	}
	flags.registerPath(cmd)
	cmd.AddCommand(newPackCommand())
	return cmd
}

func columns(w io.Writer) *tabwriter.Writer { return tabwriter.NewWriter(w, 0, 0, 2, ' ', 0) }

func listPacks(w io.Writer, set *irdl.RuleSet) error {
	out := columns(w)
	for _, name := range set.Library.Packs() {
		pack, _ := set.Library.Find(name)
		doc, err := pack.Doc()
		if err != nil {
			return err
		}
		origin := pack.Dir
		if pack.BuiltIn {
			origin = "built in"
		}
		paragraph, _, _ := strings.Cut(doc, "\n\n")
		fmt.Fprintf(out, "%s\t%s\t%s\n", name, origin, reference.Summary(irdl.Declaration{Doc: strings.Join(strings.Fields(paragraph), " ")}))
	}
	return out.Flush()
}

func describePack(ctx context.Context, w io.Writer, set *irdl.RuleSet) error {
	doc, err := set.Packs[0].Doc()
	if err != nil {
		return err
	}
	program, err := set.Compile("finding.description(Rule, Text)")
	if err != nil {
		return err
	}
	checks, err := irdl.NewDatabase(irdl.Options{}).Run(ctx, program)
	if err != nil {
		return err
	}
	fmt.Fprintf(w, "%s (%s)\n\n%s", set.Packs[0].Name, set.Packs[0].Dir, doc)
	out, heading := columns(w), "\nChecks:\n"
	for row := range checks.Strings() {
		fmt.Fprintf(out, "%s  %s\t%s\n", heading, row[0], row[1])
		heading = ""
	}
	heading = "\nOpen relations:\n"
	for _, relation := range program.Declarations() {
		if relation.Open && set.Packs[0].Holds(relation.Position.File) {
			fmt.Fprintf(out, "%s  %s\t%s\n", heading, reference.Signature(relation), relation.Doc)
			heading = ""
		}
	}
	return out.Flush()
}

func newPackCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "new DIR",
		Short:   "Make a pack with a check and a test that passes",
		Example: "  irdl packs new packs/firmware",
		Args:    cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			paths, err := scaffold.Create(args[0])
			if err != nil {
				return err
			}
			fmt.Fprintln(cmd.OutOrStdout(), diag.Printable(strings.Join(paths, "\n")))
			fmt.Fprintf(cmd.ErrOrStderr(), "Test it with: irdl test %s\nUse it with:  irdl check -p %[1]s PATH\n", diag.Printable(shellquote.Join(args[0])))
			return nil
		},
	}
}
