package reference

import (
	"fmt"
	"io/fs"
	"strings"

	"github.com/irdl/irdl/docs"
)

// Pages returns the names of the manual's pages.
func Pages() []string {
	names, _ := fs.Glob(docs.Pages, "*.md") // fails only on a malformed pattern
	for i, name := range names {
		names[i] = strings.TrimSuffix(name, ".md")
	}
	return names
}

// Page returns the text of one.
func Page(name string) (string, bool) {
	text, err := docs.Pages.ReadFile(name + ".md")
	return string(text), err == nil
}

// maxSections keeps a common word from printing the whole manual.
const maxSections = 10

// searchManual lists the sections that have a word, each with the first line that does.
func searchManual(word string) string {
	var found []string
	for _, name := range Pages() {
		if name != "relations" { // search has seen the same text
			text, _ := Page(name)
			found = append(found, searchPage("docs/"+name+".md", text, wordFinder(word))...)
		}
	}
	if rest := len(found) - maxSections; rest > 0 {
		found = append(found[:maxSections], fmt.Sprintf("  and %d more sections\n", rest))
	}
	if found == nil {
		return ""
	}
	return "In the manual:\n" + strings.Join(found, "")
}

func searchPage(name, text string, hasWord func(string) bool) (found []string) {
	heading, listed, inCode := "", false, false
	for line := range strings.Lines(text) {
		line = strings.TrimRight(line, "\r\n")
		isHeading := strings.HasPrefix(line, "#") && !inCode
		if inCode = inCode != strings.HasPrefix(line, "```"); isHeading {
			heading, listed = strings.TrimLeft(line, "# "), false
		}
		if !listed && hasWord(line) {
			entry := fmt.Sprintf("  %s: %s\n", name, heading)
			if listed = true; !isHeading {
				entry += "      " + strings.Trim(line, " |-") + "\n"
			}
			found = append(found, entry)
		}
	}
	return found
}
