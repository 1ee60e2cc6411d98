package engine_test

import (
	"testing"

	"github.com/irdl/irdl/engine"
)

const randomTemplates = `Decl edge(From, To) descr [parameter()]. Decl closed(Node) descr [parameter(/optional)].
	reaches(X, Y) :- edge(X, Y), !closed(Y). reaches(X, Z) :- reaches(X, Y), edge(Y, Z), !closed(Z).
	Decl least(X, Y) descr [fundep([X], [Y]), merge([Y], "min")]. least(X, Y) :- reaches(X, Y).
	Decl loops(X, Y) descr [deferred(), mode("+", "-")]. loops(X, fn:if(fn:reaches(X, X), X, 0)).
	back(Y, X) :- edge(X, Y). Decl reached(X, Y) descr [instance("reaches", {/edge: "back"})].
	both(X, Y) :- reaches(X, Y), reached(X, Y).`

func TestRandomInstancesAgreeWithMangle(t *testing.T) {
	const closure = `r@(X, Y) :- $0(X, Y). r@(X, Z) :- r@(X, Y), $0(Y, Z). `
	var templates [][]string
	for i, pair := range [][2]string{
		{`Decl i@(X, Y) descr [instance("reaches", {/edge: "$0"})]. p#(X, Y) :- i@(X, Y).`, closure + `p#(X, Y) :- r@(X, Y).`},
		{`shut@(X) :- $1(X, X). Decl i@(X, Y) descr [instance("reaches", {/closed: "shut@", /edge: "$0"})]. p#(X, Y) :- i@(X, Y).`,
			`shut@(X) :- $1(X, X). r@(X, Y) :- $0(X, Y), !shut@(Y). r@(X, Z) :- r@(X, Y), $0(Y, Z), !shut@(Z). p#(X, Y) :- r@(X, Y).`},
		{`Decl i@(X, Y) descr [instance("reaches", {/edge: "$0"})]. Decl j@(X, Y) descr [instance("least", "i@")]. p#(X, Y) :- j@(X, Y).`,
			closure + `m@(X, M) :- r@(X, Y) |> do fn:group_by(X), let M = fn:min(Y). p#(X, Y) :- m@(X, Y).`},
		{`Decl i@(X, Y) descr [instance("loops", {/edge: "$0"})]. p#(X, fn:i@(Y)) :- $1(X, Y).`,
			closure + `p#(X, Y) :- $1(X, Y), r@(Y, Y). p#(X, 0) :- $1(X, Y), !r@(Y, Y).`},
		{`Decl i@(X, Y) descr [instance("both", {/edge: "$0"})]. p#(X, Y) :- i@(X, Y).`, closure + `p#(X, Y) :- r@(X, Y), r@(Y, X).`},
		{`p#(Y, X) :- $0(X, Y). Decl i@(X, Y) descr [instance("reaches", {/edge: "p#"})]. p#(X, Y) :- i@(X, Y).`,
			`p#(Y, X) :- $0(X, Y). p#(X, Z) :- p#(X, Y), p#(Y, Z).`},
	} {
		templates = append(templates, numbered(i, pair[0], pair[1]))
	}
	checkTwins(t, []string{randomTemplates, ""}, templates)
}

func TestTemplatesOfOtherPacks(t *testing.T) {
	packs := builtInPacks{
		"graphs": `Package graphs [private_by_default()]!
			Decl root(Node) descr [parameter()]. Decl edge(From, To) descr [parameter()].
			Decl join(A, B, Both) descr [parameter(), deferred(), mode("+", "+", "-")].
			Decl role(Role) descr [enum(/root, /edge)]. Decl roles(Role) descr [public()] bound [/role]. roles(/root).
			Decl idom(Node, Dominator) descr [public(), graph("dominators", "root", "edge")].
			Decl passed(Node, Value) descr [public(), fundep([Node], [Value]), merge([Value], "join")].
			passed(Node, Node) :- root(Node). passed(To, Value) :- passed(From, Value), edge(From, To).`,
		"upper": `Package upper [private_by_default()]!
			start(1). start(2). step(1, 3). step(2, 3). step(3, 4).
			Decl either(A, B, Both) descr [deferred(), mode("+", "+", "-")]. either(A, B, fn:bit:or(A, B)).
			Decl bits(Node, Bits) descr [public(), instance("graphs.passed", {/root: "start", /edge: "step", /join: "either"})].
			Decl idom(Node, Dominator) descr [public(), instance("graphs.idom", "bits")].`,
	}
	for _, rules := range []string{"Package graphs! edge(9).", `one("a"). two("a", "b").
		Decl mine(Node, Dominator) descr [instance("graphs.idom", {/root: "one", /edge: "two"})].`} {
		f := newFixture(rules, engine.Options{})
		f.compiler = engine.NewCompiler(engine.Schema{}, packs)
		f.expect(t, "upper.bits(N, B), upper.idom(N, D)", "4, 3, 3")
		if rules[0] == 'o' {
			f.expect(t, "mine(N, D), graphs.roles(R)", `"b", "a", /root`)
		}
	}
}

func TestAProofGoesThroughTheRulesOfATemplate(t *testing.T) {
	newFixture(randomTemplates+`step(1, 2). Decl path(X, Y) descr [instance("reaches", {/edge: "step"})].`, engine.Options{}).expectProof(t, "path(1, 2)", `
path(1, 2) <rule>
  reaches<path>(1, 2) <rule>
    step(1, 2) <fact>
    !closed(2) <absent>`)
}
