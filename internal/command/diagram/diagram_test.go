package diagram_test

import (
	"encoding/xml"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/irdl/irdl"
	"github.com/irdl/irdl/engine/value"
	"github.com/irdl/irdl/internal/command/diagram"
	"github.com/irdl/irdl/internal/llvm/llvmtest"
)

// names maps awkward texts to what a reader should see.
var names = map[string]string{
	`"] n9 -> n8 [label="`:     `"] n9 -> n8 [label="`,
	`\N\G\l and \`:             `\N\G\l and \`,
	"<b>&amp;</b> `x` #35;":    "<b>&amp;</b> `x` #35;",
	"%%{init: {}}%% $$x$$ **":  "%%{init: {}}%% $$x$$ **",
	"direction TB; fa:fa-car":  "direction TB; fa:fa-car",
	"a\nb\tc\x1b[2J\xff\x00 é": `a\nb\tc\x1b[2J\xff\x00 é`,
}

func render(t *testing.T, format diagram.Format) (text string, want []string) {
	var facts strings.Builder
	for name, shown := range names {
		facts.WriteString("name(" + value.Quote(name) + ").\n")
		want = append(want, shown, shown) // as a node and on its edge
	}
	db := irdl.NewDatabase(irdl.Options{})
	result, err := db.Query(t.Context(), "name(From), To = From, Label = From", irdl.File{Name: "names.mg", Text: facts.String()})
	if err != nil {
		t.Fatal(err)
	}
	graph, err := diagram.New(db, result, diagram.Options{})
	if err == nil {
		text, err = graph.Render(t.Context(), format)
	}
	if err != nil {
		t.Fatal(err)
	}
	slices.Sort(want)
	return text, want
}

func TestGraphvizShowsNamesAsText(t *testing.T) {
	llvmtest.Program(t, "dot")
	svg, want := render(t, diagram.SVG)
	var picture struct {
		Texts []string `xml:"g>g>text"`
	}
	if err := xml.Unmarshal([]byte(svg), &picture); err != nil {
		t.Fatal(err)
	}
	for i, text := range picture.Texts {
		picture.Texts[i] = strings.TrimSpace(text)
	}
	if slices.Sort(picture.Texts); !slices.Equal(picture.Texts, want) {
		t.Errorf("got  %q\nwant %q", picture.Texts, want)
	}
}

func TestMermaidHasOnlyWordsAndEntityCodesWithinQuotes(t *testing.T) {
	text, want := render(t, diagram.Mermaid)
	statement := regexp.MustCompile(`^  n\d+(?:\(| -->\|)"((?:[\pL\d ,%@_.]|#\d+;)*)"(?:\)|\| n\d+)$`)
	var got []string
	for _, line := range strings.Split(strings.TrimSpace(text), "\n")[1:] {
		match := statement.FindStringSubmatch(line)
		if match == nil || strings.Contains(line, "%%") || strings.Contains(line, "direction ") {
			t.Fatalf("Mermaid could take this for syntax: %s", line)
		}
		got = append(got, regexp.MustCompile(`#\d+;`).ReplaceAllStringFunc(match[1], func(code string) string {
			number, _ := strconv.Atoi(strings.Trim(code, "#;"))
			return string(rune(number))
		}))
	}
	if slices.Sort(got); !slices.Equal(got, want) {
		t.Errorf("got  %q\nwant %q", got, want)
	}
}
