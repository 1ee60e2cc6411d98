package reference

import (
	"fmt"
	"io/fs"
	"strings"

	"github.com/irdl/irdl/docs"
)

// maxSections keeps a common word from printing the whole manual.
const maxSections = 10

// searchManual lists the sections that have a word, each with the first line that does.
func searchManual(word string) string {
	var found []string
	pages, _ := fs.Glob(docs.Pages, "*.md") // fails only on a malformed pattern
	for _, page := range pages {
		if page != "relations.md" { // Search has seen the same text
			text, _ := docs.Pages.ReadFile(page)
			found = append(found, searchPage("docs/"+page, string(text), strings.ToLower(word))...)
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

func searchPage(name, text, word string) (found []string) {
	heading, listed, inCode := "", false, false
	for line := range strings.Lines(text) {
		line = strings.TrimRight(line, "\r\n")
		isHeading := strings.HasPrefix(line, "#") && !inCode
		if inCode = inCode != strings.HasPrefix(line, "```"); isHeading {
			heading, listed = strings.TrimLeft(line, "# "), false
		}
		if !listed && strings.Contains(strings.ToLower(line), word) {
			entry := fmt.Sprintf("  %s: %s\n", name, heading)
			if listed = true; !isHeading {
				entry += "      " + strings.Trim(line, " |-") + "\n"
			}
			found = append(found, entry)
		}
	}
	return found
}
