package dbgloss_test

import (
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/irdl/irdl/internal/llvm/llvmtest"
	"github.com/irdl/irdl/rules/internal/packtest"
)

// TestLostVariablesAreThoseThatDwarfLacks has the back end say which variables end up with a location.
func TestLostVariablesAreThoseThatDwarfLacks(t *testing.T) {
	t.Parallel()
	source, compare := packtest.ReadFile(t, "testdata/losses.c"), packtest.Comparer(t, "dbg_loss")
	for _, target := range []string{"x86_64-linux-gnu", "aarch64-linux-gnu"} {
		flags := []string{"-xc", "-g", "--target=" + target, "-"}
		build := func(level string) (module string, located packtest.Expected) {
			object := filepath.Join(t.TempDir(), "a.o")
			llvmtest.Run(t, "clang", source, append(flags, level, "-c", "-o", object)...)
			return llvmtest.Run(t, "clang", source, append(flags, level, "-S", "-emit-llvm", "-o-")...), locatedInDwarf(t, object)
		}
		plain, before := build("-O0")
		for _, level := range []string{"-O0", "-O1", "-O2"} {
			module, after := build(level)
			var got []string
			for _, message := range compare(plain, module) {
				got = append(got, strings.Split(message, "'")[1])
			}
			slices.Sort(got)
			if want := packtest.Missing(slices.Sorted(maps.Keys(before)), slices.Sorted(maps.Keys(after))); !slices.Equal(got, want) || level != "-O0" && len(want) < 4 {
				t.Errorf("%s %s: irdl misses %v, and DWARF %v", target, level, got, want)
			}
		}
	}
}

func locatedInDwarf(t *testing.T, object string) packtest.Expected {
	located, name := packtest.Expected{}, regexp.MustCompile(`DW_AT_(?:name|abstract_origin)\t.*"(\w+)"`)
	for entry := range strings.SplitSeq(llvmtest.Run(t, "llvm-dwarfdump", "", "--debug-info", object), "\n\n") {
		if m := name.FindStringSubmatch(entry); m != nil && (strings.Contains(entry, "DW_AT_location") || strings.Contains(entry, "DW_AT_const_value")) {
			located.Add(m[1])
		}
	}
	return located
}
