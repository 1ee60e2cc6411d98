package rewrite_test

import (
	"context"
	"math/rand/v2"
	"slices"
	"strings"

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
		return a.values.String(pick(random, text, text, "function", "return", "line", "value", "location", "dbg", "nounwind", "null", "!{}",
			"scope", "expression", "offset", "unreachable", "poison", "align 4", "distinct !{}",
			"section", "align", "linkage", "internal", "cc", "comdat", "tail", "constant", "syncscope", "true", "i8"))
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
				row = append(row, a.entityFor(column.Type, random, entities))
			}
		}
		a.rows[relation.Name] = append(a.rows[relation.Name], row)
	}
}

var kindTypes = map[ir.Kind]string{
	ir.KindGlobal: "/global", ir.KindParam: "/param", ir.KindBlock: "/block", ir.KindInst: "/inst", ir.KindNode: "/metadata", ir.KindInline: "/metadata",
}

// entityFor returns an entity that most likely suits a column, so that the row gets past the first check.
func (a arbitrary) entityFor(columnType string, random *rand.Rand, entities []value.ID) (entity value.ID) {
	for range 8 {
		entity = pick(random, entities...)
		if kind, ok := kindTypes[a.Ref(entity).Kind()]; ok && strings.Contains(strings.Replace(columnType, "/function", "/global", 1), kind) {
			break
		}
	}
	return entity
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
