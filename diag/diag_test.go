package diag_test

import (
	"strings"
	"testing"

	"github.com/irdl/irdl/diag"
)

func TestTheCaretStandsUnderThePlace(t *testing.T) {
	long := strings.Repeat("a", 200)
	for text, want := range map[string]string{
		"x\r\n\té ?\r\n":  "f:2:4: error: cause\n\té ?\n\t  ^",
		"\x1b[2J?":        "f:1:5: error: cause\n\uFFFD[2J?\n    ^",
		long + "?" + long: "f:1:201: error: cause\n..." + long[:80] + "?" + long[:79] + "...\n" + strings.Repeat(" ", 83) + "^",
	} {
		if got := diag.At("f", text, strings.Index(text, "?"), "cause").Error(); got != want {
			t.Errorf("got\n%s\nwant\n%s", got, want)
		}
	}
}

func TestSuggest(t *testing.T) {
	for name, want := range map[string]string{"blok": "; did you mean block?", "idon": "; did you mean cfg.idom?", "unrelated": ""} {
		if got := diag.Suggest(name, []string{"cfg.idom", "block", "inst"}); got != want {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
}

func TestCaretStandsUnderWideAndReplacedCharacters(t *testing.T) {
	const line = "\t名\u202e x"
	want := "a:1:5: error: here\n\t名\ufffd x\n\t    ^"
	if got := diag.At("a", line, len(line)-1, "here").Error(); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
