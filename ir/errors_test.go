package ir_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/irdl/irdl/diag"
	"github.com/irdl/irdl/ir"
)

// decodeAll returns the first error in a text.
func decodeAll(name, text string) error {
	m, err := ir.Parse(name, text)
	if err != nil {
		return err
	}
	if err := m.DecodeValues(); err != nil {
		return err
	}
	_, err = m.Metadata(nil)
	return err
}

func brief(err error) string {
	var message *diag.Message
	if !errors.As(err, &message) {
		return fmt.Sprint(err)
	}
	return fmt.Sprintf("%d:%d: %s", message.Line, message.Column, message.Text)
}

// inBody puts a line second in a function.
func inBody(line string) string {
	return "define void @f(i32 %a, ptr %p) {\n" + line + "\nret void\n}\n"
}

func TestErrorShowsTheLineAndACaret(t *testing.T) {
	want := "a.ll:2:20: error: undefined value %b\n  %x = add i32 %a, %b\n                   ^"
	if err := decodeAll("a.ll", inBody("  %x = add i32 %a, %b")); fmt.Sprint(err) != want {
		t.Errorf("got\n%v\nwant\n%s", err, want)
	}
}

func TestErrorsInTheOutline(t *testing.T) {
	for text, want := range map[string]string{
		"define void @f() {\n  ret void\n":                          "1:18: this '{' is never closed; is the file cut short?",
		"!0 = !DIFile(filename: \"a":                                "1:24: this string is never closed; is the file cut short?",
		"!0 = !DIFile(filename: \"a)\n!1 = !{!\"b\"}\n!2 = !{!\"c}": "1:24: this string is not closed on its line",
		"!0 = !DIFile":                            "1:13: expected '(', but the definition ends here",
		"!0 = !{}\n!1":                            "2:3: expected '=', but the definition ends here",
		"@g = global i32":                         "1:16: expected a value, but the definition ends here",
		"; a\rdeclare void @f()\r":                "1:4: " + diag.BareReturn,
		"define void @f()":                        "1:17: expected '{', but the definition ends here",
		"declare void @f() /* x":                  "1:19: this comment is never closed",
		inBody("call void @f(i32 1"):              "2:13: this '(' is never closed",
		inBody("ret void]"):                       "2:9: this ']' closes nothing",
		inBody("") + "}":                          "5:1: this '}' closes nothing",
		inBody("") + "ret void":                   "5:1: expected the end of the definition, found 'ret'",
		inBody("") + "%x = add i32 1, 2":          "5:6: expected 'type' (an instruction must be inside a function), found 'add'",
		inBody("fence seq_cst, !dbg !7"):          "2:21: undefined metadata !7",
		"!0 = !{!0, !4000000000}":                 "1:12: undefined metadata !4000000000",
		"!0 = !{!99999999999999999999}":           "1:9: expected a number from 0 to 4294967295",
		"!0 = !{}\n!0 = !{}":                      "2:1: !0 is defined twice",
		"@g = global i8 0\ndeclare void @\"g\"()": "2:14: @g is defined twice",
		"%T = type {}\n%T = type opaque":          "2:1: type %T is defined twice",
		"@g = global %T zeroinitializer":          "1:13: undefined type %T",
		"@g = global ptr @h":                      "1:17: undefined global @h",
		"@g = global i0 0":                        "1:13: the width of a type must be from 1 to 8388608 bits",
		"@g = global float 1":                     "1:19: '1' is not a value of type float",
		"@g = global i8 1.5":                      "1:16: '1.5' is not a value of type i8",
		"@g = i8 0":                               "1:6: expected 'global', 'constant', 'alias' or 'ifunc', found 'i8'",
		"declare int @f()":                        "1:9: expected a type, found 'int'",
		"declare void @f()\nnonsense":             "2:1: expected the end of the definition, found 'nonsense'",
		`target datalayout = "e-p:64"`:            `1:21: "p:64" in the data layout is malformed`,
		`@g = addrspace("B") global i8 0`:         `1:16: expected a number, "A", "G", "P" or a name from the data layout, found '"B"'`,
		"@g = global half +snan(0x200)":           "1:18: '+snan(0x200)' is not a value of type half",
		"!0 = metadata !{}":                       "1:6: this is the metadata syntax of LLVM 3.5 and earlier; irdl reads 3.7 and later",
	} {
		if _, err := ir.Parse("a.ll", text); brief(err) != want {
			t.Errorf("%s\ngot  %s\nwant %s", text, brief(err), want)
		}
	}
}

