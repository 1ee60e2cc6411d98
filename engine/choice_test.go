package engine_test

import (
	"strings"
	"testing"

	"github.com/irdl/irdl/engine"
)

func TestRandomChoicesAgreeWithMangle(t *testing.T) {
	var templates [][]string
	for i, pair := range [][2]string{
		{`p#(X, fn:if(fn:lt(X, Y), X, Y)) :- $0(X, Y).`, `p#(X, X) :- $0(X, Y), X < Y. p#(X, Y) :- $0(X, Y), X >= Y.`},
		{`p#(X, Z) :- Z = fn:if(fn:eq(Y, 0), X, fn:mod(X, Y)), $0(X, Y).`, `p#(X, X) :- $0(X, 0). nonzero@(X, Y) :- $0(X, Y), Y != 0. p#(X, Z) :- nonzero@(X, Y), Z = fn:mod(X, Y).`},
		{`p#(X, fn:if(fn:$1(Y, Next), Next, fn:$1(Next, Y), 0, Y)) :- $0(X, Y).`,
			`from@(Y) :- $1(Y, _). to@(Y) :- $1(_, Y). p#(X, N) :- $0(X, Y), $1(Y, N).
			p#(X, 0) :- $0(X, Y), !from@(Y), to@(Y). p#(X, Y) :- $0(X, Y), !from@(Y), !to@(Y).`},
		{`p#(X, fn:if(fn:or(fn:eq(Y, 0), fn:and(fn:eq(fn:mod(X, Y), 0), fn:not(fn:$1(X, Y)))), 0, fn:if(fn:ne(X, Y), X, Y))) :- $0(X, Y).`,
			`nonzero@(X, Y) :- $0(X, Y), Y != 0. is@(X, 0) :- $0(X, 0). is@(X, Y) :- nonzero@(X, Y), M = fn:mod(X, Y), M = 0, !$1(X, Y).
			p#(X, 0) :- is@(X, _). p#(X, X) :- $0(X, Y), !is@(X, Y).`},
		{`Decl limit@(N) descr [constant(fn:plus($c, fn:zero()))]. p#(X, fn:limit@()) :- $0(X, Y), Y <= fn:limit@().`, `p#(X, $c) :- $0(X, Y), Y <= $c.`},
		{`p#(X, fn:$1(Y)) :- $0(X, Y). p#(X, fn:p#(Y)) :- p#(X, Y).`, `p#(X, Z) :- $0(X, Y), $1(Y, Z). p#(X, Z) :- p#(X, Y), p#(Y, Z).`},
	} {
		templates = append(templates, numbered(i, pair[0], pair[1]))
	}
	checkTwins(t, []string{"Decl zero(N) descr [constant(0)].", ""}, templates)
}

// In the twin, the members are the numbers that their names spell, which sort otherwise as text.
func TestRandomEnumerationsAndUnionsAgreeWithMangle(t *testing.T) {
	const sweet = `Decl g@(X, G) bound [/number, /grade]. g@(X, G) :- $0(X, Y), rank(G, fn:mod(Y, 3)). `
	const plain = `g@(X, G) :- $0(X, Y), G = fn:mod(Y, 3). `
	var templates [][]string
	for i, pair := range [][2]string{
		{`p#(X, Y) :- g@(X, G), g@(Y, H), G < H.`, `p#(X, Y) :- g@(X, G), g@(Y, H), G < H.`},
		{`copy@(G, X) :- g@(X, G). p#(X, fn:rank(fn:greatest(G, /one))) :- copy@(G, X).`, `p#(X, 1) :- g@(X, G), G < 2. p#(X, 2) :- g@(X, 2).`},
		{`p#(X, N) :- g@(X, G) |> do fn:group_by(X), let M = fn:min(G), let N = fn:rank(M).`,
			`least@(X, N) :- g@(X, G) |> do fn:group_by(X), let N = fn:min(G). p#(X, N) :- least@(X, N).`},
		{`Decl top@(X, G) descr [fundep([X], [G]), merge([G], "max")] bound [/number, /grade].
			top@(X, G) :- g@(X, G). top@(Y, G) :- top@(X, G), $1(X, Y). p#(X, fn:rank(fn:top@(X))) :- top@(X, _).`,
			`all@(X, G) :- g@(X, G). all@(Y, G) :- all@(X, G), $1(X, Y).
			top@(X, N) :- all@(X, G) |> do fn:group_by(X), let N = fn:max(G). p#(X, N) :- top@(X, N).`},
		{`Decl tree@(T) bound [/tree]. tree@([/leaf, X, G]) :- g@(X, G). tree@({/kind: /over, /below: [/leaf, X, /two]}) :- $1(X, _).
			p#(X, fn:if(fn:ge(G, /one), 1, 0)) :- tree@([/leaf, X, G]), !tree@({/below: [/leaf, X, _], _: _}).`,
			`has@(X) :- $1(X, _). p#(X, 1) :- g@(X, G), G >= 1, !has@(X). p#(X, 0) :- g@(X, 0), !has@(X).`},
	} {
		templates = append(templates, numbered(i, sweet+pair[0], plain+pair[1]))
	}
	checkTwins(t, []string{`Decl grade(G) descr [enum(/zero, /one, /two)]. rank(/zero, 0). rank(/one, 1). rank(/two, 2).
		Decl tree(T) descr [union([/leaf, /number, /grade], {/kind: /over, /below: /tree})].`, ""}, templates)
}

