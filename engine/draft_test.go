package engine_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/irdl/irdl/engine"
)

func TestReviewGoesOnAfterASyntaxError(t *testing.T) {
	const rest = "\nDecl mode(M) descr [words([M], \"read\")].\nuses(X) :- start(X), mode(\"raed\"), mode(Once).\nother(X) :- missing(X).\n"
	want := []string{`3:27+6 "raed" is no M of mode; did you mean "read"?`, "3:41+4 Once is used only once; write _ if any value will do", "4:13+10 unknown relation missing"}
	for _, broken := range []string{
		"start(X) :- mode(X)", "start(X) :- mode(X),", "start(X) :- mode(X", "start(X) :-", "start(X) :- pack.",
		`start(X) :- X = "open.`, "start(X) :- X = `open.", "start(X) :- X = 1 + 2.", "start(X) :- X = /top.", "start(X) :- X = \"é\"; mode(X).\r",
	} {
		draft, err := engine.NewCompiler(engine.Schema{}, nil).Review(t.Context(), engine.Input{Files: []engine.File{{Name: "a.mg", Text: broken + rest}}})
		if err != nil {
			t.Fatal(err)
		}
		var got []string
		for _, m := range draft.Messages {
			got = append(got, fmt.Sprintf("%d:%d+%d %s", m.Line, m.Column, m.Length, m.Text))
		}
		if len(draft.Malformed) != 1 || draft.Malformed[0].Line != 1 || !slices.Equal(got, want) {
			t.Errorf("%s: got\n%v\n%q", broken, draft.Malformed, got)
		}
	}
}

func TestGlanceChecksOneFileAgainstTheHeadsOfTheOthers(t *testing.T) {
	input := engine.Input{Files: []engine.File{
		{Name: "a.mg", Text: `a(X) :- b(X, "any"), !c(X).` + "\nwrong(X) :- b(X)."},
		{Name: "b.mg", Text: `b(1, "one") :- unknown(_). c(X) :- a(X).`},
	}}
	draft, err := engine.NewCompiler(engine.Schema{}, nil).Glance(t.Context(), input, "a.mg")
	if err != nil {
		t.Fatal(err)
	}
	if len(draft.Messages) != 1 || draft.Messages[0].String() != "a.mg:2:13" {
		t.Errorf("got %v, want only the wrong number of columns", draft.Messages)
	}
}
