package llvm

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
)

// DisassembleAll turns several bitcode files into text with one llvm-dis, which takes longer
// to start than to read a small file. A file that is not one sound module gets no text. Any complaint
// is an error, and says nothing of which file is at fault: [Tool.Disassemble] does.
func DisassembleAll(ctx context.Context, paths []string) ([]string, error) {
	tool, err := Disassembler(ctx)
	if err != nil {
		return nil, err
	}
	// llvm-dis writes beside its inputs, so it gets copies.
	scratch, err := os.MkdirTemp("", "irdl-")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	command := exec.CommandContext(ctx, tool.Path, keepDebugInfo)
	stem := func(i int) string { return filepath.Join(scratch, strconv.Itoa(i)) }
	var copied []int
	for i, path := range paths {
		content, err := os.ReadFile(path)
		if err != nil {
			return nil, err
		}
		if modules, _ := SplitBitcode(string(content)); len(modules) == 1 {
			if err := os.WriteFile(stem(i)+".bc", []byte(modules[0].File()), 0o600); err != nil {
				return nil, err
			}
			copied, command.Args = append(copied, i), append(command.Args, stem(i)+".bc")
		}
	}
	if messages, err := command.CombinedOutput(); err != nil || len(messages) > 0 {
		return nil, fmt.Errorf("%s: %s", filepath.Base(tool.Path), Excerpt(string(messages)))
	}
	texts := make([]string, len(paths))
	for _, i := range copied {
		text, err := os.ReadFile(stem(i) + ".ll")
		if err != nil {
			return nil, err
		}
		texts[i] = string(text)
	}
	return texts, nil
}
