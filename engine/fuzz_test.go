package engine_test

import (
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/irdl/irdl/engine"
)

// everyConstruct uses each part of the language once. Its last line is a goal.
const everyConstruct = `Decl edge(A, B) bound [/number, /number].
edge(1, 2). edge(2, 3). edge(3, 1). edge(3, 4). root(1). on().
Decl idom(A, B) descr [graph("dominators", "root", "edge")].
Decl dist(A, B) descr [fundep([A], [B]), merge([B], "min")].
Decl seen(A, B) descr [fundep([A], [B]), merge([B], "union")].
Decl bits(A, B) descr [fundep([A], [B]), merge([B], "both")].
Decl both(A, B, C) descr [deferred(), mode("+", "+", "-")].
Decl near(A, B) descr [deferred()].
both(A, B, fn:bit:or(A, B)).
near(A, B) :- edge(A, B), on().
near(A, B) :- path(B, A), !idom(A, B), A != B.
dist(A, 0) :- root(A).
dist(B, fn:plus(C, 1)) :- dist(A, C), edge(A, B).
seen(A, [A]) :- edge(A, _).
seen(B, C) :- seen(A, C), near(A, B).
bits(A, B) :- seen(A, C), :list:member(B, C), !dist(B, 2).
path(A, B) :- edge(A, B).
path(A, C) :- path(A, B), path(B, C), B < 9.
total(A, C) :- bits(A, B), near(B, _) |> do fn:group_by(A), let D = fn:sum(B), let C = fn:div(9, D).
big(A, B) :- size(A, B), C = fn:pair(A, B), :match_pair(C, "%a", _), !total(B, B).
Decl grade(A) descr [enum(/low, /high)]. Decl two(A) descr [constant(2)].
Decl box(A) descr [union([/box, /number, /grade])]. Decl boxed(A, B) bound [/number, /box].
boxed(A, [/box, B, fn:if(fn:dist(B, fn:two()), /high, /low)]) :- edge(A, B).
open(A, B) :- boxed(A, [/box, B, C]), C < /high, !boxed(B, [/box, A, _]), boxed(_, [_, A, _]).
Decl step(A, B) descr [parameter()].
Decl far(A, B) descr [fundep([A], [B]), merge([B], "max"), widen([B], "both", 2), narrow([B], "both", 2)].
far(A, B) :- step(A, B). far(A, C) :- step(A, B), far(B, C).
Decl end(A, B) descr [instance("far", {/step: "open"})].
top(A, B) :- end(A, B).
top(A, B) :- total(A, B), !near(A, A), !big(_, A).
top(2, B)`

// checkAnyProgram checks that no text panics, that a goal's constants change none of its rows,
// and that its explanation agrees with them. It reports whether the program ran.
func checkAnyProgram(t *testing.T, text string) (ran bool) {
	cut := strings.LastIndexByte(text, '\n') + 1
	whole, _ := newHosted(text[:cut])
	demanded, _ := newHosted(text[:cut])
	program, err := whole.compile(text[cut:])
	if err != nil {
		return false
	}
	ctx, cancel := shortContext(t)
	defer cancel()
	for _, declaration := range program.Declarations() {
		_, _ = whole.Relation(ctx, program, declaration.Name) // a failure shows again below
	}
	want, err := whole.try(ctx, text[cut:])
	if err != nil {
		return false
	}
	if got, err := demanded.try(ctx, text[cut:]); err == nil && !slices.Equal(got, want) {
		t.Errorf("on demand the rows are %q, not %q\n%s", got, want, text)
	}
	proofs, _, err := whole.ExplainGoal(ctx, program)
	fails := slices.ContainsFunc(proofs, func(p *engine.Proof) bool { return !p.Holds() })
	if err == nil && fails != (len(want) == 0) {
		t.Errorf("the goal has %d rows, but its explanation disagrees\n%s", len(want), text)
	}
	return true
}

func FuzzRules(f *testing.F) {
	f.Add(everyConstruct)
	f.Add(operatorRules + "root(1). edge(1, 2).\nidom(2, D)")
	f.Add(generateProgram(1).relaxed.String() + "r5(1, X)")
	f.Fuzz(func(t *testing.T, text string) { checkAnyProgram(t, text) })
}

// TestMutatedPrograms swaps words for others of their sort, which gets past the parser far
// more often than changing bytes does.
func TestMutatedPrograms(t *testing.T) {
	sorts := []*regexp.Regexp{regexp.MustCompile(`\b[A-D_0-9]\b`), regexp.MustCompile(`!?[a-z:_]+\(`), regexp.MustCompile(`"[^"]*"`)}
	ran := 0
	for seed := range 2 * *seeds {
		random, text := rand.New(rand.NewPCG(seed, 4)), everyConstruct
		for range 1 + random.IntN(3) {
			words := sorts[max(0, random.IntN(6)-3)].FindAllStringIndex(text, -1)
			from, to := words[random.IntN(len(words))], words[random.IntN(len(words))]
			text = text[:to[0]] + text[from[0]:from[1]] + text[to[1]:]
		}
		if checkAnyProgram(t, text) {
			ran++
		}
	}
	if ran < int(*seeds)/5 {
		t.Errorf("only %d programs ran, too few to test anything", ran)
	}
}
