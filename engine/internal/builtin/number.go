package builtin

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"math/bits"
	"slices"

	"github.com/irdl/irdl/engine/value"
)

var (
	errOverflow = errors.New("the result does not fit in 64 bits")
	errByZero   = errors.New("division by zero")
)

func numberOps() []*Op {
	return []*Op{
		arithmetic("fn:plus", add, overflow).withIdentity(0, 0),
		arithmetic("fn:minus", subtract, overflow).withIdentity(0, 1),
		arithmetic("fn:mult", multiply, overflow).withIdentity(1, 0),
		arithmetic("fn:div", divide, byZero).withIdentity(1, 1),
		arithmetic("fn:mod", remainder, byZero),
		arithmetic("fn:bit:and", func(a, b int64) (int64, bool) { return a & b, true }, nil).variadic(2),
		arithmetic("fn:bit:or", func(a, b int64) (int64, bool) { return a | b, true }, nil).variadic(2),
		arithmetic("fn:bit:xor", func(a, b int64) (int64, bool) { return a ^ b, true }, nil).variadic(2),
		arithmetic("fn:shift:left", shiftLeft, badShift),
		arithmetic("fn:shift:right", func(a, by int64) (int64, bool) { return a >> uint(by), uint64(by) < 64 }, badShift),
		arithmetic("fn:shift:right_unsigned", func(a, by int64) (int64, bool) {
			return int64(uint64(a) >> uint(by)), uint64(by) < 64
		}, badShift),
		arithmetic("fn:bit:signed", func(a, width int64) (int64, bool) {
			return a << uint(64-width) >> uint(64-width), width >= 1 && width <= 64
		}, func(int64) error { return errors.New("the width must be from 1 to 64") }),
		arithmetic("fn:align_up", alignUp, func(alignment int64) error {
			if alignment <= 0 {
				return errors.New("the alignment must be positive")
			}
			return errOverflow
		}),
		arithmetic("fn:gcd", gcd, overflow).variadic(2),
		arithmetic("fn:least", func(a, b int64) (int64, bool) { return min(a, b), true }, nil).variadic(1),
		arithmetic("fn:greatest", func(a, b int64) (int64, bool) { return max(a, b), true }, nil).variadic(1),
		arithmetic("fn:wrap:plus", func(a, b int64) (int64, bool) { return a + b, true }, nil),
		arithmetic("fn:wrap:minus", func(a, b int64) (int64, bool) { return a - b, true }, nil),
		arithmetic("fn:wrap:mult", func(a, b int64) (int64, bool) { return a * b, true }, nil),
		function("fn:bit:not", Number, func(t *value.Table, in []value.ID) (value.ID, error) {
			return t.Number(^t.Bits(in[0])), nil
		}, Number),
		function("fn:bit:floor", Number, func(t *value.Table, in []value.ID) (value.ID, error) {
			if n := t.Bits(in[0]); n > 0 {
				return t.Number(1 << (bits.Len64(uint64(n)) - 1)), nil
			}
			return t.Number(0), nil
		}, Number),
		function("fn:bit:ceil", Number, func(t *value.Table, in []value.ID) (value.ID, error) {
			if n := t.Bits(in[0]); n <= 1<<62 {
				return t.Number(1 << bits.Len64(uint64(max(n, 1)-1))), nil
			}
			return value.None, errOverflow
		}, Number),
		function("fn:abs", Number, func(t *value.Table, in []value.ID) (value.ID, error) {
			if n := t.Bits(in[0]); n != math.MinInt64 {
				return t.Number(max(n, -n)), nil
			}
			return value.None, errOverflow
		}, Number),
		numberRange(),
		comparison(":lt", Less), comparison(":le", Less|Same), comparison(":gt", Greater), comparison(":ge", Greater|Same),
		test(":precedes", func(t *value.Table, in []value.ID) (bool, error) {
			return t.Compare(in[0], in[1]) < 0, nil
		}, Any, Any).total(),
	}
}

// maxRange keeps one call of :range from allocating without bound before a limit can stop it.
const maxRange = 1 << 20

