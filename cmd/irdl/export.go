package main

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"
	"github.com/spf13/cobra"

	"github.com/irdl/irdl/diag"
	"github.com/irdl/irdl/internal/command/export"
	"github.com/irdl/irdl/internal/command/inputs"
)

type exportFlags struct {
	engineFlags
	format    export.Format
	output    string
	relations []string
}

func exportCommand() *cobra.Command {
	var flags exportFlags
	cmd := &cobra.Command{
		Use:   "export PATH... -o OUT",
		Short: "Write relations as .facts, SQLite or Parquet",
		Long: `Write relations as tables for other tools, with the module's name in the first column.

By default these are the base relations, and the public ones of the packs and rules that -p and -r
name. A PATH is a module, a folder of modules or a compile_commands.json; one module is held at a time.
OUT is a file for sqlite and a folder otherwise. Only an earlier export is ever replaced.

Deferred relations have no table, and the machine_ relations only if --relation names them. Some public
relations, such as cfg.reaches, are quadratic.`,
		Example: `  # a whole code base, for DuckDB or Spark
  irdl export ir/ --format parquet -o tables
  duckdb -c "SELECT opcode, count(*) FROM 'tables/inst.parquet' GROUP BY ALL"

  # two relations, for SQLite
  irdl export a.ll b.ll --relation function,calls.edge -o calls.db

  # for Soufflé, with the relations of your own rules
  irdl export -r mine.mg a.ll --format tsv -o facts`,
		ValidArgsFunction: completePaths,
		RunE: func(cmd *cobra.Command, paths []string) error {
			if flags.format == "" && slices.Contains([]string{".db", ".sqlite", ".sqlite3"}, strings.ToLower(filepath.Ext(flags.output))) {
				flags.format = export.SQLite
			}
			switch {
			case len(paths) == 0:
				return usageError(cmd, errors.New("export needs a PATH: a module, a folder or a compile_commands.json"))
			case flags.output == "" || flags.output == "-":
				return usageError(cmd, errors.New("export needs -o with a file for sqlite, or a folder for tsv and parquet"))
			case flags.format == "":
				return usageError(cmd, errors.New("export needs --format tsv, sqlite or parquet"))
			}
			return flags.limit(cmd, func(ctx context.Context) error { return flags.run(ctx, cmd, paths) })
		},
	}
	flags.register(cmd)
	flags.registerWholeProgram(cmd)
	flags.registerCompiler(cmd)
	choiceFlag(cmd, &flags.format, "format", export.Formats, "write %s (default: sqlite if OUT ends in .db or .sqlite)")
	cmd.Flags().StringVarP(&flags.output, "output", "o", "", "write to `OUT`")
	cmd.Flags().StringSliceVar(&flags.relations, "relation", nil, "write only the relations `NAMES`, of any pack (repeatable)")
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc("relation", func(cmd *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
		return completeRelation(cmd, nil, typed)
	}))
	return cmd
}

func (f *exportFlags) run(ctx context.Context, cmd *cobra.Command, paths []string) error {
	set, err := f.ruleSet(ctx)
	if err != nil {
		return err
	}
	program, manifest, err := export.Plan(set, f.relations, version())
	if err != nil {
		return err
	}
	warn(cmd, program.Warnings())
	list := inputs.Find(paths, &f.compile)
	if len(list.Errors) > 0 {
		return errors.Join(list.Errors...)
	}
	tellOfSkipped(cmd, list)
	job := export.Job{
		Program: program, Manifest: manifest, Options: f.options, Format: f.format, Output: f.output,
		Warn: func(warnings diag.List) { warn(cmd, warnings) },
	}
	if err := job.Run(ctx, list.Inputs); err != nil {
		return err
	}
	fmt.Fprintf(cmd.ErrOrStderr(), "wrote %s of %s to %s\n",
		english.Plural(len(manifest.Tables), "table", ""), english.Plural(manifest.Modules, "module", ""), diag.Printable(f.output))
	return nil
}
