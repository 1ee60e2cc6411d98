package engine

import (
	"context"
	"errors"
	"iter"
	"runtime"
	"slices"
	"sync"

	"github.com/irdl/irdl/diag"
	"github.com/irdl/irdl/engine/internal/logic"
	"github.com/irdl/irdl/engine/internal/store"
	"github.com/irdl/irdl/engine/value"
)

// Options say how a database evaluates. The zero value is ready to use.
type Options struct {
	// Workers is how many cores to use; 0 means all. Results do not depend on it.
	Workers int
	// FactsDir is a folder whose NAME.facts files add rows to the declared relations of those names.
	FactsDir string
	// MaxMemory is the size of the process's heap, in bytes, at which evaluation stops
	// with an error. 0 means DefaultMaxMemory.
	MaxMemory int64
	// Forgetful frees each relation that was not asked for once no other rule needs it. That saves
	// memory, but a later call may have to derive it again.
	Forgetful bool
	// Progress, if set, is called from another goroutine a few times a second once a run has
	// lasted one, and a last time with Done set.
	Progress func(Progress)
	// Profile, if set, collects what each rule cost and how it was planned.
	Profile *Profile
}

// Database evaluates programs over one source. It keeps each relation that it has derived whole
// for as long as the rules behind it stay the same, also in another Program.
// Concurrent calls take turns.
type Database struct {
	values     *value.Table
	source     Source
	options    Options
	thresholds thresholds
	thrift     thrift

	mutex   sync.Mutex
	running *evaluation
	kept    [2]map[string]keptTable // see keptOf
	added   map[string][][]value.ID
	keyed   sync.Map // from the name of a relation of the host to *keyed
}

// NewDatabase returns a database. The source may be nil; the schema's relations are then empty.
func NewDatabase(values *value.Table, source Source, options Options) *Database {
	if options.Workers <= 0 {
		options.Workers = runtime.GOMAXPROCS(0)
	}
	if source != nil {
		values.Lookup = source.Entity
	}
	return &Database{values: values, source: source, options: options, thresholds: defaultThresholds, thrift: defaultThrift,
		kept: [2]map[string]keptTable{{}, {}}, added: map[string][][]value.ID{}}
}

// SetProfile replaces Options.Profile for later runs.
func (d *Database) SetProfile(profile *Profile) {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	d.options.Profile = profile
}

var errNoGoal = errors.New("the program has no goal")

// Query evaluates a program's goal. Its constants limit what is derived.
func (d *Database) Query(ctx context.Context, program *Program) (*Result, error) {
	if program.checked.Goal == nil {
		return nil, errNoGoal
	}
	result, err := d.answer(ctx, program.checked)
	if err != nil {
		return nil, err
	}
	slips, err := d.Slips(ctx, program)
	result.Warnings = append(result.Warnings, slips...).Sorted()
	return result, err
}

// Relation evaluates one relation of a program.
func (d *Database) Relation(ctx context.Context, program *Program, name string) (*Result, error) {
	r, err := program.storedRelation(name)
	if err != nil {
		return nil, err
	}
	result, err := d.evaluate(ctx, r, 0)
	if err != nil {
		return nil, err
	}
	return result, nil
}

// Derive evaluates several relations side by side, and keeps them for calls of Relation.
// That takes less time and memory than asking for them one by one. It returns the warnings.
func (d *Database) Derive(ctx context.Context, program *Program, names ...string) (diag.List, error) {
	relations := make([]*logic.Relation, len(names))
	for i, name := range names {
		var err error
		if relations[i], err = program.storedRelation(name); err != nil {
			return nil, err
		}
	}
	return d.run(ctx, func(s *session) {
		s.want(relations...)
		s.ensureAll(relations)
	})
}

// evaluate reads by key if it is given an allowance for that. If it fails, the result has only the warnings.
func (d *Database) evaluate(ctx context.Context, r *logic.Relation, allowance int) (result *Result, err error) {
	result = &Result{Columns: r.Columns, values: d.values}
	result.Warnings, err = d.run(ctx, func(s *session) {
		if s.allowance = allowance; r.Name == logic.GoalName {
			s.warnOfUnknownEntities(r)
			if d.lookup(r) == nil {
				r = logic.Demand(r, s, s.pointed())
			}
		}
		s.want(r)
		result.table = s.ensure(r)
	})
	return result, err
}

// Result is the rows of a goal or a relation. A goal without variables has one empty row if it holds.
type Result struct {
	Columns  []string
	Warnings diag.List

	values *value.Table
	table  *store.Table
}

// Len returns the number of rows.
func (r *Result) Len() int { return r.table.Len() }

// Rows yields the rows in no fixed order. The caller must not change them.
func (r *Result) Rows() iter.Seq[[]value.ID] { return r.visible(r.table.Stream()) }

// Sorted yields the rows in the order of their values, which is the same in every run.
func (r *Result) Sorted() iter.Seq[[]value.ID] {
	return r.visible(r.table.Sorted(r.values))
}

func (r *Result) visible(blocks iter.Seq[[]value.ID]) iter.Seq[[]value.ID] {
	if len(r.Columns) == 0 {
		return slices.Values(make([][]value.ID, r.Len()))
	}
	return store.RowsOf(blocks, len(r.Columns))
}

// atomText writes a row as a rule would. None stands for any value.
func atomText(values *value.Table, r *logic.Relation, row []value.ID) string {
	text := r.Label + "("
	for i, id := range row[:len(r.Columns)] {
		if i > 0 {
			text += ", "
		}
		if id == value.None {
			text += "_"
		} else {
			text += values.Literal(id)
		}
	}
	return text + ")"
}
