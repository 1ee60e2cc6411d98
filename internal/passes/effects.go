package passes

import (
	"context"
	"sync"

	"github.com/irdl/irdl/engine"
	"github.com/irdl/irdl/facts"
	"github.com/irdl/irdl/internal/core"
	"github.com/irdl/irdl/ir"
	"github.com/irdl/irdl/rewrite"
	"github.com/irdl/irdl/rules"
)

// The relations of pack effects that say what the edits have done.
const (
	addedEffectRelation = "effects.added"
	sharesLocalRelation = "effects.shares_local"
	returnsAnewRelation = "effects.returns_anew"
)

var effectsPack = sync.OnceValues(func() (*core.Variant, error) {
	return core.Compile(context.Background(), core.Compiler(rules.BuiltIn), engine.Input{Packs: []string{"effects"}}, core.Settings{})
})

// followEffects runs pack effects, since LLVM would believe what it has inferred of the old code.
func (g *group) followEffects(ctx context.Context, options engine.Options) error {
	given := map[string][]facts.Entity{}
	for _, r := range g.members {
		effects, err := r.effects()
		if err != nil {
			return err
		}
		for relation, functions := range map[string][]ir.Ref{
			addedEffectRelation: effects.Added, sharesLocalRelation: effects.SharingLocals, returnsAnewRelation: effects.Returning,
		} {
			for _, function := range functions {
				given[relation] = append(given[relation], facts.Entity{Module: r.module, Ref: function})
			}
		}
	}
	if len(given) == 0 {
		return nil
	}
	pack, err := effectsPack()
	if err != nil {
		return err
	}
	options.FactsDir, g.database = "", nil
	pass := Pass{Name: "effects", Rules: pack}
	current, err := g.derivation(options, pass)
	if err != nil {
		return err
	}
	for relation, functions := range given {
		if err := current.DB.SetEntitiesOf(relation, functions); err != nil {
			return err
		}
	}
	return g.run(ctx, options, pass)
}

func (r *Result) effects() (none rewrite.Effects, err error) {
	if r.history.Harmless() || r.Input.SIL != nil {
		return none, nil
	}
	if err := r.read(); err != nil {
		return none, err
	}
	code, err := r.module.Code()
	if err != nil {
		return none, err
	}
	return r.history.Changes().Effects(r.module, code), nil
}
