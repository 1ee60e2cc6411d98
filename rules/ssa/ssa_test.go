package ssa_test

import (
	"strings"
	"testing"

	"github.com/irdl/irdl/internal/llvm/llvmtest"
	"github.com/irdl/irdl/rules/internal/packtest"
)

const views = `
observed(Call, Value) :- call(Call, "@observe"), call_arg(Call, 0, Value), inst(Call, Block, _), cfg.reachable(Block).
origin(Call, Origin) :- observed(Call, Value), ssa.value(Value, Origin).
plain(Call, Origin) :- origin(Call, Origin), !ssa.phi(Origin, _).
merged_at(Call, Block) :- origin(Call, Phi), ssa.phi(Phi, Block).
alike(Call, Other) :- origin(Call, Origin), origin(Other, Origin), ssa.phi(Origin, _).

behind(Call, Origin) :- origin(Call, Origin).
behind(Call, Input) :- behind(Call, Phi), ssa.incoming(Phi, _, Input).
leaf(Call, Origin) :- behind(Call, Origin), !ssa.phi(Origin, _).

written_behind(Call, Value) :- observed(Call, Value).
written_behind(Call, Input) :- written_behind(Call, Phi), phi_incoming(Phi, _, Input, From), cfg.reachable(From).
written_leaf(Call, Value) :- written_behind(Call, Value), !inst(Value, _, "phi").

in_force(Store, Variable, Next) :- ssa.assigns(Store, Variable, _), inst(Store, Block, _), cfg.reachable(Block), cfg.next(Store, Next).
in_force(Store, Variable, Next) :- in_force(Store, Variable, Inst), !ssa.assigns(Inst, Variable, _), cfg.next(Inst, Next).
by_paths(Store, Load) :- in_force(Store, Variable, Load), ssa.loads(Load, Variable).

`

func TestValuesAreThoseOfMem2reg(t *testing.T) {
	text := packtest.RandomModule()
	before := packtest.Load(t, text, views)
	after := packtest.Load(t, llvmtest.Run(t, "opt", text, "-S", "-passes=mem2reg"), views)
	packtest.Same(t, "leaves", before.Rows("leaf(Call, Value)"), after.Rows("written_leaf(Call, Value)"))
	for _, goal := range []string{"plain(Call, Origin)", "merged_at(Call, Block)", "alike(Call, Other)"} {
		packtest.Same(t, goal, before.Rows(goal), after.Rows(goal))
	}
}

func TestStoresReachLoadsAlongPaths(t *testing.T) {
	module := packtest.Load(t, packtest.RandomModule(), views)
	packtest.Same(t, "reaches", module.Rows("ssa.reaches(Store, Load)"), module.Rows("by_paths(Store, Load)"))
}

func TestMem2regPromotesEveryVariable(t *testing.T) {
	check := func(t *testing.T, text string) {
		named := llvmtest.Run(t, "opt", strings.ReplaceAll(text, " optnone", ""), "-S", "-passes=instnamer")
		const inEntry = `entry_block(_, Entry), inst(Alloca, Entry, "alloca")`
		variables := packtest.Load(t, named, "").Rows(inEntry + ", ssa.variable(Alloca)")
		left := packtest.Load(t, llvmtest.Run(t, "opt", named, "-S", "-passes=mem2reg"), "")
		packtest.Same(t, "promoted", packtest.Missing(variables, left.Rows(inEntry)), variables)
		packtest.None(t, "variables that are left", left.Rows(inEntry+", ssa.variable(Alloca)"))
	}
	check(t, packtest.RandomModule())
	packtest.ForRealModules(t, check)
}
