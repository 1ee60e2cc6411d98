package ir_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/irdl/irdl/internal/llvm/llvmtest"
)

// LLVM 22 reads neither f0x nor a decimal that needs rounding, but it folds the casts that mean the same.
func TestFloatsAreRoundedAndSpelledAsLLVMDoes(t *testing.T) {
	var constants []string
	var probes strings.Builder
	add := func(kind, written, cast string) {
		fmt.Fprintf(&probes, "define %s @f%d() {\n%%x = %s to %[1]s\nret %[1]s %%x\n}\n", kind, len(constants), cast)
		constants = append(constants, kind+" "+written)
	}
	random := rand.New(rand.NewPCG(1, 2))
	for i, kind := range []string{"half", "bfloat", "float", "double"} {
		width := max(16, 8<<i)
		for range 300 {
			bits := random.Uint64() >> (64 - width) >> (random.IntN(4) / 3 * random.IntN(width))
			add(kind, fmt.Sprintf("f0x%0*X", width/4, bits), fmt.Sprintf("bitcast i%d %d", width, bits))
			if decimal := fmt.Sprintf("%.*fe%+d", 1+random.IntN(5), random.NormFloat64(), random.IntN(90)-48); width < 64 {
				add(kind, decimal, "fptrunc double "+decimal)
			} else {
				add(kind, decimal, "bitcast double "+decimal)
			}
		}
	}
	for _, special := range [][3]string{
		{"double", "+inf", "i64 u0x7FF0000000000000"}, {"double", "-qnan", "i64 u0xFFF8000000000000"},
		{"double", "+snan(0x1)", "i64 u0x7FF0000000000001"}, {"float", "-nan(0x1)", "i32 u0xFFC00001"},
		{"float", "+snan(0x200000)", "i32 u0x7FA00000"}, {"half", "-inf", "i16 u0xFC00"}, {"bfloat", "+qnan", "i16 u0x7FC0"},
		{"float", "-0x1.8p+1", "i32 u0xC0400000"}, {"half", "0x1.0p-24", "i16 1"}, {"half", "-0.0", "i16 u0x8000"},
		{"double", "0.7", "double 0.7"}, {"double", "1.0e23", "double 1.0e23"}, {"double", "zeroinitializer", "i64 0"}, {"half", "0x3FF0000000000000", "i16 u0x3C00"},
	} {
		add(special[0], special[1], "bitcast "+special[2])
	}
	m := parse(t, "")
	folded := strings.Split(llvmtest.Run(t, "opt", probes.String(), "-S", "-passes=instsimplify"), "ret ")[1:]
	for i, constant := range constants {
		want, _, _ := strings.Cut(folded[i], "\n")
		for _, written := range []string{constant, want} {
			if got, _ := m.ParseInterned(written); got.Spelling != want {
				t.Errorf("%s is spelled %q; LLVM has %s", written, got.Spelling, want)
			}
		}
	}
}
