package rules_test

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/irdl/irdl/internal/llvm/llvmtest"
)

// TestLostVariablesAreThoseThatDwarfLacks has the back end say which variables end up with a location.
func TestLostVariablesAreThoseThatDwarfLacks(t *testing.T) {
	t.Parallel()
	source, program := readFile(t, "dbg-loss/testdata/losses.c"), compilePack(t, "dbg_loss")
	for _, target := range []string{"x86_64-linux-gnu", "aarch64-linux-gnu"} {
		flags := []string{"-xc", "-g", "--target=" + target, "-"}
		build := func(level string) (module string, located rowSet) {
			object := filepath.Join(t.TempDir(), "a.o")
			llvmtest.Run(t, "clang", source, append(flags, level, "-c", "-o", object)...)
			return llvmtest.Run(t, "clang", source, append(flags, level, "-S", "-emit-llvm", "-o-")...), locatedInDwarf(t, object)
		}
		plain, before := build("-O0")
		for _, level := range []string{"-O0", "-O1", "-O2"} {
			module, after := build(level)
			var got []string
			for _, message := range compareBuilds(t, program, plain, module) {
				got = append(got, strings.Split(message, "'")[1])
			}
			slices.Sort(got)
			if want := before.without(after); !slices.Equal(got, want) || level != "-O0" && len(want) < 4 {
				t.Errorf("%s %s: irdl misses %v, and DWARF %v", target, level, got, want)
			}
		}
	}
}

func locatedInDwarf(t *testing.T, object string) rowSet {
	located, name := rowSet{}, regexp.MustCompile(`DW_AT_(?:name|abstract_origin)\t.*"(\w+)"`)
	for entry := range strings.SplitSeq(llvmtest.Run(t, "llvm-dwarfdump", "", "--debug-info", object), "\n\n") {
		if m := name.FindStringSubmatch(entry); m != nil && (strings.Contains(entry, "DW_AT_location") || strings.Contains(entry, "DW_AT_const_value")) {
			located.add(m[1])
		}
	}
	return located
}
