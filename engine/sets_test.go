package engine_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/irdl/irdl/engine"
	"github.com/irdl/irdl/engine/value"
)

// handing generates programs whose rules mostly hand columns on, over data that is dense or sparse, of numbers or strings.
type handing struct {
	*rand.Rand
	text      strings.Builder
	values    []string
	numbers   bool
	relations []handed // the first handedInputs have only facts
}

type handed struct {
	name         string
	arity, layer int
}

const handedInputs = 5

// generateHanding uses up to so many values. Past 64 of them a set has several words.
func generateHanding(seed uint64, most int) *handing {
	h := &handing{Rand: rand.New(rand.NewPCG(seed, 7))}
	h.numbers = h.IntN(2) == 0
	for i := range 3 + h.IntN(most) {
		if h.numbers {
			h.values = append(h.values, fmt.Sprint(i))
		} else {
			h.values = append(h.values, fmt.Sprintf(`"v%d"`, i))
		}
	}
	for i, arity := range [handedInputs]int{1, 2, 2, 2, 3} {
		r := handed{fmt.Sprint("in", i), arity, 0}
		reach := []int{4, 40, len(h.values)}[h.IntN(3)]
		for range 1 + h.IntN(len(h.values)*arity) {
			near, args := h.IntN(len(h.values)), make([]string, arity)
			for column := range args {
				args[column] = h.values[(near+h.IntN(reach))%len(h.values)]
			}
			fmt.Fprintf(&h.text, "%s.\n", atom(r.name, args))
		}
		h.relations = append(h.relations, r)
	}
	for layer := 1; layer <= 3; layer++ {
		first := len(h.relations)
		for range 1 + h.IntN(2) {
			h.relations = append(h.relations, handed{fmt.Sprint("r", len(h.relations)), []int{1, 2, 2, 2, 2, 3}[h.IntN(6)], layer})
		}
		for _, r := range h.relations[first:] {
			for i := range 2 + h.IntN(2) {
				h.rule(r, []int{first, len(h.relations)}[min(i, 1)])
			}
			if h.IntN(6) == 0 {
				fmt.Fprintf(&h.text, "%s.\n", atom(r.name, h.terms(r.arity, nil)))
			}
		}
	}
	return h
}

// terms picks among some variables, with a constant now and then.
func (h *handing) terms(n int, among []string) (terms []string) {
	for _, at := range h.Perm(max(n, len(among)))[:n] {
		if len(among) == 0 || h.IntN(25) == 0 {
			terms = append(terms, h.values[h.IntN(len(h.values))])
		} else {
			terms = append(terms, among[at%len(among)])
		}
	}
	return terms
}

// rule joins a chain of atoms of the first few relations, and adds tests.
func (h *handing) rule(head handed, readable int) {
	var body, bound []string
	for range 1 + h.IntN(3) {
		r := h.relations[max(h.IntN(readable), h.IntN(readable))]
		args := make([]string, r.arity)
		for column := range args {
			args[column] = fmt.Sprint("V", len(bound)+column)
		}
		fresh := slices.Clone(args)
		for shared := 0; len(bound) > 0 && (shared == 0 || h.IntN(4) == 0); shared++ {
			args[h.IntN(r.arity)] = h.terms(1, bound[max(0, len(bound)-3):])[0]
		}
		for column, arg := range args {
			if arg != fresh[column] {
				fresh[column] = bound[h.IntN(len(bound))]
			}
		}
		body, bound = append(body, atom(r.name, args)), append(bound, fresh...)
	}
	bound = slices.Compact(slices.Sorted(slices.Values(bound)))
	args := h.terms(head.arity, bound)
	for h.IntN(2) == 0 {
		pair := h.terms(2, bound)
		switch lower := h.relations[h.IntN(len(h.relations))]; {
		case h.IntN(2) == 0 && lower.layer < head.layer:
			body = append(body, "!"+atom(lower.name, h.terms(lower.arity, bound)))
		case !h.numbers || h.IntN(3) == 0:
			body = append(body, pair[0]+" != "+pair[1])
		case h.IntN(2) == 0:
			body = append(body, pair[0]+" < "+pair[1])
		default:
			args[h.IntN(len(args))] = fmt.Sprint("W", len(body))
			body = append(body, fmt.Sprintf("W%d = fn:mod(fn:plus(%s, %s), %d)", len(body), pair[0], pair[1], len(h.values)))
		}
	}
	fmt.Fprintf(&h.text, "%s :- %s.\n", atom(head.name, args), strings.Join(body, ", "))
}

