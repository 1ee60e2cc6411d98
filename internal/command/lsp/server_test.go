package lsp

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"
)

const packs = `
-- packs/shapes/shapes.mg --
# Shapes of functions.
Package shapes [private_by_default()]!

Decl grade(Grade) descr [public(), enum(/low, /high)].
Decl size(Function, Blocks)
  descr [doc("How many <blocks> it has."), example("shapes.size(\"@main\", N)")]
  bound [/function, /number].
size(Function, Count) :- part(Function, _) |> do fn:group_by(Function), let Count = fn:count().

Decl edge(From, To) descr [parameter()].
Decl walk(From, To) descr [public()].
walk(From, To) :- edge(From, To).
-- packs/shapes/parts.mg --
Package shapes!

# A block, with its function.
part(Function, Block) :- block(Block, Function).
Decl rated(Function, Grade) bound [/function, /grade].
rated(Function, /high) :- function(Function, _), fn:size(Function) > 1.
Decl cycle(Node, Least) descr [graph("components", "part")].
-- packs/user/user.mg --
Package user!
size(1).
big(Function) :- shapes.size(Function, Size), size(Size).
Decl path(From, To) descr [instance("shapes.walk", {/edge: "block_edge"})].
-- loose.mg --
# size is no relation here
one(Function) :- shapes.size(Function, 1).
-- a.ll --
define void @main() {
entry:
  br label %next
next:
  call void @leaf()
  ret void
}
define void @leaf() {
  ret void
}
`

func TestProblemsHaveExactRangesBesideASyntaxError(t *testing.T) {
	e := start(t, packs, "")
	e.write("a.mg", strings.ReplaceAll(`a(X) :- b(X),
b(F) :- function(F, "😀"), inst(_, Once, "gep").
c(X) :- a(X), zqzqzq(X,
  1).
`, "\n", "\r\n"))
	e.awaitProblems("a.mg",
		"a.mg:1 : error: unexpected end of the statement after ','",
		"a.mg:2 Once: warning: Once is used only once; write _ if any value will do",
		`a.mg:2 "gep": warning: "gep" is no opcode; did you mean "getelementptr"?`,
		"a.mg:3 zqzqzq(X,\r\n  1): error: unknown relation zqzqzq")
	e.write("a.mg", "a(1).")
	e.awaitProblems("a.mg")
}

func TestABrokenDeclarationHasNoEchoes(t *testing.T) {
	e := start(t, packs, "")
	e.write("a.mg", "Decl twice(N, M) descr [deferred() mode(\"+\", \"-\")].\ntwice(N, fn:mult(N, 2)).\nfree(X).")
	e.awaitProblems("a.mg", "a.mg:1 mode: error: unexpected 'mode'; expected ',' or ']'", "a.mg:3 X: error: X has no value: it is in the head, but no positive premise binds it")
}

func TestAnErrorDoesNotMakeSpellingsClash(t *testing.T) {
	e := start(t, packs, "")
	e.write("a.mg", `skipped("@main").
entry(F) :- function(F, _), skipped(F).
length(fn:string:len(Text)) :- skipped(Text).
free(X).`)
	e.awaitProblems("a.mg", "a.mg:4 X: error: X has no value: it is in the head, but no positive premise binds it")
}

func TestAnUnsavedChangeReachesOtherFilesAndPacks(t *testing.T) {
	e := start(t, packs, "")
	e.point("packs/user/user.mg", "‸")
	e.awaitProblems("packs/user/user.mg")
	shapes := e.point("packs/shapes/shapes.mg", "‸").TextDocument
	e.write("packs/shapes/shapes.mg", strings.Replace(e.text(shapes.URI), `doc("How many <blocks> it has."), `, "", 1))
	e.awaitProblems("packs/user/user.mg", "user.mg:3 shapes.size(Function, Size): error: shapes.size is private to its package")
	e.check(e.DidClose(t.Context(), &protocol.DidCloseTextDocumentParams{TextDocument: shapes}))
	e.awaitProblems("packs/user/user.mg")

	e.write("packs/user/new.mg", "a(1).")
	e.awaitProblems("packs/user/new.mg", "new.mg:1 : warning: each file of this pack must start with: Package user!")
	e.write("packs/user/new.mg", "Package user!\na(F) :- big(F).")
	e.awaitProblems("packs/user/new.mg")

	e.write("packs/fresh/new.mg", "Package fresh!\na(F) :- shapes.size(F).")
	e.awaitProblems("packs/fresh/new.mg", "new.mg:2 shapes.size(F): error: shapes.size(Function, Blocks) has 2 columns, not 1")
}

