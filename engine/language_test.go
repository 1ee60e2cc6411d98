package engine_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/irdl/irdl/engine"
	"github.com/irdl/irdl/engine/value"
)

func TestFunctionsBeyondMangle(t *testing.T) {
	f := newFixture("", engine.Options{})
	for goal, want := range map[string]string{
		`X = fn:bit:floor(0), Y = fn:bit:floor(15), Z = fn:bit:floor(16)`:                                "0, 8, 16",
		`X = fn:bit:ceil(0), Y = fn:bit:ceil(16), Z = fn:bit:ceil(17)`:                                   "1, 16, 32",
		`X = fn:bit:and(12, 10), Y = fn:bit:or(12, 10, 1), Z = fn:bit:xor(12, 10), W = fn:bit:not(0)`:    "8, 15, 6, -1",
		`X = fn:shift:left(1, 62), Y = fn:shift:right(-8, 1), Z = fn:shift:right_unsigned(-1, 60)`:       "4611686018427387904, -4, 15",
		`X = fn:bit:signed(255, 8), Y = fn:bit:signed(127, 8)`:                                           "-1, 127",
		`X = fn:align_up(13, 8), Y = fn:align_up(16, 8), Z = fn:align_up(-3, 12)`:                        "16, 16, 0",
		`X = fn:gcd(12, -18), Y = fn:abs(-4), Z = fn:least(3, 1, 2), W = fn:greatest(3, 1)`:              "6, 4, 1, 3",
		`X = fn:wrap:plus(9223372036854775807, 1)`:                                                       "-9223372036854775808",
		`X = fn:number:to_hex(255), Y = fn:number:to_hex(-16)`:                                           `"0xff", "-0x10"`,
		`X = fn:string:byte("a\xff", 0), Y = fn:string:byte("a\xff", 1)`:                                 `97, 255`,
		`X = fn:string:substring("dataflow", 4, 8), Y = fn:string:len("é")`:                              `"flow", 2`,
		`X = fn:string:split("a-b", "-"), Y = fn:string:join([1, "b"], "+")`:                             `["a", "b"], "1+b"`,
		`:string:captures("p270:32", "p(\\d+):(\\d+)", X)`:                                               `["270", "32"]`,
		`:list:member(S, ["010", "0x10", "-3", "ten"]), :string:to_number(S, N)`:                         `"-3", -3; "010", 10; "0x10", 16`,
		`X = fn:demangle("_ZN3foo3barEi"), Y = fn:demangle("main")`:                                      `"foo::bar(int)", "main"`,
		`X = fn:demangle("_RNvCs1234_7mycrate3foo")`:                                                     `"mycrate::foo"`,
		`:range(-1, 3, N), !:range(0, 2, N)`:                                                             "-1; 2",
		`:list:at(["a", "b"], I, X)`:                                                                     `0, "a"; 1, "b"`,
		`X = fn:list:slice(fn:list:concat([1], [2, 3]), 1, 3), Y = fn:set:of([3, 1, 3])`:                 "[2, 3], [1, 3]",
		`X = fn:set:union([3], [1]), Y = fn:set:intersection([1, 2], [2, 3])`:                            "[1, 3], [2]",
		`X = fn:set:prune([[1], [1, 2], [2, 1]], [[1, 2], [2]]), Y = fn:set:no_longer([[1, 2], [3]], 1)`: "[[1]], [[3]]",
		`X = fn:set:rebase([[1], [1, 2], [2]], [[[1], [7, 8]], [[1, 2], []]])`:                           "[[], [7, 8], [7, 8, 2]]",
		`:list:member(X, ["b", 2, /a, "a", 1]), :precedes(X, "b")`:                                       `1; 2; "a"`,
		`X = "\xff\u{200b}\n"`: `"\xff\u{200b}\n"`,
	} {
		f.expect(t, goal, want)
	}
}

func TestLongListsOfPrefixesAreSearched(t *testing.T) {
	f := newFixture(`
		prefix([N, 0]) :- :range(0, 40, N). prefix([7]).
		prefixes(All) :- prefix(P) |> do fn:group_by(), let All = fn:collect(P).
		moves(All) :- prefix(P), Move = [P, [/to]] |> do fn:group_by(), let All = fn:collect(Move).`, engine.Options{})
	f.expect(t, "prefixes(P), X = fn:set:prune([[3], [3, 0, 1], [3, 1], [7, 5], [39, 0], [40, 0]], P) |> do fn:group_by(X)", "[[3], [3, 1], [40, 0]]")
	f.expect(t, "moves(M), X = fn:set:rebase([[3], [7, 0, 1], [40, 0]], M) |> do fn:group_by(X)", "[[/to, 0, 1], [/to, 1]]")
}

