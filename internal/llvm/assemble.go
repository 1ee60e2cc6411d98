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
	Before, After Text
	// Reordered, if set, is After in an order that LLVM reads faster. Messages are never about its lines.
	Reordered Text
	Producer  Producer
	Standby   *Standby // or nil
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

func (e Edited) assembler() (name string, args []string) {
	name = "llvm-as"
	if e.Summary { // llvm-as only copies one
		name, args = "opt", []string{"-module-summary", fmt.Sprint("-module-hash=", e.Hash)}
	}
	if e.Producer.Signed { // text may state an order, but that of llvm-dis does not
		args = append(args, forgetUseOrder)
	}
	return name, args
}

// StartAssembler starts the tool that Assemble will try first, for which it needs no text.
// If that fails, Assemble will say why.
func (e Edited) StartAssembler(ctx context.Context) *Standby {
	var standby Standby
	name, args := e.assembler()
	if tools, err := e.writers(ctx, name); err == nil {
		if p, err := tools[0].start(ctx, tools[0].filterArguments(args)); err == nil {
			standby.waiting.Store(p)
		}
	}
	return &standby
}

// Assemble verifies the edited module and turns it into bitcode that its producer can read.
func (e Edited) Assemble(ctx context.Context) (Assembled, error) {
	name, args := e.assembler()
	tools, err := e.writers(ctx, name)
	if err != nil {
		return Assembled{}, err
	}
	assembled, err := e.judge(ctx, tools, func(tool Tool, text Text) (string, error) {
		tool.standby = e.Standby
		return tool.convert(ctx, text, readAll, args...)
	})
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
		_, err = e.judge(ctx, tools, func(tool Tool, text Text) (string, error) { return tool.convert(ctx, text, readAll, "-disable-output") })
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
		_, err = e.judge(ctx, tools, func(tool Tool, text Text) (string, error) {
			_, messages, err := tool.run(ctx, text, readAll, "-disable-output")
			return "", tool.rejection(ctx, err, messages)
		})
	}
	if errors.Is(err, ErrNoJudge) {
		return nil
	}
	return err
}

// judge returns the verdict of the first tool that takes the text after or before the edits, since each LLVM has its own syntax.
func (e Edited) judge(ctx context.Context, tools []Tool, run func(Tool, Text) (string, error)) (Assembled, error) {
	if e.Reordered != nil {
		if output, err := run(tools[0], e.Reordered); err == nil {
			return Assembled{output, tools[0].Version}, nil
		}
	}
	var first error
	for _, tool := range tools {
		output, err := run(tool, e.After)
		if err == nil {
			return Assembled{output, tool.Version}, nil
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
	text, err := tool.convert(ctx, Text{a.File}, readAll, summaryOnly)
	if err != nil {
		return "", err
	}
	start := strings.Index(text, "\n^0 = module:")
	if start < 0 {
		return "", fmt.Errorf("opt of LLVM %d wrote no summary", a.Version)
	}
	return text[start+1:], nil
}
