package extent_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/irdl/irdl/internal/llvm/llvmtest"
	"github.com/irdl/irdl/rules/internal/packtest"
)

// Each function has two nested loops and one store, and Go runs the same loops to learn how far the store goes.
func TestLoopsOverrunAsTheyDoWhenRun(t *testing.T) {
	var source strings.Builder
	expected := packtest.Expected{}
	for seed := range uint64(150) {
		random := rand.New(rand.NewPCG(seed, 0))
		first, outer, step := random.IntN(3), 3+random.IntN(6), 1+random.IntN(3)
		inner, slope := 9+random.IntN(3), random.IntN(3)-1
		row, shift := random.IntN(4), random.IntN(3)
		last := 0
		for i := first; i < outer; i += step {
			for j := range inner + slope*i {
				last = max(last, row*i+j+shift)
			}
		}
		length := last + random.IntN(4) - 1
		if last >= length {
			expected.Add(fmt.Sprint("@f", seed), fmt.Sprint(2*(last+1-length)))
		}
		fmt.Fprintf(&source, "short a%d[%d];\nvoid f%[1]d(void) { for (int i = %[3]d; i < %d; i += %d) for (int j = 0; j < %d + %d * i; j++) a%[1]d[%[8]d * i + j + %d] = 1; }\n",
			seed, length, first, outer, step, inner, slope, row, shift)
	}
	text := llvmtest.Run(t, "clang", source.String(), "-xc", "-", "-w", "-S", "-emit-llvm", "-o", "-", "-Xclang", "-disable-O0-optnone")
	const rules = `overrun(Function, Bytes) :- extent.overrun(Access, _, _, _, Bytes, /certain), cfg.function_of(Access, Function).`
	for _, module := range []string{text, llvmtest.Run(t, "opt", text, "-S", "-passes=mem2reg")} {
		packtest.Load(t, module, rules).Expect("overrun(Function, Bytes)", expected)
	}
}

func TestWorkGrowsLinearly(t *testing.T) {
	const prelude = `@text = constant [3 x i8] c"ab\00"
declare ptr @strcat(ptr, ptr)
declare ptr @strcpy(ptr, ptr)
declare i64 @strlen(ptr)
declare i1 @input()
`
	body := func(piece string) func(int) string {
		return func(size int) string {
			return prelude + "define void @f(i64 %n, ptr %from) {\n%a = alloca [100000 x i8]\ncall ptr @strcpy(ptr %a, ptr @text)\nbr label %b0\n" +
				packtest.Pieces(size, piece) + fmt.Sprintf("b%d:\nbr label %%done\ndone:\nret void\n}\n", size)
		}
	}
	for name, module := range map[string]func(int) string{
		"appends": body("b#:\n%c# = call i1 @input()\nbr i1 %c#, label %t#, label %b^\nt#:\ncall ptr @strcat(ptr %a, ptr @text)\nbr label %b^\n"),
		"guards":  body("b#:\n%p# = getelementptr i8, ptr %a, i64 %n\nstore i8 0, ptr %p#\n%c# = icmp ult i64 %n, 1#\nbr i1 %c#, label %b^, label %done\n"),
		"strings": body("b#:\n%s# = alloca [8 x i8]\ncall ptr @strcpy(ptr %s#, ptr @text)\n%l# = call i64 @strlen(ptr %s#)\nbr label %b^\n"),
		"calls": func(size int) string {
			return packtest.Pieces(size, "define void @f#(ptr %p, i64 %n) {\n%q = getelementptr i8, ptr %p, i64 %n\nstore i8 0, ptr %q\n"+
				"call void @f^(ptr %p, i64 %n)\ncall void @f^(ptr %p, i64 1)\nret void\n}\n") +
				fmt.Sprintf("declare void @f%d(ptr, i64)\ndefine void @top() {\n%%a = alloca [8 x i8]\ncall void @f0(ptr %%a, i64 2)\nret void\n}\n", size)
		},
	} {
		t.Run(name, func(t *testing.T) { packtest.GrowsLinearly(t, "extent.overrun(Access, _, _, _, _, _)", 100, module) })
	}
}