func TestATableMayBeOneLongList(t *testing.T) {
	rules := "pair(A, B) :- :list:member(Row, [" + strings.Repeat(`[1, "a"], `, 1000) + `[2, "b"]]), :list:at(Row, 0, A), :list:at(Row, 1, B).`
	newFixture(rules, engine.Options{}).expect(t, "pair(A, B)", `1, "a"; 2, "b"`)
}

func TestAggregates(t *testing.T) {
	f := newFixture(`cost(/a, 1, 5). cost(/a, 2, 5). cost(/b, 1, 7). open(/a). open(/b).
		big(9223372036854775807). big(1). big(-2).`, engine.Options{Workers: 4})
	f.ShareAllWork()
	// Each _ is a variable of its own, so the two fives both count.
	f.expect(t, "open(K), cost(K, _, C) |> do fn:group_by(K), let Total = fn:sum(C)", "/a, 10; /b, 7")
	f.expect(t, "cost(K, I, C) |> do fn:group_by(), let All = fn:collect(C), let Set = fn:collect_distinct(C)", "[5, 5, 7], [5, 7]")
	f.expect(t, "cost(/a, I, C) |> do fn:group_by(), let M = fn:collect_to_map(I, C), let P = fn:collect(I, C)", "[1: 5, 2: 5], [fn:pair(1, 5), fn:pair(2, 5)]")
	f.expect(t, "cost(K, _, _) |> do fn:group_by(K), let N = fn:count() |> do fn:group_by(), let Most = fn:max(N)", "2")
	f.expect(t, "cost(K, 3, _) |> do fn:group_by(), let N = fn:count()", "")
	f.expect(t, "big(N) |> do fn:group_by(), let Total = fn:sum(N)", "9223372036854775806")
}

func TestDeferredRelations(t *testing.T) {
	f := newFixture(`
		Decl near(A, B) descr [deferred(), mode("+", "-"), mode("-", "+")].
		near(A, B) :- n(A), B = fn:plus(A, 1).
		near(A, B) :- n(A), n(B), B = fn:plus(A, 1).
		near(A, B) :- n(B), A = fn:plus(B, 1).
		Decl twice(A, B) descr [deferred(), mode("+", "-")].
		twice(A, fn:mult(A, 2)).
		Decl far(A, B) descr [deferred()].
		far(A, B) :- n(A), n(B), A < B, !near(A, B).
		n(1). n(2). n(4).`, engine.Options{})
	f.expect(t, "near(2, B)", "1; 3")
	f.expect(t, "near(A, 2)", "1; 3")
	f.expect(t, "twice(A, B), n(A), !n(B)", "4, 8")
	f.expect(t, "far(A, B)", "1, 4; 2, 4")
	f.expect(t, "n(A), near(A, _) |> do fn:group_by(A), let N = fn:count()", "1, 1; 2, 2; 4, 1")
}

func TestRelationsWithoutColumns(t *testing.T) {
	f := newFixture("on(). off() :- !on(). n(1) :- on(), !off(). n(2) :- off().", engine.Options{})
	f.expect(t, "n(X)", "1")
	for goal, rows := range map[string]int{"on()": 1, "off()": 0, "n(1), n(_)": 1} {
		if got := f.rows(t, goal); len(got) != rows {
			t.Errorf("%s has %d rows, want %d", goal, len(got), rows)
		}
	}
}

func TestAGuardProtectsAFunctionWhereverItIsWritten(t *testing.T) {
	f := newFixture(`n(0). n(5). nonzero(5). nonzero(6). nonzero(7). mixed(1). mixed("a").`, engine.Options{})
	f.expect(t, "Y = fn:div(10, X), Y > 0, n(X), nonzero(X)", "2, 5")
	f.expect(t, "n(X), Y = fn:div(10, X), X != 0", "5, 2")
	f.expect(t, `mixed(X), X < 5, X != "a"`, "1")
}

