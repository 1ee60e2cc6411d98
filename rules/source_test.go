package rules_test

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/irdl/irdl/internal/llvm/llvmtest"
)

func compileWithDebugInfo(t *testing.T, source string, flags ...string) subject {
	t.Helper()
	return newSubject(t, llvmtest.Run(t, "clang", source, append(flags, "--target=x86_64-linux-gnu", "-g", "-S", "-emit-llvm", "-o", "-", "-")...))
}

// TestFieldsOfCompiledCode expects of each line of a source the fields that its comment names, however it is compiled.
func TestFieldsOfCompiledCode(t *testing.T) {
	for path, language := range map[string]string{"source/tests/fields.c": "-xc", "source/tests/fields.cpp": "-xc++"} {
		source := readFile(t, path)
		want := rowSet{}
		for i, line := range strings.Split(source, "\n") {
			for _, m := range regexp.MustCompile(`(read|write): (\S+)`).FindAllStringSubmatch(line, -1) {
				want.add(m[1], m[2], strconv.Itoa(i+1))
			}
		}
		for _, flags := range []string{"-O0", "-O2", "-O2 -fno-strict-aliasing", "-O2 -Xclang -new-struct-path-tbaa"} {
			t.Run(path+flags, func(t *testing.T) {
				s := compileWithDebugInfo(t, source, append(strings.Fields(flags), language)...)
				s.expect("field_on_line(Mode, Path, Line)", want)
			})
		}
	}
}

func TestMembersAndVariablesThatAreTouched(t *testing.T) {
	s := compileWithDebugInfo(t, `struct inner { int a; union { int i; float f; }; int b; };
struct outer { long first; struct inner inner; } g;
void f(void) { g.inner.i = 1; }`, "-xc", "-O2")
	s.expect("member_written(Name)", rowSet{"outer.inner": true, "inner.i": true, "inner.f": true})
	s.expect("variable_written(Name)", rowSet{"g": true})
}

func TestFieldsOfAWideStruct(t *testing.T) {
	const n = 10000
	s := compileWithDebugInfo(t, "struct s {"+repeat(n, func(i int) string { return fmt.Sprintf("int f%d;", i) })+"};\nvoid f(struct s *p) {\n"+
		repeat(n, func(i int) string { return fmt.Sprintf("p->f%d = 0;\n", i) })+"}", "-xc")
	want := rowSet{}
	for i := range n {
		want.add("write", fmt.Sprint("s.f", i), strconv.Itoa(i+3))
	}
	s.expect("field_on_line(Mode, Path, Line)", want)
}
