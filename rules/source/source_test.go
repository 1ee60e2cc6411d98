package source_test

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/irdl/irdl/internal/llvm/llvmtest"
	"github.com/irdl/irdl/rules/internal/packtest"
)

const views = `
field_on_line(Mode, Path, Line) :- source.field(Inst, Mode, Path), source_position(Inst, _, Line, _).
member_written(Name) :- source.touches(_, "write", Member), source.member_title(Member, Name).
variable_written(Name) :- source.variable(_, "write", Variable), source.name(Variable, Name).
`

func compileWithDebugInfo(t *testing.T, source string, flags ...string) string {
	t.Helper()
	return llvmtest.Run(t, "clang", source, append(flags, "--target=x86_64-linux-gnu", "-g", "-S", "-emit-llvm", "-o", "-", "-")...)
}

// TestFieldsOfCompiledCode expects of each line of a source the fields that its comment names, however it is compiled.
func TestFieldsOfCompiledCode(t *testing.T) {
	for path, language := range map[string]string{"tests/fields.c": "-xc", "tests/fields.cpp": "-xc++"} {
		source := packtest.ReadFile(t, path)
		want := packtest.Expected{}
		for i, line := range strings.Split(source, "\n") {
			for _, m := range regexp.MustCompile(`(read|write): (\S+)`).FindAllStringSubmatch(line, -1) {
				want.Add(m[1], m[2], strconv.Itoa(i+1))
			}
		}
		for _, flags := range []string{"-O0", "-O2", "-O2 -fno-strict-aliasing", "-O2 -Xclang -new-struct-path-tbaa"} {
			t.Run(path+flags, func(t *testing.T) {
				s := packtest.Load(t, compileWithDebugInfo(t, source, append(strings.Fields(flags), language)...), views)
				s.Expect("field_on_line(Mode, Path, Line)", want)
			})
		}
	}
}

func TestMembersAndVariablesThatAreTouched(t *testing.T) {
	s := packtest.Load(t, compileWithDebugInfo(t, `struct inner { int a; union { int i; float f; }; int b; };
struct outer { long first; struct inner inner; } g;
void f(void) { g.inner.i = 1; }`, "-xc", "-O2"), views)
	s.Expect("member_written(Name)", packtest.Expected{"outer.inner": true, "inner.i": true, "inner.f": true})
	s.Expect("variable_written(Name)", packtest.Expected{"g": true})
}

func TestFieldsOfAWideStruct(t *testing.T) {
	const n, goal = 1000, "field_on_line(Mode, Path, Line)"
	wide := func(n int) string {
		return compileWithDebugInfo(t, "struct s {"+packtest.Pieces(n, "int f#;")+"};\nvoid f(struct s *p) {\n"+packtest.Pieces(n, "p->f# = 0;\n")+"}", "-xc")
	}
	want := packtest.Expected{}
	for i := range n {
		want.Add("write", fmt.Sprint("s.f", i), strconv.Itoa(i+3))
	}
	packtest.Load(t, wide(n), views).Expect(goal, want)
	packtest.GrowsLinearly(t, goal, n, wide, views)
}
