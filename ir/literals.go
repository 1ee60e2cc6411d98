package ir

import (
	"fmt"
	"math"
	"math/big"
	"strconv"
	"strings"
)

// literal decodes the current token as a constant of a type, without moving on.
// It also returns the spelling that LLVM prints, which is empty if the token is no literal.
func (p *parser) literal(t *Type) (c Constant, text string) {
	written, integral := p.token(), t.Kind == "integer" || t.Kind == "byte"
	c, text = Constant{Kind: written, Type: t}, written
	ok := true
	switch {
	case written == "zeroinitializer" && integral:
		c, text, ok = integerLiteral(t, "0")
	case written == "zeroinitializer" && t.Kind == "pointer":
		c.Kind, text = "null", "null"
	case written == "null", written == "none", written == "undef", written == "poison", written == "zeroinitializer":
	case p.kind == tokenWord && written != "true" && written != "false" && !strings.HasPrefix(written[1:], "0x"):
		return c, ""
	case integral && len(written) > MaxDigits:
		fail(p.start, "this integer has more than %d digits, which is irdl's limit", MaxDigits)
	case integral:
		c, text, ok = integerLiteral(t, written)
	case t.Kind == "float" && p.kind != tokenInteger:
		c, text, ok = floatLiteral(t, written)
	default:
		ok = false
	}
	if !ok {
		fail(p.start, "'%s' is not a value of type %s", abbreviate(written), abbreviate(t.Spelling))
	}
	return c, text
}

func integerLiteral(t *Type, written string) (c Constant, text string, ok bool) {
	c = Constant{Kind: "integer", Type: t, Exact: true}
	if written == "true" || written == "false" {
		if written == "true" {
			c.Int = 1
		}
		return c, written, t.Bits == 1
	}
	var err error
	if c.Int, err = strconv.ParseInt(written, 10, 64); err != nil {
		wide := wideInteger(written, t.Bits)
		if wide == nil {
			return c, "", false
		}
		if c.Int = wide.Int64(); !wide.IsInt64() {
			return Constant{Kind: "integer", Type: t}, wide.String(), true
		}
	}
	if t.Bits == 1 {
		c.Int &= 1
		return c, strconv.FormatBool(c.Int == 1), true
	}
	unused := max(0, 64-t.Bits)
	c.Int = c.Int << unused >> unused
	return c, strconv.FormatInt(c.Int, 10), true
}

// wideInteger parses a decimal, u0x or s0x integer and wraps it to a signed width. It returns nil on failure.
func wideInteger(written string, bits int) *big.Int {
	digits, base := written, 10
	if strings.HasPrefix(written, "u0x") || strings.HasPrefix(written, "s0x") {
		digits, base = written[3:], 16
	}
	n, ok := new(big.Int).SetString(digits, base)
	if !ok {
		return nil
	}
	if written[0] == 's' && n.Sign() > 0 { // its leading one is the sign bit
		bits = min(bits, n.BitLen())
	}
	if n.BitLen() < bits {
		return n
	}
	modulus := new(big.Int).Lsh(big.NewInt(1), uint(bits))
	if n.Mod(n, modulus).BitLen() == bits {
		n.Sub(n, modulus)
	}
	return n
}

func floatLiteral(t *Type, written string) (c Constant, text string, ok bool) {
	c = Constant{Kind: "float", Type: t}
	if hex, isBits := strings.CutPrefix(strings.TrimPrefix(written, "f"), "0x"); isBits && !strings.ContainsAny(hex, ".pP") {
		format := "double"
		if written[0] == 'f' {
			format = t.Spelling
		} else if hex != "" && bitFormats[hex[0]] != "" {
			format, hex = bitFormats[hex[0]], hex[1:]
		}
		bits, err := strconv.ParseUint(hex, 16, 64)
		if c.Float, c.Exact = floatOfBits(format, bits); !c.Exact || format != "double" {
			return c, written, hex != "" && strings.Trim(hex, "0123456789abcdefABCDEF") == ""
		}
		ok = err == nil
	} else {
		var err error
		c.Float, err = strconv.ParseFloat(strings.NewReplacer("+qnan", "nan", "-qnan", "nan").Replace(written), 64)
		c.Exact, ok = true, err == nil || math.IsInf(c.Float, 0)
	}
	if t.Spelling != "float" && t.Spelling != "double" {
		return c, written, ok
	}
	return c, spellFloat(c.Float), ok
}

// bitFormats maps the letter in a constant such as 0xH3C00 to its format.
var bitFormats = map[byte]string{'H': "half", 'R': "bfloat", 'K': "x86_fp80", 'L': "fp128", 'M': "ppc_fp128"}

func floatOfBits(format string, bits uint64) (value float64, exact bool) {
	switch format {
	case "double":
		return math.Float64frombits(bits), true
	case "float":
		return float64(math.Float32frombits(uint32(bits))), true
	case "bfloat":
		return float64(math.Float32frombits(uint32(bits) << 16)), true
	case "half":
		// With its fields moved to those of a float, only the exponent's bias is wrong.
		moved := uint32(bits&0x8000)<<16 | uint32(bits&0x7FFF)<<13
		if bits&0x7C00 == 0x7C00 {
			return float64(math.Float32frombits(moved | 0x7F800000)), true
		}
		return math.Ldexp(float64(math.Float32frombits(moved)), 127-15), true
	}
	return 0, false
}

// spellFloat writes six significant digits if they are exact, and else the bits, as LLVM does.
func spellFloat(value float64) string {
	short := strconv.FormatFloat(value, 'e', 5, 64)
	if back, _ := strconv.ParseFloat(short, 64); back == value && !math.IsInf(value, 0) {
		return strings.Replace(short, "e", "0e", 1)
	}
	return fmt.Sprintf("0x%X", math.Float64bits(value))
}
