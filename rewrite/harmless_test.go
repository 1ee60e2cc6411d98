package rewrite_test

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/irdl/irdl"
	"github.com/irdl/irdl/internal/llvm/llvmtest"
	"github.com/irdl/irdl/internal/passes/passtest"
)

var harmlessSeeds = flag.Int("harmless-seeds", 2, "how many times to make random edits that must keep a program's output")

// Whatever testdata/harmless.mg draws, LLVM accepts the modules with their debug info, and the program prints the same.
func TestHarmlessEditsKeepTheOutput(t *testing.T) {
	rules, err := os.ReadFile("testdata/harmless.mg")
	if err != nil {
		t.Fatal(err)
	}
	sources, _ := filepath.Glob("testdata/shop/*.cpp")
	var texts strings.Builder
	for _, level := range []string{"-O0", "-O2"} {
		modules := passtest.Compile(t, sources, level, "-g")
		want := passtest.Output(t, passtest.Link(t, modules))
		for seed := range *harmlessSeeds {
			t.Logf("%s, seed %d", level, seed)
			edited := passtest.Rewrite(t, modules, irdl.Config{
				Files:    []irdl.File{{Name: "harmless.mg", Text: string(rules)}},
				Settings: []string{fmt.Sprint("harmless.seed=", seed), "harmless.calm=_Z8calm"},
			})
			for _, module := range edited {
				llvmtest.Verify(t, module.Text)
				texts.WriteString(module.Text)
			}
			if got := passtest.Output(t, passtest.Link(t, edited)); got != want {
				t.Errorf("the program prints:\n%s\nand did print:\n%s", got, want)
			}
		}
	}
	for edit, trace := range map[string]string{
		"a guard of an invoke": `phi \w+ \[ poison, %irdl`, "code on an unwind edge": `%irdl\.\d+ = landingpad`, "code after an indirectbr": `%irdl\.\d+ = phi i1 \[`,
		"a clone": `define .*\.twin`, "a new name": `call .* renamed"`, "a new parameter": `i64 noundef 4242`, "a section": `\.text\.harmless`,
		"a dropped unwind edge": `call .*calm_tax.*\n +br `, "a dropped parameter": `define .*_Z5priceiib[^(]*\(i32[^,]*, i32[^,]*(\)|, i(16|64))`,
	} {
		if !regexp.MustCompile(trace).MatchString(texts.String()) {
			t.Errorf("no seed drew %s", edit)
		}
	}
}
