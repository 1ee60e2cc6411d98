package engine_test

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/irdl/irdl/engine"
)

const runaway = `n(0).
n(fn:plus(N, 1)) :- n(N).
few(1). few(2).
digit(D) :- :list:member(D, [0, 1, 2, 3, 4, 5, 6, 7, 8, 9]).
many(fn:plus(A, fn:mult(B, 10), fn:mult(C, 100), fn:mult(D, 1000))) :- digit(A), digit(B), digit(C), digit(D).
product(A, B, C) :- many(A), many(B), many(C).`

func shortContext(t *testing.T) (context.Context, context.CancelFunc) {
	return context.WithTimeout(t.Context(), 100*time.Millisecond)
}

func TestARunawayStopsAtTheMemoryLimit(t *testing.T) {
	f := newFixture(runaway, engine.Options{MaxMemory: 128 << 20})
	_, err := f.try(t.Context(), "product(A, B, C)")
	if !errors.Is(err, engine.ErrMemoryLimit) || !strings.HasPrefix(err.Error(), "rules.mg:6:1: error: memory limit of 128 MiB reached while deriving product") {
		t.Errorf("got %v", err)
	}
}

func TestAStoppedRunLeavesTheDatabaseUsable(t *testing.T) {
	f := newFixture(runaway, engine.Options{})
	for range 2 { // the second run must not find the rows of the first
		ctx, cancel := shortContext(t)
		_, err := f.try(ctx, "n(N)")
		cancel()
		var stopped *engine.StoppedError
		if !errors.Is(err, context.DeadlineExceeded) || !errors.As(err, &stopped) || stopped.Relation != "n" {
			t.Errorf("got %v", err)
		}
	}
	f.expect(t, "few(N)", "1; 2")
}

func TestProgressNamesTheGrowingRelationAndCancellationEndsIt(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var reports []engine.Progress
	f := newFixture(runaway, engine.Options{Workers: 1, Progress: func(p engine.Progress) {
		reports = append(reports, p)
		cancel()
	}})
	if _, err := f.try(ctx, "n(N)"); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
	if len(reports) < 2 || reports[0].Relation != "n" || reports[0].Rows == 0 || !reports[len(reports)-1].Done {
		t.Errorf("got %+v", reports)
	}
}

func TestValuesPastTheLimitsAreRefusedWithTheirRule(t *testing.T) {
	const tooLong = "this value takes more than 64 MiB to write out, which is irdl's limit, in this rule for d"
	for rules, want := range map[string]string{
		`d([]). d([L]) :- d(L).`:                                          "rules.mg:1:10: error: this value nests more than 20000 deep, which is irdl's limit, in this rule for d, where L = [[[[",
		`d(0). d(fn:pair(L, L)) :- d(L).`:                                 "rules.mg:1:9: error: " + tooLong,
		`d(0). d({/a: L, /b: L}) :- d(L).`:                                "rules.mg:1:9: error: " + tooLong,
		`d("aaaaaaaaaaaa"). d(fn:string:replace(S, "a", S, -1)) :- d(S).`: "rules.mg:1:22: error: " + tooLong,
	} {
		if _, err := newFixture(rules, engine.Options{}).try(t.Context(), "d(X)"); err == nil || !strings.HasPrefix(err.Error(), want) || len(err.Error()) > 600 {
			t.Errorf("%s: got %.700v", rules, err)
		}
	}
}

func TestTheDeepestValuesAreSortedAndPrinted(t *testing.T) {
	f := newFixture(`d(0, 2). d(0, 1). d(fn:plus(N, 1), [L]) :- d(N, L), N < 20000.`, engine.Options{})
	opening, closing := strings.Repeat("[", 20000), strings.Repeat("]", 20000)
	f.expect(t, "d(20000, L)", opening+"1"+closing+"; "+opening+"2"+closing)
}

