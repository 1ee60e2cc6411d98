package facts_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/irdl/irdl/engine/value"
	"github.com/irdl/irdl/facts"
	"github.com/irdl/irdl/ir"
)

// database is the facts of some modules.
type database struct {
	*facts.Source
	tb     testing.TB
	values *value.Table
}

// load takes names and texts in turn.
func load(tb testing.TB, namesAndTexts ...string) database {
	tb.Helper()
	var modules []*ir.Module
	for file := range slices.Chunk(namesAndTexts, 2) {
		m, err := ir.Parse(file[0], file[1])
		if err != nil {
			tb.Fatal(err)
		}
		modules = append(modules, m)
	}
	values := value.NewTable()
	return database{facts.NewSource(values, modules...), tb, values}
}

func fixture(tb testing.TB, name string) string {
	tb.Helper()
	text, err := os.ReadFile(filepath.Join("testdata", name))
	if err != nil {
		tb.Fatal(err)
	}
	return string(text)
}

var (
	// validFixtures are those that today's LLVM reads.
	validFixtures = []string{"instructions.ll", "exceptions.ll", "globals.ll", "records.ll", "handwritten.ll"}
	allFixtures   = append([]string{"llvm37.ll", "llvm23.ll", "future.ll", "written.ll", "swift.sil"}, validFixtures...)
	schema        = facts.Schema()
)

func (d database) rows(relation string) [][]value.ID {
	d.tb.Helper()
	blocks, err := d.Rows(d.tb.Context(), relation)
	if err != nil {
		d.tb.Fatal(err)
	}
	for _, declared := range schema.Relations {
		if declared.Name == relation {
			return slices.Collect(slices.Chunk(slices.Concat(blocks...), len(declared.Columns)))
		}
	}
	return nil
}

// facts returns the rows of a relation as rules would write them, sorted as text.
func (d database) facts(relation string) []string {
	d.tb.Helper()
	var lines []string
	for _, row := range d.rows(relation) {
		lines = append(lines, relation+"("+d.values.Literals(row)+")")
	}
	slices.Sort(lines)
	return lines
}

// allFacts leaves out the relations whose names start with any of some prefixes.
func (d database) allFacts(except ...string) []string {
	d.tb.Helper()
	var lines []string
	for _, relation := range schema.Relations {
		if !slices.ContainsFunc(except, func(prefix string) bool { return strings.HasPrefix(relation.Name, prefix) }) {
			lines = append(lines, d.facts(relation.Name)...)
		}
	}
	return lines
}

func (d database) entity(spelling string) value.ID {
	d.tb.Helper()
	id, err := d.Entity(spelling)
	if err != nil || id == value.None {
		d.tb.Fatalf("Entity(%s) = %v, %v", spelling, id, err)
	}
	return id
}

// compare reports the lines that only one of two lists has.
func compare(tb testing.TB, got, want []string) {
	tb.Helper()
	balance := map[string]int{}
	for _, line := range got {
		balance[line]++
	}
	for _, line := range want {
		balance[line]--
	}
	var differences []string
	for line, count := range balance {
		if count > 0 {
			differences = append(differences, line+" is surplus")
		} else if count < 0 {
			differences = append(differences, line+" is missing")
		}
	}
	if slices.Sort(differences); len(differences) > 0 {
		tb.Errorf("%d differences:\n%s", len(differences), strings.Join(differences[:min(20, len(differences))], "\n"))
	}
}
