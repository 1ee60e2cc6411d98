package engine_test

import (
	"flag"
	"os"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/irdl/irdl/diag"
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
