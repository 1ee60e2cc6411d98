package irdl

import (
	"context"
	"slices"

	"github.com/irdl/irdl/diag"
	"github.com/irdl/irdl/engine/value"
	"github.com/irdl/irdl/ir"
	"github.com/irdl/irdl/rewrite"
)

// derivation reads what a program derives from a database, for findings and as a [rewrite.Derivation].
type derivation struct {
	db       *Database
	program  *Program
	warnings *diag.List
}

func (d derivation) Rows(ctx context.Context, relation string) ([][]value.ID, error) {
	result, err := d.db.Relation(ctx, d.program, relation)
	if err != nil {
		return nil, err
	}
	*d.warnings = append(*d.warnings, result.Warnings...)
	rows := make([][]value.ID, 0, result.Len())
	cells := make([]value.ID, 0, result.Len()*len(result.Columns))
	for row := range result.Rows() {
		cells = append(cells, row...)
		rows = append(rows, slices.Clip(cells[len(cells)-len(row):]))
	}
	// The first column nearly always decides. Result.Sorted would put all the texts in order too.
	slices.SortFunc(rows, d.db.Values.CompareRows)
	return rows, nil
}

func (d derivation) Prepare(ctx context.Context, relations []string) error {
	warnings, err := d.db.Derive(ctx, d.program, relations...)
	*d.warnings = append(*d.warnings, warnings...)
	return err
}

func (d derivation) Release() { d.db.Forget(rewrite.WarningsRelation) }

func (d derivation) Rule(ctx context.Context, relation string, row []value.ID) (diag.Position, error) {
	proof, err := d.db.Explain(ctx, d.program, relation, row)
	if err != nil {
		return diag.Position{}, err
	}
	return proof.Rule, nil
}

func (d derivation) Values() *value.Table { return d.db.Values }

func (d derivation) Ref(id value.ID) ir.Ref {
	entity, _ := d.db.source.Resolve(id)
	return entity.Ref
}

func (d derivation) SourcePositions(id value.ID) ([]diag.Position, error) {
	found, err := d.db.source.SourcePositions(id)
	positions := make([]diag.Position, len(found))
	for i, position := range found {
		positions[i] = position.Position
	}
	return positions, err
}
