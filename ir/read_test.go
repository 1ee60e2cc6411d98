package ir_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/irdl/irdl/internal/llvm/llvmtest"
	"github.com/irdl/irdl/ir"
)

func parse(tb testing.TB, text string) *ir.Module {
	tb.Helper()
	m, err := ir.Parse("a.ll", text)
	if err != nil {
		tb.Fatal(err)
	}
	return m
}

func TestEmptyModule(t *testing.T) {
	if code, err := parse(t, "; nothing").Code(); err != nil || len(code.Insts) != 0 {
		t.Errorf("got %v, %v", code, err)
	}
}

// The outline is scanned in stretches that start at lines like these.
func TestLinesThatOnlyLookLikeDefinitions(t *testing.T) {
	const count = 20000
	decoys := strings.Repeat("\n@decoy = global i8 0\n!7 = !{}\ndefine void @decoy() {", count)
	m := parse(t, `module asm "`+decoys+`" /*`+decoys+"*/\ndefine void @f() {"+
		strings.Repeat("\ncall void\n@f(), !note\n!0", count)+"\nret void }\n!0 = !{}")
	code, err := m.Code()
	if err != nil || len(m.Globals) != 1 || len(m.Nodes) != 1 || len(code.Insts) != count+1 {
		t.Errorf("%d globals, %d nodes, %v", len(m.Globals), len(m.Nodes), err)
	}
}

func TestBitcode(t *testing.T) {
	bitcode := llvmtest.Run(t, "llvm-as", "@answer = global i32 42")
	m, err := ir.Read(t.Context(), "a.bc", strings.NewReader(bitcode))
	if err != nil {
		t.Fatal(err)
	}
	initial, err := m.Initializer(&m.Globals[0])
	if err != nil {
		t.Fatal(err)
	}
	if got := m.Constant(initial).Spelling; !m.Bitcode || got != "i32 42" {
		t.Errorf("got %s, Bitcode %v", got, m.Bitcode)
	}
	_, err = ir.Read(t.Context(), "a.bc", strings.NewReader(bitcode[:len(bitcode)/2]))
	if message := fmt.Sprint(err); !strings.HasPrefix(message, "a.bc: the bitcode is damaged or cut short at byte ") {
		t.Error(message)
	}
}

func TestOpenKeepsEveryByte(t *testing.T) {
	for _, lines := range []int{1, 200000} {
		var text strings.Builder
		for i := range lines {
			fmt.Fprintf(&text, "!%d = !{} ; a comment\r\n", i)
		}
		path := filepath.Join(t.TempDir(), "naïve name.ll")
		if err := os.WriteFile(path, []byte(text.String()), 0o600); err != nil {
			t.Fatal(err)
		}
		if m, err := ir.Open(t.Context(), path); err != nil || m.Text != text.String() || len(m.Nodes) != lines {
			t.Errorf("%d lines: %v", lines, err)
		}
	}
}

