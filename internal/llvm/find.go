// Package llvm runs the LLVM tools that are installed on PATH.
package llvm

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// Tool is an installed LLVM program.
type Tool struct {
	Path    string
	Version int // the major version, or 0 if the program does not tell
}

// found holds the tools by name and PATH, as a search costs as much as converting a small module.
var found sync.Map

// Find returns the newest tool on PATH with a name such as "llvm-dis" or "llvm-dis-22".
func Find(ctx context.Context, name string) (Tool, error) {
	tools, err := findAll(ctx, name)
	if err != nil {
		return Tool{}, err
	}
	return tools[0], nil
}

// findAll returns one tool of each version, the newest first, or else an error.
func findAll(ctx context.Context, name string) ([]Tool, error) {
	key := [2]string{name, os.Getenv("PATH")}
	if tools, ok := found.Load(key); ok {
		return tools.([]Tool), nil
	}
	tools := search(ctx, name)
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	if tools == nil {
		return nil, fmt.Errorf("no %s or %s-VERSION on PATH; install LLVM", name, name)
	}
	slices.SortStableFunc(tools, func(a, b Tool) int { return cmp.Compare(b.Version, a.Version) })
	tools = slices.CompactFunc(tools, func(a, b Tool) bool { return a.Version == b.Version })
	found.Store(key, tools)
	return tools, nil
}

func search(ctx context.Context, name string) (tools []Tool) {
	if plain, err := exec.LookPath(name); err == nil {
		tools = append(tools, Tool{plain, reportedVersion(ctx, plain)})
	}
	for _, dir := range filepath.SplitList(os.Getenv("PATH")) {
		entries, _ := os.ReadDir(dir) // PATH often names folders that are not there
		for _, entry := range entries {
			suffix, ok := strings.CutPrefix(strings.TrimSuffix(entry.Name(), ".exe"), name+"-")
			if !ok {
				continue
			}
			if version, err := strconv.Atoi(suffix); err == nil && version > 0 {
				if path, err := exec.LookPath(entry.Name()); err == nil {
					tools = append(tools, Tool{path, version})
				}
			}
		}
	}
	return tools
}

func reportedVersion(ctx context.Context, path string) int {
	output, _ := exec.CommandContext(ctx, path, "--version").Output() // a broken tool loses to any other
	return numberIn(string(output), `(?:LLVM|clang|flang) version (\d+)`)
}
