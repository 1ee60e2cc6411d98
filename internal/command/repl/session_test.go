package repl_test

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/irdl/irdl/engine"
	"github.com/irdl/irdl/internal/command/repl"
)

func write(t *testing.T, path, text string) {
	t.Helper()
	if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
}

func TestOnlyWhatDependsOnAChangeIsDerivedAgain(t *testing.T) {
	t.Chdir(t.TempDir())
	const others = "steady(F) :- function(F, _).\nboth(F) :- steady(F), edited(F).\n"
	write(t, "a.ll", "define void @f() { ret void }\ndefine void @g() { ret void }")
	write(t, "mine.mg", others+`edited(F) :- function(F, "f").`)
	var out strings.Builder
	config := repl.Config{Modules: []string{"a.ll"}, Out: &out, Err: io.Discard}
	config.Options.Profile = &engine.Profile{}
	session, err := repl.Open(t.Context(), config)
	if err != nil {
		t.Fatal(err)
	}
	run := func(script, want string, derived ...string) {
		t.Helper()
		out.Reset()
		*config.Options.Profile = engine.Profile{}
		if err := session.Script(t.Context(), strings.NewReader(script)); err != nil || out.String() != want {
			t.Fatalf("%s: printed %q, want %q; error %v", script, &out, want, err)
		}
		var got []string
		for _, entry := range config.Options.Profile.Entries() {
			if slices.Contains([]string{"function", "steady", "edited", "both"}, entry.Relation) {
				got = append(got, entry.Relation)
			}
		}
		if slices.Sort(got); !slices.Equal(slices.Compact(got), derived) {
			t.Errorf("%s: derived %v, want %v", script, got, derived)
		}
	}
	run("\uFEFF:format tsv\r\n:load mine.mg\r\nboth(F)", "@f\n", "both", "edited", "function", "steady")
	run("other(F) :- both(F).\nother(G)", "@f\n")

	write(t, "mine.mg", "# All lines have moved.\n"+others+`edited(F) :- function(F, "g").`)
	run(":reload\nboth(F)", "@g\n", "both", "edited")

	write(t, "a.ll", "define void @g() { ret void }")
	run(":reload\nboth(F)", "@g\n", "both", "edited", "function", "steady")
}

func TestShowReadsTheSourceAndItsInlinedCalls(t *testing.T) {
	var out strings.Builder
	session, err := repl.Open(t.Context(), repl.Config{Modules: []string{filepath.FromSlash("../../../testdata/server.ll")}, Out: &out, Err: &out})
	if err == nil {
		err = session.Script(t.Context(), strings.NewReader("@serve:%for.body:8"))
	}
	const want = `server.c:16:16, in count
    16 |   stats->bytes += size;
inlined at server.c:31:5, in serve
    31 |     count(&conn->stats, size);
`
	if err != nil || !strings.HasSuffix(out.String(), want) || !strings.Contains(out.String(), "|   store i64") {
		t.Errorf("error %v:\n%s", err, &out)
	}
}

func TestPathsAreQuotedAndFoldersReloaded(t *testing.T) {
	t.Chdir(t.TempDir())
	const rules = "defined(Name) :- function(_, Name)."
	write(t, "a.ll", "define void @f() { ret void }")
	write(t, "my rules.mg", rules)
	var out, messages strings.Builder
	session, err := repl.Open(t.Context(), repl.Config{Modules: []string{"."}, Out: &out, Err: &messages})
	if err != nil {
		t.Fatal(err)
	}
	write(t, "b.ll", "define void @g() { ret void }")
	err = session.Script(t.Context(), strings.NewReader(":load \"my rules.mg\"\n:write \"my rules.mg\"\n:reload\n:format tsv\ndefined(Name)"))
	if kept, _ := os.ReadFile("my rules.mg"); out.String() != "f\ng\n" || string(kept) != rules || fmt.Sprint(err) != "the script failed on line 2" {
		t.Errorf("printed %q, left the rules as %q, and ended with %v:\n%s", &out, kept, err, &messages)
	}
}

func TestScriptWithBareCarriageReturnsIsRefused(t *testing.T) {
	session, err := repl.Open(t.Context(), repl.Config{Out: io.Discard, Err: io.Discard})
	if err != nil {
		t.Fatal(err)
	}
	if err := session.Script(t.Context(), strings.NewReader("# a comment\rX = 1\r")); !strings.Contains(fmt.Sprint(err), "bare carriage return") {
		t.Errorf("got %v", err)
	}
}

func TestCheckShowsPathsAndFailsOnWhatWasNotSeen(t *testing.T) {
	t.Chdir(t.TempDir())
	write(t, "a.ll", "define void @f() {\n  ret void\n}")
	var out, messages strings.Builder
	session, err := repl.Open(t.Context(), repl.Config{Modules: []string{"a.ll"}, Out: &out, Err: &messages})
	if err != nil {
		t.Fatal(err)
	}
	err = session.Script(t.Context(), strings.NewReader(`finding("leaves", Inst, "it leaves") :- inst(Inst, _, "ret").
finding.step("leaves", Inst, 1, "@f", "it starts") :- inst(Inst, _, "ret").
:check`))
	if err != nil || !strings.Contains(out.String(), "a.ll:2:3: warning: it leaves [leaves]") || !strings.Contains(out.String(), "note: (1) it starts") {
		t.Errorf("error %v:\n%s", err, &out)
	}
	err = session.Script(t.Context(), strings.NewReader("finding.unseen(Module, \"too dark\") :- module(Module, _).\n:check"))
	if err == nil || !strings.Contains(messages.String(), "too dark") {
		t.Errorf("error %v:\n%s", err, &messages)
	}
}
