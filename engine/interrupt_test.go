package engine_test

import (
	"context"
	"errors"
	"testing"

	"github.com/irdl/irdl/engine"
)

func TestCheckingRulesEndsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancelCause(t.Context())
	cause, looked := errors.New("no longer wanted"), 0
	// The checks ask the host about each string in turn.
	compiler := engine.NewCompiler(engine.Schema{Lexicon: engine.Lexicon{SortsOf: func(string) []string {
		looked++
		cancel(cause)
		return nil
	}}}, nil)
	input := engine.Input{Files: []engine.File{{Name: "a.mg", Text: `word("a"). word("b"). word("c").`}}, Goal: "word(W)"}
	if _, err := compiler.CompileContext(ctx, input); !errors.Is(err, cause) || looked != 1 {
		t.Errorf("ended with %v after %d strings", err, looked)
	}
	program, err := compiler.Compile(input)
	if err != nil || len(program.Rules("word")) != 3 {
		t.Errorf("the next attempt did not start afresh: %v", err)
	}
}
