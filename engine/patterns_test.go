package engine_test

import (
	"strings"
	"testing"

	"github.com/irdl/irdl/engine"
	"github.com/irdl/irdl/engine/value"
)

func TestRandomPatternsAgreeWithMangle(t *testing.T) {
	// Each relation of boxes holds values of several shapes, so that patterns must tell them apart.
	const boxes = `box@([/a, X, Y]) :- $0(X, Y). box@([/b, X, Y]) :- $1(Y, X). box@([/a, X]) :- $1(X, _).
		box@(fn:pair(X, [Y])) :- $1(X, Y). box@({/y: Y, /x: X}) :- $0(X, Y). box@({/x: X, /y: Y, /z: 0}) :- $1(X, Y). `
	var templates [][]string
	for i, pair := range [][2]string{
		{`p#(X, Y) :- box@([/a, X, Y]).`, `p#(X, Y) :- $0(X, Y).`},
		{`p#(X, X) :- box@([_, X, X]).`, `p#(X, X) :- $0(X, Y), X = Y. p#(X, X) :- $1(X, Y), X = Y.`},
		{`p#(X, Z) :- box@(fn:pair(X, [Y])), box@([/b, Y, Z]).`, `p#(X, Z) :- $1(X, Y), $1(Z, Y).`},
		{`p#(X, Y) :- $2(X, Y), box@({/x: Y, /y: X}).`, `p#(X, Y) :- $2(X, Y), $0(Y, X).`},
		{`p#(X, Y) :- box@({/y: Y, /x: X, _: _}).`, `p#(X, Y) :- $0(X, Y). p#(X, Y) :- $1(X, Y).`},
		{`p#(X, Y) :- !box@(fn:pair(Y, [X])), $2(X, Y).`, `p#(X, Y) :- $2(X, Y), !$1(Y, X).`},
		{`p#(X, Y) :- $2(X, Y), !box@([/b, Y, _]).`, `has@(Y) :- $1(_, Y). p#(X, Y) :- $2(X, Y), !has@(Y).`},
		{`p#(X, Y) :- box@(B), [_, X, Y] = B, B != [/a, _, _].`, `p#(X, Y) :- $1(Y, X).`},
		{`p#(X, Y) :- $2(X, Y). p#(X, Z) :- p#(X, Y), box@([/a, Y, Z]).`, `p#(X, Y) :- $2(X, Y). p#(X, Z) :- p#(X, Y), $0(Y, Z).`},
		{`way@(fn:tuple(/w, X, Y)) :- $2(X, Y). way@(fn:tuple(/w, X, Z)) :- way@(fn:tuple(/w, X, Y)), way@(fn:tuple(/w, Y, Z)).
			p#(X, Y) :- $0(Y, X), way@(fn:tuple(/w, X, Y)).`,
			`way@(X, Y) :- $2(X, Y). way@(X, Z) :- way@(X, Y), way@(Y, Z). p#(X, Y) :- $0(Y, X), way@(X, Y).`},
		{`Decl ends@(Box, X, Y) descr [deferred(), mode("+", "-", "-"), mode("-", "+", "+")]. ends@([/b, X, Y], X, Y).
			p#(X, Y) :- box@(B), ends@(B, X, Y). p#(X, Y) :- $2(X, Y), ends@(B, Y, X), !box@(B).`,
			`p#(X, Y) :- $1(Y, X). p#(X, Y) :- $2(X, Y), !$1(X, Y).`},
		{`count@(X, N) :- $2(X, _), box@([/a, X, _]) |> do fn:group_by(X), let N = fn:count(). p#(X, N) :- count@(X, N).`,
			`count@(X, N) :- $2(X, A), $0(X, B) |> do fn:group_by(X), let N = fn:count(). p#(X, N) :- count@(X, N).`},
	} {
		templates = append(templates, numbered(i, boxes+pair[0], pair[1]))
	}
	checkTwins(t, []string{""}, templates)
}

func TestPatternsInGoals(t *testing.T) {
	f := newFixture(`q([/a, 1]). q([/b, 2]). q([/a, 3, 4]). q(7).
		wrap([/w, X]) :- q([_, X]).
		grows([1]). grows(X) :- grows([X]).`, engine.Options{})
	f.expect(t, "q([/a, N])", "1")
	f.expect(t, "q([Tag, fn:plus(1, 1)])", "/b")
	f.expect(t, "wrap([/w, 2]), !wrap([/w, 3]), [A, [B]] = [5, [6]]", "5, 6")
	f.expect(t, "grows(1), X = 0", "0")
}

func TestMatchingInternsNothing(t *testing.T) {
	f := newFixture(`q([/a, [1]]). n(N) :- :range(0, 9, N).
		in(N) :- n(N), q([/a, [N]]). out(N) :- n(N), !q([/a, [N]]), N < 3.`, engine.Options{})
	f.expect(t, "in(N)", "1")
	f.expect(t, "out(N)", "0; 2")
	for n := range int64(9) {
		if interned := f.values.FindComposite(value.List, []value.ID{f.values.Number(n)}) != value.None; interned != (n == 1) {
			t.Errorf("[%d] is interned: %t", n, interned)
		}
	}
}

// Without an index on the parts, each of the 200,000 rounds would read all 200,000 links.
func TestAJoinOnPartsIsIndexed(t *testing.T) {
	newFixture(`link([N, fn:plus(N, 1)]) :- :range(0, 200000, N).
		reached(0). reached(To) :- reached(From), link([From, To]).`, engine.Options{}).
		expect(t, "reached(N) |> do fn:group_by(), let Last = fn:max(N)", "200000")
}

func TestProofsShowPatternsAsWritten(t *testing.T) {
	f := newFixture(`q([/a, 1]). q([/b, 2]). n(1). n(2).
		p(N) :- n(N), !q([/a, _, N]), !q([_, fn:plus(N, 1)]).
		r(N) :- n(N), q([/a, N, _]).`, engine.Options{})
	f.expectProof(t, "p(2)", `
p(2) <rule>
  n(2) <fact>
  !q([/a, _, N]) <absent> N = 2
  !q([_, fn:plus(N, 1)]) <absent> N = 2`)
	f.expectProof(t, "p(1)", `
p(1) <underived>
  rule at rules.mg:2 <attempt>
    n(1) <fact>
    !q([/a, _, N]) <absent> N = 1
    !q([_, fn:plus(N, 1)]) <refuted> N = 1
      q([/b, 2]) <fact>`)
	f.expectProof(t, "r(1)", `
r(1) <underived>
  rule at rules.mg:3 <attempt>
    n(1) <fact>
    q([/a, N, _]) <false> N = 1`)
}

func TestAPackageCanBePrivateByDefault(t *testing.T) {
	const rules = `Package p [private_by_default()]!
		Decl shown(X) descr [doc("Shown.")]. Decl plain(X) descr [public()]. Decl knob(X) descr [open()]. Decl typed(X) bound [/number].
		bare(1). typed(X) :- bare(X). shown(X) :- typed(X). plain(1). knob(1).`
	f := newFixture(rules, engine.Options{})
	f.expect(t, "p.shown(X), p.plain(X), p.knob(X)", "1")
	for _, goal := range []string{"p.bare(X)", "p.typed(X)"} {
		if _, err := f.compile(goal); err == nil || !strings.Contains(err.Error(), "is private") {
			t.Errorf("%s: %v", goal, err)
		}
	}
}
