// Package coverage_test fuzzes a program that the pass has instrumented.
package coverage_test

import (
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/irdl/irdl"
	"github.com/irdl/irdl/internal/passes/passtest"
	"github.com/irdl/irdl/ir"
)

// findsTreasure reports whether libFuzzer reaches the planted crash.
func findsTreasure(t *testing.T, modules []*ir.Module) bool {
	t.Helper()
	// Only the linker gets this flag, since it would instrument IR as well.
	object := passtest.Link(t, modules, "-c")
	fuzzer := exec.CommandContext(t.Context(), passtest.Link(t, nil, object, "-fsanitize=fuzzer"), "-seed=1", "-runs=500000", "-max_len=8", "-symbolize=0")
	fuzzer.Dir = t.TempDir()
	output, _ := fuzzer.CombinedOutput() // a crash is a failure to it
	t.Logf("%s", output[max(len(output)-300, 0):])
	crashes, _ := filepath.Glob(filepath.Join(fuzzer.Dir, "crash-*"))
	return len(crashes) == 1 && strings.Contains(string(output), "edgEs!")
}

func TestLeadsLibFuzzerToTheCrash(t *testing.T) {
	sources := []string{"testdata/maze.c"}
	plain := passtest.Compile(t, sources, "-O1", "-g")
	if findsTreasure(t, plain) {
		t.Error("the crash is found without coverage")
	}
	if !findsTreasure(t, passtest.Compile(t, sources, "-O1", "-g", "-fsanitize-coverage=inline-8bit-counters")) {
		t.Error("the crash is not found with clang's coverage")
	}
	covered := passtest.Rewrite(t, plain, irdl.Config{Packs: []string{"../coverage"}})
	if !findsTreasure(t, covered) {
		t.Error("the crash is not found with the pass")
	}
	if again := passtest.Rewrite(t, covered, irdl.Config{Packs: []string{"../coverage"}}); again[0].Text != covered[0].Text {
		t.Error("a second run adds counters again")
	}
}
