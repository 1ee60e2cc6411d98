package passes

import (
	"context"
	"slices"
	"sync"

	"github.com/irdl/irdl/engine"
	"github.com/irdl/irdl/internal/core"
	"github.com/irdl/irdl/ir"
	"github.com/irdl/irdl/rules"
)

const addedEffectRelation = "effects.added"

var effectsPack = sync.OnceValues(func() (*core.Variant, error) {
	return core.Compile(context.Background(), core.Compiler(rules.BuiltIn), engine.Input{Packs: []string{"effects"}}, core.Settings{})
})

// dropStaleAttributes runs pack effects on a module that may go straight to a compiler or a link-time optimiser.
// Other text keeps every byte that no rule edits.
func (r *Result) dropStaleAttributes(ctx context.Context, options engine.Options, compiling bool) error {
	if !compiling && !r.Input.Bitcode && len(r.Input.Summaries) == 0 || r.history.Harmless() {
		return nil
	}
	if err := r.read(); err != nil {
		return err
	}
	code, err := r.module.Code()
	if err != nil {
		return err
	}
	var functions []ir.Ref
	for _, inst := range r.history.Changes().Written(r.module, code) {
		if inst.Op.IsCall() || slices.Contains([]ir.Opcode{ir.OpLoad, ir.OpStore, ir.OpFence, ir.OpCmpXchg, ir.OpAtomicRMW, ir.OpVAArg}, inst.Op) {
			functions = append(functions, code.Blocks[inst.Block.Index()].Function)
		}
	}
	if len(functions) == 0 {
		return nil
	}
	pack, err := effectsPack()
	if err != nil {
		return err
	}
	options.FactsDir = ""
	r.database = core.NewDatabase(options, r.module)
	if err := r.database.SetEntities(addedEffectRelation, r.module, slices.Compact(functions)); err != nil {
		return err
	}
	return r.run(ctx, options, Pass{Name: "effects", Rules: pack})
}
