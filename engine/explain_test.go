package engine_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/irdl/irdl/engine"
	"github.com/irdl/irdl/engine/value"
)

// TestProofsOfRandomProgramsAreSound checks each step against the rows that Mangle derives.
func TestProofsOfRandomProgramsAreSound(t *testing.T) {
	for seed := range *seeds / 3 {
		p := generateProgram(seed)
		rows := mangleRows(t, p.strict.String())
		f := newFixture(p.relaxed.String(), engine.Options{})
		program, err := f.compile("")
		if err != nil {
			t.Fatal(err)
		}
		for _, r := range p.relations {
			for range 4 {
				row := make([]value.ID, r.arity)
				for i := range row {
					row[i] = f.values.Number(int64(p.IntN(p.domain) * p.spacing))
				}
				proof, err := f.Explain(t.Context(), program, r.name, row)
				if err != nil {
					t.Fatal(err)
				}
				f.checkProof(t, rows, proof, nil)
			}
		}
	}
}

func (f *fixture) checkProof(t *testing.T, rows map[string][][]string, step *engine.Proof, above []*engine.Proof) {
	t.Helper()
	if slices.Contains(above, step) || step.Reason == engine.Given {
		t.Fatalf("%s rests on itself or on nothing\n%s", step.Text, f.rules)
	}
	if step.Relation != "" {
		args := variables(len(step.Row))
		for i, id := range step.Row {
			if id != value.None {
				args = slices.Concat(args[:i], []string{f.values.Literal(id)}, args[i+1:])
			}
		}
		exists := len(selectRows(rows[step.Relation], args)) > 0
		if exists == (step.Reason == engine.Absent || step.Reason == engine.Underived) {
			t.Fatalf("%s is wrongly %s\n%s", step.Text, step.Reason, f.rules)
		}
	}
	for i, premise := range step.Premises {
		fails := step.Reason == engine.Underived || step.Reason == engine.Attempt && i == len(step.Premises)-1
		if premise.Holds() == fails && step.Note == "" {
			t.Fatalf("%s is %s under %s\n%s", premise.Text, premise.Reason, step.Text, f.rules)
		}
		f.checkProof(t, rows, premise, append(above, step))
	}
}

func TestAProofGoesBackThroughSumsAndDifferences(t *testing.T) {
	f := newFixture(`up(0). up(fn:plus(2, N)) :- up(N), N < 6.
		down(9, N) :- up(N), N > 5. down(fn:minus(A, B), fn:minus(B, 1)) :- down(A, B), B > 4.`, engine.Options{})
	program, err := f.compile("down(-2, 4)")
	if err != nil {
		t.Fatal(err)
	}
	proofs, _, err := f.ExplainGoal(t.Context(), program)
	var steps []string
	for ; len(proofs) > 0; proofs = proofs[0].Premises {
		steps = append(steps, proofs[0].Text)
	}
	if got, want := strings.Join(steps, " "), "down(-2, 4) down(3, 5) down(9, 6) up(6) up(4) up(2) up(0)"; err != nil || got != want {
		t.Errorf("got %s, %v; want %s", got, err, want)
	}
}

func TestALongProofIsCut(t *testing.T) {
	f := newFixture("n(0). n(fn:plus(N, 1)) :- n(N), N < 50000.", engine.Options{})
	program, err := f.compile("n(50000)")
	if err != nil {
		t.Fatal(err)
	}
	proofs, _, err := f.ExplainGoal(t.Context(), program)
	if err != nil {
		t.Fatal(err)
	}
	step := proofs[0]
	for len(step.Premises) > 0 {
		step = step.Premises[0]
	}
	if !step.Cut || !strings.HasPrefix(step.Text, "n(48000)") {
		t.Errorf("the proof ends at %+v", step)
	}
}
