package rules_test

import (
	"fmt"
	"strconv"
	"strings"
	"testing"

	"github.com/irdl/irdl"
	"github.com/irdl/irdl/internal/llvm/llvmtest"
	"github.com/irdl/irdl/ir"
)

// commentedLines returns "line | comment" for each line of a source file that has code and a comment.
func commentedLines(t *testing.T, path string) rowSet {
	t.Helper()
	text := readFile(t, path)
	rows := rowSet{}
	for i, line := range strings.Split(text, "\n") {
		if code, comment, _ := strings.Cut(line, " // "); code != "" && comment != "" {
			rows.add(strconv.Itoa(i+1), comment)
		}
	}
	return rows
}

// ruledRows answers a goal with the help of some rules.
func (s subject) ruledRows(goal, rules string) rowSet {
	s.Helper()
	result, err := s.db.Query(s.Context(), goal, irdl.File{Name: "test.mg", Text: rules})
	if err != nil {
		s.Fatal(err)
	}
	rows := rowSet{}
	for row := range result.Strings() {
		rows.add(row...)
	}
	return rows
}

func expectRows(t *testing.T, got, want rowSet) {
	t.Helper()
	if missing, surplus := want.without(got), got.without(want); len(missing)+len(surplus) > 0 {
		t.Errorf("missing:\n%s\nsurplus:\n%s", strings.Join(missing, "\n"), strings.Join(surplus, "\n"))
	}
}

func TestAllocNamesSourceFields(t *testing.T) {
	const path = "alloc/testdata/fields.c"
	s := newSubject(t, llvmtest.Run(t, "clang", "", "-S", "-emit-llvm", "-g", "-o", "-", path))
	expectRows(t, s.ruledRows("written(Line, Text)", `
holder(Object, Name) :- alloc.variable(Object, Variable), source.name(Variable, Name).
holder(Object, "-") :- alloc.field(_, _, Object, _), !alloc.variable(Object, _).
written(Line, fn:string:concat(Name, " ", Field)) :-
  alloc.field(Store, "write", Object, Field), holder(Object, Name), source_position(Store, _, Line, _).`), commentedLines(t, path))
}

func TestAllocFollowsAddressesAcrossModules(t *testing.T) {
	var modules []*ir.Module
	for i, text := range []string{`
@cell = global ptr null
define ptr @swap(ptr %new) {
  %old = load ptr, ptr @cell
  store ptr %new, ptr @cell
  ret ptr %old
}`, `
@mine = internal global i32 0
declare ptr @swap(ptr)
define i32 @main() {
  %p = call ptr @swap(ptr @mine)
  %x = load i32, ptr %p
  ret i32 %x
}`} {
		module, err := ir.Parse(fmt.Sprintf("%d.ll", i), text)
		if err != nil {
			t.Fatal(err)
		}
		modules = append(modules, module)
	}
	s := subject{t, nil, irdl.NewDatabase(irdl.Options{}, modules...)}
	const goal = `alloc.access("@main:%x", _, Object, _, _)`
	expectRows(t, s.ruledRows(goal, ""), rowSet{"1.ll:@mine": true, "/unknown": true})
	expectRows(t, s.ruledRows(goal, "alloc.whole_program()."), rowSet{"1.ll:@mine": true})
}

func TestCallsAloneDoesNotLoadAlloc(t *testing.T) {
	for rules, want := range map[string]bool{"": false, "Use resolve_calls!": true} {
		program, err := irdl.Compile(irdl.Input{Goal: "calls.edge(Caller, Callee)", Files: []irdl.File{{Name: "test.mg", Text: rules}}})
		if err != nil {
			t.Fatal(err)
		}
		if _, loaded := program.Declaration("alloc.callee"); loaded != want {
			t.Errorf("with rules %q, alloc is loaded: %v", rules, loaded)
		}
	}
}

