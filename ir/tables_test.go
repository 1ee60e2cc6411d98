package ir_test

import (
	"strings"
	"testing"

	"github.com/irdl/irdl/ir"
)

func TestLargeInitialisersAreDecodedOnDemand(t *testing.T) {
	array := "[5001 x i32] [" + strings.Repeat("i32 7, ", 5000) + "i32 8]"
	for _, constant := range []string{array, "{ [5001 x i32] } { " + array + " }", "<{ [5001 x i32] }> <{ " + array + " }>"} {
		for _, suffix := range []string{"", ", comdat($c), align 4"} {
			m, err := ir.Parse("a.ll", "$c = comdat any\n@g = global "+constant+suffix+"\n")
			if err != nil {
				t.Fatal(err)
			}
			if len(m.Constants()) > 0 || !m.Globals[0].Defined() {
				t.Errorf("at first there are %d constants, and defined is %v", len(m.Constants()), m.Globals[0].Defined())
			}
			if initial, err := m.Initializer(&m.Globals[0]); err != nil || m.Constant(initial).Spelling != constant {
				t.Errorf("%.30s%s is misread: %v", constant, suffix, err)
			}
		}
	}
}

func TestErrorsInGlobals(t *testing.T) {
	for text, want := range map[string]string{
		"@g = global [5001 x ptr] [" + strings.Repeat("ptr @g, ", 5000) + "\nptr @h]": "2:5: undefined global @h",
		"@g = global i8 0, comdat($c)":                                "1:19: undefined comdat $c",
		"$f = comdat any\n@g = global i8 0, comdat":                   "2:19: undefined comdat $g",
		"$c = comdat any\n$\"c\" = comdat any":                        "2:1: comdat $c is defined twice",
		"@g = global i8388607 " + strings.Repeat("9", ir.MaxDigits+1): "1:22: this integer has more than 100000 digits, which is irdl's limit",
	} {
		if got := brief(decodeAll("a.ll", text)); got != want {
			t.Errorf("%.40s: got %s, want %s", text, got, want)
		}
	}
}