func TestSetsAgreeWithMangle(t *testing.T) {
	for seed := range *seeds {
		h := generateHanding(seed, 4)
		want, f := mangleRows(t, h.text.String()), newFixture(h.text.String(), engine.Options{})
		f.AlwaysUseSets()
		for _, r := range h.relations[handedInputs:] {
			args := variables(r.arity)
			if got := f.rows(t, atom(r.name, args)); !sameRows(got, selectRows(want[r.name], args)) {
				t.Fatalf("seed %d: %s\n got %q\nwant %q\n%s", seed, r.name, got, want[r.name], f.rules)
			}
		}
	}
}

// Mangle's evaluator is too slow for sets of many words, so there the rows, which it has checked, are the oracle.
func TestSetsAgreeWithRows(t *testing.T) {
	profile := &engine.Profile{}
	for seed := range *seeds {
		h := generateHanding(seed, 100)
		rows, eager := newFixture(h.text.String(), engine.Options{}), newFixture(h.text.String(), engine.Options{})
		rows.NeverUseSets()
		eager.values, eager.Database = rows.values, engine.NewDatabase(rows.values, nil, engine.Options{Workers: 1 + 3*int(seed%2), Profile: profile})
		if eager.ShareAllWork(); seed%4 > 0 {
			eager.AlwaysUseSets()
		}
		for _, r := range h.relations[handedInputs:] {
			goal := atom(r.name, variables(r.arity))
			want, got := rows.ids(t, goal), eager.ids(t, goal)
			if !slices.Equal(got, want) {
				t.Fatalf("seed %d: %s has %d values, not %d\n%s", seed, r.name, len(got), len(want), rows.rules)
			}
			if len(want) > 2000 {
				break // the next layer's joins would take rows too long
			}
		}
	}
	if !strings.Contains(fmt.Sprint(profile.Entries()), "hand a set on") {
		t.Error("no rule ran on sets")
	}
}

// As in reaching definitions, the member is a pair, and the filters see only one half of it.
func TestFiltersOnPartOfAMemberAgreeWithMangle(t *testing.T) {
	starts := []string{"(P, P, V) :- in1(P, V)", "(P, D, V) :- in4(P, D, V)", "(P, D, V) :- in0(P), in2(D, V)", "(P, D, P) :- in0(D), in1(D, P)"}
	filters := []string{"!in1(Q, V)", "!in2(D, P)", "in3(V, Q)", "!in4(Q, V, P)", "in4(Q, _, D)", "!in4(V, Q, V)", "in3(V, W), !in1(Q, W)", "!in0(V)", "D != Q"}
	others := []string{"(Q, V, D) :- r(Q, D, V), in0(Q)", "(Q, D, W) :- r(Q, D, V), in3(V, W)", "(Q, D, V) :- r(Q, W, W), in4(W, D, V)"}
	for seed := range *seeds {
		h := generateHanding(seed, 6)
		rules, _, _ := strings.Cut(h.text.String(), "\nr")
		oneOf := func(choices []string) string { return choices[h.IntN(len(choices))] }
		rules += fmt.Sprintf("\nr%s.\nr(Q, D, V) :- r(P, D, V), in2(P, Q), %s.\n", oneOf(starts), oneOf(filters))
		rules += fmt.Sprintf("r(Q, D, V) :- r(P, D, V), in3(P, X), in1(X, Q), %s, %s.\n", oneOf(filters), oneOf(filters))
		if h.IntN(3) == 0 {
			rules += fmt.Sprintf("r%s.\n", oneOf(others))
		}
		f := newFixture(rules, engine.Options{})
		f.AlwaysUseSets()
		if got, want := f.rows(t, "r(A, B, C)"), selectRows(mangleRows(t, rules)["r"], variables(3)); !sameRows(got, want) {
			t.Fatalf("seed %d:\n got %q\nwant %q\n%s", seed, got, want, rules)
		}
	}
}

func TestProofsFromSetsAreSound(t *testing.T) {
	for seed := range *seeds / 2 {
		h := generateHanding(seed, 6)
		rows, f := mangleRows(t, h.text.String()), newFixture(h.text.String(), engine.Options{})
		f.AlwaysUseSets()
		for _, r := range h.relations[handedInputs:] {
			for _, row := range rows[r.name][:min(2, len(rows[r.name]))] {
				program, err := f.compile(atom(r.name, row))
				if err != nil {
					t.Fatal(err)
				}
				proofs, _, err := f.ExplainGoal(t.Context(), program)
				if err != nil || !proofs[0].Holds() {
					t.Fatalf("seed %d: no proof of %s: %v\n%s", seed, atom(r.name, row), err, f.rules)
				}
				f.checkProof(t, rows, proofs[0], nil)
			}
		}
	}
}

// ring has the closure of a cycle with a tail, in a form that carries no column.
const ring = `Decl edge(From, To) bound [/number, /number].
	path(X, Y) :- edge(X, Y).
	path(X, Z) :- path(X, Y), path(Y, Z).`

