package packtest

import (
	"testing"

	"github.com/irdl/irdl"
	"github.com/irdl/irdl/internal/command/check"
	"github.com/irdl/irdl/ir"
)

// LoadBuilds parses two builds as the modules "before" and "after". Their goals may use the given rules.
func LoadBuilds(tb testing.TB, before, after, rules string) Module {
	tb.Helper()
	db := irdl.NewDatabase(irdl.Options{}, Parse(tb, "before", before), Parse(tb, "after", after))
	return Module{tb, db, irdl.File{Name: "test.mg", Text: rules}}
}

// Comparer returns a function that gives the messages of a pack about two builds: first its findings, then what it could not see.
func Comparer(tb testing.TB, pack string) func(before, after string) []string {
	tb.Helper()
	program, err := irdl.Compile(irdl.Input{Packs: []string{pack}})
	if err != nil {
		tb.Fatal(err)
	}
	return func(before, after string) (messages []string) {
		tb.Helper()
		old := []*ir.Module{Parse(tb, "before", before)}
		db, err := check.NewComparison(irdl.Options{}, []*ir.Module{Parse(tb, "after", after)}, old)
		if err != nil {
			tb.Fatal(err)
		}
		found, err := db.Findings(tb.Context(), program)
		if err != nil {
			tb.Fatal(err)
		}
		check.DropOld(found, old)
		for _, finding := range found.List {
			messages = append(messages, finding.Message)
		}
		for _, part := range found.Unseen {
			messages = append(messages, part.Message)
		}
		return messages
	}
}
