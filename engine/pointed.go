package engine

import (
	"context"
	"errors"

	"github.com/irdl/irdl/engine/internal/logic"
)

// errNotPointed ends the run of a goal that should have read whole relations.
var errNotPointed = errors.New("the goal needs more than look-ups")

// answer first takes a goal with constants to be pointed: to need so little of the host's rows that these are best looked up
// by key, and graph operators run on just the nodes around it. If that proves wrong, it starts again with what is complete.
func (d *Database) answer(ctx context.Context, program *logic.Program) (*Result, error) {
	result, err := d.evaluate(ctx, program.Goal, d.allowanceFor(program))
	if errors.Is(err, errNotPointed) {
		warnings := result.Warnings
		result, err = d.evaluate(ctx, program.Goal, 0)
		result.Warnings = append(result.Warnings, warnings...)
	}
	return result, err
}

func (d *Database) allowanceFor(program *logic.Program) int {
	source, keyed := d.source.(KeyedSource)
	if !keyed || !program.Goal.HasConstants() {
		return 0
	}
	largest := 0
	for _, r := range program.Relations {
		if r.Supplied {
			largest = max(largest, source.Size(r.Label))
		}
	}
	if largest <= d.thrift.fewRows {
		return 0
	}
	return int(d.thrift.pointedRows * float64(largest))
}

func (e *evaluation) pointed() bool { return e.allowance > 0 }

func (e *evaluation) spend(rows int) {
	if e.spent.Add(int64(rows)) > int64(e.allowance) {
		e.stopAll(errNotPointed)
	}
}
