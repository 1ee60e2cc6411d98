package engine

import (
	"maps"
	"slices"

	"github.com/irdl/irdl/engine/internal/logic"
	"github.com/irdl/irdl/engine/internal/store"
	"github.com/irdl/irdl/engine/value"
)

// keptOf returns where a database keeps a relation whole, or else the part of it that the last goal demanded.
func (d *Database) keptOf(r *logic.Relation) map[string]keptTable {
	return d.kept[store.OneIf(r.Partial())]
}

type keptTable struct {
	relation *logic.Relation
	table    *store.Table
}

// SetFacts adds rows to a declared relation, in place of those of an earlier call.
func (d *Database) SetFacts(relation string, rows [][]value.ID) {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	d.added[relation] = rows
	affected := map[*logic.Stratum]bool{}
	var depends func(*logic.Stratum) bool
	depends = func(stratum *logic.Stratum) bool {
		if _, seen := affected[stratum]; !seen {
			affected[stratum] = false
			for _, r := range stratum.Relations {
				for use := range r.Dependencies() {
					affected[stratum] = depends(use.On.Stratum) || affected[stratum]
				}
				affected[stratum] = affected[stratum] || r.Name == relation
			}
		}
		return affected[stratum]
	}
	for _, kept := range d.kept {
		maps.DeleteFunc(kept, func(_ string, k keptTable) bool { return depends(k.relation.Stratum) })
	}
}

// lookup returns the kept table of a relation, or nil.
func (d *Database) lookup(r *logic.Relation) *store.Table {
	if kept, ok := d.keptOf(r)[r.Name]; ok && kept.relation.SameRules(r) {
		return kept.table
	}
	return nil
}

// Forget frees all kept relations but some. One that is asked for again is derived anew.
func (d *Database) Forget(except ...string) {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	for _, kept := range d.kept {
		maps.DeleteFunc(kept, func(name string, _ keptTable) bool { return !slices.Contains(except, name) })
	}
}