func newRing(nodes int, options engine.Options) *fixture {
	f, edges := newFixture(ring, options), [][]int{{0, nodes}}
	for node := range nodes {
		edges = append(edges, []int{node, (node + 1) % nodes})
	}
	f.setNumbers("edge", edges)
	return f
}

// Rows would need 27 billion steps.
func TestADenseClosureTakesSetsUnasked(t *testing.T) {
	const nodes = 3000
	profile := &engine.Profile{}
	f := newRing(nodes, engine.Options{Profile: profile})
	f.expect(t, "path(X, Y) |> do fn:group_by(), let N = fn:count()", fmt.Sprint(nodes*(nodes+1)))
	derived := int64(0)
	for _, entry := range profile.Entries() {
		if entry.Relation == "path" && entry.Work == "rule" {
			derived += entry.Rows
		}
	}
	if derived != nodes*(nodes+1) {
		t.Errorf("the profile counts %d rows", derived)
	}
	f.expect(t, "path(3000, Y)", "")
	f.expect(t, "path(X, 3000), X < 2", "0; 1")
}

// Each set is the next one and a single member. Rows would take a round for each step of each part.
func TestSetsLastAlongAChain(t *testing.T) {
	const nodes = 40000
	f := newFixture(`Decl edge(From, To) bound [/number, /number].
		path(X, Y) :- edge(X, Y).
		path(X, Z) :- edge(X, Y), path(Y, Z).`, engine.Options{MaxMemory: 1 << 30})
	var edges [][]int
	for node := range nodes {
		edges = append(edges, []int{node, node + 1})
	}
	f.setNumbers("edge", edges)
	program, err := f.compile("path(X, Y)")
	if err != nil {
		t.Fatal(err)
	}
	if result, err := f.Query(t.Context(), program); err != nil || result.Len() != nodes*(nodes+1)/2 {
		t.Errorf("the closure is wrong, or ended with %v", err)
	}
}

func TestRowsOfSetsAreSortedInParts(t *testing.T) {
	const nodes = 1200
	f := newRing(nodes, engine.Options{})
	program, err := f.compile("path(X, Y)")
	if err != nil {
		t.Fatal(err)
	}
	result, err := f.Query(t.Context(), program)
	if err != nil {
		t.Fatal(err)
	}
	seen := int64(0)
	for row := range result.Sorted() {
		if row[0] != f.values.Number(seen/(nodes+1)) || row[1] != f.values.Number(seen%(nodes+1)) {
			t.Fatalf("row %d is %s", seen, f.values.Literals(row))
		}
		seen++
	}
	if seen != nodes*(nodes+1) {
		t.Errorf("got %d rows", seen)
	}
}

func TestSetsStopAtLimitsAndFailures(t *testing.T) {
	const counting = "s(1). s(2). n(S, 0) :- s(S). n(S, fn:plus(N, 1)) :- n(S, N)"
	f := newFixture(counting+".", engine.Options{})
	f.AlwaysUseSets()
	ctx, cancel := shortContext(t)
	defer cancel()
	var stopped *engine.StoppedError
	if _, err := f.try(ctx, "n(S, N)"); !errors.As(err, &stopped) || stopped.Relation != "n" {
		t.Errorf("an endless recursion ended with %v", err)
	}
	// Keys would go on for ever here too, but no member follows them.
	f.rules = "last(1, 2). last(2, 1). " + counting + ", !last(S, N)."
	f.expect(t, "n(S, N)", "1, 0; 1, 1; 1, 2; 2, 0; 2, 1")
	f.rules = "last(1, 2). last(2, 1). " + counting + ", !last(S, N), fn:div(9, fn:minus(N, 3)) < 0."
	f.expect(t, "n(S, N)", "1, 0; 1, 1; 1, 2; 2, 0; 2, 1")
	f.rules = "last(1, 5). last(2, 1). " + counting + ", !last(S, N), fn:div(9, fn:minus(N, 3)) < 0."
	if _, err := f.try(t.Context(), "n(S, N)"); err == nil || !strings.Contains(err.Error(), "S = 1, N = 3") {
		t.Errorf("a division by zero gave %v", err)
	}
}

// ids returns a goal's rows in order, end to end.
func (f *fixture) ids(t *testing.T, goal string) (ids []value.ID) {
	t.Helper()
	program, err := f.compile(goal)
	if err != nil {
		t.Fatalf("%v\n%s", err, f.rules)
	}
	result, err := f.Query(t.Context(), program)
	if err != nil {
		t.Fatalf("%v\n%s", err, f.rules)
	}
	for row := range result.Sorted() {
		ids = append(ids, row...)
	}
	return ids
}