func TestErrorsInBodiesAndMetadata(t *testing.T) {
	for text, want := range map[string]string{
		inBody("%x = lode i32, ptr %p"):                   "2:6: unknown instruction 'lode'; did you mean load?",
		inBody("call void @f()\nteleport ptr %p"):         "3:1: unknown instruction 'teleport'",
		inBody("#dbg_wish(i32 %a)"):                       "2:1: unknown debug record '#dbg_wish'",
		inBody("%x = add i32 %a %a"):                      "2:17: expected ',', found '%a'",
		inBody("%x = add int %a, 1"):                      "2:10: expected a type, found 'int'",
		inBody("%x = icmp i32 %a, 1"):                     "2:11: expected a keyword for the predicate, found 'i32'",
		inBody("%x = add i32 %a, é"):                      "2:18: unexpected character 'é'",
		inBody("call void @g()"):                          "2:11: undefined global @g",
		inBody("br label %out"):                           "2:10: undefined block %out",
		inBody("br label %a"):                             "2:10: %a is a value, not a block",
		inBody("%x = add i32 %0, 1"):                      "2:14: %0 is a block, not a value",
		inBody("%a = add i32 1, 1"):                       "2:2: %a is defined twice in this function",
		inBody("%0 = add i32 1, 1"):                       "2:2: %0 is out of order: the next free number is 1",
		inBody("%x = store i32 1, ptr %p"):                "2:1: this instruction has no result to name",
		inBody("fence seq_cst\nnext:"):                    "3:1: the block before this has no terminator, such as 'ret' or 'br'",
		inBody("fence"):                                   "3:1: expected an ordering, such as 'seq_cst', found 'ret'",
		inBody("%x = extractvalue { i8 } undef, 1"):       "2:33: { i8 } has no element at this index",
		inBody("store ptr blockaddress(@f, %no), ptr %p"): "2:28: undefined block %no",
		inBody("store { i32 } { i32 %a }, ptr %p"):        "2:21: expected a constant, found '%a'",
		"define void @f() {}":                             "1:19: a function's body needs at least one block",
		"!0 = !DIFile(filename: \"a\", 3)":                "1:29: expected a field's name and a colon, found '3'",
		"!0 = !DIFile(filename: )":                        "1:24: expected a value, found ')'",
		"!0 = !{1}":                                       "1:8: expected metadata or a typed value, found '1'",
		"!0 = !DIExpression(!0)":                          "1:20: expected an operator or a number, found '!0'",
	} {
		if got := brief(decodeAll("a.ll", text)); got != want {
			t.Errorf("%s\ngot  %s\nwant %s", text, got, want)
		}
	}
}

func TestFilesThatAreNotIR(t *testing.T) {
	const advice = "have the compiler write IR (clang -S -emit-llvm, rustc --emit=llvm-ir)"
	for _, file := range []struct{ name, text, want string }{
		{"a.o", "\x7FELF\x02\x01", "1:1: this is an ELF object file or executable, not LLVM IR text or bitcode; " + advice},
		{"a.a", "!<arch>\n/ 0", "1:1: this is an archive, not LLVM IR text or bitcode; " +
			"its members are read only if it is named by its path"},
		{"a.ll", "\xFF\xFE;\x00", "1:1: this is UTF-16 text, not LLVM IR text or bitcode; save it as UTF-8"},
		{"a.c", "// A program.\nint main() {}", "1:1: this is C source, not LLVM IR; " + advice},
		{"a.cpp", "\n#include <map>", "2:1: this is C++ source, not LLVM IR; " + advice},
		{"-", "int main() {}", "1:1: this is not LLVM IR: expected a definition, such as 'define', 'declare', " +
			"'@name =' or '!0 =', found 'int'; if it is source code, " + advice},
	} {
		if got := brief(decodeAll(file.name, file.text)); got != file.want {
			t.Errorf("%s\ngot  %s\nwant %s", file.name, got, file.want)
		}
	}
}

