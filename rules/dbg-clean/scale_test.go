package dbgclean_test

import (
	"fmt"
	"testing"

	"github.com/irdl/irdl/rules/internal/packtest"
)

const use = "  call void @f(i32 0)\n"

// patterns give the record with a number.
var patterns = map[string]func(i int) string{
	"one-run":   func(i int) string { return fmt.Sprintf("#dbg_value(i32 %d, !0, !DIExpression(), !1)\n", i) },
	"repeats":   func(i int) string { return fmt.Sprintf("#dbg_value(i32 %d, !0, !DIExpression(), !1)\n%s", i/2, use) },
	"undefined": func(int) string { return "#dbg_value(i32 poison, !0, !DIExpression(), !1)\n" + use },
	"fragments": func(i int) string { return fragment(8*i, 8) },
	"sizes":     func(i int) string { return fragment(i*(i+1)/2, i+1) },
	"suspends": func(int) string {
		return "#dbg_value(i32 %a, !0, !DIExpression(), !1)\n  call void (...) @llvm.coro.suspend.retcon.isVoid()\n"
	},
}

func fragment(from, size int) string {
	return fmt.Sprintf("#dbg_value(i8 0, !0, !DIExpression(DW_OP_LLVM_fragment, %d, %d), !1)\n", from, size)
}

func oneBlock(records string) string {
	return "define void @f(i32 %a) presplitcoroutine {\n" + records +
		"  ret void\n}\n!0 = !DILocalVariable(scope: !2)\n!1 = !DILocation(scope: !2)\n!2 = !DISubprogram()\n"
}

func TestRowsGrowWithTheRecords(t *testing.T) {
	for name, record := range patterns {
		t.Run(name, func(t *testing.T) {
			packtest.GrowsLinearly(t, "dbg_clean.redundant(Record)", 1000, func(n int) string { return oneBlock(packtest.Repeat(n, record)) })
		})
	}
}

// The fragments lie side by side, and the last record assigns the first of them again.
func TestManyFragmentSizes(t *testing.T) {
	module := oneBlock(packtest.Repeat(5000, patterns["sizes"]) + fragment(0, 1))
	packtest.Load(t, module, "").Expect("dbg_clean.overwritten(Record), ir_line(Record, Line)", packtest.Expected{"@f:%0:0#0 | 2": true})
}

func BenchmarkOneBlock(b *testing.B) {
	for name, record := range patterns {
		for _, count := range []int{10_000, 100_000} {
			text := oneBlock(packtest.Repeat(count, record))
			b.Run(fmt.Sprint(name, "/", count), func(b *testing.B) {
				for b.Loop() {
					clean(b, text)
				}
			})
		}
	}
}
