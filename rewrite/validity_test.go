package rewrite_test

import (
	"flag"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/irdl/irdl"
	"github.com/irdl/irdl/engine/value"
	"github.com/irdl/irdl/internal/llvm/llvmtest"
	"github.com/irdl/irdl/ir"
	"github.com/irdl/irdl/rewrite"
)

var (
	seeds     = flag.Int("seeds", 150, "how many random edits to hold against LLVM's verifier")
	firstSeed = flag.Int("first-seed", 0, "the seed of the first of them")
	modules   = flag.String("modules", "", "a pattern for the modules to edit, instead of those in testdata/programs")
	verifier  = flag.String("opt", "", "the opt to ask, instead of the newest")
)

// objection returns what opt says against a module, or "". Broken debug info counts, though opt only drops it.
func objection(t *testing.T, module string) string {
	t.Helper()
	opt := *verifier
	if opt == "" {
		opt = llvmtest.Tool(t, "opt")
	}
	command := exec.CommandContext(t.Context(), opt, "-passes=verify", "-disable-output", "-disable-symbolication")
	command.Stdin = strings.NewReader(module)
	output, err := command.CombinedOutput()
	if err == nil && !strings.Contains(string(output), "ignoring invalid debug info") {
		return ""
	}
	return "opt: " + string(output[:min(len(output), 400)])
}

// unchecked makes the edits of some rules without the check of the result. It returns false if they cannot be made.
func (s *specimen) unchecked(t *testing.T, rules string) (string, bool) {
	program, err := irdl.Compile(irdl.Input{Files: []irdl.File{{Name: "rules.mg", Text: rules}}})
	if err != nil {
		t.Fatalf("%v\n%s", err, rules)
	}
	rows := arbitrary{s.db.Values, s.db.Source(), map[string][][]value.ID{}}
	for _, relation := range declarations {
		if !strings.Contains(rules, relation.Name+"(") {
			continue
		}
		result, err := s.db.Relation(t.Context(), program, relation.Name)
		if err != nil {
			t.Fatal(err)
		}
		for row := range result.Rows() {
			rows.rows[relation.Name] = append(rows.rows[relation.Name], append([]value.ID{}, row...))
		}
	}
	output, err := rewrite.Apply(t.Context(), s.module, rows)
	if err != nil {
		return "", false
	}
	return output.Text, output.Text != s.module.Text
}

func specimens(t *testing.T) (all []*specimen) {
	add := func(name, text string) {
		module, err := ir.Parse(name, text)
		if err != nil {
			t.Fatal(err)
		}
		all = append(all, newSpecimen(t, module))
	}
	if *modules == "" {
		for _, level := range []string{"-O0", "-O2"} {
			for _, name := range []string{"ledger.c", "shapes.cpp"} {
				add(name+level, llvmtest.Run(t, "clang", "", level, "-g", "-S", "-emit-llvm", "-o-", "--target=x86_64-linux-gnu", "testdata/programs/"+name))
			}
		}
		return all
	}
	paths, err := filepath.Glob(*modules)
	if err != nil || len(paths) == 0 {
		t.Fatalf("-modules matches nothing: %v", err)
	}
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		add(path, string(text))
	}
	return all
}

// A rewrite never refuses what LLVM accepts, and hardly ever accepts what LLVM refuses.
// Edits that change nothing, or that the rewriter cannot make at all, do not count.
func TestRandomEditsAgainstLLVM(t *testing.T) {
	all := specimens(t)
	var invalid, missed int
	for seed := *firstSeed; seed < *firstSeed+*seeds; seed++ {
		random := rand.New(rand.NewPCG(uint64(seed), 0))
		s := pick(random, all...)
		var rules, text string
		for made := false; !made; {
			rules = s.randomRules(random)
			text, made = s.unchecked(t, rules)
		}
		rewriter, err := irdl.NewRewriter(nil, irdl.File{Name: "rules.mg", Text: rules})
		if err != nil {
			t.Fatal(err)
		}
		_, err = rewriter.Rewrite(t.Context(), irdl.Options{Workers: 1}, s.module)
		switch against := objection(t, text); {
		case against == "" && err != nil:
			t.Errorf("seed %d: a valid edit of %s is refused:\n%s%v", seed, s.module.Name, rules, err)
		case against == "":
		case err == nil:
			invalid, missed = invalid+1, missed+1
			t.Logf("seed %d: an invalid edit of %s is accepted:\n%s%s", seed, s.module.Name, rules, against)
		case !strings.Contains(err.Error(), "rules.mg:"):
			t.Errorf("seed %d: the error names no rule:\n%s%v", seed, rules, err)
		default:
			invalid++
		}
	}
	t.Logf("of %d edits, LLVM refuses %d, and %d of those were accepted", *seeds, invalid, missed)
	if missed > *seeds/100 {
		t.Errorf("%d of %d edits are invalid but accepted", missed, *seeds)
	}
	if *seeds >= 100 && (invalid < *seeds/4 || invalid > 3**seeds/4) {
		t.Errorf("%d of %d edits are invalid, which is no fair mix", invalid, *seeds)
	}
}
