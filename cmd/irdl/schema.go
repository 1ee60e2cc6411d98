package main

import (
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/irdl/irdl"
	"github.com/irdl/irdl/diag"
	"github.com/irdl/irdl/internal/command/reference"
)

func schemaCommand() *cobra.Command {
	var flags ruleFlags
	cmd := &cobra.Command{
		Use:   "schema [NAME]",
		Short: "List the relations, or describe one",
		Long: `List the relations that goals and rules may use, with their columns.

NAME is a relation, which is described in full, or a pack, whose relations are listed.
It may also be a function, a predicate or a descriptor; 'fn:' lists all functions.
Any other word is searched for in the names and descriptions, and in the manual.`,
		Example: `  irdl schema
  irdl schema cfg.idom
  irdl schema layout
  irdl schema fn:string:split
  irdl schema alignment
  irdl schema -r mine.mg`,
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: completeRelation,
		RunE: func(cmd *cobra.Command, args []string) error {
			set, err := flags.ruleSet(cmd.Context())
			if err != nil {
				return err
			}
			relations, err := set.Relations()
			if err != nil {
				return err
			}
			text, err := reference.LookUp(relations, strings.Join(args, ""))
			if err != nil {
				return err
			}
			_, err = io.WriteString(cmd.OutOrStdout(), diag.Printable(text))
			return err
		},
	}
	flags.register(cmd)
	return cmd
}

// completeRelation completes the name of a built-in relation in the first argument.
func completeRelation(_ *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
	set, err := irdl.NewRuleSet(irdl.Config{})
	if err != nil {
		return nil, cobra.ShellCompDirectiveError
	}
	relations, err := set.Relations()
	if err != nil {
		return nil, cobra.ShellCompDirectiveError
	}
	var completions []string
	for _, relation := range relations {
		if len(args) == 0 && strings.HasPrefix(relation.Name, typed) {
			completions = append(completions, cobra.CompletionWithDesc(relation.Name, reference.Summary(relation)))
		}
	}
	return completions, cobra.ShellCompDirectiveNoFileComp
}
