package engine

import (
	"context"
	"sync"
	"sync/atomic"

	"github.com/irdl/irdl/diag"
	"github.com/irdl/irdl/engine/internal/join"
	"github.com/irdl/irdl/engine/internal/logic"
	"github.com/irdl/irdl/engine/internal/store"
	"github.com/irdl/irdl/engine/value"
	"github.com/irdl/irdl/internal/parallel"
)

// evaluation is one call of a Database: what its sessions share.
type evaluation struct {
	*Database
	whole   context.Context //nolint:containedctx // an evaluation lasts for one call
	stopAll context.CancelCauseFunc
	pool    parallel.Pool
	// turns has a place for each stratum that may be derived at once.
	turns chan struct{}
	crew  crew
	// wanted is the relations that the caller will read, or nil if it may read any.
	wanted    []*logic.Relation
	limitable *logic.Limitable
	// allowance is how many rows the rules under a pointed goal may yield, and spent how many they have.
	allowance int
	spent     atomic.Int64

	shared      sync.RWMutex
	claims      map[*logic.Stratum]*outcome
	tables      map[*logic.Relation]*store.Table
	definitions map[*logic.Relation][]*logic.Rule
	standIns    map[*logic.Relation][]*logic.Relation // what a relation's rules read in place of what they name
	activities  []*activity
	warnings    diag.List
	unswept     int // rows derived since the last sweep

	planning  join.Planning
	constants sync.Map // from *logic.Constant to value.ID
	trials    sync.Map // from *logic.Stratum to *trial
}

// run calls do in a first session, and returns once no session is left. Complete tables are kept even if it fails.
func (d *Database) run(ctx context.Context, do func(*session)) (diag.List, error) {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	e := &evaluation{Database: d, pool: parallel.Pool(d.options.Workers), turns: make(chan struct{}, d.options.Workers),
		claims: map[*logic.Stratum]*outcome{}, tables: map[*logic.Relation]*store.Table{}, definitions: map[*logic.Relation][]*logic.Rule{},
		standIns: map[*logic.Relation][]*logic.Relation{}}
	e.whole, e.stopAll = context.WithCancelCause(ctx)
	d.running, e.planning.Described = e, d.options.Profile != nil
	defer func() { d.running = nil }()
	defer e.watch()()
	growStack(false)
	err := e.inSession(do)
	e.stopAll(err)
	if e.crew.helpers.Wait(); err != nil {
		err = e.describeStop(err)
	}
	e.keepTables()
	return e.warnings.Sorted(), err
}

func (e *evaluation) keepTables() {
	for stratum, claim := range e.claims {
		for _, r := range stratum.Relations {
			if table := e.tables[r]; claim.err == nil && table != nil && r.Keepable() {
				e.keptOf(r)[r.Name] = keptTable{r, table}
			}
		}
	}
}

// claim returns the outcome of a stratum, and whether the caller is the first to ask and so must derive it.
func (e *evaluation) claim(stratum *logic.Stratum) (claim *outcome, first bool) {
	e.shared.Lock()
	defer e.shared.Unlock()
	if claim = e.claims[stratum]; claim != nil {
		return claim, false
	}
	e.claims[stratum] = newOutcome()
	return e.claims[stratum], true
}

// Values implements join.Catalog.
func (e *evaluation) Values() *value.Table { return e.values }

// Planning implements join.Catalog.
func (e *evaluation) Planning() *join.Planning { return &e.planning }

// Table implements join.Catalog.
func (e *evaluation) Table(r *logic.Relation) *store.Table {
	e.shared.RLock()
	defer e.shared.RUnlock()
	if table := e.tables[r]; table != nil {
		return table
	}
	return e.lookup(r)
}

func (e *evaluation) setTable(r *logic.Relation, table *store.Table) {
	e.shared.Lock()
	defer e.shared.Unlock()
	e.tables[r] = table
	e.unswept += table.Len()
}

// overlay is a join.Catalog in which some tables hide those of the evaluation.
type overlay struct {
	*evaluation
	own map[*logic.Relation]*store.Table
}

func (o overlay) Table(r *logic.Relation) *store.Table {
	if table := o.own[r]; table != nil {
		return table
	}
	return o.evaluation.Table(r)
}

// Definition implements join.Catalog.
func (e *evaluation) Definition(r *logic.Relation) []*logic.Rule {
	e.shared.RLock()
	defer e.shared.RUnlock()
	return e.definitions[r]
}

func (e *evaluation) define(r *logic.Relation, rules []*logic.Rule) {
	e.shared.Lock()
	defer e.shared.Unlock()
	e.definitions[r] = rules
}

func (e *evaluation) warn(warning *diag.Message) {
	e.shared.Lock()
	defer e.shared.Unlock()
	e.warnings = append(e.warnings, warning)
}
