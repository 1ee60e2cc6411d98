package constant_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/irdl/irdl/internal/llvm/llvmtest"
	"github.com/irdl/irdl/rules/internal/packtest"
)

const views = `
observed(Call, Value) :- call(Call, "@observe"), call_arg(Call, 0, Value), inst(Call, Block, _), constant.executable(Block).
found(Call, Number) :- observed(Call, Value), constant.integer(Value, Number).
written(Call, Number) :- call(Call, "@observe"), call_arg(Call, 0, Value), int_value(Value, Number).
alive(Call) :- call(Call, "@observe"), inst(Call, Block, _), cfg.reachable(Block).
`

// sccp also keeps ranges, so it finds more: about a tenth here, where values are few and small.
func TestConstantsAreThoseOfSCCP(t *testing.T) {
	text := packtest.RandomModule()
	before := packtest.Load(t, text, views)
	promoted := packtest.Load(t, llvmtest.Run(t, "opt", text, "-S", "-passes=mem2reg"), views)
	after := packtest.Load(t, llvmtest.Run(t, "opt", text, "-S", "-passes=mem2reg,sccp"), views)

	found := before.Rows("found(Call, Number)")
	packtest.Same(t, "before and after mem2reg", found, promoted.Rows("found(Call, Number)"))
	alive := after.Rows("alive(Call)")
	packtest.None(t, "wrongly dead", packtest.Missing(alive, before.Rows("observed(Call, _)")))

	written := after.Rows("written(Call, Number), alive(Call)")
	for _, row := range packtest.Missing(found, written) {
		if call, _, _ := strings.Cut(row, " | "); len(packtest.Missing([]string{call}, alive)) == 0 {
			t.Errorf("sccp does not find %s", row)
		}
	}
	missed := packtest.Missing(written, found)
	t.Logf("missed %d of %d", len(missed), len(written))
	if len(missed)*5 >= len(written) {
		t.Errorf("missed %d of sccp's %d constants", len(missed), len(written))
	}
}

func TestFoldingAgreesWithLLVM(t *testing.T) {
	var text strings.Builder
	count := 0
	function := func(result, format string, args ...any) {
		count++
		fmt.Fprintf(&text, "define %s @f%d() {\n%%x = %s\nret %[1]s %%x\n}\n", result, count, fmt.Sprintf(format, args...))
	}
	for bits, numbers := range map[int][]int64{1: {0, 1}, 8: {0, 1, 7, 8, 127, -128, -3, -1}, 64: {0, 1, 3, 63, 1<<63 - 1, -1 << 63, -7, -1}} {
		integer := fmt.Sprint("i", bits)
		for _, a := range numbers {
			for _, b := range numbers {
				for opcode := range strings.FieldsSeq("add sub mul and or xor shl lshr ashr sdiv srem udiv urem") {
					if bits > 1 || opcode != "sdiv" && opcode != "srem" { // in i1, LLVM gives the overflow of -1 / -1 a value
						function(integer, "%s %s %d, %d", opcode, integer, a, b)
					}
				}
				for predicate := range strings.FieldsSeq("eq ne slt sle sgt sge ult ule ugt uge") {
					function("i1", "icmp %s %s %d, %d", predicate, integer, a, b)
				}
			}
			if bits < 33 {
				function("i33", "zext %s %d to i33", integer, a)
				function("i33", "sext %s %d to i33", integer, a)
			}
			if bits > 1 {
				function("i1", "trunc %s %d to i1", integer, a)
				function("i5", "trunc %s %d to i5", integer, a)
			}
		}
	}
	const returned = `returned(Function, Value) :- inst(Return, Block, "ret"), block(Block, Function), operand(Return, 0, Value).
found(Function, Number) :- returned(Function, Value), constant.integer(Value, Number).
written(Function, Number) :- returned(Function, Value), int_value(Value, Number).`
	folded := llvmtest.Run(t, "opt", text.String(), "-S", "-passes=instsimplify")
	packtest.Same(t, "results", packtest.Load(t, text.String(), returned).Rows("found(F, N)"), packtest.Load(t, folded, returned).Rows("written(F, N)"))
}