func TestALargePackGetsAGlanceAndThenAFullCheck(t *testing.T) {
	e := start(t, packs+"-- packs/shapes/filler.mg --\nPackage shapes!\nodd(F) :- function(F, _), !even(F).\n#"+strings.Repeat(".", largeUnit), "")
	e.write("packs/shapes/new.mg", "Package shapes!\neven(F) :- function(F, Name), odd(F).")
	once := "new.mg:2 Name: warning: Name is used only once; write _ if any value will do"
	e.awaitProblems("packs/shapes/new.mg", once)
	e.awaitProblems("packs/shapes/filler.mg", "filler.mg:2 !even(F): error: negation through recursion: shapes.odd -> !shapes.even -> shapes.odd")
}

func TestCompletion(t *testing.T) {
	e := start(t, packs, "")
	for _, c := range []struct{ text, first, absent string }{
		{"a(X) :- par‸", "part(${1:Function}, ${2:Block})", "shapes.part"},
		{"a(X) :- cfg.ido‸\nb(1).", "cfg.idom(${1:Block}, ${2:Dominator})", ""},
		{"a(X) :- !cfg.ido‸m(X, _).", "cfg.idom", ""},
		{"a(X) :- cfg.‸", "", "cfg.child"},
		{"a(X) :- user.b‸", "user.big(${1:Function})", ""},
		{"a(X) :- :string:sta‸", ":string:starts_with", ""},
		{"a(fn:siz‸", "fn:size(${1:Function})", ""},
		{"a(fn:string:conc‸", "fn:string:concat", ""},
		{"a(X) :- block(X, ‸", "Function", ""},
		{"a(Earlier) :- block(Ea‸)", "Earlier", ""},
		{`a(X) :- inst(X, _, "getel‸")`, `"getelementptr"`, ""},
		{"a(X) :- inst(X, _, \"getel‸\nb(\"x\").", `"getelementptr"`, ""},
		{`a(X) :- inst(X, _, Op), Op != "getel‸".`, `"getelementptr"`, ""},
		{`a(X) :- :list:member(Op, ["load", "getel‸"]), inst(X, _, Op).`, `"getelementptr"`, ""},
		{`a(X) :- property(X, "visibility", "‸").`, `"default"`, `"internal"`},
		{`a(X) :- memory.access(X, "wr‸", _, _).`, `"write"`, ""},
		{"finding(\"mine\", F, \"x\") :- function(F, _).\nfinding.severity(\"mi‸\", \"error\").", `"mine"`, ""},
		{"a(X) :- rated(X, /h‸", "/high", ""},
		{"finding.sev‸", "finding.severity(${1:Rule}, ${2:Severity})", ""},
		{"ins‸", "", "inst"},
		{"Decl a(X) descr [defe‸", "deferred", ""},
		{`Decl a(Key) descr [fundep([Ke‸`, "Key", ""},
		{`Decl a(X) descr [merge([X], "fla‸`, `"flat"`, ""},
		{`Decl a(X) descr [graph("dom‸`, `"dominators"`, ""},
		{`Decl a(X) descr [graph("components", "block_e‸")].`, `"block_edge"`, ""},
		{"Decl a(X) bound [/gra‸", "/grade", ""},
		{"a(X) :- rated(X, Grade), Grade >= /h‸", "/high", ""},
		{"flow.source(/secret, F) :- function(F, _).\nflow.barrier(/se‸", "/secret", "/se"},
		{`a(X) :- memory.allocates(X, "‸").`, "", `""`},
		{"Decl a(X) de‸", "descr", ""},
		{"a(X) :- block(_, X) |> d‸", "do", "add"},
		{"a(X) :- block(_, X) |> do ‸", "fn:group_by", ""},
		{"a(X) :- block(_, X) |> do fn:group_by(X), ‸", "let", "block"},
		{"Use use‸", "user", ""},
		{"a(1). # par‸", "", "part"},
		{"a(X) :- b(X).‸", "", "cfg."},
	} {
		at := e.write("packs/shapes/new.mg", "Package shapes!\n"+c.text)
		items := must(e.Completion(t.Context(), &protocol.CompletionParams{TextDocumentPositionParams: at})).(*protocol.CompletionList).Items
		if c.first != "" && (len(items) == 0 || items[0].TextEdit.(*protocol.TextEdit).NewText != c.first) {
			t.Errorf("%s: got %v, want %s first", c.text, append(items, protocol.CompletionItem{})[0].TextEdit, c.first)
		}
		if slices.ContainsFunc(items, func(item protocol.CompletionItem) bool { return item.Label == c.absent }) {
			t.Errorf("%s: %s is offered", c.text, c.absent)
		}
	}
	at := e.write("b.mg", `a(X) :- inst(X, _, "getel‸xyz").`)
	edit := must(e.Completion(t.Context(), &protocol.CompletionParams{TextDocumentPositionParams: at})).(*protocol.CompletionList).Items[0].TextEdit
	e.same("after completion", []string{e.applied(at.TextDocument.URI, []protocol.TextEdit{*edit.(*protocol.TextEdit)})}, `a(X) :- inst(X, _, "getelementptr").`)
}

