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

// WantedBody is a row of finding.wants_body: a function that a module declares, by its name in the IR without the @.
type WantedBody struct{ Module, Symbol string }

// WantedBodies returns the functions at which a program's checks stopped for lack of a body.
func (db *Database) WantedBodies(ctx context.Context, program *Program) ([]WantedBody, error) {
	result, err := db.Relation(ctx, program, wantsBodyRelation)
	if err != nil {
		return nil, err
	}
	var wanted []WantedBody
	for row := range result.Sorted() {
		if function, ok := db.source.Resolve(row[0]); ok && !db.old[function.Module] {
			if global := &function.Module.Globals[function.Ref.Index()]; !global.Defined() {
				wanted = append(wanted, WantedBody{function.Module.Name, global.Name})
			}
		}
	}
	return wanted, nil
}