func TestParts(t *testing.T) {
	m := parse(t, `define internal noundef i8 @f(ptr nonnull %p, i8) #0 !dbg !0 {
  %r = tail call zeroext i8 @f(ptr align 4 getelementptr inbounds (i8, ptr @f, i8 1), i8 2) cold, !note !0
  #dbg_value(!DIArgList(i8 %r), !0, !DIExpression(), !0)
  call void @llvm.dbg.value(metadata !{}, i64 0, metadata !0, metadata !DIExpression())
  switch i8 %r, label %1 [ i8 3, label %1 ]
}
!0 = !{}`)
	kinds := []string{"operand", "label", "trait", "place", "attachment", "arguments", "field", "type"}
	for ref, want := range map[ir.Ref][]string{
		m.LookupGlobal("f"): {
			"trait 0 linkage: internal", "trait -1 noundef: noundef", "place -1 after noundef", "type 0: i8",
			"trait 0 nonnull: nonnull", "place 0 after nonnull", "place 1 after i8", "arguments 0: (ptr nonnull %p, i8)",
			"place -2 after i8)", "trait -2: #0", "attachment 0 dbg: !dbg !0 / !0",
		},
		ir.MakeRef(ir.KindInst, 0): {
			"trait 0 tail: tail", "trait -1 zeroext: zeroext", "place -1 after zeroext", "type 0: i8", "operand -1: @f",
			"trait 0 align: align 4", "place 0 after 4",
			"operand 0: ptr align 4 getelementptr inbounds (i8, ptr @f, i8 1) / getelementptr inbounds (i8, ptr @f, i8 1)",
			"place 1 after i8", "operand 1: i8 2 / 2",
			"arguments 0: (ptr align 4 getelementptr inbounds (i8, ptr @f, i8 1), i8 2)",
			"trait -2 cold: cold", "place -2 after cold", "attachment 0 note: !note !0 / !0",
		},
		ir.MakeRef(ir.KindInst, 1): {
			"operand 0: i8 %r / %r", "field 0 value: !DIArgList(i8 %r)", "field 0 variable: !0",
			"field 0 expression: !DIExpression()", "field 0 location: !0",
			"arguments 0: (!DIArgList(i8 %r), !0, !DIExpression(), !0)",
		},
		ir.MakeRef(ir.KindInst, 2): {
			"place -1 after call", "type 0: void", "field 0 value: metadata !{} / !{}", "field 0 offset: i64 0",
			"field 0 variable: metadata !0 / !0", "field 0 expression: metadata !DIExpression() / !DIExpression()",
			"arguments 0: (metadata !{}, i64 0, metadata !0, metadata !DIExpression())", "place -2 after !DIExpression())",
		},
		ir.MakeRef(ir.KindInst, 3): {"operand 0: i8 %r / %r", "label 0: label %1 / %1", "operand 1: i8 3 / 3", "label 1: label %1 / %1"},
	} {
		parts, err := m.Parts(ref)
		var got []string
		for _, part := range parts {
			line := strings.TrimSpace(fmt.Sprint(kinds[part.Kind], " ", part.Slot, " ", part.Name))
			if before := m.Text[:part.Span.Start]; part.Kind == ir.PartAttributePlace {
				line += " after" + before[strings.LastIndexByte(before, ' '):]
			} else {
				line += ": " + m.Slice(part.Span)
			}
			if part.Value.End != 0 && part.Value != part.Span {
				line += " / " + m.Slice(part.Value)
			}
			got = append(got, line)
		}
		if err != nil || !slices.Equal(got, want) {
			t.Errorf("got %v\n%s\nwant\n%s", err, strings.Join(got, "\n"), strings.Join(want, "\n"))
		}
	}
}

func TestMentions(t *testing.T) {
	m := parse(t, `%0 = type { i8 }
@target = global ptr blockaddress(@f, %3)
define void @before(i8 %x) { ret void }
define i8 @f(%0 %0, i8) {
  br label %3 ; %3
3:
  %4 = phi i8 [ %1, %2 ], [ %5, %3 ]
  extractvalue %0 %0, 0
  br label %3
}`)
	mentions, err := m.Mentions(m.LookupGlobal("f"))
	if err != nil {
		t.Fatal(err)
	}
	marked := m.Text
	for _, mention := range slices.Backward(mentions) {
		mark := fmt.Sprintf("%c%d", "   pbi"[mention.Ref.Kind()], mention.Ref.Index())
		if mention.Definition {
			mark = strings.ToUpper(mark)
		}
		marked = marked[:mention.Span.Start] + "<" + mark + ">" + marked[mention.Span.End:]
	}
	want := `%0 = type { i8 }
@target = global ptr blockaddress(@f, %<b2>)
define void @before(i8 %x) { ret void }
define i8 @f(%0 %<P1>, i8<P2>) {
  <B1>br label %<b2> ; %3
<B2>:
  %<I2> = phi i8 [ %<p2>, %<b1> ], [ %<i3>, %<b2> ]
  <I3>extractvalue %0 %<p1>, 0
  br label %<b2>
}`
	if marked != want {
		t.Errorf("got\n%s\nwant\n%s", marked, want)
	}
}

func TestQuotingAgreesWithLLVM(t *testing.T) {
	for _, name := range []string{"plain-1._", "1st", "a b", "a$", `back\slash "quote"`, "é\n\xFF"} {
		spelled := ir.QuoteName(name)
		printed := llvmtest.Run(t, "opt", "@"+ir.Quote(name)+" = global i8 0", "-S")
		if !strings.Contains(printed, "\n@"+spelled+" =") || ir.Unquote(spelled) != name {
			t.Errorf("%q is spelled %s; LLVM prints %s", name, spelled, printed)
		}
	}
}

func TestStringsAreSpelledAsLLVMPrintsThem(t *testing.T) {
	for _, written := range []string{`"ab"`, `"\61b"`, `"\0a\\"`, `"\5C\22"`, `"\FF\"`, `"\g"`, `"\0"`, `"é"`, "\"\t\n\""} {
		got, _ := parse(t, "").ParseInterned("[2 x i8] c" + written)
		if printed := llvmtest.Run(t, "opt", "@g = global [2 x i8] c"+written, "-S"); !strings.HasSuffix(printed, "global "+got.Spelling+"\n") {
			t.Errorf("%s is spelled %s; LLVM prints %s", written, got.Spelling, printed)
		}
	}
}
