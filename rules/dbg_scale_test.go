package rules_test

import (
	"fmt"
	"testing"
)

func TestDbgOnLargeInputs(t *testing.T) {
	const n = 5000
	newSubject(t, largeCoroutines["reassigned"](n)).expect(`dbg.value("@f:%how4000", _, _, _, Value)`, rowSet{"@f:%v4001": true})
	newSubject(t, largeCoroutines["conditional"](n)).expect(`dbg.holds(At, "!4002", _, _, _)`, rowSet{"@f:%set4000:0": true})
	newSubject(t, largeCoroutines["fragments"](n)).expect("dbg.coverage(_, Variables, _, InScope, Covered)", rowSet{"1 | 2 | 2": true})
}

// Each copy of g is inlined into the one before, and has a variable and one instruction of its own.
func TestDbgOnDeepInlining(t *testing.T) {
	const n = 10000
	s := newSubject(t, "define void @f() {\n"+repeat(n, func(i int) string {
		return fmt.Sprintf("  #dbg_value(i64 0, !1, !DIExpression(), !%d)\n  fence seq_cst, !dbg !%[1]d\n", 3+i)
	})+"  ret void\n}\n!0 = distinct !DISubprogram(name: \"g\")\n!1 = !DILocalVariable(scope: !0)\n!2 = !DILocation(scope: !0)\n"+
		repeat(n, func(i int) string {
			return fmt.Sprintf("!%d = distinct !DILocation(scope: !0, inlinedAt: !%d)\n", 3+i, 2+i)
		}))
	const all = n * (n + 1) / 2
	s.expect("dbg.coverage(_, Variables, _, InScope, Covered)", rowSet{fmt.Sprint(n, " | ", all, " | ", all): true})
	s.expect(`inlining.total("g", Copies, Instructions)`, rowSet{fmt.Sprint(n, " | ", all): true})
}

// The fragments lie side by side, and the last record assigns the first of them again.
func TestDbgCleanOnManyFragmentSizes(t *testing.T) {
	const n = 50000
	s := newSubject(t, "define void @f() {\n"+repeat(n+1, func(i int) string {
		return fmt.Sprintf("  #dbg_value(i64 %d, !1, !DIExpression(DW_OP_LLVM_fragment, %d, %d), !2)\n", i, i%n*(i%n+1)/2, i%n+1)
	})+"  ret void\n}\n!0 = distinct !DISubprogram()\n!1 = !DILocalVariable(scope: !0)\n!2 = !DILocation(scope: !0)\n")
	s.expect("dbg_clean.overwritten(Record), ir_line(Record, Line)", rowSet{"@f:%0:0#0 | 2": true})
}
