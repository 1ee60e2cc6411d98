package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/irdl/irdl/diag"
	"github.com/irdl/irdl/internal/command/reference"
)

func helpCommand() *cobra.Command {
	pages := reference.Pages()
	return &cobra.Command{
		Use:       "help [COMMAND | PAGE]",
		Short:     "Show the help of a command, or a page of the manual",
		Long:      "Show the help of a command, or a page of the manual. A command's own page is NAME.md.\n\nPages: " + strings.Join(pages, ", "),
		Example:   "  irdl help query\n  irdl help language\n  irdl help types.md",
		ValidArgs: pages,
		RunE: func(cmd *cobra.Command, args []string) error {
			if command, rest, err := cmd.Root().Find(args); err == nil && len(rest) == 0 {
				command.InitDefaultHelpFlag()
				return command.Help()
			}
			name := strings.Join(args, " ")
			page, ok := reference.Page(strings.TrimSuffix(name, ".md"))
			if !ok {
				return usageError(cmd, fmt.Errorf("there is no command or page %s%s", name, diag.Suggest(name, pages)))
			}
			_, err := fmt.Fprint(cmd.OutOrStdout(), page)
			return err
		},
	}
}
