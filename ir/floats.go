package ir

import (
	"fmt"
	"math"
	"math/big"
	"strconv"
	"strings"
)

// floatFormat is an IEEE format of which a float64 holds every value.
type floatFormat struct {
	exponent, fraction int    // their widths in bits
	prefix             string // with which LLVM 22 prints the bits; if empty, it prints the equal double
}

var (
	doubleFormat = floatFormat{11, 52, ""}
	floatFormats = map[string]floatFormat{
		"half": {5, 10, "0xH"}, "bfloat": {8, 7, "0xR"}, "float": {8, 23, ""}, "double": doubleFormat,
	}
)

func (f floatFormat) sign() uint64     { return 1 << (f.exponent + f.fraction) }
func (f floatFormat) infinity() uint64 { return f.sign() - 1<<f.fraction }
func (f floatFormat) bias() int        { return 1<<(f.exponent-1) - 1 }

// value keeps a NaN's payload and leaves it signalling, which a conversion would not.
func (f floatFormat) value(bits uint64) float64 {
	exponent, fraction := int(bits&f.infinity()>>f.fraction), bits&(1<<f.fraction-1)
	var wide uint64
	switch {
	case bits&f.infinity() == f.infinity():
		wide = doubleFormat.infinity() | fraction<<(doubleFormat.fraction-f.fraction)
	case exponent == 0:
		wide = math.Float64bits(math.Ldexp(float64(fraction), 1-f.bias()-f.fraction))
	default:
		wide = math.Float64bits(math.Ldexp(float64(fraction|1<<f.fraction), exponent-f.bias()-f.fraction))
	}
	return math.Float64frombits(wide | bits/f.sign()*doubleFormat.sign())
}

// nearest rounds a value to the format.
func (f floatFormat) nearest(value float64) uint64 {
	wide := math.Float64bits(value)
	bits := wide / doubleFormat.sign() * f.sign()
	switch {
	case value == 0:
		return bits
	case math.IsNaN(value) || math.IsInf(value, 0):
		return bits | f.infinity() | wide>>(doubleFormat.fraction-f.fraction)&(1<<f.fraction-1)
	}
	exponent := max(math.Ilogb(value), 1-f.bias())
	significand := uint64(math.RoundToEven(math.Ldexp(math.Abs(value), f.fraction-exponent)))
	return bits | min(uint64(exponent+f.bias()-1)<<f.fraction+significand, f.infinity()) // a leading one adds to the exponent
}

// parse reads any of LLVM's ways to write a value: 1.5, 0x1.8p+0, the bits of the equal double,
// its own bits after a prefix, +inf, -qnan or +snan(0x1).
func (f floatFormat) parse(written string) (bits uint64, ok bool) {
	for _, prefix := range [...]string{"f0x", f.prefix} {
		if digits, own := strings.CutPrefix(written, prefix); own && prefix != "" {
			bits, err := strconv.ParseUint(digits, 16, 1+f.exponent+f.fraction)
			return bits, err == nil
		}
	}
	if strings.Contains(written, "nan") {
		return f.parseNaN(written)
	}
	if digits, isBits := strings.CutPrefix(written, "0x"); isBits && !strings.Contains(digits, ".") {
		wide, err := strconv.ParseUint(digits, 16, 64)
		return f.nearest(math.Float64frombits(wide)), err == nil
	}
	value, err := strconv.ParseFloat(written, 1+f.exponent+f.fraction) // any size but 32 means 64
	return f.nearest(value), err == nil || math.IsInf(value, 0)
}

func (f floatFormat) parseNaN(written string) (bits uint64, ok bool) {
	kind, digits, _ := strings.Cut(strings.Replace(written[1:], "qnan", "nan(0x0)", 1), "(0x")
	payload, err := strconv.ParseUint(strings.TrimSuffix(digits, ")"), 16, f.fraction-1)
	if bits = f.infinity() | payload; kind == "nan" {
		bits |= 1 << (f.fraction - 1)
	}
	if written[0] == '-' {
		bits |= f.sign()
	}
	return bits, err == nil && (kind == "nan" || kind == "snan" && payload != 0)
}

// spell writes six significant digits if they are exact, and else the bits, as LLVM 22 does.
func (f floatFormat) spell(bits uint64) string {
	if f.prefix != "" {
		return fmt.Sprintf("%s%04X", f.prefix, bits)
	}
	value := f.value(bits)
	readsBack := func(text string) bool {
		back, _ := strconv.ParseFloat(text, 64)
		return back == value
	}
	if !math.IsInf(value, 0) && readsBack(strconv.FormatFloat(value, 'e', 5, 64)) {
		if short := sixDigits(value); readsBack(short) {
			return short
		}
	}
	return "0x" + strings.ToUpper(strconv.FormatUint(math.Float64bits(value), 16))
}

// sixDigits cuts the exact decimal down to about 20 bits before it rounds, as LLVM does.
// That makes 0.7 into 6.999990e-01, which is why LLVM prints its bits.
func sixDigits(value float64) string {
	exact := new(big.Rat).SetFloat64(math.Abs(value))
	power := func(base, exponent int) *big.Int {
		return new(big.Int).Exp(big.NewInt(int64(base)), big.NewInt(int64(exponent)), nil)
	}
	places := exact.Denom().BitLen() - 1
	whole := new(big.Int).Mul(exact.Num(), power(5, places))
	cut := max(0, whole.BitLen()-20) * 59 / 196
	digits := whole.Quo(whole, power(10, cut)).String()
	exponent := len(digits) - 1 + cut - places
	seven, _ := strconv.Atoi((digits + "000000")[:7])
	if digits = fmt.Sprintf("%06d", (seven+5)/10); len(digits) > 6 {
		exponent++
	}
	text := fmt.Sprintf("%s.%s0e%+03d", digits[:1], digits[1:6], exponent)
	if math.Signbit(value) {
		return "-" + text
	}
	return text
}

// floatLiteral keeps a constant that is wider than a double as it is written, and gives it no value.
func floatLiteral(t *Type, written string) (c Constant, text string, ok bool) {
	c = Constant{Kind: "float", Type: t}
	if format, narrow := floatFormats[t.Spelling]; narrow {
		bits, ok := format.parse(written)
		c.Float, c.Exact = format.value(bits), true
		return c, format.spell(bits), ok
	}
	for _, prefix := range [...]string{"f0x", "0xK", "0xL", "0xM", "+nan(0x", "-nan(0x", "+snan(0x", "-snan(0x"} {
		if digits, isBits := strings.CutPrefix(written, prefix); isBits {
			return c, written, isHex(strings.TrimSuffix(digits, ")"))
		}
	}
	_, ok = doubleFormat.parse(written)
	return c, written, ok
}

// isRounded reports whether a literal, read as a double, is not the value that its constant has.
func isRounded(c *Constant, written string) bool {
	if !c.Exact || c.Type.Bits == 64 || math.IsNaN(c.Float) || strings.HasPrefix(written, "f0x") {
		return false
	}
	bits, ok := doubleFormat.parse(written)
	return ok && math.Float64frombits(bits) != c.Float
}
