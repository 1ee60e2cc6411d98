package engine_test

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/irdl/irdl/engine"
	"github.com/irdl/irdl/engine/value"
)

var testSchema = engine.Schema{
	EntityTypes: map[string][]string{"/block": {"block"}, "/function": {"function"}, "/entity": {"block", "function"}},
	Relations: []engine.Declaration{
		{Name: "block", Columns: []engine.Column{{Name: "Block", Type: "/block"}, {Name: "Function", Type: "/function"}}},
		{Name: "size", Columns: []engine.Column{{Name: "Block", Type: "/block"}, {Name: "Size", Type: "/number"}}},
		{Name: "finding", Columns: []engine.Column{{Name: "Entity", Type: "/entity"}}, Open: true},
	},
}

// testHost has function @f with blocks %z and %a, in that order. It records what it is asked for.
type testHost struct {
	values *value.Table
	first  value.ID
	asked  []string
}

var testEntities = []string{"@f", "%z", "%a"}

func (h *testHost) Rows(_ context.Context, relation string) ([][]value.ID, error) {
	h.asked = append(h.asked, relation)
	if relation == "block" {
		return [][]value.ID{{h.first + 2, h.first}, {}, {h.first + 1, h.first}}, nil
	}
	return [][]value.ID{{h.first + 1, h.values.Number(3), h.first + 2, h.values.Number(8)}}, nil
}

func (h *testHost) Entity(spelling string) (value.ID, error) {
	if at := slices.Index(testEntities, spelling); at >= 0 {
		return h.first + value.ID(at), nil
	}
	return value.None, nil
}

func (h *testHost) Alternatives(string) ([]string, error) { return testEntities, nil }

type testLibrary map[string]string

func (l testLibrary) Packages() []string { return slices.Sorted(maps.Keys(l)) }

func (l testLibrary) Load(name string) ([]engine.File, error) {
	return []engine.File{{Name: name + ".mg", Text: l[name]}}, nil
}

var library = testLibrary{
	"sizes": `Package sizes!
Decl limit(Size) descr [open()] bound [/number].
Decl secret(Size) descr [private()] bound [/number].
Decl large(Block) bound [/block].
secret(5).
limit(Size) :- secret(Size).
large(Block) :- size(Block, Size), limit(Limit), Size > Limit.
finding(Block) :- large(Block).`,
	"broken": "Package broken!\nthis does not parse",
}

func newHosted(rules string) (*fixture, *testHost) {
	values := value.NewTable()
	host := &testHost{values: values}
	host.first = values.Reserve(&value.Range{Count: len(testEntities), Spell: func(i int) string { return testEntities[i] }})
	return &fixture{engine.NewDatabase(values, host, engine.Options{}), values, engine.NewCompiler(testSchema, library), rules}, host
}

func TestStringsSpellEntitiesInEntityColumns(t *testing.T) {
	f, _ := newHosted(`Decl hot(Block) bound [/block]. hot("%a"). hot("%missing").`)
	f.expect(t, `block(B, "@f")`, `"%z"; "%a"`)
	f.expect(t, `block(B, _), B != "%z", hot(B)`, `"%a"`)
	f.expect(t, `B = "%z", size(B, N)`, `"%z", 3`)
	f.expect(t, `:list:member(B, ["%a", "%b"]), size(B, _)`, `"%a"`)
	f.expect(t, `block(B, "@g")`, ``)
	f.expect(t, `size(B, 3), S = fn:string:concat(B, "!")`, `"%z", "%z!"`)
}

func TestOnlySelectedPacksAddToTheHostsOpenRelations(t *testing.T) {
	for rules, want := range map[string]string{
		"seen(B) :- sizes.large(B).": ``,
		"Use sizes!":                 `"%a"`,
		"Use sizes! sizes.limit(2).": `"%z"; "%a"`,
	} {
		f, _ := newHosted(rules)
		f.expect(t, "finding(E)", want)
	}
}

func TestOnlyWhatAGoalNeedsIsExtractedAndDerivedOnce(t *testing.T) {
	rules := `stage(1).
		count(N) :- block(_, _) |> do fn:group_by(), let N = fn:count().
		count(N) :- size(_, N), stage(2).
		double(fn:mult(N, %d)) :- count(N).`
	f, host := newHosted(fmt.Sprintf(rules, 2))
	f.expect(t, "double(N)", "4")
	profile := &engine.Profile{}
	f.SetProfile(profile)
	f.rules = "\n\n" + fmt.Sprintf(rules, 3)
	f.expect(t, "double(N)", "6")
	var derived []string
	for _, entry := range profile.Entries() {
		derived = append(derived, entry.Relation)
	}
	if got := strings.Join(slices.Concat(host.asked, derived), " "); got != "block double" {
		t.Errorf("extracted, then derived again: %s; want block double", got)
	}
}

func TestSetFactsDropsWhatDependsOnIt(t *testing.T) {
	f := newFixture("Decl n(N) bound [/number]. n(1). up(fn:plus(N, 1)) :- n(N).", engine.Options{})
	f.setNumbers("n", [][]int{{5}})
	f.expect(t, "up(N)", "2; 6")
	f.setNumbers("n", [][]int{{7}})
	f.expect(t, "up(N)", "2; 8")
	f.SetFacts("n", [][]value.ID{{f.values.String("x")}})
	if _, err := f.try(t.Context(), "up(N)"); err == nil || err.Error() != `n("x"): column N cannot hold a string` {
		t.Errorf("got %v", err)
	}
}
