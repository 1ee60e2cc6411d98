package rules_test

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/irdl/irdl/internal/llvm/llvmtest"
)

// TestCoroInADebugger follows the recipe of docs/debug-values.md.
func TestCoroInADebugger(t *testing.T) {
	t.Parallel()
	const source = "coro/testdata/meter.cpp"
	gdb := llvmtest.Program(t, "gdb")
	unoptimised := llvmtest.Run(t, "clang++", "", "-std=c++20", "-O2", "-g", "-Xclang", "-disable-llvm-passes", "-S", "-emit-llvm", "-o-", source)
	promoted := llvmtest.Run(t, "opt", unoptimised, "-S", "-passes=sroa")
	driver := filepath.Join(t.TempDir(), "driver.o")
	llvmtest.Run(t, "clang++", "", "-std=c++20", "-DDRIVER", "-c", "-o", driver, source)

	debug := func(module string) (readable int, machineCode string) {
		dir := t.TempDir()
		object, program := filepath.Join(dir, "meter.o"), filepath.Join(dir, "meter")
		optimised := llvmtest.Run(t, "opt", module, "-S", "-passes=default<O2>", "-disable-auto-upgrade-debug-info")
		llvmtest.Run(t, "llc", optimised, "-O2", "-relocation-model=pic", "-filetype=obj", "-o", object)
		llvmtest.Run(t, "clang++", "", object, driver, "-o", program)
		_, machineCode, _ = strings.Cut(llvmtest.Run(t, "llvm-objdump", "", "-dr", object), "Disassembly")
		return readVariables(t, gdb, source, program), machineCode
	}
	before, original := debug(promoted)
	after, restated := debug(restate(t, promoted))
	t.Logf("gdb reads %d of 8 values without the copies, and %d with them", before, after)
	if after != 8 || before == 8 {
		t.Error("want all with the copies, and fewer without")
	}
	if restated != original || !strings.Contains(original, "resume") {
		t.Errorf("the machine code changed from\n%s\nto\n%s", original, restated)
	}
}

// readVariables counts the values that gdb can show at the stops, and checks them against what the program prints.
func readVariables(t *testing.T, gdb, source, program string) (readable int) {
	t.Helper()
	text := readFile(t, source)
	var breaks, prints string
	for i, line := range strings.Split(text, "\n") {
		if strings.HasSuffix(line, "// stop") {
			breaks += fmt.Sprintf("break meter.cpp:%d\n", i+1)
			prints += "print channel\nprint baseline\nprint peak\nprint gain\ncontinue\n"
		}
	}
	arguments := []string{"-nx", "-batch", "-iex", "set debuginfod enabled off", "-iex", "set auto-load off"}
	for command := range strings.Lines(breaks + "run\n" + prints) {
		arguments = append(arguments, "-ex", strings.TrimSpace(command))
	}
	output, err := exec.CommandContext(t.Context(), gdb, append(arguments, program)...).CombinedOutput()
	shown := regexp.MustCompile(`(?m)^(?:\$\d+ = |No symbol )(.*)$`).FindAllSubmatch(output, -1)
	truth := regexp.MustCompile(`(?m)^truth (.*)$`).FindAllSubmatch(output, -1)
	if err != nil || len(truth) != 8 || len(shown) != 8 {
		t.Fatalf("gdb: %v\n%s", err, output)
	}
	for i := range truth {
		switch got, want := string(shown[i][1]), string(truth[i][1]); {
		case got == want:
			readable++
		case got != "<optimized out>" && !strings.HasSuffix(got, "in current context."):
			t.Errorf("gdb shows %s for %s:\n%s", got, want, output)
		}
	}
	return readable
}
