package main

import (
	"cmp"
	"errors"
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/irdl/irdl/internal/command/reference"
	"github.com/irdl/irdl/internal/llvm/llvmtest"
)

var update = flag.Bool("update", false, "write the actual output into the scripts' expected files")

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"irdl": main})
}

// TestScripts runs testdata/*.txtar. $EXAMPLE is a small module.
func TestScripts(t *testing.T) {
	example, err := filepath.Abs("../../testdata/example.ll")
	if err != nil {
		t.Fatal(err)
	}
	testscript.Run(t, testscript.Params{
		Dir:           "testdata",
		UpdateScripts: *update,
		Setup: func(env *testscript.Env) error {
			env.Setenv("EXAMPLE", example)
			home, _ := os.UserHomeDir() // without one, rustup has no toolchains either
			env.Setenv("RUSTUP_HOME", cmp.Or(os.Getenv("RUSTUP_HOME"), filepath.Join(home, ".rustup")))
			env.Setenv("CARGO_HOME", filepath.Join(env.WorkDir, ".cargo-home"))
			env.Values[testKey{}] = env.T()
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"status": status, "llvm": llvm, "program": program, "block": block, "clang": clang},
	})
}

// status is "status N COMMAND...": it runs a command that must exit with that status.
func status(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) < 2 {
		ts.Fatalf("usage: status N COMMAND...")
	}
	got := 0
	var exit *exec.ExitError
	if err := ts.Exec(args[1], args[2:]...); errors.As(err, &exit) {
		got = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(got) != args[0] {
		ts.Fatalf("exit status %d, want %s", got, args[0])
	}
}

type testKey struct{}

// llvm is "llvm TOOL ARGS...": it runs an LLVM tool, or skips the script as llvmtest does.
func llvm(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) < 1 {
		ts.Fatalf("usage: llvm TOOL ARGS...")
	}
	ts.Check(ts.Exec(llvmtest.Tool(ts.Value(testKey{}).(testing.TB), args[0]), args[1:]...))
}

// clang is "clang VARIABLE": it sets that to the path of clang, or skips the script as llvmtest does.
func clang(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) != 1 {
		ts.Fatalf("usage: clang VARIABLE")
	}
	ts.Setenv(args[0], llvmtest.Tool(ts.Value(testKey{}).(testing.TB), "clang"))
}

// program is "program NAME": it skips the script as llvmtest does, unless a program that is not LLVM's is there.
func program(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) != 1 {
		ts.Fatalf("usage: program NAME")
	}
	llvmtest.Program(ts.Value(testKey{}).(testing.TB), args[0])
}

// block is "block PAGE LANGUAGE FILE": it writes the first block of code in a language that a page of the manual has.
func block(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) != 3 {
		ts.Fatalf("usage: block PAGE LANGUAGE FILE")
	}
	page, _ := reference.Page(args[0])
	_, rest, _ := strings.Cut(page, "```"+args[1]+"\n")
	code, _, found := strings.Cut(rest, "```")
	if !found {
		ts.Fatalf("page %s has no block of %s", args[0], args[1])
	}
	ts.Check(os.WriteFile(ts.MkAbs(args[2]), []byte(code), 0o666))
}
