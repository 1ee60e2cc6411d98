package emit_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/irdl/irdl/internal/llvm/llvmtest"
)

// The assembler gets the metadata before the code. That must change nothing in the module.
func TestBitcodeIsWhatLLVMMakesOfTheText(t *testing.T) {
	p := newProject(t)
	source := "struct pair { int a, b; }; void use(struct pair *);\n" +
		"int sum(int n) { struct pair p = {0, n}; for (int i = 0; i < n; i++) { p.a += i; use(&p); } return p.a; }\n"
	if err := os.WriteFile(filepath.Join(p.dir, "sum.c"), []byte(source), 0o600); err != nil {
		t.Fatal(err)
	}
	p.clang("-O2 -g -S -emit-llvm sum.c") // it tracks assignments
	if err := p.tryRewrite("", "sum.ll", "sum.bc"); err != nil {
		t.Fatal(err)
	}
	want := llvmtest.Run(t, "llvm-dis", llvmtest.Run(t, "llvm-as", string(p.read("sum.ll"))))
	if got := llvmtest.Run(t, "llvm-dis", string(p.read("sum.bc"))); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}
