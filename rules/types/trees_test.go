package types_test

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/irdl/irdl/internal/llvm/llvmtest"
	"github.com/irdl/irdl/rules/internal/packtest"
)

// integerBytes spells the entries of an Integer at an offset behind a prefix such as "-1,".
func integerBytes(prefix string, offset, size int) string {
	return strings.TrimSuffix(packtest.Repeat(size, func(i int) string { return fmt.Sprintf("[%s%d]:Integer, ", prefix, offset+i) }), ", ")
}

// expectProven compares the proven trees of the IR's parameters of each function, and checks
// that the module has no conflict and can be annotated.
func expectProven(t *testing.T, text string, functions map[string][]string) {
	t.Helper()
	s := load(t, text)
	for function, want := range functions {
		got := make([]string, len(want))
		for _, row := range s.Cells(fmt.Sprintf(`param(P, "@%s", Index), types.proven_tree(P, Tree)`, function)) {
			index, err := strconv.Atoi(row[1])
			if err != nil || index >= len(got) {
				t.Fatalf("@%s has a parameter %s", function, row[1])
			}
			got[index] = row[2]
		}
		if !slices.Equal(got, want) {
			t.Errorf("@%s:\n got %q\nwant %q", function, got, want)
		}
	}
	s.Expect("types.warning(Entity, Message)", packtest.Expected{})
	expectAnnotates(t, text)
}

// expectAnnotates checks that the enzyme pack writes something, that LLVM accepts it, and that
// a second run adds nothing.
func expectAnnotates(t *testing.T, text string) {
	t.Helper()
	once := packtest.Rewritten(t, text, []string{"enzyme"})
	if once == text {
		t.Fatal("nothing was written")
	}
	if packtest.Rewritten(t, once, []string{"enzyme"}) != once {
		t.Error("a second run changes the module")
	}
	llvmtest.Verify(t, once)
}

func TestEnzymeAnnotatesTheFixtures(t *testing.T) {
	for _, name := range []string{"arithmetic", "calls", "conflicts", "propagation", "reports"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			text := packtest.ReadFile(t, filepath.Join("tests", name+".ll"))
			expectAnnotates(t, text)
		})
	}
}

func TestTypeTreesOfCAndCpp(t *testing.T) {
	const source = `
#include <stdint.h>
struct Base { float weight; };
enum class Kind : short { one };
struct Derived : Base { Kind kind; unsigned low : 3, high : 9; _Complex float z; double grid[1][2]; };
struct Mixed { float f; int i; };
typedef const double Real;
union Same { double one; double two[1]; };
union Differs { double d; long l; };
struct Handle { uintptr_t address; void *any; char *text; };
struct List { List *next; float value; };
struct Counted { double all[2]; long count; };
static double sum(double *at, double *end) { double s = 0; while (at != end) s += *at++; return s; }
extern "C" {
double mean(Counted *c) { return sum(c->all, c->all + 2) / c->count; }
float classes(Derived *d, Real &r) { return d->weight + r; }
double unions(Same *s, Differs *d, Handle *h) { return s->one + d->d + (h->any != 0); }
Mixed by_value(Mixed m) { m.i++; return m; }
float second(List *l) { return l->value; }
}`
	for _, level := range []string{"-O0", "-O2"} {
		t.Run(level, func(t *testing.T) {
			t.Parallel()
			text := llvmtest.Run(t, "clang", source, "--target=x86_64-linux-gnu", "-ffreestanding", "-xc++", "-g", level, "-S", "-emit-llvm", "-o-", "-")
			expectProven(t, text, map[string][]string{
				"classes": {
					"{[-1]:Pointer, [-1,0]:Float@float, " + integerBytes("-1,", 4, 4) +
						", [-1,8]:Float@float, [-1,12]:Float@float, [-1,16]:Float@double, [-1,24]:Float@double}",
					"{[-1]:Pointer, [-1,0]:Float@double}",
				},
				"mean":     {"{[-1]:Pointer, [-1,0]:Float@double, [-1,8]:Float@double, " + integerBytes("-1,", 16, 8) + "}"},
				"unions":   {"{[-1]:Pointer, [-1,0]:Float@double}", "{[-1]:Pointer}", "{[-1]:Pointer, [-1,8]:Pointer, [-1,16]:Pointer}"},
				"by_value": {"{[0]:Float@float, " + integerBytes("", 4, 4) + "}"},
				"second": {"{[-1]:Pointer, [-1,0]:Pointer, [-1,0,0]:Pointer, [-1,0,0,0]:Pointer, [-1,0,0,8]:Float@float, " +
					"[-1,0,8]:Float@float, [-1,8]:Float@float}"},
			})
		})
	}
}

