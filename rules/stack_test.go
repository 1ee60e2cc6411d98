package rules_test

import (
	"regexp"
	"strconv"
	"testing"

	"github.com/irdl/irdl"
	"github.com/irdl/irdl/internal/llvm/llvmtest"
	"github.com/irdl/irdl/ir"
)

const framesSource = `
struct record { long long words[12]; };
void use(void *), take(struct record);
struct small { int words[12]; };
void take_small(struct small);
void coerces(struct small *s) { take_small(*s); use(0); }
void empty(void) {}
void buffers(void) { char a[100]; int b[50]; double c; use(a); use(b); use(&c); }
void passes(struct record *r) { char a[24]; use(a); take(*r); take(r[1]); }
`

// Where no slots are overlaid, a frame in the IR lacks only the return address, saved registers and alignment.
func TestFramesAreCloseToThoseOfTheBackEnd(t *testing.T) {
	const added = 32
	for _, target := range []string{"x86_64-linux-gnu", "thumbv7m-none-eabi", "i386-linux-gnu"} {
		text := llvmtest.Run(t, "clang", framesSource, "--target="+target, "-O1", "-S", "-emit-llvm", "-o-", "-xc", "-")
		remarks := llvmtest.Run(t, "llc", text, "-filetype=null", "-pass-remarks-output=-", "-pass-remarks-filter=prologepilog")
		module, err := ir.Parse("frames.ll", text)
		if err != nil {
			t.Fatal(err)
		}
		result, err := irdl.NewDatabase(irdl.Options{}, module).Query(t.Context(), "function(F, Name), stack.frame(F, Bytes)")
		if err != nil || result.Len() != 4 {
			t.Fatalf("%s: want four frames: %v", target, err)
		}
		for row := range result.Strings() {
			match := regexp.MustCompile(`(?s)Function: +` + row[1] + `\n.*?NumStackBytes: +'(\d+)'`).FindStringSubmatch(remarks)
			if match == nil {
				t.Fatalf("%s: llc says nothing of %s:\n%s", target, row[1], remarks)
			}
			ours, _ := strconv.Atoi(row[2])
			theirs, _ := strconv.Atoi(match[1])
			if ours < theirs-added || ours > theirs+added {
				t.Errorf("%s: %s has a frame of %d bytes, and llc gives it %d", target, row[1], ours, theirs)
			}
		}
	}
}