func TestDeferredRelationsCannotExpandExponentially(t *testing.T) {
	rules := "Decl p0(X) descr [deferred()]. p0(1).\n"
	for i := range 60 {
		rules += fmt.Sprintf("Decl p%d(X) descr [deferred()]. p%[1]d(X) :- p%d(X), p%[2]d(X).\n", i+1, i)
	}
	_, err := newFixture(rules, engine.Options{}).try(t.Context(), "p60(X)")
	if err == nil || !strings.Contains(err.Error(), "p13 leads to more than 10000 calls of deferred relations") {
		t.Errorf("got %v", err)
	}
}

func TestFactsFiles(t *testing.T) {
	const rules = `Decl row(N, S, L, F, A) bound [/number, /string, fn:List(/number), /float64, /any].`
	const rows = `-2, "", [], 1000.0, "007"; 1, "a b\\n", [1, 2], 0.5, 7`
	for content, want := range map[string]string{
		"1\ta b\\n\t[1, 2]\t0.5\t7\n-2\t\t[]\t1e3\t007\n":                                         rows,
		"\uFEFF1\ta b\\n\t[1,2]\t.5\t7\r\n\r\n -2 \t\t[]\t1000\t007\r\n1\ta b\\n\t[1, 2]\t0.5\t7": rows,
		"1\ta\t[]\t1\t1\n2 b\n":                               "row.facts:2:1: error: row has 5 columns (N, S, L, F, A), but this line has 1 separated by tabs\n2 b\n^",
		"1\ta b\\n\t[1, 2]\t0.5\t7\n  \n-2\t\t[]\t1e3\t007\n": rows,
		"N\tS\tL\tF\tA\n":                                     "row.facts:1:1: error: \"N\" in column N of row is not a 64-bit integer\nN\tS\tL\tF\tA\n^",
		"1\ta\t[1\t1\t1\n":                                    "row.facts:1:5: error: \"[1\" in column L of row is not of the column's type\n1\ta\t[1\t1\t1\n \t \t^",
	} {
		dir := t.TempDir()
		if err := os.WriteFile(filepath.Join(dir, "row.facts"), []byte(content), 0o644); err != nil {
			t.Fatal(err)
		}
		found, err := newFixture(rules, engine.Options{FactsDir: dir}).try(t.Context(), "row(N, S, L, F, A)")
		got := strings.Join(found, "; ")
		if err != nil {
			got = strings.TrimPrefix(err.Error(), dir+string(filepath.Separator))
		}
		if got != want {
			t.Errorf("%q\n got: %s\nwant: %s", content, got, want)
		}
	}
}

func TestFactsWithoutLineEndsAreRefused(t *testing.T) {
	for content, want := range map[string]string{
		"a\rb\r":                            "name.facts:1:2: error: this line ends in a bare carriage return",
		"a\n" + strings.Repeat("b", 65<<20): "name.facts:2:1: error: this line is longer than 64 MiB",
	} {
		dir := t.TempDir()
		if err := os.WriteFile(filepath.Join(dir, "name.facts"), []byte(content), 0o644); err != nil {
			t.Fatal(err)
		}
		_, err := newFixture("Decl name(N) bound [/string].", engine.Options{FactsDir: dir}).try(t.Context(), "name(N)")
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %.200v", err)
		}
	}
}

func TestALargeFactsFileHasEachRowOnce(t *testing.T) {
	random, distinct := rand.New(rand.NewPCG(1, 2)), map[string]bool{}
	var content strings.Builder
	for range 60000 {
		// One key has half of the rows, and the others lie far apart.
		row := fmt.Sprintf("%d\t%d\tname %d\n", random.IntN(2)*random.IntN(300)*9001, random.IntN(40), random.IntN(40))
		distinct[row] = true
		content.WriteString(row)
	}
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "row.facts"), []byte(content.String()), 0o644); err != nil {
		t.Fatal(err)
	}
	f := newFixture("Decl row(Key, N, Name) bound [/number, /number, /string].", engine.Options{FactsDir: dir, Workers: 2})
	var want []string
	for row := range distinct {
		fields := strings.Split(strings.TrimSpace(row), "\t")
		want = append(want, fmt.Sprintf("%s, %s, %q", fields[0], fields[1], fields[2]))
	}
	if got := f.rows(t, "row(Key, N, Name)"); !sameRows(got, want) {
		t.Errorf("got %d rows for %d", len(got), len(want))
	}
}