func TestGenericCodeProvesNothingOfItsCallers(t *testing.T) {
	const source = `
void swap_words(void *a, void *b) { long t; __builtin_memcpy(&t, a, 8); __builtin_memcpy(a, b, 8); __builtin_memcpy(b, &t, 8); }
void swap_bytes(void *x, void *y) { char *a = x, *b = y, t = *a; *a = *b; *b = t; }
void take(char **pool) { *(double *)*pool = 1.5; *pool += 8; }`
	for _, level := range []string{"-O0", "-O2"} {
		t.Run(level, func(t *testing.T) {
			t.Parallel()
			const pointer = "{[-1]:Pointer}"
			expectProven(t, llvmtest.Run(t, "clang", source, "--target=x86_64-linux-gnu", "-xc", "-g", level, "-S", "-emit-llvm", "-o-", "-"),
				map[string][]string{"swap_words": {pointer, pointer}, "swap_bytes": {pointer, pointer}, "take": {"{[-1]:Pointer, [-1,0]:Pointer}"}})
		})
	}
}

func TestPointersThroughAUnionStayApart(t *testing.T) {
	const source = `
union Slot { double *real; int *whole; };
double pass(union Slot *slot, double *in, void (*change)(union Slot *)) {
  slot->real = in;
  change(slot);
  return *slot->whole;
}`
	s := load(t, llvmtest.Run(t, "clang", source, "--target=x86_64-linux-gnu", "-xc", "-g", "-O2", "-S", "-emit-llvm", "-o-", "-"))
	s.Expect(`param(Slot, "@pass", 0), types.tree(Slot, Tree)`, packtest.Expected{"@pass:%0 | {[-1]:Pointer, [-1,0]:Pointer}": true})
	s.Expect("types.warning(Entity, Message)", packtest.Expected{})
}

func TestEnzymeLeavesAFunctionWhoseAnnotationIsContradicted(t *testing.T) {
	const module = `define void @f(ptr "enzyme_type"="{[-1]:Pointer, [-1,-1]:Float@float}" %p, double %x) {
  store double %x, ptr %p
  ret void
}
`
	if got := packtest.Rewritten(t, module, []string{"enzyme"}); got != module {
		t.Errorf("the module became\n%s", got)
	}
	expectAnnotates(t, strings.ReplaceAll(module, "Float@float", "Float@double"))
}

func TestEnzymeLeavesBothSidesOfACallThatDisagree(t *testing.T) {
	const source = `struct header { int tag; struct header *next; };
struct number { int tag; double value; };
double get(struct number *n) { return n->value; }
double pick(struct header *h) { return h->tag ? get((struct number *)h) : 0; }
double apart(struct number *n) { return n->value; }
`
	text := llvmtest.Run(t, "clang", source, "--target=x86_64-linux-gnu", "-xc", "-g", "-O0", "-S", "-emit-llvm", "-o-", "-")
	load(t, packtest.Rewritten(t, text, []string{"enzyme"})).
		Expect(`string_attribute(Function, 0, "enzyme_type", _)`, packtest.Expected{"@apart": true})
}

func TestTypeTreesOfRust(t *testing.T) {
	rustc := llvmtest.Program(t, "rustc")
	const source = `
#[repr(C)] pub struct Point { x: f64, y: f64 }
pub enum Shape { Circle(f64), Square(f64), Empty }
pub trait Area { fn area(&self) -> f64; }
#[no_mangle] pub fn slices(a: &[f64], b: &[Point]) -> usize { a.len() + b.len() }
#[no_mangle] pub fn pointers(a: Box<f32>, b: Option<&f64>, c: *const u8, d: &std::mem::MaybeUninit<f64>) -> f32 { std::hint::black_box((b, c, d)); *a }
#[no_mangle] pub fn enums(a: Option<f64>, b: &Shape) { std::hint::black_box((a, b)); }
#[no_mangle] pub fn object(a: &dyn Area) -> f64 { a.area() }
#[no_mangle] pub fn pair(a: [f32; 2]) -> f32 { a[0] }
#[repr(C)] pub struct Counted { all: [f64; 3], count: i64 }
#[no_mangle] pub fn mean(a: &Counted) -> f64 { a.all.iter().sum::<f64>() / a.count as f64 }
#[no_mangle] pub fn swap(a: &mut Counted, b: &mut Counted) { std::mem::swap(a, b) }
#[no_mangle] pub fn vector(a: &Vec<f64>) -> usize { a.len() }`
	const integer, double = "{[-1]:Integer}", "{[-1]:Pointer, [-1,0]:Float@double}"
	for _, level := range []string{"0", "3"} {
		t.Run(level, func(t *testing.T) {
			t.Parallel()
			command := exec.CommandContext(t.Context(), rustc, "--crate-type=lib", "-Awarnings", "-g", "-Copt-level="+level, "--emit=llvm-ir", "-o", "-", "-")
			command.Stdin, command.Dir = strings.NewReader(source), t.TempDir()
			text, err := command.Output()
			if err != nil {
				t.Fatal(err)
			}
			doubles := "{[-1]:Pointer, [-1,-1]:Float@double}"
			counted := "{[-1]:Pointer, [-1,0]:Float@double, [-1,8]:Float@double, [-1,16]:Float@double, " + integerBytes("-1,", 24, 8) + "}"
			expectProven(t, string(text), map[string][]string{
				"mean":     {counted},
				"swap":     {counted, counted},
				"slices":   {doubles, integer, doubles, integer},
				"pointers": {"{[-1]:Pointer, [-1,0]:Float@float}", double, "{[-1]:Pointer}", double},
				"enums":    {integer, "{[-1]:Float@double}", "{[-1]:Pointer, " + integerBytes("-1,", 0, 8) + ", [-1,8]:Float@double}"},
				"pair":     {"{[-1]:Float@float}"},
				"vector": {"{[-1]:Pointer, " + integerBytes("-1,", 0, 8) + ", [-1,8]:Pointer, [-1,8,-1]:Float@double, " +
					integerBytes("-1,", 16, 8) + "}"},
			})
			s := load(t, string(text))
			s.Expect(`param(P, "@object", _), types.entry(P, Path, "Integer", _)`, packtest.Expected{})
		})
	}
}

