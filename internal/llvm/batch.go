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
// to start than to read a small file. Any complaint is an error, and says nothing of which file
// is at fault: [Disassemble] does.
func DisassembleAll(ctx context.Context, paths []string) ([]string, error) {
	tool, err := Find(ctx, "llvm-dis")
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
	for i, path := range paths {
		copied := filepath.Join(scratch, strconv.Itoa(i)+".bc")
		content, err := os.ReadFile(path)
		if err == nil {
			err = os.WriteFile(copied, content, 0o600)
		}
		if err != nil {
			return nil, err
		}
		command.Args = append(command.Args, copied)
	}
	if messages, err := command.CombinedOutput(); err != nil || len(messages) > 0 {
		return nil, fmt.Errorf("%s: %s", filepath.Base(tool.Path), Excerpt(string(messages)))
	}
	texts := make([]string, len(paths))
	for i := range paths {
		text, err := os.ReadFile(filepath.Join(scratch, strconv.Itoa(i)+".ll"))
		if err != nil {
			return nil, err
		}
		texts[i] = string(text)
	}
	return texts, nil
}
