package rules_test

import (
	"testing"

	"github.com/irdl/irdl"
	"github.com/irdl/irdl/ir"
)

// tryRewrite makes the edits of some packs and files, or says why they were refused.
func tryRewrite(tb testing.TB, text string, packs []string, files ...irdl.File) (*irdl.Rewritten, error) {
	tb.Helper()
	rewriter, err := irdl.NewRewriter(packs, files...)
	if err != nil {
		tb.Fatal(err)
	}
	module, err := ir.Parse("in.ll", text)
	if err != nil {
		tb.Fatal(err)
	}
	return rewriter.Rewrite(tb.Context(), irdl.Options{}, module)
}

// rewritten returns a module after edits that must succeed.
func rewritten(tb testing.TB, text string, packs []string, files ...irdl.File) string {
	tb.Helper()
	result, err := tryRewrite(tb, text, packs, files...)
	if err != nil {
		tb.Fatal(err)
	}
	return result.Text
}
