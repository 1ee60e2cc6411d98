package ir_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/irdl/irdl/ir"
)

// alikeFunctions has lines that differ only in their names, among them names that are no operands.
func alikeFunctions() string {
	var text strings.Builder
	for i := range 120 {
		fmt.Fprintf(&text, `%%T%[1]d = type { i%[2]d }
@g%[1]d = global i8 0
!%[1]d = !{}
define void @f%[1]d(ptr %%T%[1]d, ptr %%struct.p, ptr %%"q", ptr %%0) {
  %%2 = load %%T%[1]d, ptr %%T%[1]d, !a !%[1]d, !dbg !%[3]d, !b !%[4]d
  %%3 = load %%T%[1]d, ptr %%struct.p
  %%x%[1]d = load i8, ptr %%"q", !a !{!%[3]d}, !b !%[4]d
  store ptr getelementptr (i8, ptr @g%[3]d, i64 1), ptr @g%[4]d
  store ptr @g%[3]d, ptr @g%[4]d
  store float 0.1, ptr %%0
  store ptr blockaddress(@"f0", %%"end"), ptr %%0
    #dbg_assign(ptr %%late, !%[3]d, !DIExpression(), !%[1]d, ptr @g%[3]d, !DIExpression(), !%[4]d)
  call void @llvm.dbg.value(metadata ptr %%0, metadata !%[3]d, metadata !DIExpression()), !dbg !%[4]d
  call void asm "%%%[1]d !%[3]d", ""()
  call void %%0(metadata !%[3]d) [ "x"(ptr %%0) ]
  call void @f%[3]d()
%[5]s  invoke void @f%[4]d()
          to label %%end unwind label %%end
end:
  %%late = alloca i8
%[6]s  ret void
}
`, i, i+1, i/2, i/3, []string{"", "nounwind\n"}[i%2], []string{"", ", align 2\n"}[i%2])
	}
	return text.String()
}

// describe lists what a function's code holds, with indices that count from its start.
func describe(code *ir.Code, function ir.Ref) (lines []string) {
	firstBlock, endBlock := code.BlocksOf(function)
	first, end := int(code.Blocks[firstBlock].First), int(code.Blocks[endBlock-1].End)
	add := func(owner ir.Ref, what ...any) {
		if owner.Index() >= first && owner.Index() < end {
			lines = append(lines, fmt.Sprintln(owner.Index()-first, what))
		}
	}
	for i := first; i < end; i++ {
		inst, ref := code.Insts[i], ir.MakeRef(ir.KindInst, i)
		add(ref, inst.Span, inst.Op, inst.Number, inst.Type, inst.TypeOperand, inst.Location)
		for at, operand := range code.OperandsOf(i) {
			add(ref, operand-ir.Ref(map[ir.Kind]int{ir.KindInst: first, ir.KindBlock: firstBlock}[operand.Kind()]), code.OperandTypes[int(inst.FirstOperand)+at])
		}
	}
	for _, use := range code.Traits {
		add(use.Owner, use.Slot, use.Trait)
	}
	for _, attachment := range code.Attachments {
		add(attachment.Owner, attachment.Name, attachment.Node)
	}
	for _, bundle := range code.Bundles {
		add(bundle.Inst, bundle.Tag, bundle.First, bundle.End)
	}
	for _, r := range code.Records {
		add(r.Inst, r.Callee, r.Variable, r.Expression, r.AddressExpression, r.AssignID, r.Values)
	}
	return lines
}

// A small function that is decoded alone gets no patterns.
func TestPatternsChangeNothing(t *testing.T) {
	for _, text := range []string{alikeFunctions(), strings.ReplaceAll(alikeFunctions(), "\n", "\r\n")} {
		m := parse(t, text)
		code, err := m.Code()
		if err != nil {
			t.Fatal(err)
		}
		if got := len(m.RoundedFloats()); got != 120 {
			t.Errorf("%d floats are noted as rounded", got)
		}
		for i := range 120 {
			function := m.LookupGlobal(fmt.Sprint("f", i))
			alone, err := m.Body(function)
			if err != nil {
				t.Fatal(err)
			}
			if got, want := fmt.Sprint(describe(code, function)), fmt.Sprint(describe(alone, function)); got != want {
				t.Fatalf("@f%d: got\n%s\nwant\n%s", i, got, want)
			}
		}
	}
}

func TestAnInstructionLikeAnEarlierOneHasItsOwnErrors(t *testing.T) {
	const line = "store ptr @g59, ptr @g39\n"
	for wrong, want := range map[string]string{
		"store ptr @g59, ptr @h\n":             "undefined global @h",
		"store ptr @g59, ptr @g39\n i8\n":      "unknown instruction 'i8'",
		"%v = store ptr @g59, ptr @g39\n":      "no result to name",
		"%v = alloca i8\n%v = alloca i8\n":     "%v is defined twice",
		"load i8, ptr %0\nload i8, ptr %end\n": "%end is a block, not a value",
		"load i8, ptr %0\nload i8, ptr %77\n":  "undefined value %77",
	} {
		if got := brief(decodeAll("a.ll", strings.Replace(alikeFunctions(), line, wrong, 1))); !strings.Contains(got, want) {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
