package engine_test

import (
	"flag"
	"os"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/irdl/irdl/diag"
	"github.com/irdl/irdl/engine"
)

var update = flag.Bool("update", false, "rewrite the expected messages in testdata")

// TestMessages compiles and runs each rule file of an archive, and compares the messages with
// the file after it. A first line "#? GOAL" gives a goal.
func TestMessages(t *testing.T) {
	const path = "testdata/messages.txtar"
	archive, err := txtar.ParseFile(path)
	if err != nil {
		t.Fatal(err)
	}
	for i := 0; i < len(archive.Files); i += 2 {
		rules, want := archive.Files[i], &archive.Files[i+1]
		got := messagesOf(t, string(rules.Data)) + "\n"
		if *update {
			want.Data = []byte(got)
		} else if got != string(want.Data) {
			t.Errorf("%s\n got:\n%s\nwant:\n%s", rules.Name, got, want.Data)
		}
	}
	if *update {
		if err := os.WriteFile(path, txtar.Format(archive), 0o644); err != nil {
			t.Fatal(err)
		}
	}
}

func messagesOf(t *testing.T, rules string) string {
	f, _ := newHosted(rules)
	goal := ""
	if rest, ok := strings.CutPrefix(rules, "#? "); ok {
		goal, _, _ = strings.Cut(rest, "\n")
	}
	program, err := f.compile(goal)
	if err != nil {
		return err.Error()
	}
	warnings := program.Warnings()
	if goal != "" {
		result, err := f.Query(t.Context(), program)
		if err != nil {
			return err.Error()
		}
		warnings = append(diag.List{}, append(warnings, result.Warnings...)...)
	}
	return warnings.Error()
}

// FuzzRules checks that no text makes checking, evaluating or explaining panic.
func FuzzRules(f *testing.F) {
	archive, err := txtar.ParseFile("testdata/messages.txtar")
	if err != nil {
		f.Fatal(err)
	}
	for i := 0; i < len(archive.Files); i += 2 {
		f.Add(string(archive.Files[i].Data), "p(X)")
	}
	f.Add(operatorRules+"root(1). edge(1, 2).", "idom(2, D)")
	f.Add(generateProgram(1).relaxed.String(), "r5(1, X)")
	f.Fuzz(func(t *testing.T, rules, goal string) {
		hosted, _ := newHosted(rules)
		program, err := hosted.compiler.Compile(engine.Input{Files: []engine.File{{Name: "rules.mg", Text: rules}}, Goal: goal})
		if err != nil {
			if err.Error() == "" {
				t.Error("an error without a message")
			}
			return
		}
		ctx, cancel := shortContext(t)
		defer cancel()
		for _, declaration := range program.Declarations() {
			_, _ = hosted.Relation(ctx, program, declaration.Name)
		}
		if result, err := hosted.Query(ctx, program); err == nil {
			proofs, _, err := hosted.ExplainGoal(ctx, program)
			if err == nil && len(proofs) > 0 && proofs[len(proofs)-1].Holds() != (result.Len() > 0) {
				t.Errorf("the goal has %d rows, but its explanation disagrees", result.Len())
			}
		}
	})
}