func TestAGuardMayUseAFunctionThatIsWrittenLater(t *testing.T) {
	f := newFixture(`n(0). n(5). ok(4). ok(7). ok(8). ok(9).
		Decl tenth(X, Y) descr [deferred(), mode("+", "-")].
		tenth(X, Y) :- Y = fn:div(10, X), Y > 1, Z = fn:minus(X, 1), ok(Z).`, engine.Options{})
	f.expect(t, "n(X), tenth(X, Y)", "5, 2")
	f.expect(t, "n(X), fn:div(10, X) > 1, fn:div(20, X) > 1, ok(fn:minus(X, 1))", "5")
	for goal, want := range map[string]string{
		"n(X), fn:div(10, X) > 1, fn:div(20, X) > 1, ok(fn:plus(X, 4))":      "<goal>:1:7: error: division by zero, in the goal, where X = 0",
		"n(X), fn:div(10, X) > 1, ok(fn:div(20, X)), ok(fn:div(30, X))":      "<goal>:1:7: error: division by zero, in the goal, where X = 0",
		"n(X), fn:mod(9, fn:mod(X, 5)) > 1, ok(fn:minus(X, 1)), tenth(X, _)": "<goal>:1:7: error: division by zero, in the goal, where X = 5",
	} {
		if _, err := f.try(t.Context(), goal); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%s: got %v", goal, err)
		}
	}
}

func TestARangeTestsAValueThatIsKnown(t *testing.T) {
	f := newFixture(`n(N) :- :range(0, 100, N). mixed(1). mixed(7). mixed("a").`, engine.Options{})
	f.expect(t, "n(N), :range(98, 5000000, N)", "98; 99")
	f.expect(t, "mixed(X), !:range(0, 5, X)", `7; "a"`)
}

func TestAFailureInADeferredRelationCountsUnlessEitherRuleGuardsIt(t *testing.T) {
	const rules = `n(0). n(5). tenth(2). tenth(3). nonzero(5). nonzero(6). nonzero(7). nonzero(8).
		Decl bare(X, Y) descr [deferred(), mode("+", "-")].
		bare(X, fn:div(10, X)).
		Decl guarded(X, Y) descr [deferred(), mode("+", "-")].
		guarded(X, Y) :- Y = fn:div(10, X), tenth(Y), nonzero(X).
		Decl nested(X, Y) descr [deferred(), mode("+", "-")].
		nested(X, Y) :- bare(X, Y), tenth(Y).`
	f := newFixture(rules, engine.Options{})
	for _, goal := range []string{"n(X), guarded(X, Y)", "n(X), bare(X, Y), nonzero(X)", "n(X), nested(X, Y), fn:mult(X, X, X) > 0"} {
		f.expect(t, goal, "5, 2")
	}
	for _, goal := range []string{"n(X), bare(X, Y)", "n(X), nested(X, Y), X < 9", "n(X), !nested(X, 2)"} {
		if _, err := f.try(t.Context(), goal); err == nil || !strings.HasPrefix(err.Error(), "rules.mg:3:11: error: division by zero") {
			t.Errorf("%s: got %v", goal, err)
		}
	}
}

func TestOfSeveralFailuresTheFirstInTheRulesCounts(t *testing.T) {
	const rules = `slow(0). slow(fn:plus(N, 1)) :- slow(N), N < 20000.
		late(fn:div(1, fn:minus(N, 20000))) :- slow(N).
		early(fn:div(1, N)) :- :range(0, 2, N).
		endless(0). endless(fn:plus(N, 1)) :- endless(N).
		all(N) :- late(N).
		all(N) :- early(N).
		all(N) :- endless(N).`
	eachConfiguration(rules, func(newDatabase func() *fixture) {
		if _, err := newDatabase().try(t.Context(), "all(N)"); err == nil || !strings.Contains(err.Error(), "in this rule for late") {
			t.Errorf("got %v", err)
		}
	})
}

func TestPremisesOfConstantsAloneAreLookedUp(t *testing.T) {
	rules := "n(N, fn:mod(N, 7), 1) :- :range(0, 1000, N).\n"
	for i := range 6 {
		rules += fmt.Sprintf("holds(%d) :- n(%[1]d, %d, 1).\n", 700+i, i/2*2)
	}
	newFixture(rules, engine.Options{}).expect(t, "holds(N)", "700; 702; 704")
}

