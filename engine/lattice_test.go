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

// latticeCase is a flow problem over a lattice whose values are modelled as integers.
type latticeCase struct {
	merge, rules string
	transfer     string // gives Next from Value and Weight
	seed         func(n int) (model int)
	step         func(value, weight int) int
	join         func(a, b int) int
	literal      func(model int) string
}

const flatTop = -1

func setLiteral(members int) string {
	var items []string
	for member := range 8 {
		if members>>member&1 != 0 {
			items = append(items, fmt.Sprint(member))
		}
	}
	return "[" + strings.Join(items, ", ") + "]"
}

func number(n int) string { return fmt.Sprint(n) }
func same(n int) int      { return n }

var latticeCases = []latticeCase{
	{merge: "min", transfer: "Next = fn:plus(Value, Weight)", seed: same, literal: number,
		step: func(v, w int) int { return v + w }, join: func(a, b int) int { return min(a, b) }},
	{merge: "max", transfer: "Next = fn:least(Value, Weight)", seed: same, literal: number,
		step: func(v, w int) int { return min(v, w) }, join: func(a, b int) int { return max(a, b) }},
	{merge: "union", transfer: "Next = fn:set:difference(Value, [Weight])", seed: func(n int) int { return n * 37 % 256 }, literal: setLiteral,
		step: func(v, w int) int { return v &^ (1 << w) }, join: func(a, b int) int { return a | b }},
	{merge: "intersection", transfer: "Next = fn:list:cons(Weight, Value)", seed: func(n int) int { return n * 37 % 256 }, literal: setLiteral,
		step: func(v, w int) int { return v | 1<<w }, join: func(a, b int) int { return a & b }},
	{merge: "flat", transfer: "Next = Value, Weight >= 0", seed: func(n int) int { return n % 2 },
		literal: func(v int) string { return strings.Replace(number(v), "-1", "/top", 1) },
		step:    func(v, _ int) int { return v },
		join: func(a, b int) int {
			if a != b {
				return flatTop
			}
			return a
		}},
	{merge: "either", transfer: "Next = fn:bit:and(Value, Weight)", seed: same, literal: number,
		rules: `Decl either(A, B, C) descr [deferred(), mode("+", "+", "-")]. either(A, B, fn:bit:or(A, B)).`,
		step:  func(v, w int) int { return v & w }, join: func(a, b int) int { return a | b }},
}

// TestLatticesAgreeWithNaiveIteration puts the value between two keys, inside a package and a recursion.
func TestLatticesAgreeWithNaiveIteration(t *testing.T) {
	for seed := range *seeds {
		random, c := rand.New(rand.NewPCG(seed, 1)), latticeCases[seed%uint64(len(latticeCases))]
		rules := fmt.Sprintf(`Package flow!
			Decl at(Origin, Value, Node) descr [fundep([Origin, Node], [Value]), merge([Value], %q)].
			at(Origin, Value, Node) :- start(Origin, Value, Node).
			at(Origin, Next, To) :- at(Origin, Value, From), edge(From, To, Weight), %s.
			settled(Node, Value) :- at(0, Value, Node), !at(1, Value, Node).
			Decl by_node(Node, Origin, Value) descr [fundep([Node, Origin], [Value]), merge([Value], %[1]q)].
			by_node(Node, Origin, Value) :- start(Origin, Value, Node).
			by_node(To, Origin, Next) :- by_node(From, Origin, Value), edge(From, To, Weight), %[2]s.
			%[3]s`, c.merge, c.transfer, c.rules)
		nodes := 3 + random.IntN(12)
		anyNode := func() int { return random.IntN(nodes) * 67 } // far enough apart to be in different shards
		want := map[[2]int]int{}
		offer := func(key [2]int, v int) {
			if old, ok := want[key]; ok {
				v = c.join(old, v)
			}
			want[key] = v
		}
		for range 6 {
			key, v := [2]int{random.IntN(3), anyNode()}, c.seed(random.IntN(8))
			rules += fmt.Sprintf("\nstart(%d, %s, %d).", key[0], c.literal(v), key[1])
			offer(key, v)
		}
		edges := make([][3]int, 2*nodes)
		for i := range edges {
			edges[i] = [3]int{anyNode(), anyNode(), random.IntN(8)}
			rules += fmt.Sprintf("\nedge(%d, %d, %d).", edges[i][0], edges[i][1], edges[i][2])
		}
		for before := (map[[2]int]int{}); !maps.Equal(before, want); {
			before = maps.Clone(want)
			for key, v := range before {
				for _, edge := range edges {
					if edge[0] == key[1] {
						offer([2]int{key[0], edge[1]}, c.step(v, edge[2]))
					}
				}
			}
		}
		expected := map[string][][]string{}
		for key, v := range want {
			expected["flow.at"] = append(expected["flow.at"], []string{number(key[0]), c.literal(v), number(key[1])})
			expected["flow.by_node"] = append(expected["flow.by_node"], []string{number(key[1]), number(key[0]), c.literal(v)})
			if other, ok := want[[2]int{1, key[1]}]; key[0] == 0 && (!ok || other != v) {
				expected["flow.settled"] = append(expected["flow.settled"], []string{number(key[1]), c.literal(v)})
			}
		}
		node := number(anyNode())
		eachConfiguration(rules, func(newDatabase func() *fixture) {
			for _, goal := range [][]string{{"flow.at", "C0", "C1", "C2"}, {"flow.at", "1", "C1", "C2"}, {"flow.at", "C0", "C1", node},
				{"flow.at", "C0", c.literal(c.seed(1)), node}, {"flow.settled", "C0", "C1"}, {"flow.settled", node, "C1"},
				{"flow.by_node", "C0", "C1", "C2"}, {"flow.by_node", node, "C1", "C2"}} {
				text := atom(goal[0], goal[1:])
				if got, want := newDatabase().rows(t, text), selectRows(expected[goal[0]], goal[1:]); !sameRows(got, want) {
					t.Fatalf("seed %d: %s\n got %q\nwant %q\n%s", seed, text, got, want, rules)
				}
			}
		})
	}
}

