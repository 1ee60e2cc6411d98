package ir_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/irdl/irdl/ir"
)

// largeFunction has named and numbered values, with uses both near and far, before and after them.
func largeFunction(name string, blocks int) string {
	var text strings.Builder
	fmt.Fprintf(&text, "define i32 @%s(i32 %%a, i32) { ;;;;\n  br label %%b0\n", name)
	for i := range blocks {
		far := (i + blocks/2) % blocks
		fmt.Fprintf(&text, "b%d:\n  %%v%[1]d = add nsw i32 %%v%d, %%%d\n  call i32 @%s(i32 %%a, i32 %[1]d) [ \"x\"(i32 %%0) ], !n !{}\n",
			i, far, 2+far, name)
		fmt.Fprintf(&text, "  br label %%b%d\n", far)
	}
	return text.String() + "}\n"
}

func TestLargeFunctionsAreReadAsSmallOnesAre(t *testing.T) {
	small := "define void @%s() {\n  ret void\n}\n"
	text := fmt.Sprintf(small, "before") + largeFunction("f", 12000) + largeFunction("g", 10000) + fmt.Sprintf(small, "after")
	for name, text := range map[string]string{
		"as printed":                 text,
		"with an order of uses":      strings.Replace(text, "\n}\ndefine i32 @g", "\nuselistorder i32 %a, { 1, 0 }\n}\ndefine i32 @g", 1),
		"with lines like new blocks": strings.ReplaceAll(text, "!n !{}", "!n !N(\nb: 1)"),
	} {
		var shapes [2][]string
		// A block comment keeps a function from being cut.
		for i, m := range [...]*ir.Module{parse(t, text), parse(t, strings.ReplaceAll(text, ";;;;", "/**/"))} {
			code, err := m.Code()
			if err != nil {
				t.Fatal(err)
			}
			for index, inst := range code.Insts {
				operands := slices.DeleteFunc(slices.Clone(code.OperandsOf(index)), func(r ir.Ref) bool { return r.Kind() == ir.KindConstant })
				shapes[i] = append(shapes[i], fmt.Sprint(inst.Span, inst.Number, inst.Block, code.Blocks[inst.Block.Index()], operands))
			}
		}
		if !slices.Equal(shapes[0], shapes[1]) {
			t.Errorf("%s: the code differs", name)
		}
	}
}

func TestFirstErrorOfALargeFunctionIsReported(t *testing.T) {
	text := strings.NewReplacer("%v5 =", "%v4 =", "%v9000 = add", "%v9000 = ad").Replace(largeFunction("f", 12000))
	if got := brief(decodeAll("a.ll", text)); got != "24:4: %v4 is defined twice in this function" {
		t.Error(got)
	}
}
