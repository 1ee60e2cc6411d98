// Package reference presents the declarations of relations, on a terminal and in the manual.
package reference

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/irdl/irdl/diag"
	"github.com/irdl/irdl/engine"
	"github.com/irdl/irdl/rules"
)

// Signature returns a relation as an atom: "block(Block, Function)".
func Signature(relation engine.Declaration) string {
	names := make([]string, len(relation.Columns))
	for i, column := range relation.Columns {
		names[i] = column.Name
	}
	return relation.Name + "(" + strings.Join(names, ", ") + ")"
}

// Summary returns the first sentence of a relation's description.
func Summary(relation engine.Declaration) string {
	if sentence, _, more := strings.Cut(prose(relation), ". "); more {
		return sentence + "."
	}
	return prose(relation)
}

// prose returns a relation's description on one line.
func prose(relation engine.Declaration) string {
	return strings.Join(strings.Fields(relation.Doc), " ")
}

// packageOf returns the part of a relation's name before the dot, if there is one.
func packageOf(relation engine.Declaration) string {
	return relation.Name[:max(0, strings.LastIndexByte(relation.Name, '.'))]
}

// byPackage groups relations, keeping their order.
func byPackage(relations []engine.Declaration) [][]engine.Declaration {
	var groups [][]engine.Declaration
	for _, relation := range relations {
		at := slices.IndexFunc(groups, func(group []engine.Declaration) bool { return packageOf(group[0]) == packageOf(relation) })
		if at < 0 {
			at, groups = len(groups), append(groups, nil)
		}
		groups[at] = append(groups[at], relation)
	}
	return groups
}

// Index lists relations one a line, with a blank line between packages.
func Index(relations []engine.Declaration) string {
	var blocks []string
	for _, group := range byPackage(relations) {
		var block strings.Builder
		for _, relation := range group {
			block.WriteString(indexLine(Signature(relation), Summary(relation)))
		}
		blocks = append(blocks, block.String())
	}
	return strings.Join(blocks, "\n")
}

// indexLine has a fixed width, since a few long signatures would push every summary off the screen.
func indexLine(signature, summary string) string {
	return strings.TrimSpace(fmt.Sprintf("%-42s  %s", signature, summary)) + "\n"
}

// Describe returns all that is declared of one relation.
func Describe(relation engine.Declaration) string {
	blocks := []string{Signature(relation) + "\n"}
	if relation.Doc != "" {
		blocks = append(blocks, prose(relation)+"\n")
	}
	var columns, notes []string
	for _, column := range relation.Columns {
		columns = append(columns, "  "+column.Name+"\t"+column.Type)
	}
	if relation.Open {
		notes = append(notes, "Open:\tyour rules may add rows")
	}
	if relation.Example != "" {
		notes = append(notes, "Example:\t"+relation.Example)
	}
	if relation.Position.File != "" {
		notes = append(notes, fmt.Sprintf("Declared:\t%s:%d", relation.Position.File, relation.Position.Line))
	}
	blocks = append(blocks, align(columns), align(notes))
	return strings.Join(slices.DeleteFunc(blocks, func(block string) bool { return block == "" }), "\n")
}

// align lines up the tab-separated cells of some lines.
func align(lines []string) string {
	var out strings.Builder
	cells := tabwriter.NewWriter(&out, 0, 0, 2, ' ', 0)
	for _, line := range lines {
		fmt.Fprintln(cells, line)
	}
	_ = cells.Flush() // writing to memory cannot fail
	return out.String()
}

// LookUp describes the relation or keyword that a word names, or lists those that mention it, and the
// lines of the manual that have the word. For "" it lists all relations.
func LookUp(relations []engine.Declaration, word string) (string, error) {
	if word == "" {
		return Index(relations), nil
	}
	names, found := make([]string, len(relations)), search(relations, word)
	isPack := len(found) > 0 && packageOf(found[0]) == rules.PackageOf(word)
	for i, relation := range relations {
		if names[i] = relation.Name; word == relation.Name && isPack {
			return Describe(relation) + "\nThe pack of this name has:\n\n" + Index(found), nil
		} else if word == relation.Name {
			return Describe(relation), nil
		}
	}
	sections := []string{Index(found)}
	if !isPack {
		sections = append(sections, searchKeywords(word), searchManual(word))
	}
	if sections = slices.DeleteFunc(sections, func(text string) bool { return text == "" }); len(sections) > 0 {
		return strings.Join(sections, "\n"), nil
	}
	return "", fmt.Errorf("no relation is called %q, and nothing mentions it%s", word, diag.Suggest(word, names))
}

// search returns the relations of the pack that a word names, or else those that mention the word.
func search(relations []engine.Declaration, word string) []engine.Declaration {
	var members, mentions []engine.Declaration
	hasWord := wordFinder(word)
	for _, relation := range relations {
		if packageOf(relation) == rules.PackageOf(word) {
			members = append(members, relation)
		}
		if hasWord(Signature(relation) + " " + prose(relation)) {
			mentions = append(mentions, relation)
		}
	}
	if members != nil {
		return members
	}
	return mentions
}

// searchKeywords describes the keyword that a word names, or else lists those whose names have the word.
func searchKeywords(word string) string {
	var index strings.Builder
	hasWord := wordFinder(word)
	for _, keyword := range Keywords() {
		if keyword.Name() == word {
			return keyword.Describe()
		}
		if hasWord(keyword.Name()) {
			index.WriteString(indexLine(keyword.Form, Summary(engine.Declaration{Doc: keyword.Doc})))
		}
	}
	return index.String()
}

// wordFinder matches a text in which some word starts with the given one, in any case.
func wordFinder(word string) func(text string) bool {
	return regexp.MustCompile(`(?i)(?:^|[^a-z0-9])` + regexp.QuoteMeta(strings.ToValidUTF8(word, "?"))).MatchString
}
