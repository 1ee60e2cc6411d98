package engine_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/irdl/irdl/engine"
)

// closureProgram returns recursions p and q of many shapes over a random graph, and a relation result that filters them.
// Mangle's evaluator can run it.
func (p *randomProgram) closureProgram() string {
	var rules strings.Builder
	write := func(format string, args ...any) { fmt.Fprintf(&rules, format+"\n", args...) }
	for range p.domain {
		write("e(%s, %s). f(%s, %s). label(%d, %s, %s).", p.constant(), p.constant(), p.constant(), p.constant(), p.IntN(2), p.constant(), p.constant())
	}
	write("mark(%s). mark(%s). other(%s).", p.constant(), p.constant(), p.constant())
	other := p.oneOf("p", "p", "q")
	for _, r := range slices.Compact([]string{"p", other}) {
		for range 1 + p.IntN(2) {
			write("%s", r+p.oneOf("(X, Y) :- e(X, Y).", "(X, Y) :- e(X, Y).", "(X, Y) :- f(Y, X), !other(X).", "(X, X) :- mark(X).",
				"(X, 0) :- mark(X).", "("+p.constant()+", "+p.constant()+")."))
		}
		for range 1 + p.IntN(2) {
			step := p.oneOf("@(X, Y), e(Y, Z)", "e(X, Y), @(Y, Z)", "@(X, Y), @(Y, Z)", "@(X, Y), f(Y, Z)", "f(X, Y), @(Y, Z)",
				"@(X, Y), @(Y, Z)", "@(X, Y), f(Y, W), @(W, Z)", "e(X, Y), @(Y, W), f(W, Z)", "@(Z, X), mark(Y)")
			test := p.oneOf("", "", "", "", "", ", !other(Y)", ", !other(X)", ", !other(Z)", ", X != Z", ", X < Y", ", !f(X, Z)")
			write("%s(X, Z) :- %s%s.", r, strings.Replace(strings.Replace(step, "@", p.oneOf("p", other), 1), "@", p.oneOf("p", other), 1), test)
		}
	}
	write("both(X, Y) :- %s(X, Y). both(X, Y) :- both(Y, X). both(X, Z) :- both(X, Y), both(Y, Z).", p.oneOf("e", "f"))
	write("labelled(L, X, Y) :- label(L, X, Y). labelled(L, X, Z) :- %s.",
		p.oneOf("label(L, X, Y), labelled(L, Y, Z)", "labelled(L, X, Y), label(L, Y, Z)", "labelled(L, X, Y), labelled(L, Y, Z)"))
	write("swapped(Y, X) :- p(X, Y), X != Y. either(X, Y) :- swapped(X, Y). either(X, Y) :- e(X, W), p(W, Y).")
	write("count(X, N) :- p(X, Y) |> do fn:group_by(X), let N = fn:count().")
	write("unreached(X, Y) :- e(X, W), f(Y, V), !p(X, Y).")
	for range 1 + p.IntN(2) {
		read := p.oneOf("p", "p", "p", "p", other, "both", "swapped", "either", "count", "unreached", "labelled")
		filter := p.oneOf("mark(X), @(X, Y)", "mark(Y), @(X, Y)", "mark(X), other(Y), @(X, Y)", "f(X, Y), @(X, Y)", "other(W), f(W, X), @(X, Y)",
			"@(X, Y), X < "+p.constant(), "@(X, Y), !mark(Y)", "X = "+p.constant()+", @(X, Y)", "@("+p.constant()+", X), @(X, Y)",
			"mark(X), f(Y, W), !@(X, Y)", "mark(X), @(X, W), @(Y, W)", "result(X, W), mark(W), @(W, Y)")
		if read == "labelled" && !strings.Contains(filter, "!@") {
			filter = strings.ReplaceAll(filter, "@(", "labelled("+p.oneOf("L", "1")+", ")
		}
		write("result(X, Y) :- %s.", strings.ReplaceAll(filter, "@", strings.Replace(read, "labelled", "p", 1)))
	}
	write("result(X, X) :- other(X).")
	return rules.String()
}

func rowsByRelation(profile *engine.Profile) map[string]int64 {
	rows := map[string]int64{}
	for _, entry := range profile.Entries() {
		if entry.Work == "trial" {
			entry.Relation = "trial"
		}
		rows[entry.Relation] += entry.Rows
	}
	return rows
}

