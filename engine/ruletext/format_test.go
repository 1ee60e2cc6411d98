package ruletext

import (
	"fmt"
	"math/rand/v2"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"codeberg.org/TauCeti/mangle-go/parse"
	"github.com/rogpeppe/go-internal/txtar"

	"github.com/irdl/irdl/engine/internal/syntax"
)

func formatted(t *testing.T, text string) string {
	t.Helper()
	result, err := Format("a.mg", text)
	if err != nil {
		t.Fatalf("%v\nin:\n%s", err, text)
	}
	if again, err := Format("a.mg", result); again != result {
		t.Fatalf("a second run changes\n%s\nto\n%s\n%v", result, again, err)
	}
	return result
}

func layouts(t *testing.T) []txtar.File {
	t.Helper()
	archive, err := txtar.ParseFile("testdata/layouts.txtar")
	if err != nil {
		t.Fatal(err)
	}
	return archive.Files
}

func TestLayouts(t *testing.T) {
	for pair := range slices.Chunk(layouts(t), 2) {
		for _, lineEnd := range []string{"\n", "\r\n"} {
			got, want := formatted(t, strings.ReplaceAll(string(pair[0].Data), "\n", lineEnd)), strings.ReplaceAll(string(pair[1].Data), "\n", lineEnd)
			if got != want {
				t.Errorf("%s: got\n%s\nwant\n%s", pair[0].Name, got, want)
			}
		}
	}
}

func TestBytesThatAreNotUTF8Stay(t *testing.T) {
	if got, want := formatted(t, "# K\xf6ln\ncity( \"東京\xe9\",1 )."), "# K\xf6ln\ncity(\"東京\xe9\", 1).\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

// scrambled puts random spaces, line breaks and numbered comments between the tokens of a text.
func scrambled(text string, random *rand.Rand, rarity int) (result string, comments []string) {
	var out strings.Builder
	for _, token := range slices.Concat(syntax.Scan(text)...) {
		out.WriteString(token.Text + " ")
		for random.IntN(rarity) == 0 {
			if gap := []string{"\t", "\n", "\n\n  ", "#"}[random.IntN(4)]; gap == "#" {
				comments = append(comments, fmt.Sprint("#c", len(comments)))
				out.WriteString(comments[len(comments)-1] + "\n")
			} else {
				out.WriteString(gap)
			}
		}
	}
	return out.String(), comments
}

// meaning is what Mangle's own reader makes of a text.
func meaning(t *testing.T, text string) string {
	t.Helper()
	unit, err := parse.Unit(strings.NewReader(text))
	if err != nil {
		t.Fatalf("%v\nin:\n%s", err, text)
	}
	return fmt.Sprint(unit.Decls, unit.Clauses)
}

func TestAnySpacingKeepsRulesAndComments(t *testing.T) {
	pack, err := os.ReadFile("../../rules/cfg/cfg.mg")
	if err != nil {
		t.Fatal(err)
	}
	comment := regexp.MustCompile(`#c\d+`)
	for _, file := range append(layouts(t), txtar.File{Name: "cfg.mg", Data: pack}) {
		want := meaning(t, string(file.Data))
		for seed := range 12 {
			text, comments := scrambled(string(file.Data), rand.New(rand.NewPCG(uint64(seed), 0)), 2+seed*seed)
			got := formatted(t, text)
			if meaning(t, got) != want || !slices.Equal(comment.FindAllString(got, -1), comments) {
				t.Fatalf("%s, seed %d: rules or comments differ between\n%s\nand\n%s", file.Name, seed, text, got)
			}
		}
	}
}
