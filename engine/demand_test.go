package engine_test

import (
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
