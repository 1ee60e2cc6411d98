package rewrite_test

import (
	"context"
	"errors"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/irdl/irdl/diag"
	"github.com/irdl/irdl/engine/value"
	"github.com/irdl/irdl/facts"
	"github.com/irdl/irdl/ir"
	"github.com/irdl/irdl/rewrite"
)

// arbitrary is a derivation of random rows, which need not even suit their columns' types.
type arbitrary struct {
	values *value.Table
	source *facts.Source
	rows   map[string][][]value.ID
}

func (a arbitrary) Rows(_ context.Context, relation string) ([][]value.ID, error) {
	return slices.SortedFunc(slices.Values(a.rows[relation]), a.values.CompareRows), nil
}

func (arbitrary) Prepare(context.Context, []string) error { return nil }

func (arbitrary) Release() {}

func (arbitrary) Rule(context.Context, string, []value.ID) (diag.Position, error) {
	return diag.Position{File: "rules.mg"}, nil
}

func (a arbitrary) Values() *value.Table { return a.values }

func (a arbitrary) Ref(id value.ID) ir.Ref {
	entity, _ := a.source.Resolve(id)
	return entity.Ref
}

func (arbitrary) SourcePositions(value.ID) ([]diag.Position, error) { return nil, nil }

var declarations = rewrite.Declarations()

func pick[Item any](random *rand.Rand, items ...Item) Item { return items[random.IntN(len(items))] }

func (a arbitrary) fill(random *rand.Rand, entities []value.ID, text string) {
	word := func() value.ID {
		return a.values.String(pick(random, text, text, "function", "return", "line", "value", "location", "dbg", "nounwind", "null", "!{}"))
	}
	number := func() value.ID { return a.values.Number(int64(random.IntN(4) - 1)) }
	var anything func() value.ID
	anything = func() value.ID {
		switch random.IntN(8) {
		case 0:
			return number()
		case 1, 2:
			return pick(random, entities...)
		case 3:
			return a.values.List(anything(), anything())
		case 4, 5:
			form := a.values.Name(pick(random, "/quote", "/global", "/local", "/label", "/node", "/typed", "/text", "/location", "/attributes", "/join", "/named", "/c_string", "/unsigned"))
			return a.values.List([]value.ID{form, pick(random, anything(), pick(random, entities...)), pick(random, word(), number())}[:2+random.IntN(2)]...)
		}
		return word()
	}
	for range 1 + random.IntN(3) {
		relation := pick(random, declarations...)
		var row []value.ID
		for _, column := range relation.Columns {
			switch {
			case column.Name == "Place":
				row = append(row, a.values.Name(pick(random, "/before", "/after", "/start", "/end")))
			case strings.Contains(column.Type, "/number") || column.Type == "/string":
				row = append(row, pick(random, word(), number()))
			case column.Type == "/any" || random.IntN(10) == 0:
				row = append(row, anything())
			default:
				row = append(row, pick(random, entities...))
			}
		}
		a.rows[relation.Name] = append(a.rows[relation.Name], row)
	}
}

// Whatever the module and the rows, Apply gives a module that can be read, or an error with a place.
func FuzzApply(f *testing.F) {
	addSeeds(f)
	f.Fuzz(func(t *testing.T, input string, seed uint64, text string) {
		module, err := decode(input)
		if err != nil {
			t.Skip("not a module")
		}
		values := value.NewTable()
		source := facts.NewSource(values, module)
		blocks, err := source.Rows(t.Context(), "module_of")
		if err != nil {
			t.Fatal(err)
		}
		entities := slices.Concat(blocks...)
		slices.SortFunc(entities, values.Compare)
		if entities = slices.Compact(entities); len(entities) == 0 {
			t.Skip("nothing to edit")
		}
		random := rand.New(rand.NewPCG(seed, 0))
		for range 20 {
			derivation := arbitrary{values, source, map[string][][]value.ID{}}
			derivation.fill(random, entities, text)
			checkOutcome(t, module, derivation)
		}
	})
}

func addSeeds(f *testing.F) {
	paths, _ := filepath.Glob("testdata/*.txtar")
	for _, path := range paths {
		archive, err := txtar.ParseFile(path)
		if err != nil {
			f.Fatal(err)
		}
		for _, file := range archive.Files {
			if filepath.Ext(file.Name) != ".ll" {
				continue
			}
			for seed, text := range []string{"fence seq_cst", "i32 0", "declare void @f()", "@v = global i8 0", "%x = add i32 1, 1", "!0", "a:", `"k"="v"`} {
				f.Add(string(file.Data), uint64(seed), text)
			}
		}
	}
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

func checkOutcome(t *testing.T, module *ir.Module, derivation arbitrary) {
	output, err := rewrite.Apply(t.Context(), module, derivation)
	if message := (*diag.Message)(nil); errors.As(err, &message) {
		return
	}
	if err != nil {
		t.Fatalf("an error without a place: %v", err)
	}
	if _, err := decode(output.Text); err != nil {
		t.Fatalf("%v\n%s\n%s", err, derivation, output.Text)
	}
}

func (a arbitrary) String() string {
	var out strings.Builder
	for relation, rows := range a.rows {
		for _, row := range rows {
			out.WriteString(relation + a.values.Literal(a.values.List(row...)) + "\n")
		}
	}
	return out.String()
}
