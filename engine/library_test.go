package engine_test

import (
	"maps"
	"slices"
	"testing"

	"github.com/irdl/irdl/engine"
)

// builtInPacks is a library of packs of one file each, none of which are a user's.
type builtInPacks map[string]string

func (p builtInPacks) Packages() []string { return slices.Sorted(maps.Keys(p)) }

func (p builtInPacks) Load(pkg string) ([]engine.File, error) {
	return []engine.File{{Name: pkg + ".mg", Text: p[pkg]}}, nil
}

func (p builtInPacks) Layers() (own []string, builtIn engine.Library) { return nil, p }

func TestConstantsAndTypesOfOtherPacks(t *testing.T) {
	packs := builtInPacks{
		"base": `Package base [private_by_default()]!
			Decl bytes(N) descr [constant(4)]. Decl level(L) descr [enum(/low, /high), public()].
			Decl word(N) descr [constant(fn:mult(2, fn:bytes())), public()].
			Decl double(N, M) descr [deferred(), mode("+", "-"), public()]. double(N, fn:plus(N, N)).`,
		"upper": `Package upper!
			Decl best(N, L) descr [fundep([N], [L]), merge([L], "max")] bound [/number, /base.level].
			best(fn:base.double(fn:base.word()), L) :- :list:member(L, [/low, /high]).`,
	}
	for _, rules := range []string{"", "Package base! Decl word(N) descr [constant(1)]."} {
		f := newFixture(rules, engine.Options{})
		f.compiler = engine.NewCompiler(engine.Schema{}, packs)
		f.expect(t, "upper.best(N, L)", "16, /high")
		f.expect(t, "N = fn:base.word()", map[bool]string{true: "8", false: "1"}[rules == ""])
	}
}
