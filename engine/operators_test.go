package engine_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/irdl/irdl/engine"
)

const operatorRules = `
	Decl root(Node) bound [/number].
	Decl edge(From, To) bound [/number, /number].
	Decl idom(Node, Dominator) descr [graph("dominators", "root", "edge")].
	Decl visit(Node, Pre, Last, Post) descr [graph("depth_first", "root", "edge")].
	Decl tree(Node, Root, Pre, Last, Post) descr [graph("forest", "root", "edge")].
	Decl component(Node, Least) descr [graph("components", "edge")].

	reached(N) :- root(N).
	reached(B) :- reached(A), edge(A, B).
	avoids(N, D) :- root(N), reached(D), N != D.
	avoids(B, D) :- avoids(A, D), edge(A, B), B != D.
	above(D, N) :- reached(D), reached(N), D != N, !avoids(N, D).
	far_above(D, N) :- above(D, Between), above(Between, N).
	textbook_idom(N, D) :- above(D, N), !far_above(D, N).

	path(A, A) :- edge(A, _).
	path(B, B) :- edge(_, B).
	path(A, C) :- path(A, B), edge(B, C).
	textbook_component(N, Least) :- path(N, M), path(M, N) |> do fn:group_by(N), let Least = fn:min(M).

	# What makes a numbering a depth-first search.
	within(A, B) :- visit(A, Pre, Last, _), visit(B, Inner, _, _), Pre <= Inner, Inner <= Last.
	has_parent(B) :- edge(A, B), within(A, B), A != B.
	broken("unvisited", N) :- reached(N), !visit(N, _, _, _).
	broken("unreached", N) :- visit(N, _, _, _), !reached(N).
	broken("no way in", N) :- reached(N), !root(N), !has_parent(N).
	broken("not below", B) :- within(A, B), A != B, !path(A, B).
	broken("left early", A) :- edge(A, B), visit(A, _, Last, _), visit(B, Pre, _, _), Pre > Last.
	broken("postorder", A) :- edge(A, B), !within(B, A), visit(A, _, _, PostA), visit(B, _, _, PostB), PostA <= PostB.

	enclosed(B) :- within(A, B), A != B.
	textbook_tree(N, R, fn:minus(Pre, First), fn:minus(Last, First), fn:minus(Post, First)) :-
		visit(R, First, _, _), !enclosed(R), within(R, N), visit(N, Pre, Last, Post).
`

func TestGraphOperatorsAgreeWithTextbookRules(t *testing.T) {
	compiler := engine.NewCompiler(engine.Schema{}, nil)
	for seed := range *seeds {
		random := rand.New(rand.NewPCG(seed, 2))
		nodes := 2 + random.IntN(25)
		var roots, edges [][]int
		for range 1 + random.IntN(3) {
			roots = append(roots, []int{random.IntN(nodes)})
		}
		for range nodes + random.IntN(nodes) {
			edges = append(edges, []int{random.IntN(nodes), random.IntN(nodes)})
		}
		f := newFixture(operatorRules, engine.Options{})
		f.compiler = compiler
		f.setNumbers("root", roots)
		f.setNumbers("edge", edges)
		for _, name := range []string{"idom(A, B)", "component(A, B)", "tree(N, R, A, B, C)"} {
			if got, want := f.rows(t, name), f.rows(t, "textbook_"+name); !sameRows(got, want) {
				t.Errorf("%s of roots %v, edges %v\n got %q\nwant %q", name, roots, edges, got, want)
			}
		}
		f.expect(t, "broken(Why, Node)", "")
	}
}

func TestGraphOperatorsTakeALongChain(t *testing.T) {
	const length = 200000
	edges := [][]int{{length, 0}}
	for node := range length {
		edges = append(edges, []int{node, node + 1})
	}
	f := newFixture(operatorRules, engine.Options{})
	f.setNumbers("root", [][]int{{0}})
	f.setNumbers("edge", edges)
	f.expect(t, fmt.Sprintf("idom(%d, D), component(D, C), visit(0, _, Last, _)", length), fmt.Sprintf("%d, 0, %d", length-1, length))
}

// Most of these goals ask for further nodes by what an operator has given for the first.
func TestAnOperatorGivesTheSameRowsOnAPartOfItsGraph(t *testing.T) {
	const above = `child(D, N) :- idom(N, D). Decl subtree(Node, Root, Pre, Last, Post) descr [graph("forest", "root", "child")].
		frontier(B, J) :- edge(B, J), !idom(J, B). frontier(B, J) :- frontier(C, J), idom(C, B), !idom(J, B).`
	parts := map[string]int64{}
	for seed := range *seeds / 3 {
		p := generateLayers(seed, 0, false)
		p.domain += 12
		_, operators, _ := strings.Cut(operatorRules, "Decl idom")
		rules := "Decl idom" + operators + above
		for i := range p.domain {
			if rules += fmt.Sprintf("\nedge(%s, %s).", p.constant(), p.constant()); i%3 == 0 {
				rules += fmt.Sprintf(" root(%s).", p.constant())
			}
		}
		whole, profile := newFixture(rules, engine.Options{Workers: 1}), &engine.Profile{}
		whole.deriveAll(t)
		f, _ := newKeyed(rules, "edge|root", anyColumn)
		if f.AlwaysLimit(); seed%2 == 0 {
			f.SetProfile(profile)
		} else {
			f.ShareAllWork()
		}
		for _, goal := range []string{"idom(@, D)", "idom(N, @)", "idom(@, D), idom(D, E), !idom(E, _)", "component(@, C), component(N, C)",
			"edge(@, N), component(N, C), edge(C, M), !component(M, C)", "tree(N, @, P, L, Q)", "tree(@, R, _, L, _), tree(N, R, L, _, _)",
			"subtree(@, R, P, _, _), edge(R, N), subtree(N, S, Q, _, _)", "frontier(@, J)", "frontier(B, @), visit(B, P, _, _)"} {
			f.Forget()
			goal = strings.Replace(goal, "@", p.constant(), 1)
			if got, want := f.rows(t, goal), whole.rows(t, goal); !slices.Equal(got, want) {
				t.Fatalf("seed %d: %s\n got %q\nwant %q\n%s", seed, goal, got, want, rules)
			}
		}
		for label, rows := range rowsByRelation(profile) {
			parts[label] += rows
		}
	}
	for _, operator := range []string{"idom", "component", "tree", "subtree"} {
		if parts["edges for "+operator] == 0 {
			t.Errorf("%s never ran on a part", operator)
		}
	}
}
