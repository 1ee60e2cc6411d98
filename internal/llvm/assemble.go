package llvm

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
)

// Edited is the text of a module before and after some edits, both without an LTO summary.
type Edited struct {
	Before, After string
	Producer      Producer
	// Summary and Hash tell what the bitcode must carry for link-time optimisation.
	Summary, Hash bool
}

// ErrNoJudge is in the error of a module that no LLVM on PATH can judge: there is none, or none takes the input.
var ErrNoJudge = errors.New("it is invalid, or needs the LLVM of the compiler that wrote it")

// Assembled is a bitcode file, and the LLVM that wrote it.
type Assembled struct {
	File    string
	Version int
}

// Assemble verifies the edited module and turns it into bitcode that its producer can read.
func (e Edited) Assemble(ctx context.Context) (Assembled, error) {
	name, args := "llvm-as", []string(nil)
	if e.Summary { // llvm-as only copies one
		name, args = "opt", []string{"-module-summary", fmt.Sprint("-module-hash=", e.Hash)}
	}
	tools, err := e.writers(ctx, name)
	if err != nil {
		return Assembled{}, err
	}
	assembled, err := e.judge(ctx, tools, func(tool Tool, text string) ([]byte, error) { return tool.convert(ctx, text, args...) })
	if err != nil || !e.Producer.Signed {
		return assembled, err
	}
	modules, err := SplitBitcode(assembled.File)
	if err == nil && !e.Producer.reads(modules[0]) {
		err = fmt.Errorf("its producer, %s, is a snapshot of LLVM and may not read what %s writes; put its own %s first on PATH, or keep to text",
			e.Producer, ProducerOf(modules[0]), name)
	}
	return assembled, err
}

// writers returns the tools whose bitcode the producer reads, the best first.
func (e Edited) writers(ctx context.Context, name string) ([]Tool, error) {
	if e.Producer.Signed {
		tool, err := e.Producer.Find(ctx, name)
		return []Tool{tool}, err
	}
	tools, err := e.closestFirst(ctx, name)
	// If the producer's own release rejects the input, a later one has worked on it since.
	if err != nil || e.Producer.Version == 0 || e.Producer.owns(tools[0]) {
		return tools, err
	}
	if tools = slices.DeleteFunc(tools, func(tool Tool) bool { return tool.Version > e.Producer.Version }); len(tools) == 0 {
		return nil, e.Producer.lacks(name)
	}
	return tools, nil
}

// closestFirst lists the tools of the producer's release and of those after it, and then the earlier ones from the newest on.
func (e Edited) closestFirst(ctx context.Context, name string) ([]Tool, error) {
	found, err := findAll(ctx, name)
	tools := slices.Clone(found)
	if earlier := slices.IndexFunc(tools, func(tool Tool) bool { return tool.Version < e.Producer.Version }); earlier >= 0 {
		slices.Reverse(tools[:earlier])
	} else if e.Producer.Version != 0 {
		slices.Reverse(tools)
	}
	return tools, err
}

// Verify runs LLVM's verifier on the edited module. Invalid debug info is an error.
func (e Edited) Verify(ctx context.Context) error {
	tools, err := e.closestFirst(ctx, "llvm-as")
	if err == nil {
		_, err = e.judge(ctx, tools, func(tool Tool, text string) ([]byte, error) { return tool.convert(ctx, text, "-disable-output") })
	}
	return err
}

// VerifyEdits is Verify for the faults that the edits brought. It passes a module that no LLVM on PATH can judge.
func (e Edited) VerifyEdits(ctx context.Context) error {
	tools, err := e.closestFirst(ctx, "llvm-as")
	if err != nil {
		return ctx.Err()
	}
	if err = e.Verify(ctx); errors.Is(err, ErrNoJudge) { // the input's debug info may be all that is wrong with it
		_, err = e.judge(ctx, tools, func(tool Tool, text string) ([]byte, error) {
			_, messages, err := tool.run(ctx, text, "-disable-output")
			return nil, tool.rejection(ctx, err, messages)
		})
	}
	if errors.Is(err, ErrNoJudge) {
		return nil
	}
	return err
}

// judge returns the verdict of the first tool that takes the text after or before the edits, since each LLVM has its own syntax.
func (e Edited) judge(ctx context.Context, tools []Tool, run func(Tool, string) ([]byte, error)) (Assembled, error) {
	var first error
	for _, tool := range tools {
		output, err := run(tool, e.After)
		if err == nil {
			return Assembled{string(output), tool.Version}, nil
		}
		if _, rejected := run(tool, e.Before); rejected == nil || ctx.Err() != nil {
			return Assembled{}, err
		}
		first = cmp.Or(first, err)
	}
	return Assembled{}, fmt.Errorf("%w\nLLVM does not take the input either: %w", first, ErrNoJudge)
}

// SummaryLines returns the LTO summary of assembled bitcode, as the lines that end its text.
func (a Assembled) SummaryLines(ctx context.Context) (string, error) {
	tool, err := Producer{Name: fmt.Sprint("LLVM ", a.Version), Version: a.Version}.Find(ctx, "llvm-dis")
	if err != nil {
		return "", err
	}
	output, err := tool.convert(ctx, a.File)
	if err != nil {
		return "", err
	}
	text := string(output)
	start := strings.Index(text, "\n^0 = module:")
	if start < 0 {
		return "", fmt.Errorf("opt of LLVM %d wrote no summary", a.Version)
	}
	return text[start+1:], nil
}