// TestAllocOnLargeInputs uses inputs on which the textbook rules would derive 10^7 rows or more.
func TestAllocOnLargeInputs(t *testing.T) {
	const n = 5000
	lines := func(format string) string {
		return repeat(n, func(i int) string {
			return strings.NewReplacer("#", strconv.Itoa(i), "^", strconv.Itoa(i+1), "$", strconv.Itoa(8*i)).Replace(format)
		})
	}
	globals := lines("@g# = internal global i8 0\n")
	for name, test := range map[string]struct{ module, goal, row string }{
		"one cell holds everything": {
			globals + "@cell = internal global ptr null\ndefine void @f() {\n" +
				lines("store ptr @g#, ptr @cell\n%p# = load ptr, ptr @cell\n%x# = load i8, ptr %p#\n") + "ret void\n}",
			`alloc.access("@f:%x7", _, Object, _, _), alloc.escaped("@g7")`, "/unknown",
		},
		"wide struct": {
			globals + "define void @f() {\n%s = alloca [5000 x ptr]\n" +
				lines("%a# = getelementptr i8, ptr %s, i64 $\nstore ptr @g#, ptr %a#\n%p# = load ptr, ptr %a#\n") + "ret void\n}",
			`alloc.points_to("@f:%p4321", Object, _)`, "@g4321",
		},
		"long cycle of calls": {
			globals + lines("define internal void @f#(ptr %p) {\ncall void @f^(ptr %p)\nret void\n}\n") +
				"define internal void @f5000(ptr %p) {\ncall void @f0(ptr %p)\n%x = load i8, ptr %p\nret void\n}\n" +
				"define void @main() {\n" + repeat(500, func(i int) string {
				return fmt.Sprintf("call void @f%d(ptr @g%[1]d)\n", i)
			}) + "ret void\n}",
			`alloc.touches(Load, _, "@g432"), !alloc.unknown(Load, _)`, "@f5000:%x",
		},
		"chain that passes on a new local at each level": {
			lines("define internal void @f#(ptr %p) {\n%local = alloca i8\n%x = load i8, ptr %p\n"+
				"call void @f^(ptr %local)\ncall void @f^(ptr %p)\nret void\n}\n") + "define internal void @f5000(ptr %p) {\nret void\n}",
			`alloc.touches("@f500:%x", _, "@f0:%local"), !alloc.unknown("@f500:%x", _), alloc.access("@f4000:%x", _, Object, _, _),
			 alloc.escaped("@f0:%local"), alloc.escaped("@f3999:%local")`, "/unknown",
		},
		"many calls through one table": {
			globals + "@table = internal constant [5000 x ptr] [" + strings.TrimSuffix(lines("ptr @f#,"), ",") + "]\n" +
				lines("define internal ptr @f#(ptr %p) {\nret ptr %p\n}\n") + "define void @main(i64 %i) {\n" +
				lines("%a# = getelementptr ptr, ptr @table, i64 %i\n%f# = load ptr, ptr %a#\n%p# = call ptr %f#(ptr @g0)\n") + "ret void\n}",
			`alloc.points_to("@main:%p4321", Object, _)`, "@g0",
		},
		"array of wide structs": {
			globals + "define void @f(i64 %i) {\n%s = alloca [9 x [5000 x ptr]]\n" +
				lines("%a# = getelementptr [5000 x ptr], ptr %s, i64 %i, i64 #\nstore ptr @g#, ptr %a#\n%p# = load ptr, ptr %a#\n") + "ret void\n}",
			`alloc.points_to("@f:%p4321", Object, _)`, "@g4321",
		},
		"cursor in a huge buffer": {
			"@buffer = internal global [1000000000 x i8] zeroinitializer\n@cursor = internal global ptr @buffer\n" +
				"define void @f() {\n%p = load ptr, ptr @cursor\n%q = getelementptr i8, ptr %p, i64 4\nstore ptr %q, ptr @cursor\n" +
				"%x = load i8, ptr %p\nret void\n}",
			`alloc.offsets("@f:%x", _, Object, First, _, Stride)`, "@buffer | 0 | 4",
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			newSubject(t, test.module).expect(test.goal, rowSet{test.row: true})
		})
	}
}
