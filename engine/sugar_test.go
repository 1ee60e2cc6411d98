package engine_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/irdl/irdl/engine"
	"github.com/irdl/irdl/engine/value"
)

// twins is one program over binary relations p0, p1 and so on, written with a feature and, for Mangle's evaluator, without.
type twins struct {
	*randomProgram
	sweet, plain strings.Builder
}

// write adds a line to each twin, or the same to both. In it, # stands for the number of the relation
// that is being defined, and each of $0 to $2 for one of the relations before it.
func (p *twins) write(n int, lines ...string) {
	lower := func() string { return fmt.Sprint("p", p.IntN(max(n, 1))) }
	fill := strings.NewReplacer("#", fmt.Sprint(n), "$0", lower(), "$1", lower(), "$2", lower(), "$c", p.constant())
	p.sweet.WriteString(fill.Replace(lines[0]) + "\n")
	p.plain.WriteString(fill.Replace(lines[len(lines)-1]) + "\n")
}

const twinRelations = 5

// checkTwins defines each relation with some of the templates, and compares rows and proofs with Mangle's rows.
func checkTwins(t *testing.T, prelude []string, templates [][]string) {
	t.Helper()
	derived := 0
	for seed := range *seeds / 8 {
		p := &twins{randomProgram: generateLayers(seed, 0, false)}
		p.write(0, prelude...)
		for range 2 * p.domain {
			p.write(0, fmt.Sprintf("p0(%s, %s).", p.constant(), p.constant()))
		}
		for n := 1; n < twinRelations; n++ {
			for _, chosen := range p.Perm(len(templates))[:2] {
				p.write(n, templates[chosen]...)
			}
		}
		want := mangleRows(t, p.plain.String())
		eachConfiguration(p.sweet.String(), func(newDatabase func() *fixture) {
			for n := 1; n < twinRelations; n++ {
				name := fmt.Sprint("p", n)
				derived += len(want[name])
				for _, args := range [][]string{variables(2), {p.constant(), "C1"}, {"C0", p.constant()}} {
					f := newDatabase()
					if got, want := f.rows(t, atom(name, args)), selectRows(want[name], args); !sameRows(got, want) {
						t.Fatalf("seed %d: %s\n got %q\nwant %q\n%s", seed, atom(name, args), got, want, f.rules)
					}
				}
				checkProof(t, newDatabase(), name, []int{p.IntN(p.domain) * p.spacing, p.IntN(p.domain) * p.spacing}, want[name])
			}
		})
	}
	if derived < 2*int(*seeds) {
		t.Errorf("the programs derived only %d rows, too few to test anything", derived)
	}
}

// checkProof explains a row, which must hold just if Mangle derives it, in steps that show nothing of the compiler's making.
func checkProof(t *testing.T, f *fixture, relation string, row []int, rows [][]string) {
	t.Helper()
	program, err := f.compile("")
	if err != nil {
		t.Fatal(err)
	}
	proof, err := f.Explain(t.Context(), program, relation, []value.ID{f.values.Number(int64(row[0])), f.values.Number(int64(row[1]))})
	if err != nil {
		t.Fatal(err)
	}
	if holds := len(selectRows(rows, []string{fmt.Sprint(row[0]), fmt.Sprint(row[1])})) > 0; proof.Holds() != holds {
		t.Fatalf("%s is wrongly %s\n%s", proof.Text, proof.Reason, f.rules)
	}
	var check func(step *engine.Proof, above []*engine.Proof)
	check = func(step *engine.Proof, above []*engine.Proof) {
		if slices.Contains(above, step) || step.Reason == engine.Given || strings.Contains(step.Relation+step.Text, "#") {
			t.Fatalf("%s (%s) is hidden, or rests on itself or on nothing\n%s", step.Text, step.Relation, f.rules)
		}
		for _, premise := range step.Premises {
			check(premise, append(above, step))
		}
	}
	check(proof, nil)
}

// explained writes the proofs of a goal, a step a line.
func (f *fixture) explained(t *testing.T, goal string) string {
	t.Helper()
	program, err := f.compile(goal)
	if err != nil {
		t.Fatal(err)
	}
	proofs, _, err := f.ExplainGoal(t.Context(), program)
	if err != nil {
		t.Fatal(err)
	}
	var lines []string
	var write func(steps []*engine.Proof, indent string)
	write = func(steps []*engine.Proof, indent string) {
		for _, step := range steps {
			lines = append(lines, strings.TrimRight(fmt.Sprintf("%s%s <%s> %s", indent, step.Text, step.Reason, step.Note), " "))
			write(step.Premises, indent+"  ")
		}
	}
	write(proofs, "")
	return strings.Join(lines, "\n")
}

func (f *fixture) expectProof(t *testing.T, goal, want string) {
	t.Helper()
	if got := f.explained(t, goal); got != strings.TrimPrefix(want, "\n") {
		t.Errorf("%s\n got:\n%s\nwant:%s", goal, got, want)
	}
}

// numbered gives the helpers of a template, whose names end in @, names of their own.
func numbered(template int, twins ...string) []string {
	for i := range twins {
		twins[i] = strings.ReplaceAll(twins[i], "@", fmt.Sprint(template, "x#"))
	}
	return twins
}
