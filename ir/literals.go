package ir

import (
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
	case written == "zeroinitializer" && t.Kind == "float" && t.Bits <= 64:
		c, text, ok = floatLiteral(t, "0.0")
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
