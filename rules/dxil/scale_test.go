package dxil_test

import (
	"fmt"
	"testing"

	"github.com/irdl/irdl/rules/internal/packtest"
)

const assign = "store i8 0, ptr %%slot%s\n#dbg_assign(i8 0, !0, !DIExpression(DW_OP_LLVM_fragment, %d, 8), !3, ptr %%slot, !DIExpression(), !1)\n"

// patterns give the record with a number.
var patterns = map[string]func(i int) string{
	"values": func(i int) string {
		return fmt.Sprintf("#dbg_value(i32 %d, !0, !DIExpression(), !1)\nfence seq_cst\n", i)
	},
	"stored":   func(i int) string { return fmt.Sprintf(assign, ", !DIAssignID !3", 8*i) },
	"unstored": func(i int) string { return fmt.Sprintf(assign, "", 8*i) },
}

func aroundOneSlot(records string) string {
	return "define void @f() {\n%slot = alloca [100000 x i8], !DIAssignID !4\n" +
		"#dbg_assign(i1 poison, !0, !DIExpression(), !4, ptr %slot, !DIExpression(), !1)\nstore ptr %slot, ptr null\n" +
		records + "ret void\n}\n!0 = !DILocalVariable(scope: !2, type: !DIBasicType(size: 800000))\n" +
		"!1 = !DILocation(scope: !2)\n!2 = !DISubprogram()\n!3 = distinct !DIAssignID()\n!4 = distinct !DIAssignID()\n"
}

func TestRowsGrowWithTheRecords(t *testing.T) {
	for name, record := range patterns {
		t.Run(name, func(t *testing.T) {
			packtest.GrowsLinearly(t, "dxil.lowered(Record, _, _, _)", 500, func(n int) string { return aroundOneSlot(packtest.Repeat(n, record)) })
		})
	}
}

func BenchmarkDXIL(b *testing.B) {
	for name, record := range patterns {
		for _, count := range []int{10_000, 100_000} {
			module := aroundOneSlot(packtest.Repeat(count, record))
			for _, pack := range dxilPacks {
				b.Run(fmt.Sprint(pack, "/", name, "/", count), func(b *testing.B) {
					for b.Loop() {
						packtest.Rewritten(b, module, []string{pack})
					}
				})
			}
		}
	}
}
