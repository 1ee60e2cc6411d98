// Package deadcode_test holds the pass against LLVM's own, and runs what it leaves.
package deadcode_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/irdl/irdl"
	"github.com/irdl/irdl/internal/llvm/llvmtest"
	"github.com/irdl/irdl/internal/passes/passtest"
	"github.com/irdl/irdl/ir"
)

func linked(t *testing.T, modules []*ir.Module) string {
	t.Helper()
	return llvmtest.Run(t, "llvm-link", "", append(passtest.Save(t, modules), "-S")...)
}

// definitions lists those of a module, each with the names of its parameters.
func definitions(t *testing.T, text string) (all []string) {
	t.Helper()
	module := passtest.Parse(t, "linked.ll", text)
	for _, global := range module.Globals {
		var names []string
		for _, param := range module.Params[global.FirstParam:global.EndParam] {
			names = append(names, param.Name)
		}
		if global.Defined() && global.Linkage != "private" {
			all = append(all, fmt.Sprint(global.Name, names))
		}
	}
	return slices.Sorted(slices.Values(all))
}

func TestRemovesWhatLLVMDoes(t *testing.T) {
	modules := passtest.Compile(t, []string{"testdata/main.c", "testdata/library.c"}, "-g", "-Xclang", "-disable-O0-optnone", "-fno-discard-value-names")
	for i, module := range modules { // or each parameter would be stored
		modules[i] = passtest.Parse(t, module.Name, llvmtest.Run(t, "opt", module.Text, "-S", "-passes=mem2reg"))
	}
	edited := passtest.Rewrite(t, modules, irdl.Config{Packs: []string{"../dead-code"}})
	for _, module := range edited {
		llvmtest.Verify(t, module.Text)
	}
	got := definitions(t, linked(t, edited))
	want := definitions(t, llvmtest.Run(t, "opt", linked(t, modules), "-S", "-passes=internalize,globaldce,deadargelim", "-internalize-public-api-list=main"))
	if !slices.Equal(got, want) || !slices.Contains(got, "scale[value factor]") || slices.Contains(got, "forgotten[value]") {
		t.Errorf("the pass leaves %q,\nand LLVM %q", got, want)
	}
	if got, want := passtest.Output(t, passtest.Link(t, edited)), passtest.Output(t, passtest.Link(t, modules)); got != want {
		t.Errorf("the program prints %q, and did print %q", got, want)
	}
}
