package engine_test

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/irdl/irdl/engine"
	"github.com/irdl/irdl/engine/value"
)

// keyedHost supplies relations of numbers, and finds their rows by some columns.
type keyedHost struct {
	rows             map[string][][]value.ID
	keys             func(column int) bool
	broken           error
	wholes, searches atomic.Int64
}

func (h *keyedHost) Rows(_ context.Context, relation string) ([][]value.ID, error) {
	h.wholes.Add(1)
	return [][]value.ID{slices.Concat(h.rows[relation]...)}, nil
}

func (h *keyedHost) Entity(string) (value.ID, error)       { return value.None, nil }
func (h *keyedHost) Alternatives(string) ([]string, error) { return nil, nil }
func (h *keyedHost) Tiny() bool                            { return false }
func (h *keyedHost) Size(string) int                       { return 1000 }

func (h *keyedHost) Finder(relation string, column int) engine.Finder {
	if !h.keys(column) {
		return nil
	}
	return func(key value.ID, rows []value.ID) ([]value.ID, error) {
		h.searches.Add(1)
		for _, row := range h.rows[relation] {
			if row[column] == key {
				rows = append(rows, row...)
			}
		}
		return rows, h.broken
	}
}

// newKeyed returns a database whose host supplies the facts that some rules have for the relations that match a pattern.
func newKeyed(rules, relations string, keys func(column int) bool) (*fixture, *keyedHost) {
	values, host, schema := value.NewTable(), &keyedHost{rows: map[string][][]value.ID{}, keys: keys}, engine.Schema{}
	fact := regexp.MustCompile(`(?m)(^|\. )(` + relations + `)\(([\d, ]+)\)\.`)
	for found := fact.FindStringSubmatchIndex(rules); found != nil; found = fact.FindStringSubmatchIndex(rules) {
		declaration := engine.Declaration{Name: rules[found[4]:found[5]]}
		var row []value.ID
		for i, field := range strings.Split(rules[found[6]:found[7]], ", ") {
			n, _ := strconv.ParseInt(field, 10, 64) // the pattern admits only numbers
			row, declaration.Columns = append(row, values.Number(n)), append(declaration.Columns, engine.Column{Name: fmt.Sprint("C", i), Type: "/number"})
		}
		held := host.rows[declaration.Name]
		if held == nil {
			schema.Relations = append(schema.Relations, declaration)
		}
		if !slices.ContainsFunc(held, func(other []value.ID) bool { return slices.Equal(row, other) }) {
			host.rows[declaration.Name] = append(held, row)
		}
		rules = rules[:found[4]] + strings.TrimLeft(rules[found[1]:], " ")
	}
	return &fixture{engine.NewDatabase(values, host, engine.Options{}), values, engine.NewCompiler(schema, nil), rules}, host
}

func anyColumn(int) bool { return true }

func TestLookUpsChangeNoRowOfRandomPrograms(t *testing.T) {
	searches := int64(0)
	for seed := range 3 * *seeds {
		p := generateLayers(seed, 5, true)
		rules, supplied, asked := p.relaxed.String(), "r0", p.relations[1:]
		switch seed / 3 % 3 {
		case 0:
			rules, supplied, asked = p.pathProgram(), "p0", []randomRelation{{name: "p2", arity: 2}, {name: "p3", arity: 2}, {name: "call1", arity: 2}}
		case 1:
			rules, supplied, asked = p.closureProgram(), "e|f|label|other", []randomRelation{{name: "p", arity: 2}, {name: "result", arity: 2}}
		}
		whole, unkeyed := newFixture(rules, engine.Options{Workers: 1}), p.IntN(4)
		whole.deriveAll(t)
		f, host := newKeyed(rules, supplied, func(column int) bool { return column != unkeyed })
		if seed%2 == 0 {
			f.ShareAllWork()
			f.AlwaysLimit()
		}
		if seed%4 == 0 {
			f.BeForgetful()
		}
		for range 3 {
			r := asked[p.IntN(len(asked))]
			args := variables(r.arity)
			args[p.IntN(r.arity)] = p.constant()
			if got, want := f.rows(t, atom(r.name, args)), whole.rows(t, atom(r.name, args)); !slices.Equal(got, want) {
				t.Fatalf("seed %d: %s\n got %q\nwant %q\n%s", seed, atom(r.name, args), got, want, rules)
			}
		}
		searches += host.searches.Load()
	}
	if searches < 10*int64(*seeds) {
		t.Errorf("only %d look-ups", searches)
	}
}

const forest = `parent(2, 1). parent(3, 2). parent(5, 4). weight(1, 10). weight(3, 0). weight(4, 40).
depth(N, 0) :- weight(N, _), !parent(N, _).
depth(N, fn:plus(D, 1)) :- parent(N, P), depth(P, D).
Decl heavy(N) descr [deferred()]. heavy(N) :- weight(N, W), W > 5.
under(N, P) :- parent(N, P), heavy(P).
`

func TestAQuestionAboutOneKeyExtractsNoRelation(t *testing.T) {
	for goal, want := range map[string]string{"parent(3, P)": "2", "depth(3, D)": "2", "under(N, 1)": "2", "parent(N, 2), !heavy(N)": "3"} {
		f, host := newKeyed(forest, "parent|weight", anyColumn)
		if f.expect(t, goal, want); host.wholes.Load() > 0 {
			t.Errorf("%s extracted %d relations", goal, host.wholes.Load())
		}
	}
}

func TestManyLookUpsLeadToTheWholeRelation(t *testing.T) {
	f, host := newKeyed(forest, "parent|weight", anyColumn)
	for range 30 {
		f.Forget("parent")
		f.expect(t, ":range(0, 60, N), parent(N, P), P > 2", "5, 4")
	}
	if host.wholes.Load() != 1 || host.searches.Load() > 1100 {
		t.Errorf("%d extractions and %d look-ups", host.wholes.Load(), host.searches.Load())
	}
}

func TestALookUpReportsTheHostsError(t *testing.T) {
	f, host := newKeyed(forest, "parent|weight", anyColumn)
	host.broken = errors.New("the body of 3 is damaged")
	if _, err := f.try(t.Context(), "depth(3, D)"); !errors.Is(err, host.broken) {
		t.Errorf("got %v", err)
	}
}

func TestAnAtomGuardsAFunctionWhicheverWayItIsLookedUp(t *testing.T) {
	f, _ := newKeyed(forest, "parent|weight", func(column int) bool { return column == 0 })
	f.expect(t, "weight(3, W), parent(fn:div(6, W), W)", "")
}
