package builtin

import (
	"math"
	"math/rand/v2"
	"testing"
)

func (s strided) has(n int64) bool {
	return s.low <= n && n <= s.high && (n-s.low)%max(s.stride, 1) == 0
}

// randomStrided returns a set, which may lack either end, and one of its members.
func randomStrided(random *rand.Rand) (set strided, member int64) {
	base, step, count := random.Int64N(100)-50, random.Int64N(25)-12, random.Int64N(8)
	first, last := int64(0), count
	switch random.IntN(6) {
	case 0:
		first = math.MinInt64
	case 1:
		last = farthest
	}
	return multiples(step, first, last).plus(strided{base, base, 0}), base + step*random.Int64N(count+1)
}

func TestStridedOperationsKeepEveryMember(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 50000 {
		a, x := randomStrided(random)
		b, y := randomStrided(random)
		c, _ := randomStrided(random)
		length := 1 + random.Int64N(20)
		byteInRun := x + random.Int64N(length)
		for law, holds := range map[string]bool{
			"form":                a.wellFormed() && a.has(x) && a.hull(a) == a,
			"hull":                a.hull(b).has(x) && a.hull(b).has(y) && a.hull(b) == b.hull(a),
			"hull is associative": a.hull(b).hull(c) == a.hull(b.hull(c)),
			"plus":                a.plus(b).has(x + y),
			"advance":             a.advance(b, fewMembers).has(x + y),
			"advance is monotone": a.advance(b, fewMembers).hull(a.hull(c).advance(b, fewMembers)) == a.hull(c).advance(b, fewMembers),
			"widen":               a.widen(b).has(x) && a.widen(b).has(y) && a.widen(b).widen(b) == a.widen(b),
			"blocks":              a.blocks(length, 8).has(byteInRun >> 3),
			"may meet":            !b.has(x) || a.mayMeet(b),
			"meets a number":      b.mayMeet(strided{x, x, 0}) == b.has(x),
		} {
			if !holds {
				t.Fatalf("%s fails for %v with %d, %v with %d, %v, length %d", law, a, x, b, y, c, length)
			}
		}
	}
}

func TestAdvancingInACycleStops(t *testing.T) {
	set, step := strided{3, 3, 0}, multiples(1, 8, 8)
	for range 2 * fewMembers {
		set = set.hull(set.advance(step, fewMembers))
	}
	if next := set.hull(set.advance(step, fewMembers)); next != set || set.low != 3 || set.stride != 8 {
		t.Errorf("%v became %v; want 3, 11, 19 and so on", set, next)
	}
}
