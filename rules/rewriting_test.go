package rules_test

import (
	"testing"

	"github.com/irdl/irdl"
	"github.com/irdl/irdl/ir"
)

// rewriteWith returns a module after the edits of some packs and files, or why they were refused.
func rewriteWith(tb testing.TB, text string, packs []string, files ...irdl.File) (string, error) {
	tb.Helper()
	rewriter, err := irdl.NewRewriter(packs, files...)
	if err != nil {
		tb.Fatal(err)
	}
	module, err := ir.Parse("in.ll", text)
	if err != nil {
		tb.Fatal(err)
	}
	result, err := rewriter.Rewrite(tb.Context(), irdl.Options{}, module)
	if err != nil {
		return "", err
	}
	return result.Text, nil
}
