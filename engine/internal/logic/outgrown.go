package logic

import "slices"

// CatchesOutgrown reports whether a plain relation of the stratum may hold rows that followed from a value
// which a lattice later outgrew. One that reads only the lattices' keys does not, since keys stay.
func (s *Stratum) CatchesOutgrown() bool {
	return s.Mixed() && slices.ContainsFunc(s.Relations, func(r *Relation) bool {
		return r.Lattice == nil && slices.ContainsFunc(r.Rules, s.readsLatticeValue)
	})
}

func (s *Stratum) readsLatticeValue(rule *Rule) bool {
	uses := make([]int, len(rule.Variables))
	count := func(terms []Term) {
		for _, term := range terms {
			if term.IsVariable() {
				uses[term.Variable]++
			}
		}
	}
	count(rule.Head)
	for _, p := range rule.Body {
		count(p.Args)
	}
	return slices.ContainsFunc(rule.Body, func(p *Premise) bool {
		return p.Relation != nil && p.Relation.Stratum == s && p.Relation.Lattice != nil &&
			slices.ContainsFunc(p.Relation.Lattice.Merges, func(m Merge) bool {
				value := p.Args[m.Column]
				return !value.IsVariable() || uses[value.Variable] > 1
			})
	})
}
