package memory_test

import (
	"fmt"
	"testing"

	"github.com/irdl/irdl/rules/internal/packtest"
)

// A shape is a function of many like pieces. In a piece, # is its number and ^ the next.
var shapes = map[string]struct{ piece, last string }{
	"one variable, set on many branches": {
		"b#:\n%p# = load ptr, ptr %shared\n%c# = icmp eq ptr %p#, null\nbr i1 %c#, label %b^, label %t#\n" +
			"t#:\n%q# = getelementptr i8, ptr %p#, i64 1\nstore i8 0, ptr %q#\nstore ptr %q#, ptr %shared\nbr label %b^\n", "ret void"},
	"many variables in a loop": {
		"b#:\nstore ptr %in, ptr %v#\nbr i1 %flag, label %t#, label %j#\nt#:\nstore ptr null, ptr %v#\nbr label %j#\n" +
			"j#:\n%p# = load ptr, ptr %v#\nstore i8 0, ptr %p#\nbr label %b^\n", "br label %b0"},
	"many variables and early exits": {
		"b#:\nstore ptr %in, ptr %v#\n%p# = load ptr, ptr %v#\n%n# = load i8, ptr %p#\n%c# = icmp eq i8 %n#, 0\nbr i1 %c#, label %out, label %b^\n", "ret void"},
	"one long chain": {
		"b#:\n%p# = load ptr, ptr %shared\n%q# = getelementptr i8, ptr %p#, i64 1\nstore ptr %q#, ptr %shared\nstore i8 0, ptr %q#\nbr label %b^\n", "ret void"},
}

func function(piece, last string, pieces int) string {
	return fmt.Sprintf("define void @f(ptr %%in, i1 %%flag) {\n%%shared = alloca ptr\n%sstore ptr %%in, ptr %%shared\nbr label %%b0\n%sb%d:\n%s\nout:\nret void\n}\n",
		packtest.Pieces(pieces, "%v# = alloca ptr\n"), packtest.Pieces(pieces, piece), pieces, last)
}

func TestTheBasePacksDeriveLinearlyManyRows(t *testing.T) {
	const goal = "memory.access(Inst, _, Pointer, _), pointer.offset(Pointer, Base, _), inst(Inst, Block, _), " +
		"constant.executable(Block), !guard.zero(Block, Pointer), !memory.address_taken(Base)"
	for name, shape := range shapes {
		t.Run(name, func(t *testing.T) {
			packtest.GrowsLinearly(t, goal, 400, func(size int) string { return function(shape.piece, shape.last, size) })
		})
	}
}
