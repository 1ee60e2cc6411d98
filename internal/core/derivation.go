package core

import (
	"context"
	"slices"

	"github.com/irdl/irdl/diag"
	"github.com/irdl/irdl/engine"
	"github.com/irdl/irdl/engine/value"
	"github.com/irdl/irdl/ir"
	"github.com/irdl/irdl/rewrite"
)

// Derivation reads what a program derives from a database, for findings and as a [rewrite.ProgramDerivation].
type Derivation struct {
	DB      *Database
	Program *engine.Program
	// Warnings collects those of the evaluations.
	Warnings *diag.List
}

func (d Derivation) Rows(ctx context.Context, relation string) ([][]value.ID, error) {
	result, err := d.DB.Engine.Relation(ctx, d.Program, relation)
	if err != nil {
		return nil, err
	}
	*d.Warnings = append(*d.Warnings, result.Warnings...)
	rows := make([][]value.ID, 0, result.Len())
	cells := make([]value.ID, 0, result.Len()*len(result.Columns))
	for row := range result.Rows() {
		cells = append(cells, row...)
		rows = append(rows, slices.Clip(cells[len(cells)-len(row):]))
	}
	// The first column nearly always decides. Result.Sorted would put all the texts in order too.
	slices.SortFunc(rows, d.DB.Values.CompareRows)
	return rows, nil
}

func (d Derivation) Prepare(ctx context.Context, relations []string) error {
	warnings, err := d.DB.Engine.Derive(ctx, d.Program, relations...)
	*d.Warnings = append(*d.Warnings, warnings...)
	return err
}

func (d Derivation) Release() { d.DB.Engine.Forget(rewrite.WarningsRelation) }

func (d Derivation) Rule(ctx context.Context, relation string, row []value.ID) (diag.Position, error) {
	proof, err := d.DB.Engine.Explain(ctx, d.Program, relation, row)
	if err != nil {
		return diag.Position{}, err
	}
	return proof.Rule, nil
}

func (d Derivation) Values() *value.Table { return d.DB.Values }

func (d Derivation) Ref(id value.ID) ir.Ref {
	entity, _ := d.DB.Source.Resolve(id)
	return entity.Ref
}

func (d Derivation) Resolve(id value.ID) (*ir.Module, ir.Ref) {
	entity, _ := d.DB.Source.Resolve(id)
	return entity.Module, entity.Ref
}

func (d Derivation) Chosen(name string) *ir.Module { return d.DB.Source.Chosen(name) }

func (d Derivation) SourcePositions(id value.ID) ([]diag.Position, error) {
	found, err := d.DB.Source.SourcePositions(id)
	positions := make([]diag.Position, len(found))
	for i, position := range found {
		positions[i] = position.Position
	}
	return positions, err
}
