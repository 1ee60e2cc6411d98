package irdl_test

import (
	"flag"
	"os"
	"testing"

	"github.com/rogpeppe/go-internal/diff"

	"github.com/irdl/irdl"
	"github.com/irdl/irdl/internal/command/reference"
	"github.com/irdl/irdl/internal/llvm/llvmtest"
)

var updateManual = flag.Bool("update-manual", false, "write docs/relations.md instead of checking it")

const manualHeading = "# Relations\n\n" +
	"Every relation that a goal or a rule may use, with its columns and a goal to try, and then the language's\n" +
	"[functions](#functions), [predicates](#predicates) and [descriptors](#descriptors). `irdl schema NAME` prints the same.\n" +
	"This page is generated from the declarations by `go test . -update-manual`.\n"

func relations(t *testing.T) []irdl.Declaration {
	t.Helper()
	set, err := irdl.NewRuleSet(irdl.Config{})
	if err != nil {
		t.Fatal(err)
	}
	relations, err := set.Relations()
	if err != nil {
		t.Fatal(err)
	}
	return relations
}

func TestManualListsTheRelations(t *testing.T) {
	const path = "docs/relations.md"
	want := []byte(manualHeading + reference.Markdown(relations(t)))
	if *updateManual {
		if err := os.WriteFile(path, want, 0o644); err != nil {
			t.Fatal(err)
		}
	}
	got, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	if changes := diff.Diff(path, got, "declarations", want); changes != nil {
		t.Errorf("run go test . -update-manual\n%s", changes)
	}
}

func TestEveryRelationHasAnExampleThatRuns(t *testing.T) {
	llvmtest.Tool(t, "llc") // for the frames
	db, err := irdl.Open(t.Context(), irdl.Options{}, "testdata/example.ll")
	if err != nil {
		t.Fatal(err)
	}
	for _, relation := range relations(t) {
		if relation.Doc == "" || relation.Example == "" {
			t.Errorf("%s is public, so it needs a doc and an example", relation.Name)
		} else if _, err := db.Query(t.Context(), relation.Example); err != nil {
			t.Errorf("the example of %s:\n%v", relation.Name, err)
		}
	}
}
