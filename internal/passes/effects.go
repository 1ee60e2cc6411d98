package passes

import (
	"context"
	"sync"

	"github.com/irdl/irdl/engine"
	"github.com/irdl/irdl/facts"
	"github.com/irdl/irdl/internal/core"
	"github.com/irdl/irdl/ir"
	"github.com/irdl/irdl/rules"
)

const addedEffectRelation = "effects.added"

var effectsPack = sync.OnceValues(func() (*core.Variant, error) {
	return core.Compile(context.Background(), core.Compiler(rules.BuiltIn), engine.Input{Packs: []string{"effects"}}, core.Settings{})
})

// dropStaleAttributes runs pack effects, since an optimiser would believe what it has inferred of the old code.
func (g *group) dropStaleAttributes(ctx context.Context, options engine.Options) error {
	var added []facts.Entity
	for _, r := range g.members {
		functions, err := r.withNewEffects()
		if err != nil {
			return err
		}
		for _, function := range functions {
			added = append(added, facts.Entity{Module: r.module, Ref: function})
		}
	}
	if len(added) == 0 {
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
	if err := current.DB.SetEntitiesOf(addedEffectRelation, added); err != nil {
		return err
	}
	return g.run(ctx, options, pass)
}

// withNewEffects returns the functions that have gained a call or an access to memory.
func (r *Result) withNewEffects() ([]ir.Ref, error) {
	if r.history.Harmless() || r.Input.SIL != nil {
		return nil, nil
	}
	if err := r.read(); err != nil {
		return nil, err
	}
	code, err := r.module.Code()
	if err != nil {
		return nil, err
	}
	return r.history.Changes().WithNewEffects(r.module, code), nil
}
