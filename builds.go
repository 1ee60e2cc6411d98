package irdl

import (
	"github.com/irdl/irdl/engine"
	"github.com/irdl/irdl/engine/value"
	"github.com/irdl/irdl/facts"
	"github.com/irdl/irdl/ir"
)

// The relations of the builds pack.
const (
	newBuildRelation = "builds.new"
	oldBuildRelation = "builds.old"
)

// ComparesBuilds reports whether the rules ask which build a module belongs to.
func (p *Programs) ComparesBuilds() bool {
	_, ok := p.Declaration(oldBuildRelation)
	_, hidden := p.Declaration(engine.HiddenPrefix + oldBuildRelation)
	return ok || hidden
}

// SetBuilds says that the first modules are a new build, and the rest an older one of the same
// program. Findings then leaves out what is found in the older one.
func (db *Database) SetBuilds(newModules int) error {
	rows := make([][]value.ID, len(db.Modules))
	db.old = map[*ir.Module]bool{}
	for i, module := range db.Modules {
		id, err := db.source.ID(facts.Entity{Module: module, Ref: ir.MakeRef(ir.KindModule, 0)})
		if err != nil {
			return err
		}
		rows[i], db.old[module] = []value.ID{id}, i >= newModules
	}
	for _, prefix := range []string{"", engine.HiddenPrefix} {
		db.SetFacts(prefix+newBuildRelation, rows[:newModules])
		db.SetFacts(prefix+oldBuildRelation, rows[newModules:])
	}
	return nil
}

// inOldBuild reports whether an entity belongs to the older build.
func (db *Database) inOldBuild(id value.ID) bool {
	entity, _ := db.source.Resolve(id)
	return db.old[entity.Module]
}
