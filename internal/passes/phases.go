package passes

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/irdl/irdl/diag"
	"github.com/irdl/irdl/engine"
	"github.com/irdl/irdl/internal/core"
	"github.com/irdl/irdl/ir"
	"github.com/irdl/irdl/rewrite"
)

// Phases sorts the passes into those that a compiler runs before it optimises and those that it runs after.
func (s Sequence) Phases(ctx context.Context, options engine.Options) (early, late Sequence, err error) {
	if !slices.ContainsFunc(s, Pass.edits) {
		return nil, nil, errors.New("no chosen rule derives an edit, so the compiler would do as it does alone")
	}
	for _, p := range s {
		phases, err := p.texts(ctx, options, rewrite.PhaseRelation)
		switch {
		case err != nil:
			return nil, nil, err
		case slices.Equal(phases, []string{"unoptimised"}):
			early = append(early, p)
		case slices.Equal(phases, []string{"optimised"}) || len(phases) == 0 && !p.states(rewrite.PhaseRelation):
			late = append(late, p)
		default:
			return nil, nil, &diag.Message{Position: p.Rules.Program.Rules(rewrite.PhaseRelation)[0],
				Text: fmt.Sprintf(`rules have one phase, "unoptimised" or "optimised", whatever the module is; these have %q`, phases)}
		}
	}
	return early, late, nil
}

// Preparation returns the pipeline of LLVM's passes that must run on a module first, or "".
func (s Sequence) Preparation(ctx context.Context, options engine.Options, module *ir.Module) (string, error) {
	var pipelines []string
	for _, p := range s {
		own, err := p.texts(ctx, options, rewrite.PrepareRelation, module)
		if err != nil {
			return "", err
		}
		pipelines = append(pipelines, own...)
	}
	return strings.Join(slices.Compact(pipelines), ","), nil
}

func (p Pass) states(relation string) bool { return len(p.Rules.Program.Rules(relation)) > 0 }

func (p Pass) edits() bool {
	return slices.ContainsFunc(rewrite.Declarations(), func(d engine.Declaration) bool { return p.states(d.Name) })
}

// texts returns the rows of a relation of one string.
func (p Pass) texts(ctx context.Context, options engine.Options, relation string, modules ...*ir.Module) (texts []string, err error) {
	if !p.states(relation) {
		return nil, nil
	}
	db := core.NewDatabase(options, modules...)
	rows, err := core.Derivation{DB: db, Program: p.Rules.Program, Warnings: new(diag.List)}.Rows(ctx, relation)
	for _, row := range rows {
		texts = append(texts, db.Values.Text(row[0]))
	}
	return texts, err
}
