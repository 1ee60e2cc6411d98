package sets_test

import (
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/irdl/irdl/engine/internal/sets"
	"github.com/irdl/irdl/engine/value"
)

// known is a set, and the same as the bits of a number.
type known struct {
	set  sets.Set
	bits *big.Int
}

func randomSet(r *rand.Rand, f *sets.Family) known {
	start, spread := r.IntN(3)*r.IntN(9000), 1<<r.IntN(15)
	bits, singles := new(big.Int), []sets.Set{}
	for range 1 << r.IntN(9) {
		member := start + r.IntN(spread)
		bits, singles = bits.SetBit(bits, member, 1), append(singles, sets.Single(uint32(member)))
	}
	return known{f.UnionOf(singles), bits}
}

func TestOperationsAgreeWithBigNumbers(t *testing.T) {
	r, f := rand.New(rand.NewPCG(1, 1)), sets.NewFamily(nil)
	pool := make([]known, 30)
	for i := range pool {
		pool[i] = randomSet(r, f)
	}
	for step := range 4000 {
		a, b, c := pool[r.IntN(len(pool))], pool[r.IntN(len(pool))], pool[r.IntN(len(pool))]
		var got known
		switch both := new(big.Int).Or(b.bits, c.bits); r.IntN(6) {
		case 0:
			got = known{f.Union(b.set, c.set), both}
		case 1:
			got = known{f.Intersect(a.set, b.set), new(big.Int).And(a.bits, b.bits)}
		case 2:
			got = known{f.Subtract(a.set, b.set), new(big.Int).AndNot(a.bits, b.bits)}
		case 3:
			_, added := f.Grow(a.set, []sets.Set{b.set, c.set})
			got = known{added, both.AndNot(both, a.bits)}
		default:
			got = randomSet(r, f)
		}
		check(t, f, got, r)
		for _, other := range pool {
			if (other.set == got.set) != (other.bits.Cmp(got.bits) == 0) {
				t.Fatalf("step %d: sets %d and %d have names that belie their members", step, other.set, got.set)
			}
		}
		if got.set != sets.Empty {
			pool[r.IntN(len(pool))] = got
		}
		if step%100 == 99 {
			f.Collect(func(keep func(...sets.Set)) {
				for _, k := range pool {
					keep(k.set)
				}
			})
		}
	}
}

func check(t *testing.T, f *sets.Family, k known, r *rand.Rand) {
	t.Helper()
	var want []value.ID
	for member := range k.bits.BitLen() {
		if k.bits.Bit(member) == 1 {
			want = append(want, value.ID(member))
		}
	}
	if got := f.Members(k.set, nil); !slices.Equal(got, want) || f.Count(k.set) != len(want) {
		t.Fatalf("got %d members %v, want %v", f.Count(k.set), got, want)
	}
	if len(want) == 0 {
		return
	}
	rank := r.IntN(len(want))
	member := uint32(want[rank])
	if f.Nth(k.set, rank) != member || !f.Has(k.set, member) || f.Has(k.set, member+1) != (k.bits.Bit(int(member+1)) == 1) {
		t.Fatalf("member %d of %v is not found as it should be", rank, want)
	}
}
