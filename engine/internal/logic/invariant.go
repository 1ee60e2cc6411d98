package logic

import "slices"

// Invariant returns the saved relations whose rows depend on no input and on no rule of the user's.
func (p *Program) Invariant() (relations []*Relation) {
	known := map[*Stratum]bool{}
	var invariant func(*Stratum) bool
	invariant = func(stratum *Stratum) bool {
		if _, seen := known[stratum]; !seen {
			known[stratum] = true
			known[stratum] = !slices.ContainsFunc(stratum.Relations, func(r *Relation) bool {
				for use := range r.Dependencies() {
					if !invariant(use.On.Stratum) {
						return true
					}
				}
				return !r.saved || !r.settled() || slices.ContainsFunc(slices.Concat(r.Facts, r.Rules), (*Rule).spellsEntities)
			})
		}
		return known[stratum]
	}
	for _, r := range p.Relations {
		if !r.Deferred() && invariant(r.Stratum) {
			relations = append(relations, r)
		}
	}
	return relations
}

// spellsEntities reports whether a rule looks for an entity of the input by its spelling.
func (r *Rule) spellsEntities() bool {
	entity := func(t Term) bool { return !t.IsVariable() && t.Constant.HoldsEntity() }
	return slices.ContainsFunc(r.Head, entity) ||
		slices.ContainsFunc(r.Body, func(p *Premise) bool { return slices.ContainsFunc(p.Args, entity) || p.Op != nil && p.converts() })
}
