package coro_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/irdl/irdl/internal/llvm/llvmtest"
)

// A debugged program is one build of a file of testdata, and what gdb shows of it.
type debugged struct {
	right, wrong int
	machineCode  string
}

func TestCoroInADebugger(t *testing.T) {
	t.Parallel()
	before, after := debugCoroutines(t, "meter.cpp")
	if after.right != 8 || before.right == 8 {
		t.Errorf("gdb reads %d of 8 values without the copies and %d with them; want fewer, and then all", before.right, after.right)
	}
}

func TestCoroShowsNoWrongValue(t *testing.T) {
	t.Parallel()
	before, after := debugCoroutines(t, "hazards.cpp")
	if after.wrong > 0 || before.wrong == 0 || after.right <= before.right {
		t.Errorf("gdb shows %d right and %d wrong values without the pack, and %d and %d with it", before.right, before.wrong, after.right, after.wrong)
	}
}

// debugCoroutines follows the recipe of coro.mg without and with the pack, which must give the same code.
func debugCoroutines(t *testing.T, name string) (before, after debugged) {
	t.Helper()
	gdb, dir := llvmtest.Program(t, "gdb"), t.TempDir()
	source := "testdata/" + name
	driver, object, program := filepath.Join(dir, "driver.o"), filepath.Join(dir, "job.o"), filepath.Join(dir, "job")
	llvmtest.Run(t, "clang++", "", "-std=c++20", "-c", "-o", driver, "testdata/driver.cpp")
	llvmtest.Run(t, "clang++", "", "-std=c++20", "-DTRUTH", source, driver, "-o", program)
	truth := strings.Fields(outputOf(t, program))

	debug := func(module string) (result debugged) {
		optimised := llvmtest.Run(t, "opt", module, "-S", "-passes=default<O2>", "-passes-ep-cgscc-optimizer-late=function(dce)",
			"-disable-auto-upgrade-debug-info")
		llvmtest.Run(t, "llc", optimised, "-O2", "-relocation-model=pic", "-filetype=obj", "-o", object)
		llvmtest.Run(t, "clang++", "", object, driver, "-o", program)
		_, result.machineCode, _ = strings.Cut(llvmtest.Run(t, "llvm-objdump", "", "-dr", object), "Disassembly")
		shown := readVariables(t, gdb, program)
		if len(shown) != len(truth) {
			t.Fatalf("gdb shows %q for %q", shown, truth)
		}
		for i, value := range shown {
			if value == truth[i] {
				result.right++
			} else if value != "<optimized out>" {
				result.wrong++
			}
		}
		return result
	}
	unoptimised := llvmtest.Run(t, "clang++", "", "-std=c++20", "-O2", "-g", "-Xclang", "-disable-llvm-passes", "-S", "-emit-llvm", "-o-", source)
	promoted := llvmtest.Run(t, "opt", unoptimised, "-S", "-passes=sroa")
	before, after = debug(promoted), debug(restate(t, promoted))
	if after.machineCode != before.machineCode || !strings.Contains(before.machineCode, "resume") {
		t.Errorf("the machine code changed from\n%s\nto\n%s", before.machineCode, after.machineCode)
	}
	return before, after
}

// readVariables gives what gdb shows for the four variables at each stop.
func readVariables(t *testing.T, gdb, program string) (shown []string) {
	t.Helper()
	const commands = "break checkpoint\ncommands\nup\nprint a\nprint b\nprint c\nprint d\ncontinue\nend\nrun\n"
	script := filepath.Join(t.TempDir(), "commands")
	if err := os.WriteFile(script, []byte(commands), 0o600); err != nil {
		t.Fatal(err)
	}
	output := outputOf(t, gdb, "-nx", "-batch", "-iex", "set debuginfod enabled off", "-iex", "set auto-load off", "-x", script, program)
	for _, match := range regexp.MustCompile(`(?m)^\$\d+ = (.*)$`).FindAllStringSubmatch(output, -1) {
		shown = append(shown, match[1])
	}
	return shown
}

func outputOf(t *testing.T, program string, arguments ...string) string {
	t.Helper()
	output, err := exec.CommandContext(t.Context(), program, arguments...).CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v\n%s", program, err, output)
	}
	return string(output)
}
