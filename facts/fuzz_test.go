package facts_test

import (
	"errors"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/irdl/irdl/diag"
	"github.com/irdl/irdl/ir"
)

// checkAnyText checks that a text gets either an error with a place or facts that hold together.
func checkAnyText(t *testing.T, name, text string) {
	t.Helper()
	m, err := ir.Parse(name, text)
	if err == nil {
		_, err = m.Metadata(nil)
	}
	if err == nil {
		err = m.DecodeValues()
	}
	if err != nil {
		if message := new(diag.Message); !errors.As(err, &message) {
			t.Fatalf("%v has no place", err)
		}
		return
	}
	d := load(t, name, text)
	checkRows(d)
	for _, row := range d.rows("module_of") {
		entity, _ := d.Resolve(row[0])
		d.Place(row[0])
		_, partsErr := entity.Module.Parts(entity.Ref)
		_, positionsErr := d.SourcePositions(row[0])
		if entity.Ref.Kind() == ir.KindGlobal {
			_, err = entity.Module.Mentions(entity.Ref)
		}
		if err = errors.Join(err, partsErr, positionsErr); err != nil {
			t.Fatal(err)
		}
	}
}

func withoutExpectations(text string) string {
	return regexp.MustCompile(` *(// )?; =>.*\n`).ReplaceAllString(text, "")
}

func FuzzModule(f *testing.F) {
	for _, name := range allFixtures {
		f.Add(withoutExpectations(fixture(f, name)))
	}
	f.Fuzz(func(t *testing.T, text string) { checkAnyText(t, "a.ll", text) })
}

func FuzzSIL(f *testing.F) {
	f.Add(withoutExpectations(fixture(f, "swift.sil")))
	f.Fuzz(func(t *testing.T, text string) { checkAnyText(t, "a.sil", text) })
}

// mutate drops, repeats or replaces a token or two. That gets deeper into the reader than changing bytes.
func mutate(random *rand.Rand, tokens []string) string {
	tokens = slices.Clone(tokens)
	for range 1 + random.IntN(2) {
		at, other := random.IntN(len(tokens)), tokens[random.IntN(len(tokens))]
		tokens[at] = []string{"", other, other, tokens[at] + " " + other}[random.IntN(4)]
	}
	return strings.Join(tokens, "")
}

var spacedToken = regexp.MustCompile(`\s*(?:;.*|[%@!$#^c]?(?:"[^"]*"|[-+\w.$\\]+):?|\S)`)

func TestMutatedFixtures(t *testing.T) {
	for i, name := range allFixtures {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			tokens := spacedToken.FindAllString(withoutExpectations(fixture(t, name)), -1)
			random := rand.New(rand.NewPCG(1, uint64(i)))
			for range 300 {
				checkAnyText(t, name, mutate(random, tokens))
			}
		})
	}
}
