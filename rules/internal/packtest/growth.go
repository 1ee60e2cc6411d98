package packtest

import (
	"strconv"
	"strings"
	"testing"
)

// Pieces joins n copies of some text. In each, # is its number from 0 on, and ^ the next number.
func Pieces(n int, piece string) string {
	var text strings.Builder
	for number := range n {
		text.WriteString(strings.NewReplacer("#", strconv.Itoa(number), "^", strconv.Itoa(number+1)).Replace(piece))
	}
	return text.String()
}

// GrowsLinearly fails the test if a goal derives more than six times the rows on a module of four times the size.
// That leaves room for a logarithm, where a square would take sixteen.
func GrowsLinearly(tb testing.TB, goal string, size int, module func(size int) string, rules ...string) {
	tb.Helper()
	small, large := RowsDerived(tb, module(size), goal, rules...), RowsDerived(tb, module(4*size), goal, rules...)
	if large <= small || large > 6*small {
		tb.Errorf("%s: four times the code takes %d rows after %d", goal, large, small)
	}
}
