package cfg_test

import (
	"testing"

	"github.com/irdl/irdl/rules/internal/packtest"
)

func TestInstructionsReachAlongNext(t *testing.T) {
	module := packtest.Load(t, packtest.RandomModule(), `
observes(Call, Function) :- call(Call, "@observe"), cfg.function_of(Call, Function), inst(Call, Block, _), cfg.reachable(Block).
path(Call, Next) :- observes(Call, _), cfg.next(Call, Next).
path(Call, Next) :- path(Call, Inst), cfg.next(Inst, Next).
tested(Call, Other) :- observes(Call, Function), observes(Other, Function), cfg.inst_reaches(Call, Other).`)
	packtest.Same(t, "reaches", module.Rows("tested(Call, Other)"), module.Rows("path(Call, Other), observes(Other, _)"))
}
