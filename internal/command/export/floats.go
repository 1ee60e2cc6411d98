package export

import (
	"math"
	"strconv"
	"strings"

	"github.com/irdl/irdl/engine/value"
)

// The least normal numbers of 32 and 64 bits.
const (
	leastNormal32 = 0x1p-126
	leastNormal64 = 0x1p-1022
)

// wideFloat writes a float without loss. Soufflé reads it with strtod or strtof and refuses a range error,
// which glibc reports for a subnormal number unless all its digits are given.
func wideFloat(f float64) string {
	const mostDigits = 767 // that a double can have
	switch size := math.Abs(f); {
	case math.IsNaN(f):
		return value.FormatNaN(f)
	case size != 0 && (size < leastNormal64 || size < leastNormal32 && float64(float32(f)) == f):
		digits, exponent, _ := strings.Cut(strconv.FormatFloat(f, 'e', mostDigits, 64), "e")
		return strings.TrimRight(digits, "0") + "e" + exponent
	}
	return strconv.FormatFloat(f, 'f', -1, 64)
}

// narrowFloat writes a float as a Soufflé with 32-bit floats can hold it.
func narrowFloat(f float64) string {
	const overflows = math.MaxFloat32 + 0x1p103 // Go leaves the conversion of such a number undefined
	if math.Abs(f) >= overflows {
		f = math.Copysign(math.Inf(1), f)
	}
	return wideFloat(float64(float32(f)))
}
