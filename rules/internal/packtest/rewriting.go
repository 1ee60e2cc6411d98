package packtest

import (
	"fmt"
	"sync"
	"testing"

	"github.com/irdl/irdl"
)

// rewriters holds what has been compiled, since tests rewrite hundreds of small modules by the same rules.
var rewriters sync.Map

// TryRewrite makes the edits of some packs and files, or says why they were refused.
func TryRewrite(tb testing.TB, text string, packs []string, files ...irdl.File) (*irdl.Rewritten, error) {
	tb.Helper()
	compile, _ := rewriters.LoadOrStore(fmt.Sprint(packs, files), sync.OnceValues(func() (*irdl.Rewriter, error) {
		return irdl.NewRewriter(packs, files...)
	}))
	rewriter, err := compile.(func() (*irdl.Rewriter, error))()
	if err != nil {
		tb.Fatal(err)
	}
	return rewriter.Rewrite(tb.Context(), irdl.Options{}, Parse(tb, "in.ll", text))
}

// Rewritten returns a module after edits that must succeed.
func Rewritten(tb testing.TB, text string, packs []string, files ...irdl.File) string {
	tb.Helper()
	result, err := TryRewrite(tb, text, packs, files...)
	if err != nil {
		tb.Fatal(err)
	}
	return result.Text
}
