package irdl

import (
	"context"

	"github.com/irdl/irdl/diag"
)

// Unseen is a row of finding.unseen: something in a module that a check could not see.
type Unseen struct{ Module, Message string }

func (u Unseen) Error() string { return diag.Printable(u.Module + ": " + u.Message) }

// Unseen returns what a program's checks could not see. The modules have passed only if there is none.
func (db *Database) Unseen(ctx context.Context, program *Program) ([]Unseen, error) {
	result, err := db.Relation(ctx, program, unseenRelation)
	if err != nil {
		return nil, err
	}
	var unseen []Unseen
	for row := range result.Sorted() {
		unseen = append(unseen, Unseen{db.Values.Text(row[0]), db.Values.Text(row[1])})
	}
	return unseen, nil
}
