package sil_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/irdl/irdl/ir/sil"
)

func texts(tokens []sil.Token) string {
	var all []string
	for _, token := range tokens {
		all = append(all, token.Text)
	}
	return strings.Join(all, " ")
}

func TestInstructions(t *testing.T) {
	for line, want := range map[string]string{ // opcode, marks, operands and labels
		"br error(%0 : $Int)": "br [] %0 / error",
		"cond_br %0, bb1(%0 : $(Int, Int)) !true_count(3), error !false_count(1)":                      "cond_br [] %0 %0 / bb1 error",
		`switch_enum %0, case #E.a!enumelt: bb1 !case_count(2), default error, forwarding: @owned`:     "switch_enum [] %0 / bb1 error",
		`switch_value %0 : $Builtin.Int1, case %0: bb1, loc "bb0":1:2, scope 3`:                        "switch_value [] %0 %0 / bb1",
		"checked_cast_br [exact] Pair<A, B> in %0 : $Pair<A, B> to (A) -> B, bb1, error":               "checked_cast_br [exact] %0 / bb1 error",
		"try_apply %0<A, B>(undef) : $<τ_0_0, τ_0_1> (τ_0_0) -> @error E, normal bb1, error bb1":       "try_apply [] %0 undef / bb1 bb1",
		"yield (%0 : $A, %0 : $B), resume bb1, unwind error":                                           "yield [] %0 %0 / bb1 error",
		"dynamic_method_br %0 : $AnyObject, #X.f!foreign, bb1, error":                                  "dynamic_method_br [] %0 / bb1 error",
		"switch_enum %0 : $E, // first\n    case #E.a!enumelt: bb1,\n    case #E.b!enumelt: error":     "switch_enum [] %0 / bb1 error",
		"copy_addr [take] %0 to [init] %0 : $*T\n  unreachable":                                        "copy_addr [take init] %0 %0 / ",
		`%1 = string_literal utf8 "%9 \" // {"` + "\n  unreachable":                                    "string_literal []  / ",
		"%1 = from_the_future /* %8 /* %9 */ */ %0\n  unreachable":                                     "from_the_future [] %0 / ",
		"debug_value undef, let, name \"n\", transform {\nbb0:\n  %5 = x\n  return %5\n}\nunreachable": "debug_value [] undef / ",
	} {
		functions, err := sil.Parse("a.sil", "sil @f : $(Int) -> () {\nbb0(%0 : $Int):\n  "+line+"\nbb1:\n  unwind\nerror:\n  unwind\n}\n")
		if err != nil {
			t.Errorf("%s:\n%v", line, err)
			continue
		}
		inst := functions[0].Blocks[0].Insts[0]
		if got := fmt.Sprint(inst.Opcode, " ", inst.Marks, " ", texts(inst.Operands), " / ", texts(inst.Labels)); got != want {
			t.Errorf("%s:\ngot  %s\nwant %s", line, got, want)
		}
	}
}

func TestOutline(t *testing.T) {
	functions, err := sil.Parse("a.sil", `sil_stage raw
struct S {
  sil_looking_member
  func f() { print("}") }
}
sil_scope 1 { loc "a.swift":1:1 parent @box : $() -> () }
sil @forward : $() -> ()
sil hidden [_semantics "a:b"] [ossa] @$s1a3boxyyF : $() -> @owned { var Int } {
[%0: noescape **]
[global: ]
entry: unreachable
} // end sil function '$s1a3boxyyF'
sil @forward : $() -> ()
{
bb0:
  unreachable }
sil_vtable S {
  #S.f: (S) -> () -> () : @forward
}
sil public_external @elsewhere : $() -> { let Int }`)
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, f := range functions {
		got = append(got, fmt.Sprint(f.Linkage, " ", f.Name, " ", len(f.Blocks)))
	}
	if want := []string{"hidden $s1a3boxyyF 1", "public forward 1", "public_external elsewhere 0"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestErrors(t *testing.T) {
	const head = "sil @f : $() -> () {\nbb0:\n"
	for _, test := range [][2]string{
		{"int main() {}", "1:1: error: this is not SIL: no line starts with sil or sil_stage; have the compiler write it (swiftc -emit-sil)"},
		{"sil_stage raw\n\x00", "2:1: error: this is not SIL text: it has the byte 0x00"},
		{"sil_stage raw\rsil @f", "1:14: error: this line ends in a bare carriage return; save the file with LF or CRLF"},
		{"sil_stage raw /* ", "1:15: error: this comment is never closed"},
		{"sil_vtable C {\n", "1:14: error: this '{' is never closed; is the file cut short?"},
		{head + "  debug_value\u00a0undef\n}", "3:14: error: this is a no-break or other special space; type a plain one"},
		{"sil_stage raw\n}", "2:1: error: this '}' closes nothing"},
		{"sil_stage raw\n%0 = tuple ()", "2:1: error: this instruction is in no function"},
		{"sil hidden @f", "1:1: error: expected a function's name and type, such as @f : $() -> ()"},
		{"sil @f : $() -> () {\n}", "1:20: error: this function has no block"},
		{"sil @f : $() -> () {\n  unwind\n}", "2:3: error: expected a block's label, such as bb0:"},
		{"sil @f : $() -> () {\nbb0(%0):\n  unwind\n}", "2:5: error: expected an argument such as %0 : $Int"},
		{head + "  unwind\n", "1:20: error: this function is never closed; is the file cut short?"},
		{head + "  unwind\n" + head + "  unwind\n}", "1:20: error: this function is never closed; is the file cut short?"},
		{head + "  unwind\n}\n" + head + "  unwind\n}", "5:1: error: @f is defined twice"},
		{head + "  %0 = tuple ()\n}", "2:1: error: this block does not end in a terminator"},
		{head + "  unwind\n  unwind\n}", "4:3: error: this follows the unwind that ends its block"},
		{head + "  return %7\n}", "3:10: error: undefined value %7"},
		{head + "  br bb9\n}", "3:6: error: undefined block bb9"},
		{head + "  cond_br undef\n}", "3:3: error: this cond_br names no block"},
		{head + "  unwind\nbb0:\n  unwind\n}", "4:1: error: bb0 is defined twice"},
		{head + "  %0 = x\n  %0 = x\n  unwind\n}", "4:3: error: %0 is defined twice"},
		{head + "  (a, %1) = x\n}", "3:4: error: expected the name of a result, such as %0"},
		{head + "  %0 = 'x'\n}", "3:3: error: expected an instruction"},
		{head + "  tuple (]\n}", "3:9: error: this '(' is closed by ']'"},
		{head + "  apply undef()\n}", "3:3: error: expected a callee, its arguments, a colon and a function type after apply"},
		{head + "  debug_value undef, name \"x\n}", "3:27: error: this string is never closed"},
		{head + "  debug_value undef, name x\n}", "3:22: error: expected a string after name"},
		{head + "  debug_value $Int, name \"x\"\n}", "3:3: error: a debug_value needs one operand"},
		{head + "  alloc_stack $Int, name \"x\"\n}", "3:3: error: an alloc_stack needs one result"},
		{head + "  unwind, loc \"a\":1\n}", `3:11: error: expected a location such as loc "a.swift":1:2`},
		{head + "  unwind, scope one\n}", "3:17: error: expected a number"},
	} {
		_, err := sil.Parse("a.sil", test[0])
		if got, _, _ := strings.Cut(fmt.Sprint(err), "\n"); got != "a.sil:"+test[1] {
			t.Errorf("%q:\ngot  %s\nwant a.sil:%s", test[0], got, test[1])
		}
	}
}
