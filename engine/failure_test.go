package engine_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/irdl/irdl/engine"
)

// guardCase is a premise about X and Y, and what it does with a row.
type guardCase struct {
	text  string
	model func(x, y int) (holds, fails bool)
}

func quotientAbove(divisor, least int) (holds, fails bool) {
	return divisor != 0 && 12/divisor > least, divisor == 0
}

// rash guards only some of its failures.
func rash(x, y int) (holds, fails bool) { return x != 0 && (x+y)%2 == 1, x == 0 && y%2 == 1 }

var guardCases = []guardCase{
	{"fn:div(12, X) > 2", func(x, _ int) (bool, bool) { return quotientAbove(x, 2) }},
	{"fn:div(12, fn:minus(X, Y)) > 0", func(x, y int) (bool, bool) { return quotientAbove(x-y, 0) }},
	{"above(Y, 3)", func(_, y int) (bool, bool) { return quotientAbove(y, 3) }},
	{"above(X, 1)", func(x, _ int) (bool, bool) { return quotientAbove(x, 1) }},
	{"careful(X)", func(x, _ int) (bool, bool) { return x%2 == 1, false }},
	{"careful(Y)", func(_, y int) (bool, bool) { return y%2 == 1, false }},
	{"!careful(Y)", func(_, y int) (bool, bool) { return y%2 == 0, false }},
	{"rash(X, Y)", rash},
	{"outer(X, Y)", rash},
	{"X != Y", func(x, y int) (bool, bool) { return x != y, false }},
	{"odd(fn:plus(X, Y))", func(x, y int) (bool, bool) { return (x+y)%2 == 1, false }},
	{"!odd(fn:plus(X, 1))", func(x, _ int) (bool, bool) { return x%2 == 1, false }},
	{"fn:mult(X, Y) > 0", func(x, y int) (bool, bool) { return x*y > 0, false }},
}

// TestAFailureCountsIfNoPremiseRejectsItsRow holds random goals against that sentence.
func TestAFailureCountsIfNoPremiseRejectsItsRow(t *testing.T) {
	f := newFixture(`Decl row(X, Y) bound [/number, /number].
		odd(1). odd(3). odd(5). odd(7).
		Decl above(N, Least) descr [deferred(), mode("+", "+")].
		above(N, Least) :- fn:div(12, N) > Least.
		Decl careful(N) descr [deferred(), mode("+")].
		careful(N) :- fn:div(12, N) > 0, odd(fn:plus(N, 2)).
		Decl rash(A, B) descr [deferred(), mode("+", "+")].
		rash(A, B) :- fn:div(12, A) > 0, odd(fn:plus(A, B)).
		Decl outer(A, B) descr [deferred(), mode("+", "+")].
		outer(A, B) :- rash(A, B).`, engine.Options{})
	for seed := range 4 * *seeds {
		random := rand.New(rand.NewPCG(seed, 6))
		goal, chosen := "row(X, Y)", random.Perm(len(guardCases))[:2+random.IntN(3)]
		for _, i := range chosen {
			goal += ", " + guardCases[i].text
		}
		var rows [][]int
		var want, culprits []string
		for _, n := range random.Perm(16)[:1+random.IntN(6)] {
			x, y, rejected, failed := n/4, n%4, false, false
			for _, i := range chosen {
				holds, fails := guardCases[i].model(x, y)
				rejected, failed = rejected || !holds && !fails, failed || fails
			}
			if rows = append(rows, []int{x, y}); !rejected && failed {
				culprits = append(culprits, fmt.Sprintf("where X = %d, Y = %d", x, y), fmt.Sprintf("where A = %d, B = %d", x, y), "in this rule for above")
			} else if !rejected {
				want = append(want, fmt.Sprintf("%d, %d", x, y))
			}
		}
		f.setNumbers("row", rows)
		got, err := f.try(t.Context(), goal)
		blamed := func(culprit string) bool { return strings.Contains(err.Error(), culprit) }
		if err == nil && (culprits != nil || !sameRows(got, want)) || err != nil && !slices.ContainsFunc(culprits, blamed) {
			t.Fatalf("%s for %v\n got %q, %v\nwant %q, or an error %q", goal, rows, got, err, want, culprits)
		}
	}
}
