package irdl

import (
	"context"

	"github.com/irdl/irdl/diag"
)

// Warnings reads a relation of entities and messages as warnings at those entities, in the order of the text.
func (db *Database) Warnings(ctx context.Context, program *Program, relation string) (diag.List, error) {
	result, err := db.Relation(ctx, program, relation)
	if err != nil {
		return nil, err
	}
	var warnings diag.List
	for row := range result.Sorted() {
		place, _ := db.Source().Place(row[0])
		warnings = append(warnings, &diag.Message{Position: place.Position, Warning: true, Text: diag.Printable(db.Values.Text(row[1]))})
	}
	return warnings.Sorted(), nil
}
