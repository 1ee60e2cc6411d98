package rules_test

import (
	"fmt"
	"strings"
	"testing"
)

// repeat joins the text for each number from 0 up to n.
func repeat(n int, text func(i int) string) string {
	var out strings.Builder
	for i := range n {
		out.WriteString(text(i))
	}
	return out.String()
}

// TestLargeInputs gives the packs inputs on which a quadratic rule would derive 10^8 rows.
func TestLargeInputs(t *testing.T) {
	const n = 10000
	for name, test := range map[string]struct {
		module string
		rows   map[string]string // the only row of each goal
	}{
		"nested loops": {
			"define void @f(i1 %c) {\n  br label %head0\n" + repeat(n, func(i int) string {
				return fmt.Sprintf("head%d:\n  br label %%head%d\n", i, i+1) +
					fmt.Sprintf("latch%d:\n  br i1 %%c, label %%head%[1]d, label %%latch%d\n", i, i-1)
			}) + "head10000:\n  br label %latch9999\nlatch-1:\n  ret void\n}\n",
			map[string]string{
				`cfg.loop_depth("@f:%head10000", Depth)`:  "10000",
				`cfg.loop_parent("@f:%head5000", Parent)`: "@f:%head4999",
				`cfg.ipdom("@f:%latch5000", Block)`:       "@f:%latch4999",
			},
		},
		"call chain": {
			repeat(n, func(i int) string {
				return fmt.Sprintf("define void @f%d() {\n  call void @f%d()\n  ret void\n}\n", i, max(1, (i+1)%n))
			}),
			map[string]string{
				"function(F, _), !calls.recursive(F)":         "@f0",
				`function(F, _), !calls.reaches("@f9999", F)`: "@f0",
			},
		},
		"wide struct": {
			"%s = type { i8" + strings.Repeat(", i32, i8", n/2) + " }\n",
			map[string]string{`layout.field_offset("%s", 10000, Bytes)`: "40000", `layout.size("%s", Bytes)`: "40004"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			s := newSubject(t, test.module)
			for goal, row := range test.rows {
				s.expect(goal, rowSet{row: true})
			}
		})
	}
}