func TestFilteredRecursionsAgreeWithMangle(t *testing.T) {
	reached := map[string]uint64{}
	for seed := range 3 * *seeds {
		p := generateLayers(seed, 0, false)
		p.domain += 2
		rules := p.closureProgram()
		want := mangleRows(t, rules)
		eachConfiguration(rules, func(newDatabase func() *fixture) {
			check := func(relation string, args ...string) {
				f, profile := newDatabase(), &engine.Profile{}
				if f.AlwaysLimit(); seed%2 == 0 {
					f.SetProfile(profile)
				}
				if got, want := f.rows(t, atom(relation, args)), selectRows(want[relation], args); !sameRows(got, want) {
					t.Fatalf("seed %d: %s\n got %q\nwant %q\n%s", seed, atom(relation, args), got, want, rules)
				}
				for label := range rowsByRelation(profile) {
					reached[fmt.Sprint(label, " for ", args[0] == "C0" && args[len(args)-1] == "C1")]++
				}
			}
			check("result", "C0", "C1")
			check(p.oneOf("result", "p", "p", "both", "either"), p.constant(), p.oneOf("C1", "C1", p.constant()))
			check(p.oneOf("result", "p", "p", "unreached"), "C0", p.constant())
			check("labelled", p.oneOf("C0", "1"), p.constant(), "C2")
		})
	}
	for _, path := range []string{"walk of p for true", "walk of p for false", "demand for p for true", "demand for swapped for true",
		"walk of q for false", "walk of labelled for true", "walk of labelled for false", "walk of both for true"} {
		if reached[path] == 0 {
			t.Errorf("no program derived the %s", path)
		}
	}
}

func TestLimitsChangeNoRowOfRandomPrograms(t *testing.T) {
	for seed := range *seeds {
		p := generateLayers(seed, 5, true)
		rules := p.relaxed.String()
		goals := []string{atom(p.relations[len(p.relations)-1].name, variables(p.relations[len(p.relations)-1].arity))}
		if seed%2 == 0 {
			rules = p.pathProgram()
			goals = []string{"p0(A, _), p3(A, B)", "p4(A, B), B < " + p.constant(), "best2(A, B, V), !p0(A, _)", "most1(B, _), best3(A, B, V)"}
		}
		whole := newFixture(rules, engine.Options{Workers: 1})
		whole.deriveAll(t)
		for _, goal := range goals {
			f := newFixture(rules, engine.Options{Workers: 1 + p.IntN(3)})
			f.compiler = whole.compiler
			f.ShareAllWork()
			f.AlwaysLimit()
			if got, want := f.rows(t, goal), whole.rows(t, goal); !slices.Equal(got, want) {
				t.Fatalf("seed %d: %s\n got %q\nwant %q\n%s", seed, goal, got, want, rules)
			}
		}
	}
}

const chainLength = 1000

// onChain answers a goal about the chain from 0 to chainLength, and returns how many rows it has and how many were derived of each relation.
func onChain(t *testing.T, rules, goal string) (answers int, derived map[string]int64) {
	t.Helper()
	profile := &engine.Profile{}
	f := newFixture(fmt.Sprintf("edge(N, fn:plus(N, 1)) :- :range(0, %d, N). first(2). last(998). owns(7, 2).\n%s", chainLength, rules), engine.Options{Profile: profile})
	return len(f.rows(t, goal)), rowsByRelation(profile)
}

var closures = map[string]string{
	"left":       "path(X, Y) :- edge(X, Y). path(X, Z) :- path(X, Y), edge(Y, Z).",
	"right":      "path(X, Y) :- edge(X, Y). path(X, Z) :- edge(X, Y), path(Y, Z).",
	"both ways":  "path(X, Y) :- edge(X, Y). path(X, Z) :- edge(X, Y), path(Y, Z). path(X, Z) :- path(X, Y), edge(Y, Z).",
	"non-linear": "path(X, Y) :- edge(X, Y). path(X, Z) :- path(X, Y), path(Y, Z).",
	"mutual": `odd(X, Y) :- edge(X, Y). odd(X, Z) :- edge(X, Y), even(Y, Z). even(X, Z) :- edge(X, Y), odd(Y, Z).
		path(X, Y) :- odd(X, Y). path(X, Y) :- even(X, Y).`,
	"labelled": `step(/a, X, Y) :- edge(X, Y). way(L, X, Y) :- step(L, X, Y). way(L, X, Z) :- way(L, X, Y), step(L, Y, Z).
		path(X, Y) :- way(_, X, Y).`,
	"deferred": "way(X, Y) :- edge(X, Y). way(X, Z) :- way(X, Y), edge(Y, Z). Decl path(X, Y) descr [deferred()]. path(X, Y) :- way(X, Y).",
}

