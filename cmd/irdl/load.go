package main

import (
	"context"
	"errors"

	"github.com/spf13/cobra"

	"github.com/irdl/irdl"
)

// load opens modules and compiles a goal with the user's rules. It does both at once,
// since on a small module they are most of the run.
func (f *engineFlags) load(ctx context.Context, cmd *cobra.Command, input irdl.Input, paths []string) (*irdl.Database, *irdl.Program, error) {
	var err error
	if input.Files, err = f.readRules(); err != nil {
		return nil, nil, err
	}
	opened := inBackground(ctx, func() (*irdl.Database, error) { return irdl.Open(ctx, f.options, paths...) })
	program, err := compile(input, len(paths) > 0)
	if err != nil {
		return nil, nil, err
	}
	warn(cmd, program.Warnings())
	db, err := opened()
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
func compile(input irdl.Input, hasModules bool) (*irdl.Program, error) {
	if hasModules {
		return irdl.Compile(input)
	}
	program, err := irdl.CompilePlain(input)
	if err == nil {
		return program, nil
	}
	switch _, errWithIR := irdl.Compile(input); {
	case errWithIR == nil:
		return nil, errors.New("the goal is about IR, but no module was given: name a FILE, or - for standard input")
	case len(input.Files) == 0: // the goal can only mean the built-in relations
		return nil, errWithIR
	default:
		return nil, err
	}
}

// completeGoalAndModules completes a relation's name in the first argument, and modules after it.
func completeGoalAndModules(cmd *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
	if len(args) > 0 {
		return []string{"ll", "bc"}, cobra.ShellCompDirectiveFilterFileExt
	}
	names, directive := completeRelation(cmd, args, typed)
	return names, directive | cobra.ShellCompDirectiveNoSpace
}
