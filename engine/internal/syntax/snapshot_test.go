package syntax

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/irdl/irdl/engine/internal/coder"
)

// dump spells every field of a tree but the addresses.
func dump(file *File) string {
	text := fmt.Sprintf("%#v", *file)
	for _, clause := range file.Clauses {
		for _, transform := range clause.Transforms {
			text += fmt.Sprintf("%#v", transform.Do)
		}
	}
	return regexp.MustCompile(`\(0x[0-9a-f]+\)|\[\]syntax\.\w+(\(nil\)|\{\})`).ReplaceAllString(text, "")
}

func TestASnapshotGivesTheParsersTree(t *testing.T) {
	paths, err := filepath.Glob("../../../rules/[a-c]*/*.mg")
	if err != nil || len(paths) == 0 {
		t.Fatal("no rules", err)
	}
	texts := []string{"\uFEFF# é\r\nPackage p [a()]!\r\nUse q!\r\nr(-1, 0.5, b\"\\x00\", {/a: [1: \"ü\"]}, N) :- !s(X), X < 2 |> do fn:group_by(), let N = fn:count()."}
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		texts = append(texts, string(text))
	}
	var trees []*File
	for _, text := range texts {
		tree, problems := ParseFile("a.mg", text)
		if len(problems) > 0 {
			t.Fatal(problems)
		}
		trees = append(trees, tree)
	}
	saved := coder.Write(func(c *coder.Coder) {
		var written Snapshot
		for i, text := range texts {
			written.Add(c, text, trees[i])
		}
		written.Code(c)
	})
	var snapshot Snapshot
	snapshot.Code(new(coder.Read(saved)))
	for i, text := range texts {
		loaded := snapshot.Load("a.mg", text)
		if loaded == nil || dump(loaded) != dump(trees[i]) {
			t.Fatalf("another tree for:\n%s", text)
		}
		if len(loaded.Clauses) > 0 {
			if got, want := loaded.Clauses[0].Span.Errorf("x"), trees[i].Clauses[0].Span.Errorf("x"); got.Error() != want.Error() {
				t.Errorf("got %v, want %v", got, want)
			}
		}
		if snapshot.Load("a.mg", text+"edited(1).") != nil {
			t.Error("an edited file got the old tree")
		}
	}
}
