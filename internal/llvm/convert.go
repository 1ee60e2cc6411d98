package llvm

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/irdl/irdl/diag"
)

// Without this flag LLVM drops invalid debug info, warns and succeeds.
const keepDebugInfo = "-disable-auto-upgrade-debug-info"

// IsBitcode reports whether a file's content is LLVM bitcode, bare or in Apple's wrapper.
func IsBitcode(content string) bool {
	return strings.HasPrefix(content, "BC\xC0\xDE") || strings.HasPrefix(content, "\xDE\xC0\x17\x0B")
}

// Disassemble turns bitcode into text with the newest llvm-dis.
func Disassemble(ctx context.Context, bitcode string) (string, error) {
	tool, err := Find(ctx, "llvm-dis")
	if err != nil {
		return "", fmt.Errorf("reading bitcode needs llvm-dis: %w", err)
	}
	text, err := tool.convert(ctx, bitcode)
	if err != nil && ctx.Err() == nil {
		return "", fmt.Errorf("%w\nthe bitcode is damaged, or newer than LLVM %d: "+
			"put the llvm-dis of the compiler that wrote it on PATH, or have that compiler write text", err, tool.Version)
	}
	return string(text), err
}

// Assemble verifies the text of an edited module and turns it into bitcode. Since LLVM drops old
// syntax, it uses the newest llvm-as that takes the text either after or before the edits.
func Assemble(ctx context.Context, before, after string) ([]byte, error) {
	tools, err := findAll(ctx, "llvm-as")
	if err != nil {
		return nil, err
	}
	bitcode, err := tools[0].assemble(ctx, after)
	if err == nil {
		return bitcode, nil
	}
	for i, tool := range tools {
		if _, rejected := tool.assemble(ctx, before); rejected == nil && i > 0 {
			return tool.assemble(ctx, after)
		} else if rejected == nil || ctx.Err() != nil {
			return nil, err
		}
	}
	return nil, fmt.Errorf("%w\nno llvm-as on PATH takes the input either: "+
		"it is invalid, or needs the llvm-as of the compiler that wrote it", err)
}

func (t Tool) assemble(ctx context.Context, text string) ([]byte, error) {
	return t.convert(ctx, strings.TrimPrefix(text, "\uFEFF"))
}

func (t Tool) convert(ctx context.Context, input string) ([]byte, error) {
	output, messages, err := t.run(ctx, input, keepDebugInfo, "-o", "-")
	if err != nil && strings.Contains(messages, "Unknown command line argument") {
		output, messages, err = t.run(ctx, input, "-o", "-")
	}
	if err == nil && strings.Contains(messages, "ignoring") && strings.Contains(messages, "debug info") {
		err = errors.New("invalid debug info")
	}
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	if err != nil {
		return nil, fmt.Errorf("%s rejects the module (%w):\n%s", filepath.Base(t.Path), err, Excerpt(messages))
	}
	return output, nil
}

func (t Tool) run(ctx context.Context, input string, args ...string) (output []byte, messages string, err error) {
	var stderr bytes.Buffer
	command := exec.CommandContext(ctx, t.Path, args...)
	command.Stdin, command.Stderr = strings.NewReader(input), &stderr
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
