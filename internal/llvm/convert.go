package llvm

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/irdl/irdl/diag"
)

// Without this flag LLVM drops invalid debug info, warns and succeeds.
const keepDebugInfo = "-disable-auto-upgrade-debug-info"

// Disassemble turns one module into text with the newest llvm-dis.
func Disassemble(ctx context.Context, bitcode Bitcode) (string, error) {
	tool, err := Find(ctx, "llvm-dis")
	if err != nil {
		return "", fmt.Errorf("reading bitcode needs llvm-dis: %w", err)
	}
	return tool.Disassemble(ctx, bitcode)
}

// Disassemble turns one module into text. The tool is an llvm-dis.
func (t Tool) Disassemble(ctx context.Context, bitcode Bitcode) (string, error) {
	text, err := t.convert(ctx, bitcode.File())
	switch {
	case err != nil && ctx.Err() == nil:
		return "", fmt.Errorf("%w\nthe bitcode is damaged, or newer than LLVM %d: "+
			"put the llvm-dis of the compiler that wrote it on PATH, or have that compiler write text", err, t.Version)
	case err == nil && len(text) == 0:
		return "", fmt.Errorf("%s wrote nothing", filepath.Base(t.Path))
	}
	return string(text), err
}

// DropCopies turns the available_externally definitions of a text into declarations. The tool is an opt.
func (t Tool) DropCopies(ctx context.Context, text string) (string, error) {
	output, err := t.convert(ctx, text, "-S", "-passes=elim-avail-extern")
	return string(output), err
}

// convert runs a tool as a filter. Invalid debug info is an error.
func (t Tool) convert(ctx context.Context, input string, args ...string) ([]byte, error) {
	args = slices.Concat([]string{keepDebugInfo}, args, []string{"-o", "-"})
	output, messages, err := t.run(ctx, input, args...)
	if err != nil && strings.Contains(messages, "Unknown command line argument") {
		output, messages, err = t.run(ctx, input, args[1:]...)
	}
	if err == nil && strings.Contains(messages, "ignoring") && strings.Contains(messages, "debug info") {
		err = errors.New("invalid debug info")
	}
	return output, t.rejection(ctx, err, messages)
}

// rejection explains the error of a run, if there is one.
func (t Tool) rejection(ctx context.Context, err error, messages string) error {
	if err == nil || ctx.Err() != nil {
		return ctx.Err()
	}
	return fmt.Errorf("%s rejects the module (%w):\n%s", filepath.Base(t.Path), err, Excerpt(messages))
}

func (t Tool) run(ctx context.Context, input string, args ...string) (output []byte, messages string, err error) {
	var stderr bytes.Buffer
	command := exec.CommandContext(ctx, t.Path, args...)
	command.Stdin, command.Stderr = strings.NewReader(strings.TrimPrefix(input, "\uFEFF")), &stderr
	output, err = command.Output()
	return output, stderr.String(), err
}

// Excerpt keeps the start of a tool's messages, as the verifier repeats itself for each use.
func Excerpt(messages string) string {
	const maxLines = 20
	lines := strings.SplitN(strings.TrimSpace(messages), "\n", maxLines+1)
	if len(lines) > maxLines {
		lines[maxLines] = "..."
	}
	return diag.Printable(strings.Join(lines, "\n"))
}