func TestPayloadOfARustEnumIsNoProvenPointer(t *testing.T) {
	const module = `target triple = "x86_64-unknown-linux-gnu"
define double @get(i1 noundef %is_reference, ptr noundef %payload) {
  br i1 %is_reference, label %reference, label %number
reference:
  %x = load double, ptr %payload
  ret double %x
number:
  ret double 0.0
}
!llvm.ident = !{!0}
!0 = !{!"rustc version 1.95.0"}
`
	const goal = `types.proven_tree("@get:%payload", Tree)`
	load(t, module).Expect(goal, packtest.Expected{"{}": true})
	load(t, strings.ReplaceAll(module, "rustc", "clang")).Expect(goal, packtest.Expected{"{[-1]:Pointer}": true})
}

// TestTypeTreesOfLargeInputs has inputs on which an entry for each byte, or for each path of a
// recursive type, would never end.
func TestTypeTreesOfLargeInputs(t *testing.T) {
	const n = 10000
	for name, test := range map[string]struct{ body, goal, row string }{
		"many fields": {
			packtest.Repeat(n, func(i int) string {
				return fmt.Sprintf("  %%f%d = getelementptr inbounds i8, ptr %%p, i64 %d\n  store double %%x, ptr %%f%[1]d\n", i, 8*i)
			}) + "  %last = load i64, ptr %f9999\n",
			`types.tree("@f:%last", Tree)`, "{[-1]:Float@double}",
		},
		"one index into many fields": {
			"  %i = fptosi double %x to i64\n" + packtest.Repeat(n/5, func(i int) string {
				return fmt.Sprintf("  %%f%d = getelementptr [10000 x double], ptr %%p, i64 %%i, i64 %[1]d\n  store double %%x, ptr %%f%[1]d\n", i)
			}),
			`types.entry("@f:%f1999", [ -1, 0], Type, "proven")`, "Float@double",
		},
		"long chain": {
			"  %v0 = bitcast double %x to i64\n" + packtest.Repeat(n, func(i int) string { return fmt.Sprintf("  %%v%d = freeze i64 %%v%d\n", i+1, i) }),
			`types.proven_tree("@f:%v10000", Tree)`, "{[-1]:Float@double}",
		},
		"points to itself": {
			packtest.Repeat(16, func(i int) string {
				return fmt.Sprintf("  %%f%d = getelementptr inbounds i8, ptr %%p, i64 %d\n  store ptr %%p, ptr %%f%[1]d\n", i, 8*i)
			}),
			`types.entry("@f:%p", [ -1, 0, 0, 0, 0, 0], Type, _)`, "Pointer",
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			text := "define void @f(ptr %p, double %x) {\n" + test.body + "  ret void\n}\n"
			load(t, text).Expect(test.goal, packtest.Expected{test.row: true})
			// A tree of the greatest depth takes the first term. Quadratic work would take thousands of rows for each line.
			if rows, lines := packtest.RowsDerived(t, text, test.goal), strings.Count(text, "\n"); rows > int64(300_000+200*lines) {
				t.Errorf("%d rows for %d lines", rows, lines)
			}
		})
	}
}

func load(t *testing.T, text string) packtest.Module { return packtest.Load(t, text, "") }
