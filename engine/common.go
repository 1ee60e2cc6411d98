package engine

import (
	"context"
	"maps"
	"slices"

	"github.com/irdl/irdl/engine/internal/store"
	"github.com/irdl/irdl/engine/value"
	"github.com/irdl/irdl/internal/parallel"
)

// Common is what the built-in rules of a program derive whatever the input, such as tables that they parse from text.
// Many small databases share it, and it never changes.
type Common struct {
	values *value.Table
	kept   map[string]keptTable
}

// NewCommon derives it.
func NewCommon(ctx context.Context, program *Program) (*Common, error) {
	d := NewDatabase(value.NewTable(), nil, Options{Workers: 1})
	relations := program.checked.Invariant()
	if _, err := d.run(ctx, func(s *session) { s.ensureAll(relations) }); err != nil {
		return nil, err
	}
	return &Common{d.values, d.kept[0]}, nil
}

// NewValues returns a table for the source of one database.
func (c *Common) NewValues() *value.Table { return c.values.Fork() }

// NewDatabase is [NewDatabase] for values from NewValues.
func (c *Common) NewDatabase(values *value.Table, source Source, options Options) *Database {
	d := NewDatabase(values, source, options)
	if options.FactsDir != "" { // its files may add to any relation
		return d
	}
	whole := maps.Clone(c.kept)
	for name, kept := range whole {
		whole[name] = keptTable{kept.relation, store.Of(d.shapeOf(kept.relation), parallel.Pool(d.options.Workers), slices.Collect(kept.table.Stream()))}
	}
	d.kept[0] = whole
	return d
}
