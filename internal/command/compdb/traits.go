package compdb

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/irdl/irdl/internal/lazy"
)

// abiTraits are the choices in which two compilers for one machine may differ. Clang must make each as GCC does.
var abiTraits = []struct{ what, expression string }{
	enumSize:          {"the size of an enum", "sizeof(enum small)"},
	charIsUnsigned:    {"whether char is unsigned", "((char)-1 > 0)"},
	wcharSize:         {"the size of wchar_t", "sizeof(L'a')"},
	doubleSize:        {"the size of double", "sizeof(double)"},
	longDoubleSize:    {"the size of long double", "sizeof(long double)"},
	floatConstantSize: {"the size of 1.0", "sizeof(1.0)"},
	mixedBitsSize:     {"the size of a struct of bit-fields", "sizeof(struct mixed_bits)"},
	armFloatUnit:      {"the bytes of the floats that ARM's unit computes with, added up", "ARM_FLOATS"},
	{"the size of short", "sizeof(short)"},
	{"the size of int", "sizeof(int)"},
	{"the size of long", "sizeof(long)"},
	{"the size of long long", "sizeof(long long)"},
	{"the size of a pointer", "sizeof(void *)"},
	{"the size of size_t", "sizeof(sizeof 0)"},
	{"the size of va_list", "sizeof(__builtin_va_list)"},
	{"the size of a struct of one char", "sizeof(struct one_char)"},
	{"the alignment of int in a struct", "ALIGNMENT(int)"},
	{"the alignment of long long in a struct", "ALIGNMENT(long_long)"},
	{"the alignment of double in a struct", "ALIGNMENT(double)"},
	{"the alignment of long double in a struct", "ALIGNMENT(long_double)"},
	{"the digits of long double", "__LDBL_MANT_DIG__"},
	{"the byte order", "__BYTE_ORDER__"},
	{"the first letter of the character set", "(unsigned char)'A'"},
	{"the use of float registers for arguments", "HARD_FLOAT"},
}

// The traits that an option of clang's can set.
const (
	enumSize = iota
	charIsUnsigned
	wcharSize
	doubleSize
	longDoubleSize
	floatConstantSize
	mixedBitsSize
	armFloatUnit
)

// traitsPrelude is valid in every dialect of C and C++.
const traitsPrelude = `enum small { small_value };
struct one_char { char c; };
struct mixed_bits { char a : 1; int b : 1; char c; };
#define AFTER_CHAR(name, type) struct after_##name { char c; type member; };
AFTER_CHAR(int, int) AFTER_CHAR(long_long, long long) AFTER_CHAR(double, double) AFTER_CHAR(long_double, long double)
#define ALIGNMENT(name) __builtin_offsetof(struct after_##name, member)
#if defined __ARM_PCS_VFP && !defined __aarch64__ || defined __riscv_float_abi_single || defined __riscv_float_abi_double || defined __mips_hard_float
#define HARD_FLOAT 1
#else
#define HARD_FLOAT 0
#endif
#if defined __ARM_FP && !defined __aarch64__
#define ARM_FLOATS (__ARM_FP & 12)
#else
#define ARM_FLOATS 0
#endif
`

// traitsProbe is a source whose assembly holds the value of each trait, for any target.
func traitsProbe() string {
	var text strings.Builder
	for _, trait := range abiTraits {
		fmt.Fprintf(&text, "__asm__ __volatile__(\"irdl_trait %%0\" : : \"n\"((int)(%s)));\n", trait.expression)
	}
	return traitsPrelude + "void probe(void) {\n" + text.String() + "}\n"
}

var traitLine = lazy.Regexp(`irdl_trait [$#]?(-?\w+)`)

func readTraits(assembly string) (values []int) {
	for _, match := range traitLine().FindAllStringSubmatch(assembly, -1) {
		if value, err := strconv.ParseInt(match[1], 0, 32); err == nil {
			values = append(values, int(value))
		}
	}
	return values
}

// traitsInIR is a source whose IR holds the value of each trait.
func traitsInIR() string {
	var text strings.Builder
	for i, trait := range abiTraits {
		fmt.Fprintf(&text, "int irdl_trait%d = (int)(%s);\n", i, trait.expression)
	}
	return traitsPrelude + text.String()
}

var traitGlobal = lazy.Regexp(`(?m)^@irdl_trait\d+ = .*?global i\d+ (\d+)`)

func readTraitsInIR(text string) (values []int) {
	for _, match := range traitGlobal().FindAllStringSubmatch(text, -1) {
		value, _ := strconv.Atoi(match[1]) // the pattern has digits
		values = append(values, value)
	}
	return values
}
