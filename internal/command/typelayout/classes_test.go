package typelayout_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/irdl/irdl/internal/command/typelayout"
)

// TestWhatDebugInfoLeavesOut has no variables, so that all must be inferred. Clang vouches for the numbers.
func TestWhatDebugInfoLeavesOut(t *testing.T) {
	types := read(t, compile(t, `
struct Bytes { char at[3]; };
struct Guarded { char lock; _Atomic(Bytes) value; char tag; };
struct Header { Header(); long id; char kind; };
struct Packet { [[no_unique_address]] Header header; char flags; int *body; };
struct Root { short count; };
struct Branch : virtual Root { char mark; };
struct Leaf : Branch { int weight; };
struct __attribute__((packed)) Pair { long first, second; };
struct Unsure { Pair pair; char a; int b; char c; int d; char e; int f; char g; int h; };
static_assert(sizeof(Guarded) == 12 && __builtin_offsetof(Packet, flags) == 9 && sizeof(Leaf) == 24 && alignof(Unsure) == 4);
Guarded *a; Packet *b; Leaf *c; Unsure *d;`, "-xc++", "-std=c++20", "--target=x86_64-linux-gnu"))
	for name, want := range map[string]string{
		"Guarded": "member 0+1, hole 1+3, member 4+4, member 8+1, padding 9+3, could be 8",
		"Packet":  "member 0+9, member 9+1, hole 10+6, member 16+8",
		"Leaf":    "base 0+9, hole 9+3, member 12+4, base 16+2, padding 18+6",
		// Sorted, it would take 40 bytes if Pair were not packed, and does take 36.
		"Unsure": "member 0+16, member 16+1, hole 17+3, member 20+4, member 24+1, hole 25+3, member 28+4, " +
			"member 32+1, hole 33+3, member 36+4, member 40+1, hole 41+3, member 44+4",
	} {
		found, err := types.Find(name)
		if err != nil {
			t.Fatal(err)
		}
		if got := sketch(found[0]); got != want {
			t.Errorf("%s is\n%s, want\n%s", name, got, want)
		}
	}
}

func sketch(layout typelayout.Layout) string {
	var words []string
	for _, part := range layout.Parts {
		words = append(words, fmt.Sprintf("%s %d+%d", part.Role, part.Offset/8, part.Bits/8))
	}
	if layout.Smaller != nil {
		words = append(words, fmt.Sprint("could be ", layout.Smaller.Size))
	}
	return strings.Join(words, ", ")
}