func TestAFilteredClosureTakesLinearWork(t *testing.T) {
	for name, closure := range closures {
		for body, want := range map[string]int{
			"first(X), path(X, Y)":                        998,
			"path(X, Y), last(Y)":                         998,
			"first(X), path(X, Y), last(Y)":               1,
			"owns(_, W), edge(W, X), path(X, Y)":          997,
			"path(X, Y), X < 1":                           1000,
			"path(X, Y), !edge(Y, _)":                     1000,
			"path(X, Y), fn:mod(X, 600) = 0":              1400,
			"path(2, Y), X = 2":                           998,
			"path(X, 998), Y = 998":                       998,
			"first(X), edge(Y, _), !path(X, Y)":           3,
			"path(W, Y), path(X, W), last(X), edge(Y, _)": 0,
		} {
			for _, goal := range []string{"result(X, Y)", body} {
				answers, derived := onChain(t, closure+"\nresult(X, Y) :- "+body+".", goal)
				total := int64(0)
				for _, rows := range derived {
					total += rows
				}
				if answers != want || total > 40*chainLength {
					t.Errorf("%s, %s by %s: %d answers, want %d; derived %v", name, body, goal, answers, want, derived)
				}
			}
		}
	}
}

func TestAClosureIsDerivedWholeWhereAPartSavesLittle(t *testing.T) {
	const whole = chainLength * (chainLength + 1) / 2
	for name, rules := range map[string]string{
		"most values pass": "result(X, Y) :- path(X, Y), !first(X), Y < 2000.",
		"it is needed too": "result(X, Y) :- path(X, Y), first(X). result(X, X) :- path(X, _).",
		"it says so":       "Decl path(X, Y) descr [demand([])]. result(X, Y) :- path(X, Y), first(X).",
	} {
		if _, derived := onChain(t, closures["left"]+" "+rules, "result(X, 3), X > 0"); name == "it says so" && derived["path"] != whole {
			t.Errorf("%s: with a constant, derived %v", name, derived)
		}
		if _, derived := onChain(t, closures["left"]+" "+rules, "result(X, Y) |> do fn:group_by(), let N = fn:count()"); derived["path"] != whole {
			t.Errorf("%s: derived %v", name, derived)
		}
	}
	_, derived := onChain(t, "path(X, X) :- first(X). path(X, Z) :- path(X, Y), edge(Y, Z). result(X, Y) :- path(X, Y), Y > 900.", "result(X, Y)")
	if derived["walk of path"] > 0 {
		t.Errorf("one start is cheaper than a hundred walks back, but derived %v", derived)
	}
}

func TestALatticeIsLimitedByAKey(t *testing.T) {
	answers, derived := onChain(t, `Decl distance(X, Y, N) descr [fundep([X, Y], [N]), merge([N], "min")].
		distance(X, Y, 1) :- edge(X, Y). distance(X, Z, fn:plus(N, 1)) :- distance(X, Y, N), edge(Y, Z).
		result(Y) :- distance(X, Y, N), first(X), N > 990.`, "result(Y)")
	if answers != 8 || derived["distance"] != 998 {
		t.Errorf("%d answers, derived %v", answers, derived)
	}
}

func TestAPartIsNotTakenForTheWholeLater(t *testing.T) {
	f := newFixture("edge(1, 2). edge(2, 3). first(2). result(X, Y) :- first(X), path(X, Y)."+closures["right"], engine.Options{})
	f.AlwaysLimit()
	f.expect(t, "result(X, Y)", "2, 3")
	f.expect(t, "path(1, Y)", "2; 3")
	f.expect(t, "path(X, Y)", "1, 2; 1, 3; 2, 3")
}

func TestLimitingMakesNoErrorAndHidesNoneThatMatters(t *testing.T) {
	const graph = `edge(1, 2). edge(2, 3). edge(0, 9). edge(5, 0). first(1). first(5). end(3). path(X, Y) :- edge(X, Y), end(Y).`
	for rules, want := range map[string]string{
		// No path leads from 0, so nothing divides by it.
		"path(X, Z) :- edge(X, Y), path(Y, Z), fn:div(6, Y) > 0. result(X) :- first(X), path(X, _).":    "",
		"path(X, Z) :- edge(X, Y), path(Y, Z). result(X) :- path(X, _), fn:div(6, X) > 3.":              "",
		"path(X, Z) :- edge(X, Y), path(Y, Z). result(X) :- path(X, _), fn:div(6, fn:minus(X, 2)) > 3.": "division by zero",
	} {
		f := newFixture(graph+rules, engine.Options{})
		f.AlwaysLimit()
		rows, err := f.try(t.Context(), "result(X)")
		if want == "" && (err != nil || !slices.Equal(rows, []string{"1"})) || want != "" && !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%s\n got %q, %v", rules, rows, err)
		}
	}
}
