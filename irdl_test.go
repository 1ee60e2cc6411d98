package irdl_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/irdl/irdl"
	"github.com/irdl/irdl/ir"
)

func TestQueryHeedsThePacksTarget(t *testing.T) {
	const code = "define i64 @third(i64 %n) {\n  %q = sdiv i64 %n, 3\n  ret i64 %q\n}"
	for triple, want := range map[string]int{"thumbv6m-none-eabi": 1, "x86_64-linux-gnu": 0} {
		module, err := ir.Parse("a.ll", `target triple = "`+triple+`"`+"\n"+code)
		if err != nil {
			t.Fatal(err)
		}
		result, err := irdl.NewDatabase(irdl.Options{}, module).Query(t.Context(), "finding(Rule, _, _)", irdl.File{Name: "m0.mg", Text: "Use cortex_m0!"})
		if err != nil {
			t.Fatal(err)
		}
		if result.Len() != want {
			t.Errorf("%s has %d findings, want %d", triple, result.Len(), want)
		}
	}
}

func TestDiffQuotesANameThatWouldBreakItsHeading(t *testing.T) {
	module, err := ir.Parse("a\n\x1b.ll", "")
	require(t, err)
	rewriter, err := irdl.NewRewriter(nil, irdl.File{Name: "r.mg", Text: `edit.declare("declare void @f()").`})
	require(t, err)
	result, err := rewriter.Rewrite(t.Context(), irdl.Options{}, module)
	require(t, err)
	if diff := string(result.Diff()); !strings.Contains(diff, "\n"+`--- "a\n\x1b.ll"`+"\n") {
		t.Error(diff)
	}
}

func TestRewriteRefusesABrokenInitializerThatNoRuleReads(t *testing.T) {
	module, err := ir.Parse("a.ll", "@g = global [2 x i32] [i32 1 i32 2]\n")
	if err != nil {
		t.Fatal(err)
	}
	rewriter, err := irdl.NewRewriter(nil)
	if err != nil {
		t.Fatal(err)
	}
	if _, err := rewriter.Rewrite(t.Context(), irdl.Options{}, module); err == nil || !strings.HasPrefix(err.Error(), "a.ll:1:30: error: ") {
		t.Errorf("got %v", err)
	}
}

func TestOpenRefusesAFileTwice(t *testing.T) {
	_, err := irdl.Open(t.Context(), irdl.Options{}, "testdata/example.ll", "./testdata/example.ll")
	if err == nil || !strings.Contains(err.Error(), "given twice") {
		t.Errorf("got %v", err)
	}
}

func TestFramesComeFromAListing(t *testing.T) {
	folder := t.TempDir()
	require(t, os.WriteFile(filepath.Join(folder, "a.su"), []byte("a.c:1:6:f\t1234\tstatic\n"), 0o666))
	module, err := ir.Parse("a.ll", "source_filename = \"a.c\"\ndefine void @f() {\n  ret void\n}")
	require(t, err)
	require(t, irdl.UseStackUsage([]*ir.Module{module}, folder))
	result, err := irdl.NewDatabase(irdl.Options{}, module).Query(t.Context(), `stack.frame("@f", 1234)`)
	require(t, err)
	if result.Len() != 1 {
		t.Error("the frame is not that of the listing")
	}
}