func TestHover(t *testing.T) {
	e := start(t, packs, "")
	e.point("packs/shapes/parts.mg", "‸")
	e.awaitProblems("packs/shapes/parts.mg")
	for text, want := range map[string]string{
		"a(X) :- si‸ze(X, ":                              "shapes.size(Function: /function, Blocks: /number)\n```\n\nHow many \\<blocks\\> it has.",
		"a(‸fn:size(X)) :- b(X).":                        "shapes.size(",
		"a(X) :- part‸(X, _).":                           "shapes.part(Function: /function, Block: /block)\n```\n\nA block, with its function.",
		"a(X) :- cfg.‸idom(X, _).":                       "The immediate dominator",
		"a(X) :- ‸block(X, _).":                          "block(Block: /block, Function: /function)",
		"a(‸X) :- block(X, _).":                          "Block: /block  # in block",
		"a(fn:string:con‸cat(1)).":                       "fn:string:concat",
		`a(fn:if(fn:string:‸contains("a", "b"), 1, 2)).`: ":string:contains",
		"Decl a(X) descr [de‸ferred()].":                 "deferred",
		"Decl a(X) bound [‸/grade].":                     "enum(/low, /high)",
		"Use c‸fg!":                                      "Control flow",
	} {
		hover := must(e.Hover(t.Context(), &protocol.HoverParams{TextDocumentPositionParams: e.write("packs/shapes/new.mg", "Package shapes!\n"+text)}))
		if hover == nil || !strings.Contains(hover.Contents.(*protocol.MarkupContent).Value, want) {
			t.Errorf("%s: got %s, want %q", text, must(protocol.Marshal(hover)), want)
		}
	}
	help := must(e.SignatureHelp(t.Context(), &protocol.SignatureHelpParams{TextDocumentPositionParams: e.write("b.mg", "a(X) :- inst(X, [1, 2], ‸")}))
	active, _ := help.ActiveParameter.Get()
	e.same("active column", []string{fmt.Sprint(help.Signatures[0].Parameters[active].Label)}, "Opcode: /string")
}

func (e *editor) definition(at protocol.TextDocumentPositionParams) []protocol.Location {
	found, _ := must(e.Definition(e.Context(), &protocol.DefinitionParams{TextDocumentPositionParams: at})).(protocol.LocationSlice)
	return found
}

func TestDefinition(t *testing.T) {
	e := start(t, packs, "")
	for _, c := range [][3]string{
		{"packs/user/user.mg", "shapes.s‸ize", "shapes.mg:5 size"},
		{"packs/user/user.mg", ", s‸ize(Size)", "user.mg:2 size"},
		{"packs/user/user.mg", "/e‸dge", "shapes.mg:10 edge"},
		{"packs/user/user.mg", "size(Si‸ze)", "user.mg:3 Size"},
		{"packs/shapes/parts.mg", `"pa‸rt"`, "parts.mg:4 part"},
		{"packs/shapes/parts.mg", "/gr‸ade", "shapes.mg:4 grade"},
	} {
		e.same(c[1], e.quoteAll(e.definition(e.point(c[0], c[1]))), c[2])
	}
	e.same("a built-in type", e.quoteAll(e.definition(e.point("packs/shapes/parts.mg", "/fun‸ction"))))
	e.same("a name of the schema that is taken", e.quoteAll(e.definition(e.write("b.mg", "operand_type(1).\na(X) :- ‸operand_type(X)."))), "b.mg:1 operand_type")

	// From a user's file into a built-in pack, and on from there to the schema.
	places := e.definition(e.write("b.mg", "a(X) :- cfg.‸frontier(X, _)."))
	onward := e.definition(e.point(places[0].URI.FsPath(), "frontier(Block, Join) :- ‸block_edge"))
	for i, want := range []string{"Decl frontier(", "Decl block_edge("} {
		at := append(places, onward...)[i]
		if line := strings.Split(e.text(at.URI), "\n")[at.Range.Start.Line]; !strings.HasPrefix(line, want) {
			t.Errorf("got %s, want %s", line, want)
		}
	}
}

