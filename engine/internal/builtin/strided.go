package builtin

import (
	"errors"
	"fmt"

	"github.com/irdl/irdl/engine/value"
)

// strided is the set of numbers low, low+stride, ... high. Rules see the list [Low, High, Stride].
// The stride is 0 only for a single number. A side that has no end stands at the member nearest
// to ±noEnd, so that the set keeps its remainder and each set has one form.
type strided struct{ low, high, stride int64 }

const (
	// farthest is the magnitude from which a bound means that its side has no end.
	farthest = 1 << 40
	noEnd    = 1 << 60
	// fewMembers is the size up to which advance does not widen a set, unless it is given another.
	fewMembers = 4
)

var allNumbers = strided{-noEnd, noEnd, 1}

func stridedOps() []*Op {
	return []*Op{
		function("fn:strided:multiples", List, func(t *value.Table, in []value.ID) (value.ID, error) {
			return multiples(t.Bits(in[0]), t.Bits(in[1]), t.Bits(in[2])).id(t), nil
		}, Number, Number, Number),
		stridedOp("fn:strided:hull", strided.hull),
		stridedOp("fn:strided:plus", strided.plus),
		stridedOp("fn:strided:widen", strided.widen),
		advanceOp(),
		function("fn:strided:blocks", List, func(t *value.Table, in []value.ID) (value.ID, error) {
			starts, err := stridedOf(t, in[0])
			length, width := t.Bits(in[1]), t.Bits(in[2])
			if err == nil && (length < 1 || width < 1) {
				err = errors.New("a length and a width must be positive")
			}
			if err != nil {
				return value.None, err
			}
			return starts.blocks(min(length, noEnd), width).id(t), nil
		}, List, Number, Number),
		test(":strided:may_meet", func(t *value.Table, in []value.ID) (bool, error) {
			a, errA := stridedOf(t, in[0])
			b, errB := stridedOf(t, in[1])
			return a.mayMeet(b), errors.Join(errA, errB)
		}, List, List),
	}
}

func advanceOp() *Op {
	return function("fn:strided:advance", List, func(t *value.Table, in []value.ID) (value.ID, error) {
		members := int64(fewMembers)
		if len(in) > 2 {
			members = t.Bits(in[2])
		}
		if len(in) > 3 || members < 1 {
			return value.None, errors.New("it takes two strided intervals, and perhaps a positive number of members")
		}
		return applyStrided(t, in[0], in[1], func(s, step strided) strided { return s.advance(step, members) })
	}, List, List, Number).variadic(2)
}

// stridedMerge is the lattice of strided intervals.
func stridedMerge() *Merge {
	admitted := func(operation func(a, b strided) strided) func(t *value.Table, a, b value.ID) value.ID {
		return func(t *value.Table, a, b value.ID) value.ID {
			result, _ := applyStrided(t, a, b, operation) // Admit has checked both
			return result
		}
	}
	return &Merge{Name: "strided", Type: List, Join: admitted(strided.hull), Widen: admitted(strided.widen),
		Admit: func(t *value.Table, v value.ID) (value.ID, error) {
			if _, err := stridedOf(t, v); err != nil {
				return value.None, err
			}
			return v, nil
		}}
}

func stridedOp(name string, operation func(a, b strided) strided) *Op {
	return function(name, List, func(t *value.Table, in []value.ID) (value.ID, error) {
		return applyStrided(t, in[0], in[1], operation)
	}, List, List)
}

func applyStrided(t *value.Table, first, second value.ID, operation func(a, b strided) strided) (value.ID, error) {
	a, errA := stridedOf(t, first)
	b, errB := stridedOf(t, second)
	if errA != nil || errB != nil {
		return value.None, errors.Join(errA, errB)
	}
	// Most results are an operand, which spares the look-up of a list.
	switch result := operation(a, b); result {
	case a:
		return first, nil
	case b:
		return second, nil
	default:
		return result.id(t), nil
	}
}

