package main

import (
	"context"
	"os/signal"
	"slices"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/irdl/irdl/internal/command/repl"
	"github.com/irdl/irdl/internal/parallel"
)

func replCommand() *cobra.Command {
	var flags engineFlags
	cmd := &cobra.Command{
		Use:   "repl [PATH...]",
		Short: "Load modules once, and ask goals at a prompt",
		Long: `Load modules once, and ask goals at a prompt. Rules can be typed in, loaded and saved, and what
they derive is kept between goals. Type :help there.

Piped input runs as a script, which goes on after an error and then exits with status 2.
--timeout applies to each input.

In a script, results are not cut. Rows go to standard output, and counts, times and errors to standard error.

A line with a full stop and no variables adds a fact; with ?- in front it is a goal. To define relations
that refer to each other, type their rules on one line, or declare them first. A command may be cut
short, as in :e for :explain, and its paths are quoted as in a shell.

Up, Down and Ctrl-R recall earlier inputs. They are kept in irdl/history under your cache folder, or in
$IRDL_HISTORY; set that to nothing to keep none. $NO_COLOR turns colours off.`,
		Example: `  irdl repl a.ll
  irdl repl -r mine.mg a.ll b.ll

  # a script
  printf 'calls.recursive(F)\n:explain\n' | irdl repl a.ll`,
		ValidArgsFunction: completePaths,
		RunE: func(cmd *cobra.Command, paths []string) error {
			if slices.Contains(paths, "-") {
				return usageError(cmd, repl.ErrStandardInput)
			}
			each := flags // the limit on time is for each input, not for the session
			flags.timeout = 0
			return flags.limit(cmd, func(ctx context.Context) error {
				rules, err := flags.readConfig()
				if err != nil {
					return err
				}
				return converse(ctx, cmd, repl.Config{
					Modules: paths, Compile: flags.compile, Rules: rules, Options: flags.options, Limit: each.withTimeout,
					Out: cmd.OutOrStdout(), Err: cmd.ErrOrStderr(),
				})
			})
		},
	}
	flags.register(cmd)
	flags.registerWholeProgram(cmd)
	flags.registerCompiler(cmd)
	return cmd
}

func converse(ctx context.Context, cmd *cobra.Command, config repl.Config) error {
	session, err := parallel.Start(ctx, func() (*repl.Session, error) { return repl.Open(ctx, config) })()
	if err != nil {
		return err
	}
	if !repl.IsInteractive() {
		return session.Script(ctx, cmd.InOrStdin())
	}
	// The command's own context ends at the first Ctrl-C.
	ctx, stop := signal.NotifyContext(context.WithoutCancel(ctx), syscall.SIGTERM)
	defer stop()
	return session.Interact(ctx)
}