func TestReferences(t *testing.T) {
	e := start(t, packs, "")
	references := func(at protocol.TextDocumentPositionParams) []string {
		return e.quoteAll(must(e.References(t.Context(), &protocol.ReferenceParams{TextDocumentPositionParams: at, Context: protocol.ReferenceContext{IncludeDeclaration: true}})))
	}
	e.same("size", references(e.point("packs/shapes/shapes.mg", "Decl ‸size")),
		"loose.mg:2 shapes.size", "parts.mg:6 size", "shapes.mg:5 size", "shapes.mg:6 shapes.size", "shapes.mg:8 size", "user.mg:3 shapes.size")
	e.same("Count", references(e.point("packs/shapes/shapes.mg", "let ‸Count")), "shapes.mg:8 Count", "shapes.mg:8 Count")
	if got := references(e.write("b.mg", "a(X) :- cfg.‸idom(X, _).")); got[0] != "b.mg:1 cfg.idom" || !slices.ContainsFunc(got, func(s string) bool { return strings.HasPrefix(s, "cfg.mg:") }) {
		t.Errorf("got %q, want those of b.mg and of the built-in pack", got)
	}
}

func TestRename(t *testing.T) {
	e := start(t, packs, "")
	rename := func(name, piece, to string) (changed []string, err error) {
		edit, err := e.Rename(t.Context(), &protocol.RenameParams{TextDocumentPositionParams: e.point(name, piece), NewName: to})
		if err != nil {
			return nil, err
		}
		for location, edits := range edit.Changes {
			before := strings.Split(e.text(location), "\n")
			for i, line := range strings.Split(e.applied(location, edits), "\n") {
				if line != before[i] {
					changed = append(changed, strings.TrimSpace(line))
				}
			}
		}
		return slices.Sorted(slices.Values(changed)), nil
	}
	e.same("size", must(rename("packs/user/user.mg", "shapes.‸size", "extent")),
		"Decl extent(Function, Blocks)",
		"big(Function) :- shapes.extent(Function, Size), size(Size).",
		`descr [doc("How many <blocks> it has."), example("shapes.extent(\"@main\", N)")]`,
		"extent(Function, Count) :- part(Function, _) |> do fn:group_by(Function), let Count = fn:count().",
		"one(Function) :- shapes.extent(Function, 1).",
		"rated(Function, /high) :- function(Function, _), fn:extent(Function) > 1.")
	e.same("grade", must(rename("packs/shapes/shapes.mg", "‸grade", "rank")),
		"Decl rank(Grade) descr [public(), enum(/low, /high)].", "Decl rated(Function, Grade) bound [/function, /rank].")
	e.same("edge", must(rename("packs/shapes/shapes.mg", "‸edge", "step")),
		`Decl path(From, To) descr [instance("shapes.walk", {/step: "block_edge"})].`, "Decl step(From, To) descr [parameter()].", "walk(From, To) :- step(From, To).")
	e.same("Size", must(rename("packs/user/user.mg", "‸Size", "N")), "big(Function) :- shapes.size(Function, N), size(N).")
	for _, c := range [][3]string{
		{"Decl ‸size", "part", "already a relation"}, {"Decl ‸size", "inst", "already a relation"}, {"Decl ‸size", "plus", "built-in function"},
		{"Decl ‸size", "Size", "cannot name"}, {"Decl ‸size", "bound", "cannot name"}, {"‸grade", "number", "built-in type"}, {"Decl ‸size", "applies", "its targets"},
		{"let ‸Count", "Function", "already has"}, {"let ‸Count", "count", "cannot name"}, {"fn:‸count", "tally", "only relations"},
	} {
		if _, err := rename("packs/shapes/shapes.mg", c[0], c[1]); err == nil || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("%s to %s: got %v, want %s", c[0], c[1], err, c[2])
		}
	}
	if _, err := rename("packs/shapes/parts.mg", "‸block(", "b"); err == nil || !strings.Contains(err.Error(), "built in") {
		t.Errorf("renaming block: got %v", err)
	}
}

