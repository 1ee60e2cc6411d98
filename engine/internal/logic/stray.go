package logic

import (
	"slices"
	"strings"

	"codeberg.org/TauCeti/mangle-go/ast"

	"github.com/irdl/irdl/engine/value"
)

// SettingsFile is the name of a file of facts that were typed without quotes.
const SettingsFile = "<settings>"

// strayIn finds the punctuation of a command line in a setting that rules compare as it stands.
// A pack that takes its setting apart may give such punctuation a meaning.
func (t *tracer) strayIn(w written) *objection {
	if w.premise != nil || w.at != "" || w.Constant.Entity || w.Constant.Value.Type != ast.StringType {
		return nil
	}
	found := &objection{text: strayPunctuation(w.Constant.Value.Symbol)}
	if found.text == "" || w.Span.Position().File != SettingsFile {
		return nil
	}
	later := t.trailOf(place{w.rule.Relation, w.arg, ""})
	if later.parsed || len(later.meetings) == 0 && !later.searched {
		return nil
	}
	for _, m := range later.meetings {
		for _, s := range slices.Concat(m.offers...) {
			if s.words[wordOf(w.Constant)] {
				return nil
			}
			if s.premise != nil && s.premise.Stored() {
				r := s.premise.Relation
				found.unsure, found.unless = true, append(found.unless, &Vocabulary{Relation: r.Name, Column: r.Columns[s.arg]})
			}
		}
	}
	return found
}

func strayPunctuation(text string) string {
	quoted, trimmed := value.Quote(text), strings.Trim(text, " \t\r\n,\"'")
	if trimmed != text && trimmed != "" {
		what := "space"
		if ends := strings.Replace(text, trimmed, "", 1); strings.Contains(ends, ",") {
			what = "comma"
		} else if strings.ContainsAny(ends, `"'`) {
			what = "quote"
		}
		return quoted + " has a stray " + what + "; did you mean " + value.Quote(trimmed) + "?"
	}
	depth := 0
	for _, c := range text {
		switch {
		case strings.ContainsRune("(<[{", c):
			depth++
		case strings.ContainsRune(")>]}", c):
			depth--
		case c == ',' && depth == 0:
			return quoted + " is one value, not a list; repeat the setting for each, or if the comma is meant, write the fact in a file of rules"
		}
	}
	return ""
}
