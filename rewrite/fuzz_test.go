package rewrite_test

import (
	"errors"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/diff"
	"github.com/rogpeppe/go-internal/txtar"

	"github.com/irdl/irdl/diag"
	"github.com/irdl/irdl/engine/value"
	"github.com/irdl/irdl/facts"
	"github.com/irdl/irdl/ir"
	"github.com/irdl/irdl/rewrite"
)

// Whatever the rows, Apply gives a module that can be read, or an error with a place.
// Edits that can be made have the same effect in any layout of the input.
func FuzzApply(f *testing.F) {
	modules := seedModules(f)
	for which := range modules {
		for seed, text := range []string{"fence seq_cst", "i32 0", "declare void @f()", "@v = global i8 0", "%x = add i32 1, 1", "!0", "a:", `"k"="v"`} {
			f.Add(uint(which), uint64(seed), text)
		}
	}
	f.Fuzz(func(t *testing.T, which uint, seed uint64, text string) {
		input := string(modules[which%uint(len(modules))])
		other := relaid(rand.New(rand.NewPCG(seed, 1)), input)
		plain, odd := newSubject(t, input, seed), newSubject(t, other, seed)
		for range 25 {
			rows, want := plain.edit(t, text)
			if _, got := odd.edit(t, text); want != "" && withoutLayout(got) != withoutLayout(want) {
				t.Fatalf("%s\n%s", rows, diff.Diff("as written", []byte(want), "laid out anew", []byte(got)))
			}
		}
	})
}

// subject is a module that gets random edits. Its layout has no effect on which.
type subject struct {
	module   *ir.Module
	values   *value.Table
	source   *facts.Source
	entities []value.ID
	random   *rand.Rand
}

func newSubject(t *testing.T, text string, seed uint64) subject {
	module, err := decode(text)
	if err != nil {
		t.Skip("not a module")
	}
	s := subject{module: module, values: value.NewTable(), random: rand.New(rand.NewPCG(seed, 0))}
	s.source = facts.NewSource(s.values, module)
	blocks, err := s.source.Rows(t.Context(), "module_of")
	if err != nil {
		t.Fatal(err)
	}
	s.entities = slices.Concat(blocks...)
	slices.SortFunc(s.entities, s.values.Compare)
	if s.entities = slices.Compact(s.entities); len(s.entities) == 0 {
		t.Skip("nothing to edit")
	}
	return s
}

// edit returns some random rows and their output, which is "" if they are at fault.
func (s subject) edit(t *testing.T, text string) (rows arbitrary, edited string) {
	rows = arbitrary{s.values, s.source, map[string][][]value.ID{}}
	rows.fill(s.random, s.entities, text)
	output, err := rewrite.Apply(t.Context(), s.module, rows)
	if message := (*diag.Message)(nil); errors.As(err, &message) {
		return rows, ""
	}
	if err != nil {
		t.Fatalf("an error without a place: %v", err)
	}
	if _, err := decode(output.Text); err != nil {
		t.Fatalf("%v\n%s\n%s", err, rows, output.Text)
	}
	return rows, output.Text
}

var layout = regexp.MustCompile(`("[^"]*")|;.*|(?s:/\*.*?\*/)|\s+`)

func withoutLayout(module string) string { return layout.ReplaceAllString(module, "$1") }

var stringCommentOrBlanks = regexp.MustCompile(`"[^"]*"|;.*\n|(?s:/\*.*?\*/)|\s+`)

// relaid returns a module with other blanks and comments between some of its tokens. SIL's lines must stay.
func relaid(random *rand.Rand, module string) string {
	if strings.Contains(module, "sil_stage") {
		return module
	}
	return stringCommentOrBlanks.ReplaceAllStringFunc(module, func(match string) string {
		if strings.TrimSpace(match) != "" || random.IntN(8) > 0 {
			return match
		}
		return pick(random, " ", "\t", "\n", "\r\n", " ; !0 (\"\n", " /* #0 { */ ")
	})
}

// seedModules returns the modules of this package's tests, those that show every construct, and some in SIL.
func seedModules(f *testing.F) (modules [][]byte) {
	archives, _ := filepath.Glob("testdata/*.txtar")
	for _, path := range archives {
		archive, err := txtar.ParseFile(path)
		if err != nil {
			f.Fatal(err)
		}
		for _, file := range archive.Files {
			if filepath.Ext(file.Name) == ".ll" {
				modules = append(modules, file.Data)
			}
		}
	}
	llvm, _ := filepath.Glob("../facts/testdata/*.ll")
	sil, _ := filepath.Glob("../rules/coro/testdata/*.sil")
	for _, path := range append(llvm, sil...) {
		data, err := os.ReadFile(path)
		if err != nil {
			f.Fatal(err)
		}
		modules = append(modules, data)
	}
	return modules
}

// decode reads all of a module.
func decode(text string) (*ir.Module, error) {
	module, err := ir.Parse("a.ll", text)
	if err != nil {
		return nil, err
	}
	if _, err := module.Metadata(func(*ir.Node) bool { return true }); err != nil {
		return nil, err
	}
	return module, module.DecodeValues()
}
