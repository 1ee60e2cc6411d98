package irdl_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/irdl/irdl"
	"github.com/irdl/irdl/engine"
	"github.com/irdl/irdl/ir"
	"github.com/irdl/irdl/rules"
)

// The strings of !1 and !2 look like entities, and the module has a function @leaf and a type i32 too.
const spellingsModule = `%pair = type { i32, ptr }
@table = global %pair { i32 7, ptr @leaf }
declare void @leaf()
define void @middle() {
entry:
  call void @leaf()
  ret void
}
define i8 @top(i8 %n) {
entry:
  call void @middle()
  %sum = add i8 %n, -1
  ret i8 %sum
}
!names = !{!1, !2}
!1 = !DIBasicType(name: "@leaf")
!2 = !DIBasicType(name: "i32")
`

const spellingsRules = `
callees(F, L) :- calls.edge(F, C) |> do fn:group_by(F), let L = fn:collect(C).
edge(fn:pair(F, C)) :- calls.edge(F, C).
table(M) :- calls.edge(F, C) |> do fn:group_by(), let M = fn:collect_to_map(F, C).
record({/symbol: F, /name: N}) :- function(F, N).
Decl anything(X) bound [/any].
anything(F) :- function(F, _).
anything(/none) :- module(_, _).
Decl mixed(X) bound [fn:Union(/string, /function)].
mixed(F) :- function(F, _).
mixed(S) :- md_string(_, "name", S).
`

// answer returns the rows of a goal with " " between cells and "; " between rows, and the warnings.
func answer(t *testing.T, config irdl.Config, facts map[string]string, goal string) (rows, warnings string) {
	t.Helper()
	dir := t.TempDir()
	for name, text := range facts {
		require(t, os.WriteFile(filepath.Join(dir, name+".facts"), []byte(text), 0o644))
	}
	module, err := ir.Parse("a.ll", spellingsModule)
	require(t, err)
	set, err := irdl.NewRuleSet(config)
	require(t, err)
	programs, err := set.Compile(goal)
	require(t, err)
	result, err := irdl.NewDatabase(irdl.Options{FactsDir: dir}, module).Run(t.Context(), programs)
	require(t, err)
	var lines, texts []string
	for row := range result.Strings() {
		lines = append(lines, strings.Join(append(row, "true")[:max(len(row), 1)], " "))
	}
	for _, warning := range append(programs.Warnings(), result.Warnings...) {
		texts = append(texts, warning.Text)
	}
	return strings.Join(lines, "; "), strings.Join(texts, "\n")
}

