package check

import (
	"slices"

	"github.com/irdl/irdl"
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
func ComparesBuilds(program *irdl.Program) bool {
	_, ok := program.Declaration(oldBuildRelation)
	_, hidden := program.Declaration(engine.HiddenPrefix + oldBuildRelation)
	return ok || hidden
}

// NewComparison returns a database of a new build and an older one of the same program.
func NewComparison(options irdl.Options, current, old []*ir.Module) (*irdl.Database, error) {
	db := irdl.NewDatabase(options, slices.Concat(current, old)...)
	rows := make([][]value.ID, len(db.Modules))
	for i, module := range db.Modules {
		id, err := db.Source().ID(facts.Entity{Module: module, Ref: ir.MakeRef(ir.KindModule, 0)})
		if err != nil {
			return nil, err
		}
		rows[i] = []value.ID{id}
	}
	for _, prefix := range []string{"", engine.HiddenPrefix} {
		db.SetFacts(prefix+newBuildRelation, rows[:len(current)])
		db.SetFacts(prefix+oldBuildRelation, rows[len(current):])
	}
	return db, nil
}

// DropOld takes out what was found in the modules of an older build.
func DropOld(found *irdl.Findings, old []*ir.Module) {
	found.List = slices.DeleteFunc(found.List, func(f irdl.Finding) bool { return slices.Contains(old, f.Module) })
	found.WantedBodies = slices.DeleteFunc(found.WantedBodies, func(w irdl.WantedBody) bool { return slices.Contains(old, w.Module) })
}