func TestDemandPassesOnlyThroughDeclaredColumns(t *testing.T) {
	for descr, want := range map[string]int64{"": 1, "demand([Key])": 2, "demand([])": 3} {
		profile := &engine.Profile{}
		newFixture("Decl copy(Key, N) descr ["+descr+"]. copy(Key, N) :- row(Key, N), N > 0. row(1, 1). row(1, 2). row(2, 2).",
			engine.Options{Profile: profile}).expect(t, "copy(1, N), N = 2, copy(1, 2)", "2")
		for _, entry := range profile.Entries() {
			if entry.Relation == "copy" && entry.Rows != want {
				t.Errorf("with %q, %d rows were derived, want %d", descr, entry.Rows, want)
			}
		}
	}
}

func TestWhatOneGoalDemandedServesTheNextIfItAsksTheSame(t *testing.T) {
	profile := &engine.Profile{}
	f := newFixture(`Decl base(Style, N) bound [/string, /number].
		Decl styled(Style, N) descr [demand([Style])].
		styled(Style, N) :- base(Style, N), N > 0.
		plain(N) :- styled("plain", N).`, engine.Options{Profile: profile})
	setBase := func(n int64) {
		f.SetFacts("base", [][]value.ID{{f.values.String("plain"), f.values.Number(n)}, {f.values.String("bold"), f.values.Number(7)}})
	}
	setBase(1)
	f.expect(t, "plain(1), N = 1", "1")
	f.expect(t, "plain(2), N = 1", "")
	if at := slices.IndexFunc(profile.Entries(), func(e engine.ProfileEntry) bool { return e.Relation == "styled" }); profile.Entries()[at].Rows != 1 {
		t.Errorf("%d rows of styled were derived, want 1", profile.Entries()[at].Rows)
	}
	setBase(2)
	f.expect(t, "plain(2), N = 1", "1")
	f.expect(t, `styled("bold", N)`, "7")
}

func TestDemandMakesAnInfiniteRelationFinite(t *testing.T) {
	newFixture(`
		limit(/small, 3). limit(/huge, 9000000000000).
		count(Kind, 0) :- limit(Kind, _).
		count(Kind, fn:plus(N, 1)) :- count(Kind, N), limit(Kind, Limit), N < Limit.
		last(Kind, N) :- count(Kind, N), !count(Kind, fn:plus(N, 1)).
		total(Kind, Sum) :- count(Kind, N), !last(Kind, N) |> do fn:group_by(Kind), let Sum = fn:sum(N).
	`, engine.Options{MaxMemory: 1 << 30}).expect(t, "total(/small, Sum)", "3")
}

// Mangle's manual has these, though its evaluator lacks the functions.
func TestPairAccessorsAndThePublicDescriptor(t *testing.T) {
	f := newFixture(`Decl pair(P) descr [public()]. pair(fn:pair(1, "b")).`, engine.Options{})
	f.expect(t, "pair(P), A = fn:pair:fst(P), B = fn:pair:snd(P)", `fn:pair(1, "b"), 1, "b"`)
}

func TestABatchOfStringsAndListsHasEachRowsOwnValue(t *testing.T) {
	const rows = 700
	long := strings.Repeat("x", 300)
	f := newFixture(`Decl n(N) bound [/number].
		built(N, fn:string:concat("`+long+`", N, "/", N), [N, fn:pair(N, "b")]) :- n(N).
		mixed(N) :- n(N). mixed([1]).
		named(fn:string:concat("n", N)) :- mixed(N), n(N).
		misnamed(fn:string:concat("n", N)) :- mixed(N).`, engine.Options{})
	var numbers [][]int
	var want []string
	for n := range rows {
		numbers, want = append(numbers, []int{n}), append(want, fmt.Sprintf(`%d, "%s%d/%d", [%d, fn:pair(%d, "b")]`, n, long, n, n, n, n))
	}
	f.setNumbers("n", numbers)
	f.expect(t, "built(N, Text, List)", strings.Join(want, "; "))
	f.expect(t, "named(_) |> do fn:group_by(), let Count = fn:count()", fmt.Sprint(rows))
	if _, err := f.try(t.Context(), "misnamed(Text)"); err == nil || !strings.Contains(err.Error(), "[1] is of the wrong type") {
		t.Errorf("a list among the numbers gave %v", err)
	}
}
