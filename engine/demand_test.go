package engine_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/irdl/irdl/engine"
)

// In these tests demand joins a negated relation and the recursion above it in one stratum.

func TestANegationByAComputedValueMeetsNoOutgrownOne(t *testing.T) {
	newFixture(`Decl cost(From, To, N) descr [fundep([From, To], [N]), merge([N], "min")].
		first(1, 1, 5). first(1, 2, 3). edge(2, 1). edge(1, 7).
		cost(A, B, N) :- first(A, B, N).
		cost(A, C, N) :- cost(A, B, N), edge(B, C).
		path(A, B) :- edge(A, B), !cost(A, _, fn:plus(A, 4)).
		path(A, C) :- path(A, B), path(B, C).
	`, engine.Options{}).expect(t, "path(1, B)", "7")
}

// The way through 11 seems open until somebody asks whether it is closed. It must not hide that through 12.
func TestARowThatPassedANegationTooEarlyIsNoRepeat(t *testing.T) {
	f := newFixture(`Decl path(From, To) bound [/number, /number].
		edge(1, 10). edge(12, 99). gate(10, 11). gate(10, 12). gate(20, 21). shut(11).
		start(0, 1).
		start(0, N) :- :range(1000, 1400, N).
		closed(W) :- shut(W).
		path(A, B) :- edge(A, B).
		path(A, D) :- path(A, B), gate(B, C), path(C, D), !closed(C).`, engine.Options{Workers: 1})
	var rows [][]int // enough work for the plan to start dropping repeats
	for n := range 600 {
		rows = append(rows, []int{2000 + n, 20}, []int{21, 3000 + n})
	}
	for n := range 600 {
		rows = append(rows, []int{21, 4000 + n})
	}
	f.setNumbers("path", append(rows, []int{11, 99}))
	f.expect(t, "start(0, A), path(A, B)", "1, 10; 1, 99")
}

// pathProgram returns rules that chain binary relations p0 to p4, each over itself and those before it.
// Unlike rules of any shape, they pass a goal's constant all the way down and back up.
func (p *randomProgram) pathProgram() string {
	var rules strings.Builder
	write := func(format string, args ...any) { fmt.Fprintf(&rules, format+"\n", args...) }
	for range 2 * p.domain {
		write("p0(%s, %s).", p.constant(), p.constant())
	}
	for n := 1; n < 5; n++ {
		lower := func() string { return fmt.Sprint("p", p.IntN(n)) }
		write(`Decl best%d(A, B, V) descr [fundep([A, B], [V]), merge([V], %q)].`, n, p.oneOf("min", "max"))
		write("best%d(A, B, B) :- %s(A, B). best%[1]d(A, C, V) :- best%[1]d(A, B, V), %[3]s(B, C).", n, lower(), lower())
		write("most%d(A, V) :- %s(A, B), %s(B, C) |> do fn:group_by(A), let V = fn:max(C).", n, lower(), lower())
		write("Decl call%d(A, B) descr [deferred()]. call%[1]d(A, B) :- %s(A, B), !%s(B, A).", n, lower(), lower())
		write("p%d(A, B) :- %s(A, B), %s(B, _).", n, p.oneOf(lower(), fmt.Sprint("most", n)), lower())
		for range 1 + p.IntN(2) {
			length := 1 + p.IntN(3)
			node := func() string { return fmt.Sprint("N", p.IntN(length+1)) }
			var body []string
			for i := range length {
				link := p.oneOf("p#(@)", "p#(@)", "p#(@)", lower()+"(@)", "most#(@)", "call#(@)", "best#(@, _)")
				body = append(body, strings.Replace(link, "@", fmt.Sprintf("N%d, N%d", i, i+1), 1))
			}
			other := p.oneOf(node(), "fn:least("+node()+")")
			test := p.oneOf(lower()+"(@)", "most#(@)", "call#(@)", "best#(@, _)", "best#("+node()+", @)", "best#("+node()+", _, "+other+")")
			body = append(body, p.oneOf("!", "!", "")+strings.Replace(test, "@", node()+", "+other, 1))
			p.Shuffle(len(body), func(i, j int) { body[i], body[j] = body[j], body[i] })
			write("p%d(N0, N%d) :- %s.", n, length, strings.ReplaceAll(strings.Join(body, ", "), "#", fmt.Sprint(n)))
		}
	}
	return rules.String()
}

func TestDemandChangesNoRowOfRandomPaths(t *testing.T) {
	for seed := range *seeds {
		p := generateLayers(seed, 0, false)
		p.domain += 3
		whole := newFixture(p.pathProgram(), engine.Options{Workers: 1})
		whole.deriveAll(t)
		for range 3 {
			goal := p.oneOf("p2", "p3", "p4") + fmt.Sprintf(p.oneOf("(%s, B)", "(%s, B)", "(A, %s)"), p.constant())
			f := newFixture(whole.rules, engine.Options{Workers: 1 + p.IntN(3)})
			f.compiler = whole.compiler
			f.ShareAllWork()
			if got, want := f.rows(t, goal), whole.rows(t, goal); !slices.Equal(got, want) {
				t.Fatalf("seed %d: %s\n got %q\nwant %q\n%s", seed, goal, got, want, f.rules)
			}
		}
	}
}

func TestARecursionWithoutAStartReadsNothingElse(t *testing.T) {
	profile := &engine.Profile{}
	f := newFixture(`Decl source(Node) descr [open()] bound [/number].
		node(1). node(2).
		edge(X, Y) :- node(X), node(Y).
		reached(X) :- source(X).
		reached(Y) :- reached(X), edge(X, Y).`, engine.Options{Profile: profile})
	f.expect(t, "reached(X)", "")
	for _, entry := range profile.Entries() {
		if entry.Relation == "edge" {
			t.Errorf("edge was derived, with %d rows", entry.Rows)
		}
	}
	f.setNumbers("source", [][]int{{1}})
	f.expect(t, "reached(X)", "1; 2")
}
