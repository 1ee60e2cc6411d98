package rules_test

import (
	"strings"
	"testing"

	"github.com/irdl/irdl/internal/llvm/llvmtest"
	"github.com/irdl/irdl/rules/internal/packtest"
)

func TestChecksOfTypesDoNotPassWithoutDebugInfo(t *testing.T) {
	t.Parallel()
	const (
		function = "int f(int n) { return n; }"
		class    = "struct Engine { Engine(); int power; }; int power(Engine *e) { return e->power; }"
	)
	build := func(source string, flags ...string) string {
		return llvmtest.Run(t, "clang", source, append(flags, "-xc++", "-S", "-emit-llvm", "-o-", "-")...)
	}
	full, fullClass := build(function, "-g"), build(class, "-g", "-fstandalone-debug")
	opaque := build("struct Handle; void close(Handle *) {}", "-g")
	mixed := build(function+"__attribute__((nodebug)) void g() {}", "-g")
	cases := []struct {
		name, packs, good, bad, cure string
	}{
		{"no -g", "abi padding dbg_loss", full, build(function), "compile with -g"},
		{"line tables", "abi padding dbg_loss", full, build(function, "-gline-tables-only"), "compile with -g"},
		{"stripped", "abi padding dbg_loss", full, llvmtest.Run(t, "opt", full, "-strip-debug", "-S"), "compile with -g"},
		{"only data", "abi padding", build("int v;", "-g"), build("int v;", "-gline-tables-only"), "compile with -g"},
		{"one function", "abi padding dbg_loss", mixed, mixed, "'g()' has no debug info"},
		{"limited", "abi padding", fullClass, build(class, "-g", "-fno-standalone-debug"), "-fstandalone-debug"},
		{"nothing to describe", "abi padding dbg_loss", build("struct S;"), build("struct S;"), ""},
		{"opaque", "abi padding dbg_loss", opaque, opaque, ""},
	}
	for _, pack := range []string{"abi", "padding", "dbg_loss"} {
		compare := packtest.Comparer(t, pack)
		for _, c := range cases {
			// Pack padding looks at one build.
			for _, builds := range [][2]string{{c.bad, c.bad}, {c.good, c.bad}, {c.bad, c.good}} {
				if !strings.Contains(c.packs, pack) || pack == "padding" && builds[0] != builds[1] {
					continue
				}
				said := strings.Join(compare(builds[0], builds[1]), "\n")
				if !strings.Contains(said, c.cure) || c.cure == "" && said != "" {
					t.Errorf("%s, %s: got %q, want %q", pack, c.name, said, c.cure)
				}
			}
		}
	}
}