func require(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func withRules(text string, settings ...string) irdl.Config {
	return irdl.Config{Files: []irdl.File{{Name: "mine.mg", Text: spellingsRules + text}}, Settings: settings}
}

func TestASpellingMatchesItsEntity(t *testing.T) {
	for _, c := range []struct{ rules, goal, want string }{
		{``, `anything("@top")`, "true"},
		{``, `!anything("@top")`, ""},
		{``, `anything(X), X != "@top"`, "@middle; /none"},
		{``, `anything(X), :list:member(X, ["@top", /none])`, "@top; /none"},
		{``, `callees(F, L), :list:member("@leaf", L)`, `@middle ["@leaf"]`},
		{``, `callees(F, L), !:list:member("@leaf", L)`, `@top ["@middle"]`},
		{``, `callees(F, ["@leaf"])`, "@middle"},
		{``, `callees(F, _), !callees(F, ["@leaf"])`, "@top"},
		{``, `callees(F, L), :match_cons(L, "@leaf", _)`, `@middle ["@leaf"]`},
		{``, `callees(F, L), fn:list:get(L, 0) = "@leaf"`, `@middle ["@leaf"]`},
		{``, `callees(F, L), fn:list:contains(L, "@leaf") = /true `, `@middle ["@leaf"]`},
		{``, `callees(F, L), fn:set:difference(L, ["@leaf"]) = []`, `@middle ["@leaf"]`},
		{``, `edge(fn:pair("@top", "@middle"))`, "true"},
		{``, `edge(P), :match_pair(P, "@top", C)`, `fn:pair("@top", "@middle") @middle`},
		{``, `table(["@top": "@middle", "@middle": "@leaf"])`, "true"},
		{`next(C) :- table(M), C = fn:map:get(M, "@top").`, `next(C)`, "@middle"},
		{`from(F) :- table(M), function(F, _), :match_entry(M, F, "@leaf").`, `from(F)`, "@middle"},
		{``, `record({/symbol: "@top", /name: "top"})`, "true"},
		{``, `function(F, _), :precedes(F, "@top")`, "@middle"},
		{``, `:match_entry(["@top": 5], F, N), function(F, _)`, "@top 5"},
		{`rows(F, N) :- :list:member(Row, [["@top", "i32"]]), F = fn:list:get(Row, 0), N = fn:list:get(Row, 1), function(F, _), md_string(_, _, N).`,
			`rows(F, N)`, "@top i32"},
		{`Decl operands(L) bound [/any]. operands([A, B]) :- operand(I, 0, A), operand(I, 1, B), inst(I, _, "add").`,
			`operands(["@top:%n", "i8 255"])`, "true"},
		{`Decl seen(S) descr [fundep([], [S]), merge([S], "union")]. seen([F]) :- function(F, _).`, `seen(["@middle", "@top"])`, "true"},
		{`edit.declare([/text, "@leaf"]).`, `declaration(F, _), edit.declare([/text, F])`, "@leaf"},
		{`one(X) :- float_value(_, X). one(1.0).`, `one(1)`, "true"},

		// Facts and heads.
		{`reach("@top"). reach(G) :- reach(F), calls.edge(F, G).`, `reach(F)`, "@leaf; @middle; @top"},
		{`skip("@top"). rest(F) :- function(F, _), !skip(F).`, `rest(F)`, "@middle"},
		{`skip("@top").`, `function(F, _), !skip(F)`, "@middle"},
		{`Decl wanted(X) bound [/any]. wanted("@top").`, `wanted(F), function(F, N)`, "@top top"},
		{`wanted(["@top", "@leaf"]).`, `wanted(L), :list:member(F, L), declaration(F, _)`, `["@top", "@leaf"] @leaf`},
		{`Decl wanted(L) bound [fn:List(/function)]. wanted(["@leaf"]).`, `wanted(L), callees(F, L)`, `["@leaf"] @middle`},
		{`both(F) :- function(F, _). both("@top").`, `both(F)`, "@middle; @top"},
		{`Decl is_top(F) descr [deferred(), mode("+")]. is_top(F) :- F = "@top".`, `function(F, _), is_top(F)`, "@top"},
		{`Decl other(F) descr [deferred(), mode("+")]. other(F) :- F != "@top". rest(F) :- function(F, _), other(F).`, `rest(F)`, "@middle"},
		{`Decl called(F) descr [deferred(), mode("+")]. called(F) :- calls.edge(_, F).`, `called("@leaf")`, "true"},
		{`start("@top"). Decl idom(N, D) descr [graph("dominators", "start", "calls.edge")].`, `idom("@leaf", D)`, "@middle"},

		// Strings stay strings.
		{``, `md_string(N, "name", "@leaf")`, "!1"},
		{``, `mixed("@leaf"), mixed("i32"), mixed("@top")`, "true"},
		{``, `mixed(X), X != "@leaf", X != "@top"`, "@middle; i32"},
		{``, `!mixed("@leaf")`, ""},
		{``, `mixed(X), X = "@leaf", N = fn:string:len(X)`, "@leaf 5"},
		{``, `mixed(X), declaration(X, _)`, ""},
		{`name("@leaf").`, `name(S), md_string(N, _, S)`, "@leaf !1"},
		{`two("@leaf"). text(N) :- two(S), md_string(N, _, S). symbol(N) :- two(F), declaration(F, N).`, `text(A), symbol(B)`, "!1 leaf"},
		{`kept(X) :- mixed(X), X != "@top".`, `kept("@middle"), kept("@leaf"), !kept("@top")`, "true"},
		{`piece(F) :- function(F, _). piece("@new"). edit.declare(["declare void ", P, "()"]) :- piece(P).`,
			`piece(P), :string:starts_with(P, "@")`, "@new"},
	} {
		if got, warnings := answer(t, withRules(c.rules), nil, c.goal); got != c.want || warnings != "" {
			t.Errorf("%s\n%s\ngot %q, want %q\n%s", c.rules, c.goal, got, c.want, warnings)
		}
	}
}

func TestFactsFilesAndSettingsSpellEntities(t *testing.T) {
	for _, c := range []struct{ bound, text, goal, want string }{
		{"/function", "@top", `given(F), function(F, N)`, "@top top"},
		{"/any", "@top", `given(F), function(F, N)`, "@top top"},
		{"/any", "@top", `function(F, _), !given(F)`, "@middle"},
		{"/any", "@top", `given("@top")`, "true"},
		{"/any", "@top", `given(X), anything(X)`, "@top"},
		{"/any", "@leaf", `given(S), md_string(N, _, S)`, "@leaf !1"},
		{"/any", `["@leaf"]`, `given(L), callees(F, L)`, `["@leaf"] @middle`},
		{"/any", `["@leaf"]`, `given(L), :list:member(F, L), declaration(F, _)`, `["@leaf"] @leaf`},
		{"fn:Union(/string, /function)", "@top", `given(F), function(F, N)`, "@top top"},
		{"fn:Union(/name, /function)", "/none", `given(X), anything(X)`, "/none"},
		{"fn:List(/function)", `["@leaf"]`, `given(L), callees(F, L)`, `["@leaf"] @middle`},
		{"/list", `["@leaf"]`, `given(L), callees(F, L)`, `["@leaf"] @middle`},
		{"fn:List(/string)", `["@leaf"]`, `given(L), :list:member(S, L), md_string(N, _, S)`, `["@leaf"] @leaf !1`},
		{"fn:Pair(/function, /function)", `fn:pair("@top", "@middle")`, `given(P), edge(P)`, `fn:pair("@top", "@middle")`},
		{"fn:Struct(/symbol, /function, /name, /string)", `{/name: "top", /symbol: "@top"}`, `given(R), record(R)`, `{/name: "top", /symbol: "@top"}`},
	} {
		decl := "Decl given(X) bound [" + c.bound + "]."
		fromFile, fileWarnings := answer(t, withRules(decl), map[string]string{"given": c.text + "\n"}, c.goal)
		fromSetting, settingWarnings := answer(t, withRules(decl, "given="+c.text), nil, c.goal)
		if fromFile != c.want || fromSetting != c.want || fileWarnings+settingWarnings != "" {
			t.Errorf("%s as %s, %s:\ngot %q from a file and %q from a setting, want %q\n%s%s",
				c.text, c.bound, c.goal, fromFile, fromSetting, c.want, fileWarnings, settingWarnings)
		}
	}
}

func TestASlipIsNamedWithTheNearestRightConstant(t *testing.T) {
	const modes = `Decl mode(M) descr [words([M], "fast", "safe")] bound [/string].`
	for _, c := range []struct{ rules, goal, want string }{
		{``, `property(I, "pred", "eq")`, `"pred" is no property; did you mean "predicate"?`},
		{``, `property(I, "predicate", P), P != "equal"`, `"equal" is no predicate; did you mean "eq"?`},
		{``, `property(I, "align", "8")`, `"8" is no number; did you mean 8, without quotes?`},
		{``, `!constant(_, "nullptr")`, `"nullptr" is no kind of constant; did you mean "null"?`},
		{``, `type_kind(T, K), :list:member(K, ["array", "ptr"])`, `"ptr" is no kind of type; did you mean "pointer"?`},
		{``, `inst(I, _, "gep")`, `"gep" is no opcode; did you mean "getelementptr"?`},
		{``, `flag(I, "nws")`, `"nws" is no flag; did you mean "nsw"?`},
		{``, `md_node(N, "DISubProgram")`, `"DISubProgram" is no kind of node; did you mean "DISubprogram"?`},
		{``, `attribute(F, "fn", _, _)`, `"fn" is no slot; did you mean "function"?`},
		{``, `function(F, "@top")`, `"@top" is no bare name; did you mean "top"?`},
		{``, `call(I, "leaf")`, `"leaf" is no function or variable; did you mean "@leaf"?`},
		{``, `callees(_, L), :list:member("leaf", L)`, `"leaf" is no function; did you mean "@leaf"?`},
		{``, `anything("none")`, `no rule of anything puts "none" in column X; did you mean /none?`},
		{``, `operand(I, _, "top:%n")`, `"top:%n" is no value; did you mean "@top:%n"?`},
		{``, `operand(I, _, "@top:n")`, `"@top:n" is no value; did you mean "@top:%n"?`},
		{``, `operand(I, _, "%n")`, `"%n" is no value; did you mean "@FUNCTION:%n"?`},
		{``, `operand(I, _, "ptr @leaf")`, `"ptr @leaf" is no value; did you mean "@leaf"?`},
		{``, `operand(I, _, "null")`, `"null" is no value; did you mean "ptr null"?`},
		{``, `value_type(V, "[4xi8]")`, `"[4xi8]" is no type; did you mean "[4 x i8]"?`},
		{`finding.severity("mine", "eror").`, `module(_, _)`, `"eror" is no severity; did you mean "error"?`},
		{`edit.insert(/behind, I, 0, "x") :- inst(I, _, _).`, `module(_, _)`, `/behind is no place; want /after, /before, /end or /start`},
		{`touches(I, "read") :- inst(I, _, "load"). touches(I, "write") :- inst(I, _, "store"). same(M) :- touches(_, M).`,
			`!same("store")`, `no rule of same puts "store" in column M; want "read" or "write"`},
		{`risky("stroe"). found(I) :- inst(I, _, Op), risky(Op).`, `found(I)`, `"stroe" is no opcode; did you mean "store"?`},
		{`Decl skip(F) bound [/any]. skip("top"). rest(F) :- function(F, _), !skip(F).`, `rest(F)`, `"top" is no function; did you mean "@top"?`},
		{modes + `mode("fast").`, `mode("save")`, `"save" is no M of mode; did you mean "safe"?`},
		{modes + `mode("fats").`, `mode(M)`, `"fats" is no M of mode; did you mean "fast"?`},
		{``, `dbg.variable(_, _, "12")`, `"12" is no metadata node; did you mean "!12"?`},
		{``, `alloc.access(_, "store", _, _, _)`, `"store" is no Mode of alloc.access; want "read" or "write"`},
		{``, `alloc.access(_, _, "table", _, _)`, `"table" is no value; did you mean "@table"?`},
		{``, `record(R), :match_field(R, /symbl, _)`, `no rule of record puts /symbl in column Column1; did you mean /symbol?`},
		{`finding("leak-check", F, "") :- function(F, _). finding.ignore("leak_check", "@top").`, `module(_, _)`,
			`"leak_check" is no check; did you mean "leak-check"?`},
		{`edit.stage(1, "clean"). edit.delete(F) :- stage("cleen"), function(F, _).`, `module(_, _)`, `"cleen" is no stage; did you mean "clean"?`},

		// These can match, in this module or another.
		{``, `property(I, "section", "pred"), flag(I, "brand_new"), md_node(N, "DINovelty"), md_number(N, "novelty", _)`, ``},
		{``, `inst(I, _, "begin_apply")`, ``},
		{`absent(I) :- call(I, "@absent"), operand(I, _, "%other { i32 1, ptr @x }"), module_of(I, "any name").`, `absent(I)`, ``},
		{`enabled("a"). on() :- enabled("b"). setting(S) :- enabled(S).`, `on(), setting("c")`, ``},
		{`label("load"). label("other"). known(L) :- label(L), inst(_, _, L). all(L) :- label(L).`, `known(L)`, ``},
	} {
		if _, got := answer(t, withRules(c.rules), nil, c.goal); got != c.want {
			t.Errorf("%s\n%s\ngot  %s\nwant %s", c.rules, c.goal, got, c.want)
		}
	}
}

func TestASettingWithStrayPunctuationIsASlip(t *testing.T) {
	const rules = `Decl name(N) bound [/string]. named(F) :- name(N), function(F, N).
		Decl names(Text) bound [/string]. listed(F) :- names(Text), :list:member(N, fn:string:split(Text, ",")), function(F, N).
		Decl symbol(F) bound [/function].`
	for setting, want := range map[string]string{
		"name=top,":        `"top," has a stray comma; did you mean "top"?`,
		"name=top ":        `"top " has a stray space; did you mean "top"?`,
		`name="top"`:       `"\"top\"" has a stray quote; did you mean "top"?`,
		"name=top,leaf":    `"top,leaf" is one value, not a list; repeat the setting for each, or if the comma is meant, write the fact in a file of rules`,
		"name=@top":        `"@top" is no bare name; did you mean "top"?`,
		"symbol=top":       `"top" is no function; did you mean "@top"?`,
		"symbol=@top,":     `"@top," is no function; did you mean "@top"?`,
		"name=f(int, int)": "",
		"names=top,leaf":   "",
	} {
		if _, got := answer(t, withRules(rules, setting), nil, "module(_, _)"); got != want {
			t.Errorf("-D %s:\ngot  %s\nwant %s", setting, got, want)
		}
	}
}

// unlayered hides that a library's packs are built in, so that they are searched for slips as a user's are.
type unlayered struct{ engine.Library }

func TestBuiltInPacksHaveNoSlips(t *testing.T) {
	program, err := engine.NewCompiler(irdl.Schema(), unlayered{rules.BuiltIn}).Compile(irdl.Input{Packs: rules.BuiltIn.Packages()})
	require(t, err)
	require(t, slices.Concat(program.Warnings(), program.Doubts()).Slips())
}

func TestExamplesOfRelationsHaveNoSlips(t *testing.T) {
	set, err := irdl.NewRuleSet(irdl.Config{})
	require(t, err)
	relations, err := set.Relations()
	require(t, err)
	for _, relation := range relations {
		if strings.ContainsAny(relation.Example, `"/`) {
			program, err := set.Compile(relation.Example)
			require(t, err)
			unknown, err := irdl.NewDatabase(irdl.Options{}).Slips(t.Context(), program)
			require(t, err)
			require(t, slices.Concat(program.Warnings(), unknown).Slips())
		}
	}
}

func TestASlipInAFactsFileIsNamed(t *testing.T) {
	for _, c := range []struct{ rules, text, want string }{
		{`Decl given(X) bound [fn:List(/function)].`, `["top"]`, `"top" is no function; did you mean "@top"?`},
		{`Decl given(X) descr [words([X], "fast", "safe")] bound [/string].`, "save", `"save" is no X of given; did you mean "safe"?`},
		{`Decl given(X) bound [/any]. found(F) :- given(F), function(F, _).`, "top", `"top" is no function; did you mean "@top"?`},
		{`Decl given(X) bound [/string]. found(I) :- inst(I, _, Op), !given(Op).`, "add\nstor", `"stor" is no opcode; did you mean "store"?`},
		{`Decl given(X) bound [/string]. found(F) :- given(N), function(F, N).`, "absent", ""},
	} {
		if _, got := answer(t, withRules(c.rules), map[string]string{"given": c.text}, "given(_)"); got != c.want {
			t.Errorf("%s with %q:\ngot  %s\nwant %s", c.rules, c.text, got, c.want)
		}
	}
}
