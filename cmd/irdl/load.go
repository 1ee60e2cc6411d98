package main

import (
	"context"
	"errors"

	"github.com/spf13/cobra"

	"github.com/irdl/irdl"
	"github.com/irdl/irdl/internal/inputs"
)

// load opens modules and compiles a goal with the user's rules. It does both at once,
// since on a small module they are most of the run.
func (f *engineFlags) load(ctx context.Context, cmd *cobra.Command, goal string, paths []string) (*irdl.Database, *irdl.Program, error) {
	set, err := f.ruleSet()
	if err != nil {
		return nil, nil, err
	}
	opened := inBackground(ctx, func() (*irdl.Database, error) { return irdl.Open(ctx, f.options, paths...) })
	programs, err := compile(set, goal, len(paths) > 0)
	if err != nil {
		return nil, nil, err
	}
	warn(cmd, programs.Warnings())
	db, err := opened()
	if err != nil {
		return nil, nil, err
	}
	program, err := programs.For(ctx, db)
	return db, program, err
}

// inBackground starts a job and returns a function that waits for it. The wait ends with the
// context even if the job does not, as when it reads from a silent pipe.
func inBackground[T any](ctx context.Context, job func() (T, error)) (wait func() (T, error)) {
	var (
		result, none T
		err          error
		done         = make(chan struct{})
	)
	go func() {
		defer close(done)
		result, err = job()
	}()
	return func() (T, error) {
		select {
		case <-done:
			return result, err
		case <-ctx.Done():
			return none, ctx.Err()
		}
	}
}

// compile leaves the names of the IR's relations to the user's rules when there is no module.
func compile(set *irdl.RuleSet, goal string, hasModules bool) (*irdl.Programs, error) {
	if hasModules {
		return set.Compile(goal)
	}
	programs, err := set.Plain().Compile(goal)
	if err == nil {
		return programs, nil
	}
	switch _, errWithIR := set.Compile(goal); {
	case errWithIR == nil:
		return nil, errors.New("the goal is about IR, but no module was given: name a FILE, or - for standard input")
	case len(set.Files)+len(set.Packs) == 0: // the goal can only mean the built-in relations
		return nil, errWithIR
	default:
		return nil, err
	}
}

// completeGoalAndModules completes a relation's name in the first argument, and modules after it.
func completeGoalAndModules(cmd *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
	if len(args) > 0 {
		return inputs.Extensions, cobra.ShellCompDirectiveFilterFileExt
	}
	names, directive := completeRelation(cmd, args, typed)
	return names, directive | cobra.ShellCompDirectiveNoSpace
}
