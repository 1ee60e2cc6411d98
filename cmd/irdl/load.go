package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/irdl/irdl"
	"github.com/irdl/irdl/internal/command/inputs"
	"github.com/irdl/irdl/internal/parallel"
)

// load opens modules and compiles a goal with the user's rules. It does both at once,
// since on a small module they are most of the run.
func (f *engineFlags) load(ctx context.Context, cmd *cobra.Command, goal string, paths []string) (*irdl.Database, *irdl.Program, error) {
	if _, err := os.Stat(goal); err == nil && !strings.Contains(goal, "(") {
		return nil, nil, usageError(cmd, fmt.Errorf("%s is a file, but the goal comes first", goal))
	}
	set, err := f.ruleSet(ctx)
	if err != nil {
		return nil, nil, err
	}
	list := inputs.Find(paths, &f.compile)
	tellOfSkipped(cmd, list)
	for _, input := range list.Inputs {
		expectedText.Add(input.Size)
	}
	opened := parallel.Start(ctx, func() (*irdl.Database, error) { return list.Open(ctx, f.options) })
	program, err := compile(set, goal, len(paths) > 0)
	if err != nil {
		return nil, nil, err
	}
	warn(cmd, program.Warnings())
	db, err := opened()
	return db, program, err
}

func tellOfSkipped(cmd *cobra.Command, list inputs.List) {
	for _, note := range list.Notes() {
		fmt.Fprintln(cmd.ErrOrStderr(), "irdl:", note)
	}
}

// compile leaves the names of the IR's relations to the user's rules when there is no module.
func compile(set *irdl.RuleSet, goal string, hasModules bool) (*irdl.Program, error) {
	if hasModules {
		return set.Compile(goal)
	}
	program, err := set.Plain().Compile(goal)
	if err == nil {
		return program, nil
	}
	switch _, errWithIR := set.Compile(goal); {
	case errWithIR == nil:
		return nil, errors.New("the goal is about IR, but no module was given: name a PATH, or - for standard input")
	case len(set.Files)+len(set.Packs) == 0: // the goal can only mean the built-in relations
		return nil, errWithIR
	default:
		return nil, err
	}
}

var completePaths = cobra.FixedCompletions(append([]string{"json", "a", "rlib", "lib", "o", "obj"}, inputs.Extensions...), cobra.ShellCompDirectiveFilterFileExt)

// completeGoalAndModules completes a relation's name in the first argument, and modules after it.
func completeGoalAndModules(cmd *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
	if len(args) > 0 {
		return completePaths(cmd, args, typed)
	}
	names, directive := completeRelation(cmd, args, typed)
	return names, directive | cobra.ShellCompDirectiveNoSpace
}
