package passes

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/irdl/irdl/diag"
	"github.com/irdl/irdl/engine"
	"github.com/irdl/irdl/engine/value"
	"github.com/irdl/irdl/facts"
	"github.com/irdl/irdl/internal/core"
)

// Explanation says why a goal holds, or where it fails.
type Explanation struct {
	// Proofs has one for each premise of the goal. If the goal fails, the last does not hold.
	Proofs   []*engine.Proof
	Warnings diag.List
	// Stage is the stage of a rewrite that the proofs are about, if the rules have stages.
	// Its input, in which lines are counted, is the output of the stages before it.
	Stage string

	source *facts.Source
}

// Holds reports whether the goal has a row.
func (e *Explanation) Holds() bool {
	return !slices.ContainsFunc(e.Proofs, func(p *engine.Proof) bool { return !p.Holds() })
}

// Locate returns the IR line of the first entity in a row that has one, and its source position if that is known.
func (e *Explanation) Locate(row []value.ID) (ir diag.Position, line string, source diag.Position, ok bool) {
	for _, id := range row {
		if place, found := e.source.Place(id); found {
			// Broken debug info is an error for the queries that read it; here it only means no position.
			if positions, _ := e.source.SourcePositions(id); len(positions) > 0 {
				source = positions[0].Position
			}
			return place.Position, place.Source, source, true
		}
	}
	return ir, "", source, false
}

func explain(ctx context.Context, db *core.Database, program *engine.Program) (*Explanation, error) {
	proofs, warnings, err := db.Engine.ExplainGoal(ctx, program)
	if err != nil {
		return nil, err
	}
	return &Explanation{Proofs: proofs, Warnings: warnings, source: db.Source}, nil
}

// Explain explains a goal in the named stage or, if that is "", in the first where it holds, or else in the first of all.
// Several modules are a whole program, whose stages run only if one is named.
func Explain(ctx context.Context, db *core.Database, rules *core.Variant, stage string) (*Explanation, error) {
	if len(db.Modules) == 0 && stage != "" {
		return nil, errors.New("stages belong to a rewrite, which needs a module")
	} else if len(db.Modules) != 1 && stage == "" {
		return explain(ctx, db, rules.Program)
	}
	var chosen *Explanation
	state := newGroup(inputs{db.Modules, len(db.Modules) > 1})
	state.database = db
	err := state.run(ctx, db.Options, Pass{Rules: rules, inspect: func(current *core.Database, name string, last bool) (stop bool, err error) {
		if stage != "" && name != stage {
			return last, nil
		}
		explanation, err := explain(ctx, current, rules.Program)
		if err != nil {
			return true, err
		}
		if explanation.Stage = name; chosen == nil || explanation.Holds() {
			chosen = explanation
		}
		return last || stage != "" || explanation.Holds(), nil
	}})
	if err == nil && chosen == nil {
		err = fmt.Errorf("the rules have no stage %q", stage)
	}
	return chosen, err
}
