package forbidden_test

import (
	"fmt"
	"testing"

	"github.com/irdl/irdl/rules/internal/packtest"
)

func TestALongChainTakesLinearlyManyRows(t *testing.T) {
	const rules = `Use forbidden! forbidden.root("f0"). forbidden.callee("malloc").`
	for want, piece := range map[string]string{
		"forbidden-call":     "define void @f#(ptr %p) {\ncall void @f^(ptr %p)\nret void\n}\n",
		"forbidden-possible": "@taken# = global ptr @f^\ndefine void @f#(ptr %p) {\ncall void %p(ptr %p)\nret void\n}\n",
	} {
		t.Run(want, func(t *testing.T) {
			t.Parallel()
			module := func(size int) string {
				return packtest.Pieces(size, piece) + fmt.Sprintf("define void @f%d(ptr %%p) {\n%%new = call ptr @malloc(i64 1)\nret void\n}\ndeclare ptr @malloc(i64)\n", size)
			}
			packtest.GrowsLinearly(t, "finding(Rule, Place, _)", 200, module, rules)
			packtest.Load(t, module(200), rules).Expect(`finding(Rule, Place, _), Rule != "forbidden-unresolved", Rule != "forbidden-unknown"`,
				packtest.Expected{want + " | @f200:%new": true})
		})
	}
}