func TestIntervalsAreExactUntilTheyKeepGrowing(t *testing.T) {
	newFixture(`
		Decl range(Variable, Range) descr [fundep([Variable], [Range]), merge([Range], "interval")].
		range("joined", fn:pair(3, 3)).
		range("joined", fn:pair(5, 5)).
		range("counter", fn:pair(0, 0)).
		range("counter", fn:interval:plus(Range, fn:pair(1, 1))) :- range("counter", Range).
	`, engine.Options{}).expect(t, "range(V, R)", `"counter", fn:pair(0, 9223372036854775807); "joined", fn:pair(3, 5)`)
}

func TestEachValueColumnHasItsOwnMerge(t *testing.T) {
	newFixture(`
		Decl extent(Low, High) descr [fundep([], [Low, High]), merge([Low], "min"), merge([High], "max")].
		extent(N, N) :- :list:member(N, [4, 9, 2]).
	`, engine.Options{}).expect(t, "extent(Low, High)", "2, 9")
}

func TestPlainRelationsInARecursionSeeOnlyFinalValues(t *testing.T) {
	newFixture(`
		Decl distance(Node, Length) descr [fundep([Node], [Length]), merge([Length], "min")].
		edge(/a, /c, 9). edge(/a, /b, 1). edge(/b, /c, 1). edge(/c, /d, 1).
		distance(/a, 0).
		offer(To, fn:plus(Length, Step)) :- distance(From, Length), edge(From, To, Step).
		distance(Node, Length) :- offer(Node, Length).
	`, engine.Options{}).expect(t, "offer(/d, Length)", "3")
}

func TestAPlainRelationThatReadsOnlyKeysIsDerivedOnce(t *testing.T) {
	profile := new(engine.Profile)
	newFixture(`
		Decl distance(Node, Length) descr [fundep([Node], [Length]), merge([Length], "min")].
		edge(/a, /c, 9). edge(/a, /b, 1). edge(/b, /c, 1). edge(/c, /d, 1). edge(/e, /a, 1).
		distance(/a, 0).
		seen(From, To, Step) :- distance(From, _), edge(From, To, Step).
		distance(To, fn:plus(Length, Step)) :- distance(From, Length), seen(From, To, Step).
	`, engine.Options{Profile: profile}).expect(t, "distance(Node, Length), Length > 2", "/d, 3")
	at := slices.IndexFunc(profile.Entries(), func(entry engine.ProfileEntry) bool { return entry.Relation == "seen" })
	if rows := profile.Entries()[at].Rows; rows != 4 {
		t.Errorf("seen has 4 rows, but %d were derived", rows)
	}
}

func TestALatticeWithoutKeysHasOneValueForAnyNumberOfWorkers(t *testing.T) {
	f := newFixture(`Decl best(N) descr [fundep([], [N]), merge([N], "max")].
		n(N) :- :range(0, 900, N).
		best(N) :- n(N).`, engine.Options{Workers: 4})
	f.ShareAllWork()
	f.expect(t, "best(N)", "899")
}

func TestOfTheValuesThatAMergeRefusesTheLeastIsNamed(t *testing.T) {
	eachConfiguration(`Decl span(Key, Range) descr [fundep([Key], [Range]), merge([Range], "interval")].
		n(N) :- :range(0, 2000, N).
		span(N, fn:pair(fn:minus(2000, N), 0)) :- n(N).`, func(newDatabase func() *fixture) {
		if _, err := newDatabase().try(t.Context(), "span(K, R)"); err == nil || !strings.Contains(err.Error(), "fn:pair(1, 0) is not an interval") {
			t.Errorf("got %v", err)
		}
	})
}
