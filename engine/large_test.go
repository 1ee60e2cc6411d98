package engine_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/irdl/irdl/engine"
	"github.com/irdl/irdl/engine/value"
)

// TestLargeRecursionsAgreeWithSearch reaches what small programs do not: full batches, bitmaps,
// large buckets, several blocks and parallel index builds.
func TestLargeRecursionsAgreeWithSearch(t *testing.T) {
	const rules = `
		Decl edge(From, To) bound [/number, /number].
		left(X, Y) :- edge(X, Y).
		left(X, Z) :- left(X, Y), edge(Y, Z).
		both(X, Y) :- edge(X, Y).
		both(X, Z) :- both(X, Y), edge(Y, Z).
		both(X, Z) :- edge(X, Y), both(Y, Z).
		tagged(X, Y, fn:bit:xor(X, Y)) :- edge(X, Y).
		tagged(X, Z, fn:bit:xor(X, Z)) :- tagged(X, Y, _), edge(Y, Z).
		tagged(X, Z, fn:bit:xor(X, Z)) :- edge(X, Y), tagged(Y, Z, _), tagged(X, Y, fn:bit:xor(X, Y)).
		kept(X, Y) :- tagged(X, Y, _), left(X, Y), !lost(X, Y).
		lost(X, Y) :- left(X, Y), !both(X, Y).`
	for _, spacing := range []int{1, 977, 1 << 33} {
		random := rand.New(rand.NewPCG(uint64(spacing), 3))
		successors, edges := map[int][]int{}, [][]int{}
		for range 640 {
			from, to := random.IntN(400)*spacing, random.IntN(400)*spacing
			successors[from], edges = append(successors[from], to), append(edges, []int{from, to})
		}
		want := map[[2]int]bool{}
		for start, queue := range successors {
			for queue = append([]int{}, queue...); len(queue) > 0; queue = queue[1:] {
				if pair := [2]int{start, queue[0]}; !want[pair] {
					want[pair], queue = true, append(queue, successors[queue[0]]...)
				}
			}
		}
		for _, workers := range []int{1, 4} {
			f := newFixture(rules, engine.Options{Workers: workers})
			f.setNumbers("edge", edges)
			for _, name := range []string{"left", "both", "kept"} {
				t.Run(fmt.Sprint(name, "/", spacing, "/", workers), func(t *testing.T) { expectPairs(t, f, name, want) })
			}
		}
	}
}

func expectPairs(t *testing.T, f *fixture, name string, want map[[2]int]bool) {
	program, err := f.compile("")
	if err != nil {
		t.Fatal(err)
	}
	result, err := f.Relation(t.Context(), program, name)
	if err != nil {
		t.Fatal(err)
	}
	if result.Len() != len(want) || len(want) < 20000 {
		t.Fatalf("got %d rows, want %d", result.Len(), len(want))
	}
	var previous []value.ID
	for row := range result.Sorted() {
		if !want[[2]int{int(f.values.Bits(row[0])), int(f.values.Bits(row[1]))}] || f.values.CompareRows(previous, row) >= 0 {
			t.Fatalf("row %s is wrong, repeated or out of order", f.values.Literals(row))
		}
		previous = row
	}
}
