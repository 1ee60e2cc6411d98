// Package llvmtest gives tests the tools, LLVM's and others, that they take their right answers from.
package llvmtest

import (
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
		missing(tb, err.Error())
	}
	if tool.Version != 0 && tool.Version < Version {
		missing(tb, fmt.Sprintf("%s is version %d; this test needs %d or later", tool.Path, tool.Version, Version))
	}
	return tool.Path
}

// Program returns the path of a program that is not LLVM's, such as gdb. It treats an absent one as Tool does.
func Program(tb testing.TB, name string) string {
	tb.Helper()
	path, err := exec.LookPath(name)
	if err != nil {
		missing(tb, err.Error())
	}
	return path
}

// missing skips a test that lacks a program, or fails it when CI=true.
func missing(tb testing.TB, reason string) {
	tb.Helper()
	if os.Getenv("CI") == "true" {
		tb.Fatal(reason)
	}
	tb.Skip(reason)
}

// Run runs a tool on a standard input and returns its standard output. A failure fails the test.
func Run(tb testing.TB, name, input string, args ...string) string {
	tb.Helper()
	output, _ := run(tb, name, input, args...)
	return output
}

// Verify fails the test unless LLVM accepts a module, its debug info included.
func Verify(tb testing.TB, module string) {
	tb.Helper()
	run(tb, "llvm-as", module, "-disable-auto-upgrade-debug-info", "-disable-output")
}

// Analysis returns what one of opt's printers, such as "domtree", says of a module.
func Analysis(tb testing.TB, name, module string) string {
	tb.Helper()
	output, messages := run(tb, "opt", module, "-disable-output", "-passes=print<"+name+">")
	return output + messages
}

func run(tb testing.TB, name, input string, args ...string) (output, messages string) {
	tb.Helper()
	var stdout, stderr strings.Builder
	command := exec.CommandContext(tb.Context(), Tool(tb, name), args...)
	command.Stdin, command.Stdout, command.Stderr = strings.NewReader(input), &stdout, &stderr
	if err := command.Run(); err != nil {
		tb.Fatalf("%s: %v\n%s", command, err, &stderr)
	}
	return stdout.String(), stderr.String()
}
