package splice

import (
	"strings"
	"testing"
)

func TestArrange(t *testing.T) {
	const text = "0123456789"
	for _, c := range []struct {
		name  string
		edits []Edit
		want  string // "" for a clash
	}{
		{"insertions keep their order", []Edit{{Start: 2, End: 4, Text: "c"}, {Start: 2, End: 2, Text: "b"}, {Start: 2, End: 2, Text: "a"}}, "01bac456789"},
		{"equal edits are one", []Edit{{Start: 1, End: 9, Text: "a"}, {Start: 1, End: 9, Text: "a"}}, "0a9"},
		{"removals join", []Edit{{Start: 3, End: 8, Removal: true}, {Start: 1, End: 5, Removal: true}}, "089"},
		{"different texts", []Edit{{Start: 1, End: 9, Text: "a"}, {Start: 1, End: 9, Text: "b"}}, ""},
		{"insertion in a removal", []Edit{{Start: 1, End: 9, Removal: true}, {Start: 5, End: 5, Text: "a"}}, ""},
	} {
		got := ""
		if edits, clashes := Arrange(c.edits); clashes == nil {
			got = Apply(text, edits)
		}
		if got != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}

func TestShrink(t *testing.T) {
	draft := NewDraft("0123456789", []Edit{{Start: 1, End: 1, Text: "abc"}})
	if got := draft.Shrink([]Edit{{Start: 0, End: 2}, {Start: 5, End: 8, Text: "x"}}).Text(); got != "bc1x56789" {
		t.Errorf("got %q", got)
	}
}

// The statement is X, in a language whose comments start with "//".
func TestLines(t *testing.T) {
	for _, c := range []struct{ text, removed, before, after string }{
		{"a\n\tX \nb\n", "a\nb\n", "a\nN\n\tX \nb\n", "a\n\tX \nN\nb\n"},
		{"a\r\nX // c\r\nb", "a\r\n// c\r\nb", "a\r\nN\r\nX // c\r\nb", "a\r\nX // c\r\nN\r\nb"},
		{"{ X }", "{ }", "{\nN\n X }", "{ X \nN\n}"},
		{"\uFEFFX\n", "\uFEFF", "\uFEFFN\nX\n", "\uFEFFX\nN\n"},
		{"a\nX", "a\n", "a\nN\nX", "a\nX\nN"},
	} {
		lines, at := NewLines(c.text, "//"), strings.Index(c.text, "X")
		for want, edit := range map[string]Edit{c.removed: lines.Remove(at, at+1), c.before: lines.Before(at, "N"), c.after: lines.After(at+1, "N")} {
			if got := Apply(c.text, []Edit{edit}); got != want {
				t.Errorf("%q became %q, want %q", c.text, got, want)
			}
		}
	}
}
