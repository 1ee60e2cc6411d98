package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/irdl/irdl/internal/llvm/llvmtest"
)

func TestPackOfTheManualPassesItsTest(t *testing.T) {
	llvmtest.Tool(t, "clang")
	page, err := os.ReadFile("../../docs/writing-packs.md")
	if err != nil {
		t.Fatal(err)
	}
	dir := t.TempDir()
	if err := os.MkdirAll(filepath.Join(dir, "packs", "firmware", testsFolder), 0o700); err != nil {
		t.Fatal(err)
	}
	shown := regexp.MustCompile("(?s)`(packs/[^`]*)`:\n\n```\\w+\n(.*?)```")
	for _, file := range shown.FindAllStringSubmatch(strings.ReplaceAll(string(page), "\r", ""), -1) {
		if err := os.WriteFile(filepath.Join(dir, file[1]), []byte(file[2]), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	cmd := exec.CommandContext(t.Context(), "irdl", "test", dir+"/packs")
	if output, err := cmd.CombinedOutput(); err != nil || strings.Contains(string(output), "warning") {
		t.Errorf("%v\n%s", err, output)
	}
}