func numberRange() *Op {
	within := test(":range", func(t *value.Table, in []value.ID) (bool, error) {
		n, isNumber := t.Int(in[2])
		return isNumber && t.Bits(in[0]) <= n && n < t.Bits(in[1]), nil
	}, Number, Number, Any)
	return &Op{Name: ":range", Inputs: []Type{Number, Number}, Outputs: []Type{Number}, Many: true, Keyed: within,
		Yield: func(t *value.Table, in, out []value.ID) ([]value.ID, error) {
			from, to := t.Bits(in[0]), t.Bits(in[1])
			if from < to && uint64(to-from) > maxRange {
				return out, fmt.Errorf("a range has at most %d numbers", maxRange)
			}
			for n := from; n < to; n++ {
				out = append(out, t.Number(n))
			}
			return out, nil
		}}
}

// arithmetic folds an operator over numbers. cause says why it failed, given the right operand.
func arithmetic(name string, operator func(a, b int64) (int64, bool), cause func(right int64) error) *Op {
	op := function(name, Number, func(t *value.Table, in []value.ID) (value.ID, error) {
		result := t.Bits(in[0])
		for _, operand := range in[1:] {
			next, ok := operator(result, t.Bits(operand))
			if !ok {
				return value.None, cause(t.Bits(operand))
			}
			result = next
		}
		return t.Number(result), nil
	}, Number, Number)
	op.Arithmetic = operator
	return op
}

// withIdentity lets an operator take fewer than two operands, as Mangle's do: fn:minus(X) is 0 - X.
func (op *Op) withIdentity(identity int64, least int) *Op {
	fold := op.Apply
	op.Apply = func(t *value.Table, in []value.ID) (value.ID, error) {
		if len(in) < 2 {
			in = slices.Concat([]value.ID{t.Number(identity)}, in)
		}
		return fold(t, in)
	}
	return op.variadic(least)
}

func comparison(name string, accepts Ordering) *Op {
	op := test(name, func(t *value.Table, in []value.ID) (bool, error) {
		return accepts.Has(t.Bits(in[0]), t.Bits(in[1])), nil
	}, Number, Number)
	op.Accepts = accepts
	return op
}

// Has reports whether comparing a with b has one of the outcomes.
func (o Ordering) Has(a, b int64) bool { return o>>uint(cmp.Compare(a, b)+1)&1 != 0 }

func overflow(int64) error { return errOverflow }

func byZero(divisor int64) error {
	if divisor == 0 {
		return errByZero
	}
	return errOverflow
}

func badShift(by int64) error {
	if uint64(by) >= 64 {
		return errors.New("a shift must be by 0 to 63 bits")
	}
	return errOverflow
}

func add(a, b int64) (int64, bool) {
	sum := a + b
	return sum, (sum^a)&(sum^b) >= 0
}

func subtract(a, b int64) (int64, bool) {
	difference := a - b
	return difference, (a^b)&(a^difference) >= 0
}

func multiply(a, b int64) (int64, bool) {
	product := a * b
	if a == int64(int32(a)) && b == int64(int32(b)) || a == 0 {
		return product, true
	}
	return product, product/a == b && (a != -1 || b != math.MinInt64)
}

func divide(a, b int64) (int64, bool) {
	if b == 0 || a == math.MinInt64 && b == -1 {
		return 0, false
	}
	return a / b, true
}

func remainder(a, b int64) (int64, bool) {
	if b == 0 {
		return 0, false
	}
	return a % b, true
}

func shiftLeft(a, by int64) (int64, bool) {
	shifted := a << uint(by)
	return shifted, uint64(by) < 64 && shifted>>uint(by) == a
}

func alignUp(n, alignment int64) (int64, bool) {
	if alignment <= 0 {
		return 0, false
	}
	rest := n % alignment
	if rest <= 0 {
		return n - rest, true
	}
	return add(n, alignment-rest)
}

func gcd(a, b int64) (int64, bool) {
	for b != 0 {
		a, b = b, a%b
	}
	return max(a, -a), a != math.MinInt64
}
