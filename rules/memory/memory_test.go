package memory_test

import (
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/irdl/irdl"
	"github.com/irdl/irdl/internal/llvm/llvmtest"
	"github.com/irdl/irdl/rules/internal/packtest"
)

func read(t *testing.T, path string) string {
	content, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}

func TestTheManualsRuleFindsTheSameAtEachLevel(t *testing.T) {
	rule := regexp.MustCompile("(?s)```prolog\n(.*?)```").FindStringSubmatch(read(t, "../../docs/base.md"))[1]
	source := read(t, "testdata/frees.c")
	var want []string
	for index, line := range strings.Split(source, "\n") {
		if strings.HasSuffix(line, "// freed") {
			want = append(want, strconv.Itoa(index+1))
		}
	}
	slices.Sort(want)
	for _, flags := range []string{"-O0", "-O1", "-O2", "-O0 --target=avr", "-O2 --target=thumbv7m-none-eabi", "-O0 --target=x86_64-windows-msvc"} {
		text := llvmtest.Run(t, "clang", source, append(strings.Fields(flags), "-xc", "-", "-g", "-S", "-emit-llvm", "-o", "-")...)
		packtest.Same(t, flags, packtest.Load(t, text, rule).Rows("finding(_, Access, _), source_position(Access, _, Line, _) |> do fn:group_by(Line)"), want)
	}
}

// LLVM infers which parameters a function only reads, and which it does not capture.
func TestSparedParametersAreThoseThatLLVMInfers(t *testing.T) {
	const views = `
from(Param, Param) :- param(Param, Function, _), function(Function, _), pointer.is_pointer(Param).
from(Pointer, Param) :- from(Source, Param), pointer.derived(Pointer, Source).
written(Param) :- from(Pointer, Param), memory.may_access(_, "write", Pointer).
spared(Function, Index) :- from(Param, Param), param(Param, Function, Index), !memory.escapes(Param), !written(Param).
inferred(Function, Index) :-
  :list:member(Name, ["readonly", "readnone"]), attribute(Function, Index, Name, _), param(_, Function, Index), function(Function, _),
  attribute(Function, Index, "captures", Parts), !:string:contains(Parts, "provenance"), Parts != "ret: address".`
	text := llvmtest.Run(t, "clang", read(t, "testdata/parameters.c"), "-xc", "-", "-O1", "-Xclang", "-disable-llvm-passes", "-S", "-emit-llvm", "-o", "-")
	inferred := llvmtest.Run(t, "opt", text, "-S", "-passes=inferattrs,function(mem2reg),function-attrs")
	packtest.Same(t, "spared", packtest.Load(t, text, views).Rows("spared(F, Index)"), packtest.Load(t, inferred, views).Rows("inferred(F, Index)"))
}

func TestTheManualsExamplesCompile(t *testing.T) {
	for _, example := range regexp.MustCompile("(?s)```prolog\n(.*?)```").FindAllStringSubmatch(read(t, "../../docs/base.md"), -1) {
		if _, err := irdl.Compile(irdl.Input{Files: []irdl.File{{Name: "base.md", Text: example[1]}}}); err != nil {
			t.Error(err)
		}
	}
}