func TestOutlineColoursAndLayout(t *testing.T) {
	e := start(t, packs, "")
	document := e.write("b.mg", "Decl a(X) bound [/number].\na( 1 ). # é\nb(Y, `😀\ny`) :- !a(Y),\nc(fn:plus(1), /top).\nd(Z) :- ").TextDocument
	var outline, colours []string
	for _, s := range must(e.DocumentSymbol(t.Context(), &protocol.DocumentSymbolParams{TextDocument: document})).(protocol.DocumentSymbolSlice) {
		outline = append(outline, fmt.Sprint(e.quote(document.URI, s.SelectionRange), "(", *s.Detail, ") to ", s.Range.End.Line+1))
	}
	e.same("outline", outline, "b.mg:1 a(X) to 2", "b.mg:3 b(Y) to 5", "b.mg:6 d(Z) to 6")

	var at protocol.Position
	for token := range slices.Chunk(must(e.SemanticTokensFull(t.Context(), &protocol.SemanticTokensParams{TextDocument: document})).Data, 5) {
		if at.Line, at.Character = at.Line+token[0], at.Character+token[1]; token[0] > 0 {
			at.Character = token[1]
		}
		_, text, _ := strings.Cut(e.quote(document.URI, protocol.Range{Start: at, End: protocol.Position{Line: at.Line, Character: at.Character + token[2]}}), " ")
		colours = append(colours, text+"="+tokenTypes[token[3]])
	}
	e.same("colours", []string{strings.Join(colours, " ")}, "Decl=keyword a=function X=variable bound=keyword /number=type a=function 1=number # é=comment "+
		"b=function Y=variable `😀=string y`=string :-=operator !=operator a=function Y=variable c=function fn:plus=macro 1=number /top=enumMember d=function Z=variable :-=operator")

	format := func() []string {
		return []string{e.applied(document.URI, must(e.Formatting(t.Context(), &protocol.DocumentFormattingParams{TextDocument: document})))}
	}
	e.same("with a syntax error", format(), e.text(document.URI))
	e.write("b.mg", "a( 1 ).\r\n\r\n\r\nb(2).")
	e.same("formatted", format(), "a(1).\r\n\r\nb(2).\r\n")
}

func (e *editor) hints(document protocol.TextDocumentIdentifier) (hints []string) {
	for _, hint := range must(e.InlayHint(e.Context(), &protocol.InlayHintParams{TextDocument: document, Range: protocol.Range{End: protocol.Position{Line: 1000}}})) {
		hints = append(hints, fmt.Sprint(hint.Position.Line+1, ": ", hint.Label))
	}
	return hints
}

func TestRowsFollowTheRulesAndTheModule(t *testing.T) {
	e := start(t, packs, "")
	parts := e.point("packs/shapes/parts.mg", "‸part(")
	e.same("without a module", e.hints(parts.TextDocument))
	e.check(e.DidChangeConfiguration(t.Context(), &protocol.DidChangeConfigurationParams{Settings: []byte(`{"irdl": {"modules": ["a.ll"]}}`)}))
	e.same("parts.mg", e.hints(parts.TextDocument), "4: 3 rows", "5: 1 row", "7: 5 rows")
	e.same("shapes.mg", e.hints(e.point("packs/shapes/shapes.mg", "‸").TextDocument), "4: 2 rows", "5: 2 rows")
	if hover := must(e.Hover(t.Context(), &protocol.HoverParams{TextDocumentPositionParams: parts})); !strings.Contains(hover.Contents.(*protocol.MarkupContent).Value, "3 rows") {
		t.Errorf("the hover lacks the rows: %v", hover.Contents)
	}
	own := e.write("b.mg", "all(F) :- function(F, _).\nbad(fn:div(1, N)) :- inst_index(_, N).").TextDocument
	e.same("b.mg", e.hints(own), "1: 2 rows", "2: ? rows")
	e.check(os.WriteFile(filepath.Join(e.root, "a.ll"), []byte("define void @only() {\n  ret void\n}\n"), 0o666))
	e.same("after a build", e.hints(e.write("b.mg", "all(F) :- function(F, _).").TextDocument), "1: 1 row")
	e.same("with an error", e.hints(e.write("b.mg", "all(F) :- function(F, _).\nbad(").TextDocument))
}

