// Package core joins the engine to modules and their facts. The Go API and the passes of a rewrite stand on it.
package core

import (
	"github.com/irdl/irdl/diag"
	"github.com/irdl/irdl/engine"
	"github.com/irdl/irdl/engine/value"
	"github.com/irdl/irdl/facts"
	"github.com/irdl/irdl/ir"
)

// Database is an engine's database of the facts of some modules.
type Database struct {
	Engine  *engine.Database
	Modules []*ir.Module
	Values  *value.Table
	Source  *facts.Source
	Options engine.Options
}

// NewDatabase extracts nothing yet.
func NewDatabase(options engine.Options, modules ...*ir.Module) *Database {
	values := value.NewTable()
	source := facts.NewSource(values, modules...)
	return &Database{engine.NewDatabase(values, source, options), modules, values, source, options}
}

// NewDatabaseOn is NewDatabase for one of many that run the same rules.
func NewDatabaseOn(common *engine.Common, options engine.Options, modules ...*ir.Module) *Database {
	values := common.NewValues()
	source := facts.NewSource(values, modules...)
	return &Database{common.NewDatabase(values, source, options), modules, values, source, options}
}

// SetEntities gives a relation of one column some entities of a module as its facts.
func (db *Database) SetEntities(relation string, module *ir.Module, refs []ir.Ref) error {
	entities := make([]facts.Entity, len(refs))
	for i, ref := range refs {
		entities[i] = facts.Entity{Module: module, Ref: ref}
	}
	return db.SetEntitiesOf(relation, entities)
}

// SetEntitiesOf is SetEntities for those of several modules.
func (db *Database) SetEntitiesOf(relation string, entities []facts.Entity) error {
	rows := make([][]value.ID, len(entities))
	for i, entity := range entities {
		id, err := db.Source.ID(entity)
		if err != nil {
			return err
		}
		rows[i] = []value.ID{id}
	}
	db.Engine.SetFacts(relation, rows)
	return nil
}

// Warnings reads rows of an entity and a message as warnings at those entities, in the order of the text.
func Warnings(rows *engine.Result, values *value.Table, source *facts.Source) diag.List {
	var warnings diag.List
	for row := range rows.Sorted() {
		place, _ := source.Place(row[0])
		warnings = append(warnings, &diag.Message{Position: place.Position, Warning: true, Text: diag.Printable(values.Text(row[1]))})
	}
	return warnings.Sorted()
}
