package ir_test

import (
	"strings"
	"testing"

	"github.com/irdl/irdl/ir"
)

func TestPlainDataIsDecodedOnDemand(t *testing.T) {
	array := "[2 x i32] [i32 7, i32 8]"
	for _, constant := range []string{array, `[4 x i8] c"@\22\\\00"`, "{ [2 x i32] } { " + array + " }", "<{ [2 x i32] }> <{ " + array + " }>"} {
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
		"@g = global [2 x ptr] [ptr @g,\nptr @h]":                     "2:5: undefined global @h",
		"@g = global [2 x i8] [i8 0,\ni8 0.5]":                        "2:4: '0.5' is not a value of type i8",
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
