package value

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

const (
	signBit      = 1 << 63
	infinityBits = 0x7FF << 52
	quietBit     = 1 << 51
	payloadBits  = 1<<52 - 1
)

// Float64 returns the number that the id of a float stands for.
func (t *Table) Float64(id ID) float64 { return math.Float64frombits(uint64(t.Bits(id))) }

// floatText writes a float as a table cell shows it. No rule could read a whole number beyond 64 bits,
// or -0, back as a float.
func floatText(f float64) string {
	if math.Abs(f) >= 1<<63 || f == 0 && math.Signbit(f) {
		return floatLiteral(f)
	}
	return strconv.FormatFloat(f, 'f', -1, 64)
}

// floatLiteral writes a float with the point that tells it from an integer.
func floatLiteral(f float64) string {
	format := byte('f')
	if math.Abs(f) >= 1<<63 {
		format = 'e'
	}
	text := strconv.FormatFloat(f, format, -1, 64)
	if math.IsNaN(f) || math.IsInf(f, 0) || strings.Contains(text, ".") {
		return text
	}
	end := strings.IndexByte(text+"e", 'e')
	return text[:end] + ".0" + text[end:]
}

// FormatNaN writes a NaN with its sign and payload, in a form that C's strtod takes too.
func FormatNaN(f float64) string {
	text := "NaN"
	if payload := math.Float64bits(f) & payloadBits; payload != quietBit {
		text = fmt.Sprintf("NaN(%#x)", payload)
	}
	if math.Signbit(f) {
		return "-" + text
	}
	return text
}

// ParseFloat is that of strconv, but it also reads what FormatNaN writes.
func ParseFloat(text string) (f float64, ok bool) {
	unsigned, negative := strings.CutPrefix(strings.ToLower(text), "-")
	rest, isNaN := strings.CutPrefix(unsigned, "nan")
	if !isNaN {
		f, err := strconv.ParseFloat(text, 64)
		return f, err == nil
	}
	bits := uint64(quietBit)
	if rest != "" {
		if _, err := fmt.Sscanf(rest+"\n", "(0x%x)\n", &bits); err != nil || bits == 0 || bits > payloadBits {
			return 0, false
		}
	}
	if negative {
		bits |= signBit
	}
	return math.Float64frombits(bits | infinityBits), true
}
