package rules_test

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/irdl/irdl/engine"
	"github.com/irdl/irdl/internal/core"
	"github.com/irdl/irdl/ir"
	"github.com/irdl/irdl/rules"
)

// watched is the built-in packs with a snapshot of the test's choice. It notes whether the source of one is read.
type watched struct {
	rules.Library
	snapshot, edited string
	loaded           *bool
}

func (w watched) Snapshot() string { return w.snapshot }

func (w watched) Digest(pkg string) string {
	if pkg == w.edited {
		return "another"
	}
	return w.Library.Digest(pkg)
}

func (w watched) Load(pkg string) ([]engine.File, error) {
	*w.loaded = true
	return w.Library.Load(pkg)
}

// comparison compiles programs from the snapshot and from source.
type comparison struct {
	saved, source *engine.Compiler
	loaded        bool
	module        *ir.Module
}

func newComparison(t *testing.T, edited string) *comparison {
	snapshot, err := currentSnapshot()
	if err != nil {
		t.Fatal(err)
	}
	modules, err := ir.OpenAll(t.Context(), "../testdata/example.ll")
	if err != nil {
		t.Fatal(err)
	}
	c := &comparison{module: modules[0]}
	c.saved = engine.NewCompiler(core.Schema(), watched{rules.BuiltIn, snapshot, edited, &c.loaded})
	c.source = engine.NewCompiler(core.Schema(), watched{rules.BuiltIn, "", "", new(bool)})
	return c
}

// outcome lists all that can be seen of a program: its messages, its declarations, and the rows of its goal or else of its relations.
func (c *comparison) outcome(ctx context.Context, compiler *engine.Compiler, input engine.Input) (lines []string) {
	program, err := compiler.Compile(input)
	if err != nil {
		return []string{err.Error()}
	}
	db := core.NewDatabase(engine.Options{Workers: 1}, c.module)
	lines = append(lines, program.Warnings().Error(), program.Doubts().Error())
	for _, d := range program.Declarations() {
		places := strings.Fields(strings.Trim(fmt.Sprint(program.Rules(d.Name)), "[]"))
		lines = append(lines, fmt.Sprint(d, slices.Sorted(slices.Values(places))))
		if input.Goal == "" && !d.Deferred && len(places) > 0 {
			lines = append(lines, rowsOf(ctx, db, program, d.Name)...)
		}
	}
	if input.Goal != "" {
		result, err := db.Engine.Query(ctx, program)
		lines = append(lines, linesOf(db, "goal", result, err)...)
	}
	return lines
}

func rowsOf(ctx context.Context, db *core.Database, program *engine.Program, relation string) []string {
	result, err := db.Engine.Relation(ctx, program, relation)
	return linesOf(db, relation, result, err)
}

func linesOf(db *core.Database, name string, result *engine.Result, err error) (lines []string) {
	if err != nil {
		return []string{name + ": " + err.Error()}
	}
	for row := range result.Sorted() {
		line := name
		for _, id := range row {
			line += fmt.Sprint(" ", db.Values.Kind(id), db.Values.Literal(id))
		}
		lines = append(lines, line)
	}
	return lines
}

// agree returns the outcome of a program, which must be the same both ways.
func (c *comparison) agree(t *testing.T, input engine.Input, needsSource bool) string {
	t.Helper()
	c.loaded = false
	got, want := c.outcome(t.Context(), c.saved, input), c.outcome(t.Context(), c.source, input)
	for i := range max(len(got), len(want)) {
		if i >= len(got) || i >= len(want) || got[i] != want[i] {
			t.Fatalf("from the snapshot:\n%s\nfrom source:\n%s", got[min(i, len(got)-1)], want[min(i, len(want)-1)])
		}
	}
	if c.loaded != needsSource {
		t.Errorf("read the source of a pack: %t, want %t", c.loaded, needsSource)
	}
	return strings.Join(got, "\n")
}

func TestSavedPacksAreAsCheckedFromSource(t *testing.T) {
	c := newComparison(t, "")
	for _, pkg := range rules.BuiltIn.Packages() {
		t.Run(pkg, func(t *testing.T) {
			input := engine.Input{Packs: []string{pkg}, Support: []engine.File{{Name: "frames.mg", Text: "stack.estimate()."}}}
			if pkg != "stack" && pkg != "bpf" { // the others would load that pack for nothing
				input.Support = nil
			}
			c.agree(t, input, false)
		})
	}
	c.agree(t, engine.Input{Packs: []string{"faults", "bpf"}, Dormant: []string{"bpf"}}, false)
}

func TestUsersRulesOnSavedPacks(t *testing.T) {
	c := newComparison(t, "")
	for _, test := range []struct {
		name, rules, goal, want string
		needsSource             bool
	}{
		{name: "a goal", goal: `calls.reaches(Caller, Callee)`, want: "goal"},
		{name: "a setting", rules: `types.max_depth(2).`, goal: "types.marked_tree(Value, Tree)", want: "[-1,8]"},
		{name: "a setting that is an entity", rules: `types.root("@main").`, goal: "types.shown(Function, _)", want: "@main"},
		{name: "a rule for an open relation", rules: `types.root(F) :- function(F, _), !calls.edge(_, F).`, goal: "types.shown(Function, _)", want: "@main"},
		{name: "findings beside a pack's", goal: `finding("mine", F, Message)`, want: "@main",
			rules: `Use faults! finding("mine", F, fn:string:concat(N)) :- calls.edge(F, _) |> do fn:group_by(F), let N = fn:count().`},
		{name: "a name of the schema", rules: `operand_type(1, 2). sized(T) :- layout.size(T, _), operand_type(_, _).`, goal: "sized(T)", want: "goal"},
		{name: "a package named as a pack that is not needed", rules: `Package dxil! a(F) :- calls.edge(F, _).`, goal: "dxil.a(F)", want: "@main"},
		{name: "a slip", rules: `a(I) :- source.field(I, "raed", _).`, goal: "a(I)", want: `did you mean "read"`},
		{name: "a package named as a pack that is needed", rules: `Package layout! a(F) :- types.shown(F, _).`, goal: "layout.a(F)", want: "@main", needsSource: true},
		{name: "a cycle through a pack", rules: `types.root(F) :- function(F, _), !types.shown(F, _).`, want: "negation through recursion", needsSource: true},
		{name: "a wrong type", rules: `types.max_depth("deep").`, want: "is /number", needsSource: true},
	} {
		t.Run(test.name, func(t *testing.T) {
			got := c.agree(t, engine.Input{Files: []engine.File{{Name: "a.mg", Text: test.rules}}, Goal: test.goal}, test.needsSource)
			if !strings.Contains(got, test.want) {
				t.Errorf("no %q in:\n%s", test.want, got[max(0, len(got)-500):])
			}
		})
	}
}

func TestAnEditedPackIsCheckedFromSource(t *testing.T) {
	c := newComparison(t, "layout")
	c.agree(t, engine.Input{Goal: "cfg.idom(Block, Dominator)"}, false)
	c.agree(t, engine.Input{Goal: "source.field(Inst, Mode, Path)"}, true)
}
