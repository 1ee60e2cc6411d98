package irdl

import (
	"slices"

	"github.com/irdl/irdl/diag"
	"github.com/irdl/irdl/internal/core"
	"github.com/irdl/irdl/rules"
)

// SplitChecks returns the programs to run where modules come both unoptimised and as they are built. Either is nil if it has
// no checks. Both hold all of the user's rules, which may tune any check, so each counts only for the findings whose
// Unoptimised field suits it.
func (s *RuleSet) SplitChecks() (unoptimised, built *Program, err error) {
	whole, err := s.Compile("")
	if err != nil || len(whole.Rules(core.UnoptimisedRelation)) == 0 {
		return nil, whole, err
	}
	states := func(pack rules.Pack, relation string) bool {
		first, _ := s.Library.Find(pack.Name)
		return first.BuiltIn && slices.ContainsFunc(whole.Rules(relation), func(rule diag.Position) bool { return pack.Holds(rule.File) })
	}
	early, late := s.input(""), s.input("")
	var unchosen rules.Library
	for _, pack := range rules.BuiltIn {
		switch name := rules.PackageOf(pack.Name); {
		case states(pack, core.UnoptimisedRelation): // other checks may still read what it adds to an analysis
			late.Packs = slices.DeleteFunc(late.Packs, func(chosen string) bool { return chosen == name })
			unchosen = append(unchosen, pack)
		case states(pack, core.FindingRelation):
			early.Dormant = append(early.Dormant, name)
		}
	}
	late.Support = core.Loading(unchosen)
	if unoptimised, err = s.compile(early); err != nil {
		return nil, nil, err
	}
	if built, err = s.compile(late); err != nil || len(built.Rules(core.FindingRelation)) == 0 {
		return unoptimised, nil, err
	}
	return unoptimised, built, nil
}
