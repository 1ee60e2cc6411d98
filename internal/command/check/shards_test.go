package check

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/irdl/irdl"
	"github.com/irdl/irdl/internal/command/inputs"
)

// writeBuild writes modules that each call @bad from some lines of the function f in a.c.
func writeBuild(t *testing.T, dir string, random *rand.Rand) []Job {
	t.Helper()
	var paths []string
	for _, name := range []string{"a", "b", "c", "d", "e"} {
		var text strings.Builder
		text.WriteString("declare void @bad()\ndefine void @f() !dbg !1 {\n")
		for line := 1; line <= 4; line++ {
			if random.IntN(8) == 0 {
				fmt.Fprintf(&text, "  call void @bad(), !dbg !DILocation(line: %d, scope: !1)\n", line)
			}
		}
		fmt.Fprintf(&text, "  ret void\n}\n!0 = !DIFile(filename: \"a.c\", directory: %q)\n!1 = distinct !DISubprogram(name: \"f\", file: !0)\n", filepath.ToSlash(dir))
		paths = append(paths, filepath.Join(dir, name+".ll"))
		if err := os.WriteFile(paths[len(paths)-1], []byte(text.String()), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	jobs, err := Separately(inputs.Find(paths, nil).Inputs, nil)
	if err != nil {
		t.Fatal(err)
	}
	return jobs
}

func must[Result any](result Result, err error) Result {
	if err != nil {
		panic(err)
	}
	return result
}

func TestSomeShardFailsExactlyIfTheWholeDoes(t *testing.T) {
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "a.c"), []byte("bad();\nbad();\nbad(1);\nbad(2);\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	set := must(irdl.NewRuleSet(irdl.Config{Files: []irdl.File{{Name: "r.mg", Text: `finding("bad", Call, "a bad call") :- call(Call, "@bad").`}}}))
	programs, outcomes := must(set.Compile("")), map[bool]int{}
	for seed := range uint64(150) {
		random := rand.New(rand.NewPCG(seed, 0))
		checker := &Checker{Program: programs, Sources: must(NewSources(dir))}
		accepted := NewBaseline(must(checker.Run(t.Context(), writeBuild(t, dir, random))))
		for i := range accepted.Findings {
			if seed%3 == 0 { // as 0.1.0 wrote it
				accepted.Findings[i].Module = ""
			}
		}
		if err := accepted.Write(filepath.Join(dir, "baseline.json")); err != nil {
			t.Fatal(err)
		}
		checker.Baseline = must(ReadBaseline(filepath.Join(dir, "baseline.json")))
		jobs := writeBuild(t, dir, random)
		whole := must(checker.Run(t.Context(), jobs))
		checker.Baseline.Subtract(whole, checker.Sources)
		fresh, count := 0, 2+random.IntN(4)
		for index := range count {
			shard := Shard{Index: index + 1, Count: count, All: jobs}
			report := must(checker.Run(t.Context(), shard.Jobs()))
			if err := checker.SubtractShared(t.Context(), report, shard); err != nil || len(report.Errors) > 0 {
				t.Fatal(err, report.Errors)
			}
			fresh += len(report.Findings)
		}
		if outcomes[fresh > 0]++; (fresh > 0) != (len(whole.Findings) > 0) {
			t.Errorf("seed %d: %d shards have %d new findings, and the whole has %d", seed, count, fresh, len(whole.Findings))
		}
	}
	if outcomes[true] < 20 || outcomes[false] < 20 {
		t.Errorf("the builds are one-sided: %v", outcomes)
	}
}
