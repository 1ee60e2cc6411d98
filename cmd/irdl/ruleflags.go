package main

import (
	"context"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"github.com/irdl/irdl"
	"github.com/irdl/irdl/internal/command/inputs"
)

// packPathVariable lists folders of packs, as PATH lists folders of programs.
const packPathVariable = "IRDL_PATH"

// ruleFlags choose the rules. They mean the same in every command that takes them.
type ruleFlags struct {
	rulePaths []string
	config    irdl.Config
}

func (f *ruleFlags) register(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringArrayVarP(&f.rulePaths, "rules", "r", nil, "read rules from `FILE` (repeatable)")
	flags.StringArrayVarP(&f.config.Packs, "pack", "p", nil, "use `PACK`, a name or a folder, with its findings and edits (repeatable)")
	flags.StringArrayVarP(&f.config.Settings, "define", "D", nil, "add a fact to a relation of one column, as `NAME=VALUE` (repeatable)")
	f.registerPath(cmd)
	cobra.CheckErr(cmd.MarkFlagFilename("rules", "mg"))
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc("pack", f.completePack))
}

// registerWholeProgram is for a command that always loads its modules together.
func (f *ruleFlags) registerWholeProgram(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&f.config.WholeProgram, "whole-program", false, "tell the analyses that the modules are all of the program")
}

func (f *ruleFlags) registerPath(cmd *cobra.Command) {
	cmd.Flags().StringArrayVarP(&f.config.PackPath, "pack-path", "I", nil, "look for packs in `DIR`, before those of $"+packPathVariable+" (repeatable)")
	cobra.CheckErr(cmd.MarkFlagDirname("pack-path"))
}

// readConfig reads the files of rules, and completes the search path from the environment.
func (f *ruleFlags) readConfig() (config irdl.Config, err error) {
	config = f.config
	config.PackPath = slices.Clone(config.PackPath)
	for _, dir := range filepath.SplitList(os.Getenv(packPathVariable)) {
		if _, err := os.Stat(dir); !os.IsNotExist(err) { // as in PATH, a folder need not be there
			config.PackPath = append(config.PackPath, dir)
		}
	}
	config.Files, err = inputs.ReadRules(f.rulePaths...)
	return config, err
}

func (f *ruleFlags) ruleSet(ctx context.Context) (*irdl.RuleSet, error) {
	config, err := f.readConfig()
	if err != nil {
		return nil, err
	}
	set, err := irdl.NewRuleSet(config)
	if err != nil {
		return nil, err
	}
	return set.WithContext(ctx), nil
}

func (f *ruleFlags) completePack(cmd *cobra.Command, _ []string, _ string) ([]string, cobra.ShellCompDirective) {
	set, err := f.ruleSet(cmd.Context())
	if err != nil {
		return nil, cobra.ShellCompDirectiveError
	}
	return set.Library.Packs(), cobra.ShellCompDirectiveDefault
}
