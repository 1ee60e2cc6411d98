package engine_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/irdl/irdl/engine"
)

// The greatest value of a counter at each node. Edges add to it and then cap it, as a loop's test does.
const counters = `Decl most(Origin, Node, Value) descr [fundep([Origin, Node], [Value]), merge([Value], "max"), %s].
	Decl endless(N) descr [constant(1000000)].
	Decl jump(Old, New, Wide) descr [deferred(), mode("+", "+", "-")]. jump(_, New, fn:if(fn:le(New, 20), 20, fn:endless())).
	Decl settle(Old, New, Narrow) descr [deferred(), mode("+", "+", "-")]. settle(Old, New, fn:if(fn:eq(Old, fn:endless()), New, Old)).
	`

// TestWideningAndNarrowingAgreeWithNaiveIteration follows the rounds that the manual describes.
func TestWideningAndNarrowingAgreeWithNaiveIteration(t *testing.T) {
	const endless = 1000000
	type values = map[[2]int]int
	narrowed := 0
	for seed := range *seeds {
		random := rand.New(rand.NewPCG(seed, 2))
		after, rounds, nodes := 1+random.IntN(4), random.IntN(4), 2+random.IntN(6)
		descriptors := fmt.Sprintf(`widen([Value], "jump", %d)`, after)
		if rounds > 0 {
			descriptors += fmt.Sprintf(`, narrow([Value], "settle", %d)`, rounds)
		}
		rules := fmt.Sprintf(counters, descriptors) +
			"most(Origin, To, fn:least(fn:plus(Value, Step), Cap)) :- most(Origin, From, Value), edge(From, To, Step, Cap).\n"
		starts := values{}
		for origin := range 3 {
			key, v := [2]int{origin, random.IntN(nodes) * 67}, random.IntN(5)
			starts[key] = v
			rules += fmt.Sprintf("most(%d, %d, %d)%s.\n", origin, key[1], v, []string{"", " :- edge(_, _, _, _)"}[seed%2])
		}
		edges := make([][4]int, 2*nodes)
		for i := range edges {
			edges[i] = [4]int{random.IntN(nodes) * 67, random.IntN(nodes) * 67, random.IntN(9), []int{10, 50, 300, endless}[random.IntN(4)]}
			rules += fmt.Sprintf("edge(%d, %d, %d, %d).\n", edges[i][0], edges[i][1], edges[i][2], edges[i][3])
		}
		step := func(from values) values {
			next := maps.Clone(starts)
			for key, v := range from {
				for _, edge := range edges {
					if to := [2]int{key[0], edge[1]}; edge[0] == key[1] {
						next[to] = max(next[to], min(v+edge[2], edge[3]))
					}
				}
			}
			return next
		}
		want, changes := maps.Clone(starts), values{}
		for before := (values{}); !maps.Equal(before, want); {
			before = maps.Clone(want)
			for key, v := range step(before) {
				if old, known := before[key]; known && v > old {
					if changes[key]++; changes[key] >= after {
						v = map[bool]int{true: 20, false: endless}[v <= 20]
					}
				}
				want[key] = max(want[key], v)
			}
		}
		for range rounds {
			for key, v := range step(want) {
				if want[key] == endless && v < endless {
					want[key], narrowed = v, narrowed+1
				}
			}
		}
		var rows []string
		for key, v := range want {
			rows = append(rows, fmt.Sprintf("%d, %d, %d", key[0], key[1], v))
		}
		slices.Sort(rows)
		eachConfiguration(rules, func(newDatabase func() *fixture) {
			f := newDatabase()
			if got := f.rows(t, "most(O, N, V)"); !sameRows(got, rows) {
				t.Fatalf("seed %d:\n got %q\nwant %q\n%s", seed, got, rows, rules)
			}
			if proof := f.explained(t, "most("+rows[random.IntN(len(rows))]+")"); strings.Contains(proof, "<given>") || strings.Contains(proof, "<underived>") {
				t.Fatalf("seed %d:\n%s\n%s", seed, proof, rules)
			}
		})
	}
	if narrowed < int(*seeds)/2 {
		t.Errorf("only %d values were narrowed, too few to test anything", narrowed)
	}
}

func TestNarrowingReachesThePlainRelationsOfARecursion(t *testing.T) {
	f := newFixture(fmt.Sprintf(counters, `widen([Value], "jump", 2), narrow([Value], "settle")`)+`
		most(0, /head, 0).
		most(0, /head, fn:plus(N, 1)) :- body(N).
		body(fn:least(N, 99)) :- most(0, /head, N).
		most(0, /exit, N) :- most(0, /head, N).
		most(0, /overflow, 1) :- most(0, /head, N), N > 500.
		most(0, /after, N) :- left(N). left(N) :- most(0, /exit, N).`, engine.Options{})
	f.expect(t, "most(0, Node, N)", "/after, 100; /exit, 100; /head, 100")
	f.expect(t, "left(N)", "100")
	if proof := f.explained(t, "most(0, /after, 100)"); strings.Contains(proof, "<given>") {
		t.Error(proof)
	}
}

func TestStridedIntervalsAreALattice(t *testing.T) {
	newFixture(`Decl at(Name, Offsets) descr [fundep([Name], [Offsets]), merge([Offsets], "strided")].
		at(/field, [8, 8, 0]). at(/field, [24, 24, 0]).
		at(/walk, [4, 4, 0]). at(/walk, fn:strided:plus(Offsets, [8, 8, 0])) :- at(/walk, Offsets).
		at(/few, fn:strided:advance([0, 4, 1], [1, 1, 0], 5)).`, engine.Options{}).
		expect(t, "at(Name, Offsets)", "/few, [1, 5, 1]; /field, [8, 24, 16]; /walk, [4, 1152921504606846972, 8]")
}
