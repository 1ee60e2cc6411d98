// Package export writes the relations of many modules as tables for other tools.
package export

import (
	"context"
	"errors"
	"iter"

	"github.com/irdl/irdl"
	"github.com/irdl/irdl/diag"
	"github.com/irdl/irdl/engine/value"
	"github.com/irdl/irdl/internal/command/inputs"
	"github.com/irdl/irdl/ir"
)

// Version is that of the exports' form: how tables, columns and values are named and written.
// It does not change when relations are added.
const Version = 1

// Format is the name of an output format.
type Format string

// The output formats.
const (
	TSV     Format = "tsv"
	SQLite  Format = "sqlite"
	Parquet Format = "parquet"
)

// Formats lists the output formats.
var Formats = []Format{TSV, SQLite, Parquet}

// batch is one module's rows of one table, without the module column.
type batch struct {
	module string
	values *value.Table
	rows   iter.Seq[[]value.ID]
}

// sink is an export that is being written. Nothing shows at its destination before commit.
type sink interface {
	write(table int, rows batch) error
	commit() error
	// discard frees what is left, after commit or instead of it.
	discard()
}

// Job is an export.
type Job struct {
	Program  *irdl.Program
	Manifest *Manifest
	Options  irdl.Options
	Format   Format
	// Output is a file for SQLite, and a folder otherwise.
	Output string
	// Warn is called with the warnings of each relation.
	Warn func(diag.List)
}

// Run exports modules, holding one at a time. If it fails, the output stays as it was.
func (j Job) Run(ctx context.Context, modules []inputs.Input) error {
	out, err := j.open()
	if err != nil {
		return err
	}
	defer out.discard()
	for _, module := range modules {
		if err := j.add(ctx, out, module); err != nil {
			return err
		}
	}
	return out.commit()
}

func (j Job) open() (sink, error) {
	switch j.Format {
	case SQLite:
		return openSQLite(j.Output, j.Manifest)
	case Parquet:
		return openFolder(j.Output, j.Manifest, parquetOutputs(j.Manifest.Tables), nil)
	case TSV:
		return openFolder(j.Output, j.Manifest, factsOutputs(j.Manifest.Tables), declarations(j.Manifest.Tables))
	}
	return nil, errors.New("unknown format " + string(j.Format))
}

func (j Job) add(ctx context.Context, out sink, input inputs.Input) error {
	modules, err := input.Open(ctx)
	if err != nil {
		return err
	}
	for i, module := range modules {
		name := module.Name
		if i == 0 {
			name = input.Name
		}
		if err := j.addModule(ctx, out, name, module); err != nil {
			return err
		}
	}
	return nil
}

func (j Job) addModule(ctx context.Context, out sink, name string, module *ir.Module) error {
	db := irdl.NewDatabase(j.Options, module)
	program, err := j.Program.For(ctx, db)
	if err != nil {
		return inputs.Blame(name, err)
	}
	for i := range j.Manifest.Tables {
		table := &j.Manifest.Tables[i]
		if _, loaded := program.Declaration(table.Relation); !loaded { // its pack is for another target
			continue
		}
		result, err := db.Relation(ctx, program, table.Relation)
		if err != nil {
			return inputs.Blame(name, err)
		}
		j.Warn(result.Warnings)
		if err := out.write(i, batch{name, db.Values, result.Sorted()}); err != nil {
			return err
		}
		table.Rows += int64(result.Len())
	}
	j.Manifest.Modules++
	return ctx.Err()
}
