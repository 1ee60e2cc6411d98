package dbg_test

import (
	"fmt"
	"testing"

	"github.com/irdl/irdl/rules/internal/packtest"
)

// In deepInlining, each copy of g is inlined into the one before, and has a variable and one instruction of its own.
func deepInlining(n int) string {
	return "define void @f() {\n" + packtest.Repeat(n, func(i int) string {
		return fmt.Sprintf("  #dbg_value(i64 0, !1, !DIExpression(), !%d)\n  fence seq_cst, !dbg !%[1]d\n", 3+i)
	}) + "  ret void\n}\n!0 = distinct !DISubprogram(name: \"g\")\n!1 = !DILocalVariable(scope: !0)\n!2 = !DILocation(scope: !0)\n" +
		packtest.Repeat(n, func(i int) string {
			return fmt.Sprintf("!%d = distinct !DILocation(scope: !0, inlinedAt: !%d)\n", 3+i, 2+i)
		})
}

func TestDeepInlining(t *testing.T) {
	const (
		n               = 1000
		all             = n * (n + 1) / 2
		coverage, total = "dbg.coverage(_, Variables, _, InScope, Covered)", `inlining.total("g", Copies, Instructions)`
	)
	m := packtest.Load(t, deepInlining(n), "")
	m.Expect(coverage, packtest.Expected{fmt.Sprint(n, " | ", all, " | ", all): true})
	m.Expect(total, packtest.Expected{fmt.Sprint(n, " | ", all): true})
	for _, goal := range []string{coverage, total, "dbg.shown(_, Variable, CallSite)"} {
		packtest.GrowsLinearly(t, goal, n, deepInlining)
	}
}
