package main

import (
	"cmp"
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/irdl/irdl/engine"
	"github.com/irdl/irdl/internal/command/lsp"
)

// Rules run as they are typed, so a runaway must neither hold the cores for long nor fill the machine.
const (
	editorTimeout     = 30 * time.Second
	editorMemoryShare = 2
)

func lspCommand() *cobra.Command {
	var flags engineFlags
	cmd := &cobra.Command{
		Use:   "lsp [PATH...]",
		Short: "Serve an editor of rules",
		Long: `Speak the Language Server Protocol on standard input and output. An editor starts this itself;
irdl help editors says how to set one up.

With modules, the editor also shows each relation's number of rows, and runs goals. The editor's
settings take the place of the PATHs and flags that they repeat.`,
		Example: `  irdl lsp
  irdl lsp -I packs build/app.ll`,
		ValidArgsFunction: completePaths,
		RunE: func(cmd *cobra.Command, paths []string) error {
			if slices.Contains(paths, "-") {
				return usageError(cmd, errors.New("standard input carries the editor's messages, so it cannot carry a module too"))
			}
			return serveEditor(cmd, flags, paths)
		},
	}
	flags.register(cmd)
	flags.registerWholeProgram(cmd)
	flags.registerCompiler(cmd)
	cmd.Flags().Lookup("timeout").Usage = "stop a goal after `DURATION` (default " + editorTimeout.String() + ")"
	cmd.Flags().Lookup("max-memory").Usage = "stop a goal when memory outgrows `SIZE` (default: half of what other commands take)"
	cmd.Flags().Bool("stdio", true, "") // which some editors add
	for _, name := range []string{"stdio", "profile", "plan"} {
		cobra.CheckErr(cmd.Flags().MarkHidden(name))
	}
	return cmd
}

func serveEditor(cmd *cobra.Command, flags engineFlags, paths []string) error {
	rules, err := flags.readConfig()
	if err != nil {
		return err
	}
	cache, err := os.UserCacheDir()
	if err != nil {
		if cache, err = os.MkdirTemp("", "irdl"); err != nil {
			return err
		}
		defer os.RemoveAll(cache) //nolint:errcheck // it holds only copies
	}
	flags.options.MaxMemory = cmp.Or(flags.options.MaxMemory, engine.DefaultMaxMemory()/editorMemoryShare)
	config := lsp.Config{
		Settings: lsp.Settings{Modules: paths, Rules: flags.rulePaths, Packs: rules.Packs, PackPath: rules.PackPath, Define: rules.Settings, WholeProgram: rules.WholeProgram},
		Options:  flags.options, Compile: flags.compile, Timeout: cmp.Or(flags.timeout, editorTimeout),
		Version: version(), Cache: filepath.Join(cache, "irdl", "packs"),
	}
	editor := struct {
		io.ReadCloser
		io.Writer
	}{io.NopCloser(cmd.InOrStdin()), cmd.OutOrStdout()}
	flags.timeout = 0 // it is for each goal
	err = flags.limit(cmd, func(ctx context.Context) error { return lsp.Serve(ctx, editor, config) })
	if errors.Is(err, lsp.ErrNoShutdown) {
		return errFindings // the protocol asks for status 1
	}
	return err
}