func TestAWordOfTheModuleIsNoSlip(t *testing.T) {
	e := start(t, "-- a.ll --\n!named = !{!0}\n!0 = !DIFiles()\n", `{"modules": ["a.ll"]}`)
	e.write("b.mg", `a(N) :- md_node(N, "DIFiles").`)
	e.awaitProblems("b.mg", `b.mg:1 "DIFiles": warning: "DIFiles" is no kind of node; did you mean "DIFile"?`)
	e.awaitProblems("b.mg")
}

func TestGoals(t *testing.T) {
	e := start(t, packs, `{"modules": ["a.ll"]}`)
	run := func(argument protocol.LSPAny) (string, error) {
		result, err := e.ExecuteCommand(t.Context(), &protocol.ExecuteCommandParams{Command: runCommand, Arguments: []protocol.LSPAny{argument}})
		var a answer
		if err == nil {
			err = json.Unmarshal(result, &a)
		}
		return a.Text, err
	}
	runAt := func(at protocol.TextDocumentPositionParams, length uint32) (string, error) {
		end := protocol.Position{Line: at.Position.Line, Character: at.Position.Character + length}
		return run(must(json.Marshal(runRequest{URI: at.TextDocument.URI, Range: &protocol.Range{Start: at.Position, End: end}, Quiet: true})))
	}
	at := e.write("packs/shapes/new.mg", "Package shapes!\nsmall(F) :- ‸size(F, N), N < 2.\n# ?- part(\"@leaf\", _)")
	var titles []string
	actions := must(e.CodeAction(t.Context(), &protocol.CodeActionParams{TextDocument: at.TextDocument, Range: protocol.Range{Start: at.Position, End: at.Position}}))
	for _, action := range actions {
		titles = append(titles, action.(*protocol.Command).Title)
	}
	e.same("actions", titles, "Run the body of this rule", "Run the body as far as this premise", "Show the rows of shapes.size")
	first := must(run(actions[1].(*protocol.Command).Arguments[0]))
	e.same("answer and message", []string{first, <-e.messages}, "?- size(F, N)\nF      N\n-----  -\n@main  2\n@leaf  1\n2 rows", first)
	e.same("goals", []string{
		must(runAt(at, 0)),
		must(runAt(at, uint32(len("size(F, N), ")))),
		must(runAt(e.point("packs/shapes/new.mg", "?- ‸part"), 0)),
		must(runAt(e.point("packs/shapes/shapes.mg", "example(\"‸"), 0)),
		must(runAt(e.point("packs/shapes/new.mg", "‸small"), 0)),
	}, "?- size(F, N), N < 2\nF      N\n-----  -\n@leaf  1\n1 row", first, "?- part(\"@leaf\", _)\ntrue\n1 row", "?- shapes.size(\"@main\", N)\nN\n-\n2\n1 row", "?- shapes.small(F)\nF\n-----\n@leaf\n1 row")
	if _, err := runAt(e.write("b.mg", "a(X) :- ‸nothing(X)."), 0); err == nil || !strings.Contains(err.Error(), "unknown relation nothing") {
		t.Errorf("a faulty goal: got %v", err)
	}
}

func TestAnEndlessGoalHoldsUpNothingAndCanBeCancelled(t *testing.T) {
	e := start(t, packs, `{"modules": ["a.ll"]}`)
	at := e.write("b.mg", "n(0).\nn(fn:plus(N, 1)) :- ‸n(N).")
	command := func(goal string) *protocol.ExecuteCommandParams {
		return &protocol.ExecuteCommandParams{Command: runCommand, Arguments: []protocol.LSPAny{must(json.Marshal(runRequest{URI: at.TextDocument.URI, Goal: goal}))}}
	}
	ctx, cancel := context.WithCancel(t.Context())
	ended := make(chan error)
	go func() {
		_, err := e.ExecuteCommand(ctx, command("n(N)"))
		ended <- err
	}()
	for range 20 {
		e.same("meanwhile", e.quoteAll(e.definition(at)), "b.mg:1 n", "b.mg:2 n")
	}
	if cancel(); <-ended == nil {
		t.Error("the goal has an answer")
	}
	must(e.ExecuteCommand(t.Context(), command(`function("@leaf", Name)`)))
	e.same("the next goal", []string{<-e.messages}, "?- function(\"@leaf\", Name)\nName\n----\nleaf\n1 row")
}

