package rules_test

import (
	"strconv"
	"strings"
	"testing"

	"github.com/irdl/irdl"
)

// commentedLines returns "line | comment" for each line of a source file that has code and a comment.
func commentedLines(t *testing.T, path string) rowSet {
	t.Helper()
	text := readFile(t, path)
	rows := rowSet{}
	for i, line := range strings.Split(text, "\n") {
		if code, comment, _ := strings.Cut(line, " // "); code != "" && comment != "" {
			rows.add(strconv.Itoa(i+1), comment)
		}
	}
	return rows
}

// ruledRows answers a goal with the help of some rules.
func (s subject) ruledRows(goal, rules string) rowSet {
	s.Helper()
	result, err := s.db.Query(s.Context(), goal, irdl.File{Name: "test.mg", Text: rules})
	if err != nil {
		s.Fatal(err)
	}
	rows := rowSet{}
	for row := range result.Strings() {
		rows.add(row...)
	}
	return rows
}

func expectRows(t *testing.T, got, want rowSet) {
	t.Helper()
	if missing, surplus := want.without(got), got.without(want); len(missing)+len(surplus) > 0 {
		t.Errorf("missing:\n%s\nsurplus:\n%s", strings.Join(missing, "\n"), strings.Join(surplus, "\n"))
	}
}

// repeat joins the text for each number from 0 up to n.
func repeat(n int, text func(i int) string) string {
	var out strings.Builder
	for i := range n {
		out.WriteString(text(i))
	}
	return out.String()
}
