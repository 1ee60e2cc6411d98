// Package llvm runs the LLVM tools that are installed on PATH.
package llvm

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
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
	key := [2]string{name, os.Getenv("PATH")}
	if tool, ok := found.Load(key); ok {
		return tool.(Tool), nil
	}
	tool, err := search(ctx, name)
	if err = cmp.Or(ctx.Err(), err); err == nil {
		found.Store(key, tool)
	}
	return tool, err
}

func search(ctx context.Context, name string) (Tool, error) {
	var newest Tool
	plain, err := exec.LookPath(name)
	if err == nil {
		newest = Tool{plain, reportedVersion(ctx, plain)}
	}
	for _, dir := range filepath.SplitList(os.Getenv("PATH")) {
		entries, _ := os.ReadDir(dir) // PATH often names folders that are not there
		for _, entry := range entries {
			suffix, ok := strings.CutPrefix(strings.TrimSuffix(entry.Name(), ".exe"), name+"-")
			if !ok {
				continue
			}
			if version, err := strconv.Atoi(suffix); err == nil && version > newest.Version {
				if path, err := exec.LookPath(entry.Name()); err == nil {
					newest = Tool{path, version}
				}
			}
		}
	}
	if newest.Path == "" {
		return newest, fmt.Errorf("no %s or %s-VERSION on PATH; install LLVM", name, name)
	}
	return newest, nil
}

func reportedVersion(ctx context.Context, path string) int {
	output, _ := exec.CommandContext(ctx, path, "--version").Output() // a broken tool loses to any other
	match := regexp.MustCompile(`(?:LLVM|clang|flang) version (\d+)`).FindSubmatch(output)
	if match == nil {
		return 0
	}
	version, _ := strconv.Atoi(string(match[1]))
	return version
}
