package engine_test

import (
	"flag"
	"fmt"
	"slices"
	"strings"
	"testing"

	"codeberg.org/TauCeti/mangle-go/analysis"
	"codeberg.org/TauCeti/mangle-go/ast"
	mangle "codeberg.org/TauCeti/mangle-go/engine"
	"codeberg.org/TauCeti/mangle-go/factstore"
	"codeberg.org/TauCeti/mangle-go/parse"

	"github.com/irdl/irdl/engine"
)

var seeds = flag.Uint64("seeds", 60, "how many random programs each property test tries")

// mangleRows evaluates rules with Mangle's evaluator, and returns each relation's rows as text.
func mangleRows(t *testing.T, rules string) map[string][][]string {
	t.Helper()
	unit, err := parse.Unit(strings.NewReader(rules))
	if err != nil {
		t.Fatalf("%v\n%s", err, rules)
	}
	info, err := analysis.AnalyzeOneUnit(unit, nil)
	if err != nil {
		t.Fatalf("%v\n%s", err, rules)
	}
	strata, levels, err := analysis.Stratify(analysis.Program{EdbPredicates: info.EdbPredicates, IdbPredicates: info.IdbPredicates, Rules: info.Rules})
	facts := factstore.NewMultiIndexedArrayInMemoryStore()
	if err == nil {
		_, err = mangle.EvalStratifiedProgramWithStats(info, strata, levels, facts)
	}
	if err != nil {
		t.Fatalf("%v\n%s", err, rules)
	}
	rows := map[string][][]string{}
	for _, predicate := range facts.ListPredicates() {
		err := facts.GetFacts(ast.NewQuery(predicate), func(fact ast.Atom) error {
			row := make([]string, len(fact.Args))
			for i, arg := range fact.Args {
				row[i] = arg.String()
			}
			rows[predicate.Symbol] = append(rows[predicate.Symbol], row)
			return nil
		})
		if err != nil {
			t.Fatal(err)
		}
	}
	return rows
}

// selectRows returns the rows that fit a goal's arguments, without the columns of its constants.
func selectRows(rows [][]string, args []string) []string {
	var selected []string
	for _, row := range rows {
		var kept []string
		fits := true
		for i, arg := range args {
			if strings.HasPrefix(arg, "C") {
				kept = append(kept, row[i])
			} else {
				fits = fits && row[i] == arg
			}
		}
		if fits {
			selected = append(selected, strings.Join(kept, ", "))
		}
	}
	return selected
}

func variables(n int) []string { return []string{"C0", "C1", "C2", "C3"}[:n] }

// eachConfiguration runs a check on new databases: with one worker, with four that share all work, and with those, sets and no memory.
func eachConfiguration(rules string, check func(newDatabase func() *fixture)) {
	compiler := engine.NewCompiler(engine.Schema{}, nil)
	for _, c := range []struct {
		workers int
		sets    bool
	}{{1, false}, {4, false}, {4, true}} {
		check(func() *fixture {
			f := newFixture(rules, engine.Options{Workers: c.workers, Forgetful: c.sets})
			if f.compiler = compiler; c.workers > 1 {
				f.ShareAllWork()
			}
			if c.sets {
				f.AlwaysUseSets()
			}
			return f
		})
	}
}

func TestRandomProgramsAgreeWithMangle(t *testing.T) {
	derived := 0
	for seed := range *seeds {
		p := generateProgram(seed)
		want := mangleRows(t, p.strict.String())
		eachConfiguration(p.relaxed.String(), func(newDatabase func() *fixture) {
			whole, piecemeal := newDatabase(), newDatabase()
			for _, r := range p.relations {
				check := func(f *fixture, args []string) {
					goal := atom(r.name, args)
					if got, want := f.rows(t, goal), selectRows(want[r.name], args); !sameRows(got, want) {
						slices.Sort(want)
						t.Fatalf("seed %d: %s\n got %q\nwant %q\n%s", seed, goal, got, want, f.rules)
					}
				}
				check(whole, variables(r.arity))
				if r.layer == 0 {
					continue
				}
				derived += len(want[r.name])
				// A new database has nothing derived, so the goal's constants drive the evaluation.
				args := variables(r.arity)
				for range 1 + p.IntN(2) {
					args[p.IntN(r.arity)] = p.constant()
				}
				check(newDatabase(), args)
				check(piecemeal, args) // it has what earlier goals demanded
			}
		})
	}
	if derived < 20*int(*seeds) {
		t.Errorf("the programs derived only %d rows, too few to test anything", derived)
	}
}

func TestBuiltinsAgreeWithMangle(t *testing.T) {
	for _, body := range []string{
		`X = fn:plus(1, 2, 3)`, `X = fn:minus(7)`, `X = fn:minus(7, 2, 1)`, `X = fn:mult(3000000, 3000000)`, `X = fn:div(-7, 2)`,
		`X = fn:div(5)`, `X = fn:mod(-7, 3)`, `X = fn:float:div(1, 4)`, `X = fn:sqrt(2.25)`,
		`X = fn:list:append([1, 2], 3)`, `X = fn:list:cons(0, [1])`, `X = fn:list:len([1, 1])`, `X = fn:list:get([4, 5], 1)`,
		`X = fn:list:contains([4], 4)`, `X = fn:sum([1, 2])`, `X = fn:max([1, 5, 2])`, `X = fn:tuple(1, 2, 3)`,
		`X = fn:string:concat("a", 1, /b, 2.5)`, `X = fn:string:replace("aXbX", "X", "-", 1)`, `X = fn:number:to_string(-4)`,
		`X = fn:name:tip(/a/b)`, `X = fn:name:list(/a/b)`, `X = fn:struct:get({/a: 1, /b: "x"}, /b)`, `X = {/a: [1]}`,
		`P = fn:pair(1, "b"), :match_pair(P, _, X)`, `L = [1, 2, 3], :match_cons(L, _, X)`, `L = [], :match_nil(L), X = 1`,
		`M = [1: "one", 2: "two"], :match_entry(M, 2, X)`, `:list:member(X, [3, 1, 3])`,
		`:list:member(X, ["ab", "ba"]), :string:starts_with(X, "a")`, `:list:member(X, ["ab", "ba"]), :string:matches(X, "a$")`,
		`:list:member(X, [/a/b, /c/d]), :match_prefix(X, /a)`, `:list:member(X, [1, 5]), :within_distance(X, 2, 2)`,
		`:list:member(X, [1.5, 2.5]), :float:lt(X, 2.0)`, `X = fn:time:year(fn:time:from_unix_nanos(0))`,
		`n(N) |> do fn:group_by(), let X = fn:avg(N)`, `n(N) |> do fn:group_by(), let C = fn:count(), let X = fn:mult(C, 2)`,
		`n(N) |> let X = fn:plus(N, 1)`,
	} {
		rules := fmt.Sprintf("n(1). n(2).\nr(X) :- %s.", body)
		got, want := newFixture(rules, engine.Options{}).rows(t, "r(X)"), selectRows(mangleRows(t, rules)["r"], variables(1))
		for i := range want {
			want[i] = strings.ReplaceAll(want[i], " : ", ": ")
		}
		if len(want) == 0 || !sameRows(got, want) {
			t.Errorf("%s\n got %q\nwant %q", body, got, want)
		}
	}
}