func stridedOf(t *value.Table, list value.ID) (strided, error) {
	if items := t.Match(list, value.List, 3); items != nil {
		low, lowOK := t.Int(items[0])
		high, highOK := t.Int(items[1])
		stride, strideOK := t.Int(items[2])
		if s := (strided{low, high, stride}); lowOK && highOK && strideOK && s.wellFormed() {
			return s, nil
		}
	}
	return strided{}, fmt.Errorf("%s is not a strided interval: [Low, High, Stride], as fn:strided:multiples makes it", t.Literal(list))
}

func (s strided) wellFormed() bool {
	if s.low < -noEnd || s.high > noEnd {
		return false
	}
	return s.low == s.high && s.stride == 0 || s.low < s.high && s.stride > 0 && s.stride <= noEnd
}

func (s strided) id(t *value.Table) value.ID {
	return t.List(t.Number(s.low), t.Number(s.high), t.Number(s.stride))
}

// newStrided returns the numbers from low to high that differ from member by a multiple of stride.
func newStrided(low, high, stride, member int64) strided {
	switch {
	case low >= farthest || high <= -farthest || stride >= 2*farthest:
		return allNumbers
	case low == high:
		return strided{low, low, 0}
	}
	if stride = max(stride, 1); low <= -farthest {
		low = -noEnd + residue(member+noEnd, stride)
	}
	if high >= farthest {
		high = noEnd - residue(noEnd-member, stride)
	}
	return strided{low, high, stride}
}

// multiples returns step×i for each i from first to last.
func multiples(step, first, last int64) strided {
	if step <= -farthest || step >= farthest {
		return allNumbers
	}
	size := max(step, -step)
	times := func(i int64) int64 {
		limit := 2 * farthest / max(size, 1)
		return step * min(max(i, -limit), limit)
	}
	return newStrided(min(times(first), times(last)), max(times(first), times(last)), size, 0)
}

func (s strided) hull(o strided) strided {
	stride := commonDivisor(commonDivisor(s.stride, o.stride), s.low-o.low)
	return newStrided(min(s.low, o.low), max(s.high, o.high), stride, s.low)
}

func (s strided) plus(o strided) strided {
	return newStrided(s.low+o.low, s.high+o.high, commonDivisor(s.stride, o.stride), s.low+o.low)
}

// advance is plus, except that a set of more than some members loses its end on each side that
// the step moves it to. It is monotone, and a cycle of advances and hulls soon stops changing.
func (s strided) advance(step strided, members int64) strided {
	sum := s.plus(step)
	if (s.high-s.low)/max(s.stride, 1) < members {
		return sum
	}
	low, high := sum.low, sum.high
	if step.low < 0 {
		low = -noEnd
	}
	if step.high > 0 {
		high = noEnd
	}
	return newStrided(low, high, sum.stride, sum.low)
}

// widen is hull, except that each side on which next goes further loses its end.
func (s strided) widen(next strided) strided {
	both := s.hull(next)
	low, high := both.low, both.high
	if low < s.low {
		low = -noEnd
	}
	if high > s.high {
		high = noEnd
	}
	return newStrided(low, high, both.stride, both.low)
}

// blocks returns the numbers of the blocks of a width that a run of a length may overlap, if it starts at a member.
func (s strided) blocks(length, width int64) strided {
	block := func(n int64) int64 {
		if n <= -farthest || n >= farthest {
			return n
		}
		return (n - residue(n, width)) / width
	}
	inset, stride := residue(s.low, width), int64(1)
	if s.stride%width == 0 && inset+length <= width {
		stride = s.stride / width
	}
	return newStrided(block(s.low), block(s.high+length-1), stride, (s.low-inset)/width)
}

// mayMeet is false only if the sets share no member. It is exact if one has a stride of 0 or 1.
func (s strided) mayMeet(o strided) bool {
	stride := commonDivisor(s.stride, o.stride)
	return s.low <= o.high && o.low <= s.high && (stride == 0 || (s.low-o.low)%stride == 0)
}

func residue(n, divisor int64) int64 { return (n%divisor + divisor) % divisor }

// commonDivisor is gcd for numbers that cannot overflow it.
func commonDivisor(a, b int64) int64 {
	divisor, _ := gcd(a, b)
	return divisor
}
