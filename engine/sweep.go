package engine

import (
	"github.com/irdl/irdl/engine/internal/logic"
	"github.com/irdl/irdl/engine/internal/store"
)

// sweep frees the sets and indexes of the tables that no stratum still to come reads.
// They take more memory than the rows. The rows go too if only the compiler knows the relation, or the database is forgetful.
func (e *evaluation) sweep() {
	e.shared.Lock()
	defer e.shared.Unlock()
	if e.unswept < e.thresholds.sweepRows || e.wanted == nil {
		return
	}
	e.unswept = 0
	e.planning.Forget()
	read := e.stillRead()
	for r, table := range e.tables {
		if !read[table] {
			if table.Shed(); r.Hidden || e.options.Forgetful {
				delete(e.tables, r)
			}
		}
	}
}

// stillRead returns the tables that the unfinished strata under the wanted relations may read.
func (e *evaluation) stillRead() map[*store.Table]bool {
	read, seen := map[*store.Table]bool{}, map[*logic.Stratum]bool{}
	var visit func(*logic.Relation)
	visit = func(r *logic.Relation) {
		read[e.tables[r]], read[e.lookup(r)] = true, true
		// A part of a limitable relation may be under way even though another rule has had it derived whole.
		if seen[r.Stratum] || e.finished(r) && !r.Deferred() && e.limitable.Columns(r) == 0 {
			return
		}
		seen[r.Stratum] = true
		for _, member := range r.Stratum.Relations {
			read[e.tables[member]] = true
			for use := range member.Dependencies() {
				visit(use.On)
			}
			for _, standIn := range e.standIns[member] {
				visit(standIn)
			}
		}
	}
	for _, r := range e.wanted {
		visit(r)
	}
	return read
}
