package engine_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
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

// TestRepeatsWithinARuleLoseNoRows has joins that make the same pairs often enough to be remembered.
// Its paths have 1, 4, 7... edges, so on a ring of a length that 3 divides they reach every third node.
func TestRepeatsWithinARuleLoseNoRows(t *testing.T) {
	const nodes = 120
	rules := fmt.Sprintf(`edge(N, fn:mod(fn:plus(N, 1), %d)) :- :range(0, %[1]d, N).
		path(X, Y) :- edge(X, Y).
		path(X, V) :- path(X, Y), path(Y, Z), path(Z, W), path(W, V).`, nodes)
	var want []string
	for from := range nodes {
		for length := 1; length < nodes; length += 3 {
			want = append(want, fmt.Sprintf("%d, %d", from, (from+length)%nodes))
		}
	}
	eachConfiguration(rules, func(newDatabase func() *fixture) {
		if got := newDatabase().rows(t, "path(X, Y)"); !sameRows(got, want) {
			t.Errorf("got %d rows, want %d, or they differ", len(got), len(want))
		}
	})
}

// TestLargeAggregatesAgreeWithLoops has enough groups for each worker to split its own into parts.
func TestLargeAggregatesAgreeWithLoops(t *testing.T) {
	const rules = `Decl row(A, B, N) bound [/number, /number, /number].
		summary(A, B, Count, Sum, Most, All) :- row(A, B, N)
			|> do fn:group_by(A, B), let Count = fn:count(), let Sum = fn:sum(N), let Most = fn:max(N), let All = fn:collect(N).`
	random := rand.New(rand.NewPCG(4, 5))
	groups, rows := map[[2]int][]int{}, [][]int{}
	for n := range 40000 {
		key := [2]int{random.IntN(700), random.IntN(20)}
		groups[key], rows = append(groups[key], n), append(rows, []int{key[0], key[1], n})
	}
	var want []string
	for key, members := range groups {
		sum := 0
		for _, n := range members {
			sum += n
		}
		list := strings.ReplaceAll(fmt.Sprint(members), " ", ", ")
		want = append(want, fmt.Sprintf("%d, %d, %d, %d, %d, %s", key[0], key[1], len(members), sum, slices.Max(members), list))
	}
	eachConfiguration(rules, func(newDatabase func() *fixture) {
		f := newDatabase()
		f.setNumbers("row", rows)
		if got := f.rows(t, "summary(A, B, Count, Sum, Most, All)"); !sameRows(got, want) {
			t.Errorf("got %d groups, want %d, or they differ", len(got), len(want))
		}
	})
}

// TestTablesStayUsableAfterASweep derives enough rows for the indexes of early relations to be dropped.
func TestTablesStayUsableAfterASweep(t *testing.T) {
	rules := `step0(N, N) :- :range(0, 70000, N).`
	for i := range 6 {
		rules += fmt.Sprintf("\nstep%d(A, C) :- step%d(A, B), step%[2]d(fn:plus(B, 1), C), !step%[2]d(A, C).", i+1, i)
	}
	eachConfiguration(rules, func(newDatabase func() *fixture) {
		f := newDatabase()
		f.expect(t, "step6(_, _) |> do fn:group_by(), let N = fn:count()", fmt.Sprint(70000-63))
		f.expect(t, "step2(7, B), step1(B, C), step3(0, 7), !step3(0, 8)", "10, 11")
	})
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
