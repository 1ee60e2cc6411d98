package reference

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/irdl/irdl/engine"
)

// Markdown returns a section for each package, with an entry for each relation, and then those of the keywords.
func Markdown(relations []engine.Declaration) string {
	var out strings.Builder
	for _, group := range byPackage(relations) {
		fmt.Fprintf(&out, "\n## %s\n", cmp.Or(packageOf(group[0]), "Base relations"))
		for _, relation := range group {
			var columns []string
			for _, column := range relation.Columns {
				columns = append(columns, column.Name+": "+column.Type)
			}
			fmt.Fprintf(&out, "\n### %s\n\n`%s(%s)`\n\n%s", relation.Name, relation.Name, strings.Join(columns, ", "), escapeTags(prose(relation)))
			if relation.Open {
				out.WriteString(" Open: your rules may add rows.")
			}
			out.WriteString("\n")
			if relation.Example != "" {
				fmt.Fprintf(&out, "\n    %s\n", relation.Example)
			}
		}
	}
	for _, section := range keywordSections {
		fmt.Fprintf(&out, "\n## %s\n\n", section.heading)
		for _, keyword := range section.keywords {
			fmt.Fprintf(&out, "- %s\n", keyword.Markdown())
		}
	}
	return out.String()
}

// Markdown returns the form, the description and the example as one paragraph.
func (k Keyword) Markdown() string {
	text := fmt.Sprintf("`%s`: %s", k.Form, escapeTags(k.Doc))
	if k.Example != "" {
		text += fmt.Sprintf(" For example, `%s`.", k.Example)
	}
	return text
}

// escapeTags keeps types such as <vscale x 4 x i8> and i8* from being read as markup, outside code spans.
func escapeTags(text string) string {
	parts := strings.Split(text, "`")
	for i := 0; i < len(parts); i += 2 {
		parts[i] = markup.Replace(parts[i])
	}
	return strings.Join(parts, "`")
}

var markup = strings.NewReplacer("<", `\<`, "*", `\*`)
