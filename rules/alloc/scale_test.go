package alloc_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/irdl/irdl/rules/internal/packtest"
)

// On these modules the textbook rules derive a row for each pair of pieces. In their text, SIZE is the number of pieces.
var shapes = map[string]struct {
	size      int
	module    func(pieces func(string) string) string
	goal, row string
}{
	"one cell holds everything": {300, func(pieces func(string) string) string {
		return "@cell = internal global ptr null\ndefine void @fill() {\n" + pieces("store ptr @g#, ptr @cell\n") +
			"ret void\n}\ndefine void @f() {\n" + pieces("%p# = load ptr, ptr @cell\n%x# = load i8, ptr %p#\n") + "ret void\n}"
	}, `alloc.operation("@f:%x7", Mode, _, _), !alloc.unknown("@f:%x7", _), !alloc.only("@f:%x7", _, _)`, "read"},
	"wide struct": {300, func(pieces func(string) string) string {
		return "define void @f() {\n%s = alloca [SIZE x ptr]\n" +
			pieces("%a# = getelementptr ptr, ptr %s, i64 #\nstore ptr @g#, ptr %a#\n%p# = load ptr, ptr %a#\n") + "ret void\n}"
	}, `alloc.points_to("@f:%p123", Object, _)`, "@g123"},
	"array of wide structs": {300, func(pieces func(string) string) string {
		return "define void @f(i64 %i) {\n%s = alloca [9 x [SIZE x ptr]]\n" +
			pieces("%a# = getelementptr [SIZE x ptr], ptr %s, i64 %i, i64 #\nstore ptr @g#, ptr %a#\n%p# = load ptr, ptr %a#\n") + "ret void\n}"
	}, `alloc.points_to("@f:%p123", Object, _)`, "@g123"},
	"long cycle of calls": {150, func(pieces func(string) string) string {
		return pieces("define internal void @f#(ptr %p) {\ncall void @f^(ptr %p)\nret void\n}\n") +
			"define internal void @fSIZE(ptr %p) {\ncall void @f0(ptr %p)\ncall void @use(ptr %p)\nret void\n}\n" +
			"define internal void @use(ptr %p) {\n%x = load i8, ptr %p\nret void\n}\n" +
			"define void @main() {\n" + pieces("call void @f#(ptr @g#)\n") + "ret void\n}"
	}, `alloc.touches(Load, _, "@g123"), !alloc.unknown(Load, _)`, "@use:%x"},
	"chain that passes on a new local at each level": {300, func(pieces func(string) string) string {
		return pieces("define internal void @f#(ptr %p) {\n%local = alloca i8\n%x = load i8, ptr %p\n"+
			"call void @f^(ptr %local)\ncall void @f^(ptr %p)\nret void\n}\n") + "define internal void @fSIZE(ptr %p) {\nret void\n}"
	}, `alloc.only("@f1:%x", Mode, Object), !alloc.unknown("@f299:%x", _)`, "read | @f0:%local"},
	"many calls through one table": {300, func(pieces func(string) string) string {
		return "@table = internal constant [SIZE x ptr] [" + strings.TrimSuffix(pieces("ptr @f#,"), ",") + "]\n" +
			pieces("define internal ptr @f#(ptr %p) {\nret ptr %p\n}\n") + "define void @main(i64 %i) {\n" +
			pieces("%a# = getelementptr ptr, ptr @table, i64 %i\n%f# = load ptr, ptr %a#\n%p# = call ptr %f#(ptr @g0)\n") + "ret void\n}"
	}, `alloc.points_to("@main:%p123", Object, _)`, "@g0"},
	"cursor in a huge buffer": {300, func(func(string) string) string {
		return "@buffer = internal global [SIZE000000 x i8] zeroinitializer\n@cursor = internal global ptr @buffer\n" +
			"define void @f() {\n%p = load ptr, ptr @cursor\n%q = getelementptr i8, ptr %p, i64 4\nstore ptr %q, ptr @cursor\n" +
			"%x = load i8, ptr %p\nret void\n}"
	}, `alloc.offsets("@f:%x", _, Object, First, _, Stride)`, "@buffer | 0 | 4"},
}

func TestLargeInputsTakeLinearlyManyRows(t *testing.T) {
	for name, shape := range shapes {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			module := func(size int) string {
				pieces := func(piece string) string { return packtest.Pieces(size, piece) }
				return pieces("@g# = internal global i8 0\n") + strings.ReplaceAll(shape.module(pieces), "SIZE", fmt.Sprint(size))
			}
			packtest.GrowsLinearly(t, shape.goal, shape.size, module)
			packtest.Load(t, module(shape.size), "").Expect(shape.goal, packtest.Expected{shape.row: true})
		})
	}
}
