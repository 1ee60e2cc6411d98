package engine_test

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/irdl/irdl/engine"
)

// goal joins a few relations, and has constants to demand by.
func (p *randomProgram) goal() string {
	term := func() string { return p.oneOf(p.constant(), "A", "B", "_") }
	var atoms []string
	for range 1 + p.IntN(2) {
		r := p.relations[len(p.relations)-1-p.IntN(len(p.relations)*2/3)]
		atoms = append(atoms, atom(r.name, p.several(r.arity, term)))
	}
	return strings.Join(atoms, ", ") + p.oneOf("", "", "", " |> do fn:group_by(), let N = fn:count()")
}

// deriveAll derives each stored relation whole, so that no later goal is rewritten for demand.
func (f *fixture) deriveAll(t *testing.T) {
	program, err := f.compile("")
	if err != nil {
		t.Fatalf("%v\n%s", err, f.rules)
	}
	for _, declaration := range program.Declarations() {
		if _, err := f.Relation(t.Context(), program, declaration.Name); err != nil && !declaration.Deferred {
			t.Fatalf("%v\n%s", err, f.rules)
		}
	}
}

// TestRowsDoNotDependOnThePastOfADatabase gives databases goals between changes of facts and rules,
// forgetting and cancelled runs. They run at once and share a compiler. A new one gives the expected rows.
func TestRowsDoNotDependOnThePastOfADatabase(t *testing.T) {
	answered := 0
	for seed := range *seeds / 3 {
		p, compiler := generateLayers(seed, 5, true), engine.NewCompiler(engine.Schema{}, nil)
		base := p.relations[0]
		fmt.Fprintf(&p.relaxed, "Decl %s.\n", atom(base.name, variables(base.arity)))
		var used []*fixture
		for _, workers := range []int{1, 2, 3, 8} {
			f := newFixture("", engine.Options{Workers: workers})
			if f.compiler, used = compiler, append(used, f); workers > 1 {
				f.ShareAllWork()
			}
		}
		var facts [][]int
		for range 3 {
			changed := p.IntN(2) == 0
			if changed {
				facts = [][]int{nil, nil}
				for i := range 2 * base.arity {
					facts[i%2] = append(facts[i%2], p.IntN(p.domain)*p.spacing)
				}
			} else if r := p.relationUpTo(4); r.layer == 2 || r.layer == 4 {
				p.rule(r, true, true)
			}
			fresh := newFixture(p.relaxed.String(), engine.Options{Workers: 1})
			fresh.compiler = compiler
			fresh.setNumbers(base.name, facts)
			fresh.deriveAll(t)
			goals, want, spared := p.several(6, p.goal), map[string][]string{}, p.relationUpTo(4).name
			for _, goal := range goals {
				want[goal] = fresh.rows(t, goal)
				answered += min(1, len(want[goal]))
			}
			var group sync.WaitGroup
			for k, f := range used {
				group.Go(func() {
					if f.rules = fresh.rules; changed {
						f.setNumbers(base.name, facts)
					}
					for i, goal := range goals {
						if k == 0 || i == k {
							f.Forget(spared)
						} else if i == k+1 {
							ctx, cancel := context.WithTimeout(t.Context(), time.Duration(seed%20*20)*time.Microsecond)
							_, _ = f.try(ctx, goal) // it may or may not finish
							cancel()
						}
						if got, err := f.try(t.Context(), goal); err != nil || !slices.Equal(got, want[goal]) {
							t.Errorf("seed %d, database %d: %s: %v\n got %q\nwant %q", seed, k, goal, err, got, want[goal])
						}
					}
				})
			}
			if group.Wait(); t.Failed() {
				t.Fatal(fresh.rules)
			}
		}
	}
	if answered < int(*seeds) {
		t.Errorf("only %d goals had rows, too few to test anything", answered)
	}
}