func TestNestingLimit(t *testing.T) {
	for name, nest := range map[string]func(depth int) string{
		"arrays": func(n int) string {
			return "declare " + strings.Repeat("[1 x ", n) + "i8" + strings.Repeat("]", n) + " @f()"
		},
		"vectors": func(n int) string {
			return "declare " + strings.Repeat("<1 x ", n) + "i8" + strings.Repeat(">", n) + " @f()"
		},
		"pointers": func(n int) string { return "declare i8" + strings.Repeat("*", n) + " @f()" },
		"constants": func(n int) string {
			return "@g = global " + strings.Repeat("i8 add (i8 1, ", n) + "i8 1" + strings.Repeat(")", n)
		},
		"metadata": func(n int) string { return "!0 = " + strings.Repeat("!{", n) + strings.Repeat("}", n) },
	} {
		if err := decodeAll("a.ll", nest(ir.MaxNesting-2)); err != nil {
			t.Errorf("%s: %s", name, brief(err))
		}
		const want = "nested more than 500 deep, which is irdl's limit"
		if got := brief(decodeAll("a.ll", nest(1_000_000))); !strings.HasSuffix(got, want) {
			t.Errorf("%s: %s", name, got)
		}
	}
}

func TestTypeNamesThatDoubleAreRefused(t *testing.T) {
	text := "%t0 = type i8\n"
	for i := range 100 {
		text += fmt.Sprintf("%%t%d = type [1 x {%%t%d, %%t%[2]d}]\n", i+1, i)
	}
	if got := brief(decodeAll("a.ll", text)); !strings.HasSuffix(got, "too large to write out; make its parts named structs") {
		t.Error(got)
	}
}

func TestEmptyFile(t *testing.T) {
	_, err := ir.Read(t.Context(), "a.ll", strings.NewReader(""))
	if brief(err) != "1:1: the file is empty; did the command that writes it fail?" {
		t.Error(err)
	}
}

func TestSizeLimit(t *testing.T) {
	path := filepath.Join(t.TempDir(), "sparse.ll")
	if err := errors.Join(os.WriteFile(path, nil, 0o600), os.Truncate(path, ir.MaxSize+1)); err != nil {
		t.Fatal(err)
	}
	_, err := ir.Open(t.Context(), path)
	if want := "1:1: the module is larger than 1 GiB, which is irdl's limit; cut it up with llvm-split"; brief(err) != want {
		t.Error(err)
	}
}

func TestEveryTruncationOfAFunctionIsAnError(t *testing.T) {
	text := "define i32 @f(i32 %a) !dbg !0 {\n  %x = add i32 %a, 1 ; one\n  ret i32 %x\n}\n!0 = !DISubprogram(name: \"f\")"
	for length := 1; length < len(text); length++ {
		if _, err := ir.Parse("a.ll", text[:length]); err == nil {
			t.Errorf("no error for %q", text[:length])
		}
	}
}

func TestFirstErrorOfALargeModuleIsReported(t *testing.T) {
	var text strings.Builder
	for i := range 20000 {
		fmt.Fprintf(&text, "define i32 @f%d() {\n  ret i32 %%missing%[1]d\n}\n", i)
	}
	if got := brief(decodeAll("a.ll", text.String())); got != "2:11: undefined value %missing0" {
		t.Error(got)
	}
}
