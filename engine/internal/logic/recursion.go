package logic

import (
	"slices"

	"github.com/irdl/irdl/engine/internal/columns"
)

// Mixed reports whether the stratum's recursion runs through both lattices and plain relations.
// Its plain relations can then catch values that a lattice later outgrows.
func (s *Stratum) Mixed() bool {
	lattices := 0
	for _, r := range s.Relations {
		if r.partial {
			return false
		}
		if r.Lattice != nil {
			lattices++
		}
	}
	return lattices > 0 && lattices < len(s.Relations)
}

// OrderDependent reports whether deriving part of the stratum could give other rows than
// deriving all of it: widening and outgrown values depend on the rounds.
func (s *Stratum) OrderDependent() bool {
	return s.Mixed() || s.Recursive && slices.ContainsFunc(s.Relations, func(r *Relation) bool {
		return r.Lattice != nil && slices.ContainsFunc(r.Lattice.Merges, func(m Merge) bool { return m.Native != nil && m.Native.Widen != nil })
	})
}

// Carried finds a column of each relation whose value every recursive rule hands on unchanged.
// Rows that differ there never meet, so each value's rows can be derived apart. It returns nil
// if there is no such choice.
func (s *Stratum) Carried(rules []*Rule) map[*Relation]int {
	possible := map[*Relation]columns.Set{}
	for _, r := range s.Relations {
		if possible[r] = r.Identity(); r.Level != s.Relations[0].Level || r.Deferred() {
			return nil
		}
	}
	if !narrowCarried(rules, possible) {
		return nil
	}
	carried := map[*Relation]int{}
	for _, r := range s.Relations {
		// A column of names or strings, such as a kind, has too few values to share out.
		candidates := possible[r].List()
		carried[r] = candidates[max(0, slices.IndexFunc(candidates, r.Diverse))]
		if possible[r] = 1 << carried[r]; !narrowCarried(rules, possible) {
			return nil
		}
	}
	return carried
}

// narrowCarried drops the columns that some rule rules out, and reports whether each relation has one left.
func narrowCarried(rules []*Rule, possible map[*Relation]columns.Set) bool {
	for changed := true; changed; {
		changed = false
		for _, rule := range rules {
			for _, p := range rule.Body {
				if _, recursive := possible[p.Relation]; !recursive {
					continue
				}
				var heads, args columns.Set
				for _, h := range possible[rule.Relation].List() {
					for _, a := range possible[p.Relation].List() {
						if sameTerm(rule.Head[h], p.Args[a]) && (p.Relation != rule.Relation || h == a) {
							heads, args = heads|1<<h, args|1<<a
						}
					}
				}
				changed = changed || heads != possible[rule.Relation] || args != possible[p.Relation]
				possible[rule.Relation], possible[p.Relation] = heads, args
			}
		}
	}
	for _, left := range possible {
		if left == 0 {
			return false
		}
	}
	return true
}
