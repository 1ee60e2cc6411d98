// Package llvmtest gives tests the LLVM tools that they take their right answers from.
package llvmtest

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/irdl/irdl/internal/llvm"
)

// Version is the oldest LLVM that reads all of the project's fixtures.
const Version = 22

// Tool returns the path of the newest tool with a name such as "opt", "llc" or "clang".
// If it is absent or too old, the test is skipped, or fails when CI=true.
func Tool(tb testing.TB, name string) string {
	tb.Helper()
	tool, err := llvm.Find(tb.Context(), name)
	if err != nil {
		Missing(tb, err.Error())
	}
	if tool.Version != 0 && tool.Version < Version {
		Missing(tb, fmt.Sprintf("%s is version %d; this test needs %d or later", tool.Path, tool.Version, Version))
	}
	return tool.Path
}

// Missing skips a test that lacks a program, or fails it when CI=true.
func Missing(tb testing.TB, reason string) {
	tb.Helper()
	if os.Getenv("CI") == "true" {
		tb.Fatal(reason)
	}
	tb.Skip(reason)
}

// Run runs a tool on a standard input and returns its standard output. A failure fails the test.
func Run(tb testing.TB, name, input string, args ...string) string {
	tb.Helper()
	var stderr bytes.Buffer
	command := exec.CommandContext(tb.Context(), Tool(tb, name), args...)
	command.Stdin, command.Stderr = strings.NewReader(input), &stderr
	output, err := command.Output()
	if err != nil {
		tb.Fatalf("%s: %v\n%s", command, err, &stderr)
	}
	return string(output)
}