func TestSettings(t *testing.T) {
	for settings, want := range map[string]string{
		`{"module": "a.ll"}`:      `unknown field "module"`,
		`{"packPath": ["gone"]}`:  "cannot search for packs",
		`{"rules": ["gone.mg"]}`:  "gone.mg",
		`{"modules": ["no.ll"]}`:  "cannot read its modules",
		`{"define": ["No Name"]}`: "want NAME=VALUE",
	} {
		e := start(t, packs, settings)
		e.write("b.mg", "a(1).")
		if got := <-e.messages; !strings.Contains(got, want) {
			t.Errorf("%s: got %s, want %s", settings, got, want)
		}
		e.awaitProblems("b.mg")
	}
	e := start(t, packs+"-- b.mg --\n", `{"packPath": ["packs"], "rules": ["loose.mg", "b.mg"], "python": {"a": 1}}`)
	e.write("b.mg", "two(F) :- one(F), user.big(F).")
	e.awaitProblems("b.mg")
}

func TestABufferWithoutAFile(t *testing.T) {
	e, location := start(t, packs, ""), uri.MustParse("untitled:Untitled-1")
	e.check(e.DidOpen(t.Context(), &protocol.DidOpenTextDocumentParams{TextDocument: protocol.TextDocumentItem{URI: location, Text: "a(X)."}}))
	if got := <-e.published; got.URI != location || len(got.Diagnostics) != 1 {
		t.Errorf("got %v", got)
	}
}

func TestExit(t *testing.T) {
	e := start(t, packs, "")
	e.check(e.Shutdown(t.Context()))
	if _, err := e.Hover(t.Context(), &protocol.HoverParams{}); err == nil {
		t.Error("a request after shutdown has an answer")
	}
	e.check(e.Exit(t.Context()))
	e.check(<-e.served)

	e = start(t, packs, "")
	if e.check(e.Exit(t.Context())); !errors.Is(<-e.served, ErrNoShutdown) {
		t.Error("an exit without shutdown is no error")
	}
}

func TestAByteOrderMarkInABufferTakesAColumn(t *testing.T) {
	e := start(t, packs, "")
	at := e.write("a.mg", "\uFEFFa‸(F) :- blok(F, _), a(F)\nb(1).")
	e.awaitProblems("a.mg", "a.mg:1 : error: expected ',' or '.' at the end of this line")
	e.write("a.mg", "\uFEFFa(F) :- blok(F, _), a(F).\n")
	e.awaitProblems("a.mg", "a.mg:1 blok(F, _): error: unknown relation blok; did you mean block?")
	changes := must(e.Rename(t.Context(), &protocol.RenameParams{TextDocumentPositionParams: at, NewName: "new"})).Changes
	e.same("renamed", []string{e.applied(at.TextDocument.URI, changes[at.TextDocument.URI])}, "\uFEFFnew(F) :- blok(F, _), new(F).\n")
}

func TestRenameTakesGoalsInCommentsAndEachFileOnce(t *testing.T) {
	e := start(t, packs+"-- goals.mg --\n# ?- shapes.size(F, 1)\none(F) :- shapes.size(F, 1).\n", "")
	if err := os.Symlink("goals.mg", filepath.Join(e.root, "alias.mg")); err != nil {
		t.Skip(err)
	}
	at := e.point("packs/shapes/shapes.mg", "Decl si‸ze")
	changes := must(e.Rename(t.Context(), &protocol.RenameParams{TextDocumentPositionParams: at, NewName: "extent"})).Changes
	goals := e.document("goals.mg").URI
	e.same("renamed", []string{e.applied(goals, changes[goals])}, "# ?- shapes.extent(F, 1)\none(F) :- shapes.extent(F, 1).\n")
	if edits := changes[e.document("alias.mg").URI]; edits != nil {
		t.Errorf("the link is edited too: %v", edits)
	}
}
