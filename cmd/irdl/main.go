// Command irdl queries and rewrites compiler IR with Datalog rules.
package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"strconv"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/irdl/irdl/diag"
	"github.com/irdl/irdl/internal/command/launcher"
)

// Exit statuses.
const (
	exitFine     = 0
	exitFindings = 1 // findings, a failed test, or --check would change something
	exitFailure  = 2 // could not do the job
)

// errFindings ends a command that did its job and has reported something wrong with its input.
var errFindings = errors.New("findings")

// errReported ends a command that went on after errors, and has printed them.
var errReported = errors.New("errors were reported")

func main() {
	tuneCollector()
	// SIGPIPE keeps its default, so a closed pipe ends the process quietly.
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // a second signal kills at once
	stdout := &output{file: os.Stdout}
	var err error
	if isRustcWrapper(os.Args[1:]) {
		err = wrapRustc(ctx, os.Args[1:])
	} else {
		err = rootCommand(stdout).ExecuteContext(ctx)
	}
	os.Exit(exitStatus(os.Stderr, cmp.Or(stdout.err, err)))
}

func rootCommand(stdout io.Writer) *cobra.Command {
	root := &cobra.Command{
		Use:   "irdl",
		Short: "Query and rewrite compiler IR with Datalog rules",
		Long: `irdl answers Datalog goals about LLVM IR, checks it against rules, and rewrites it by rules.

Exit status: 0 fine; 1 findings, a failed test, or --check would change something; 2 could not do the job.`,
		Example: `  irdl query 'function(F, Name)' a.ll
  irdl repl a.ll
  irdl schema cfg
  irdl help tutorial`,
		Version:       version(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.SetOut(stdout)
	root.SetFlagErrorFunc(flagError)
	root.SetHelpCommand(helpCommand())
	root.AddCommand(
		exportCommand(),
		extractCommand(),
		graphCommand(),
		layoutCommand(),
		replCommand(),
		queryCommand(),
		rewriteCommand(),
		ccCommand(),
		checkCommand(),
		testCommand(),
		fmtCommand(),
		lspCommand(),
		packsCommand(),
		explainCommand(),
		schemaCommand(),
		typesCommand(),
		versionCommand(),
	)
	root.InitDefaultCompletionCmd()
	if completion, _, err := root.Find([]string{"completion"}); err == nil {
		completion.Example = "  source <(irdl completion bash)\n  source <(irdl completion zsh)\n  irdl completion fish | source"
		completion.RunE = func(cmd *cobra.Command, _ []string) error {
			return usageError(cmd, errors.New("completion needs a shell: bash, zsh, fish or powershell"))
		}
	}
	return root
}

// flagError says in plain words what is wrong with a number.
func flagError(cmd *cobra.Command, err error) error {
	if number, ok := errors.AsType[*strconv.NumError](err); ok && number.Func == "ParseUint" {
		reason := "want a whole number that is not negative"
		if errors.Is(number, strconv.ErrRange) {
			reason = "it is too large"
		}
		err = errors.New(strings.Replace(err.Error(), number.Error(), reason, 1))
	}
	return usageError(cmd, err)
}

// usageError points to the help of a command that was called wrongly.
func usageError(cmd *cobra.Command, err error) error {
	return fmt.Errorf("%w\nRun '%s --help' for usage", err, cmd.CommandPath())
}

// exitStatus reports a command's error.
func exitStatus(stderr io.Writer, err error) int {
	var positioned *diag.Message
	var compilers launcher.Status
	switch {
	case err == nil:
		return exitFine
	case errors.As(err, &compilers):
		return int(compilers)
	case errors.Is(err, errFindings):
		return exitFindings
	case errors.Is(err, errReported):
	case errors.As(err, &positioned):
		fmt.Fprintln(stderr, diag.Printable(err.Error()))
	case errors.Is(err, context.Canceled):
		fmt.Fprintln(stderr, "irdl: interrupted")
	default:
		fmt.Fprintln(stderr, "irdl:", diag.Printable(err.Error()))
	}
	return exitFailure
}

// warn prints warnings to standard error.
func warn(cmd *cobra.Command, warnings diag.List) {
	if len(warnings) > 0 {
		fmt.Fprintln(cmd.ErrOrStderr(), warnings.Error())
	}
}