func TestDeclaredConstantsAndTypesAreRelationsToo(t *testing.T) {
	f := newFixture(`Decl word(N) descr [constant(8)]. Decl level(L) descr [enum(/low, /high)].
		Decl span(S) descr [record([/number, /level])]. bare(/low). bare(/high).`, engine.Options{})
	f.expect(t, "word(N), M = fn:word()", "8, 8")
	f.expect(t, "level(L), L > /low", "/high")
	f.expect(t, "bare(L) |> do fn:group_by(), let M = fn:max(L)", "/high")
	f.expect(t, "level(L) |> do fn:group_by(), let M = fn:max(fn:pair(L, 1))", "fn:pair(/high, 1)")
	f.expect(t, "level(L), M = fn:max([L, /low])", "/high, /high; /low, /low")
	f.expect(t, ":list:member(S, [[1, /low], [1, /lo], [/low], 3]), span(S)", "[1, /low]")
}

func TestAnotherOrderOfAnEnumerationIsAnotherProgram(t *testing.T) {
	const rules = `Decl l(L) descr [fundep([], [L]), merge([L], "max")] bound [/level]. l(/a). l(/b). below(L) :- level(L), L < /b .
		most(M) :- level(L) |> do fn:group_by(), let M = fn:max(L). `
	f := newFixture(rules+"Decl level(L) descr [enum(/a, /b)].", engine.Options{})
	f.expect(t, "l(L), most(M), !below(/a)", "")
	f.rules = rules + "Decl level(L) descr [enum(/b, /a)]."
	f.expect(t, "l(L), most(M), !below(/a)", "/a, /a")
}

func TestProofsShowWhichValueWasChosen(t *testing.T) {
	f := newFixture(`n(0). n(4). size(4, 9).
		p(N, M) :- n(N), M = fn:if(fn:eq(N, 0), 1, fn:size(N, S), S, 2).`, engine.Options{})
	f.expectProof(t, "p(4, 9)", `
p(4, 9) <rule>
  n(4) <fact>
  M = fn:if(fn:eq(N, 0), 1, fn:size(N, S), S, 2) <computed> N = 4, M = 9
    !fn:eq(N, 0) <computed> N = 4
    size(4, 9) <fact>`)
	f.expectProof(t, "p(0, 2)", `
p(0, 2) <underived>
  rule at rules.mg:2 <attempt>
    n(0) <fact>
    M = fn:if(fn:eq(N, 0), 1, fn:size(N, S), S, 2) <false> N = 0, M = 2
      fn:eq(N, 0) <computed> N = 0`)
}

func TestChoicesThatNestInTheirConditionsHaveALimit(t *testing.T) {
	choice := "1"
	for range 25 {
		choice = "fn:if(fn:eq(" + choice + ", 1), 1, 0)"
	}
	if _, err := newFixture("", engine.Options{}).compile("X = " + choice); err == nil || !strings.Contains(err.Error(), "more than 2000 cases") {
		t.Errorf("got %v", err)
	}
}

func TestACaseMayHaveATypeThatAnEarlierConditionRulesOut(t *testing.T) {
	f := newFixture(`Decl size(Number, Size) bound [/number, /number]. size(1, 10).
		Decl length(Text, Length) bound [/string, /number]. length("a", 20).
		item(1). item("a"). item(/other).
		measure(Item, fn:if(fn:size(Item, Size), Size, fn:length(Item, Length), Length, 0)) :- item(Item).`, engine.Options{})
	f.expect(t, "measure(Item, N)", `1, 10; "a", 20; /other, 0`)
}
