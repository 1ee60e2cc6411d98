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

// Recurs reports whether a rule needs a row of a relation of its own stratum, other than the excepted ones.
func (r *Rule) Recurs(except map[*Relation]bool) bool {
	return slices.ContainsFunc(r.Body, func(p *Premise) bool {
		return p.Relation != nil && !p.Negated && p.Relation.Stratum == r.Relation.Stratum && !except[p.Relation]
	})
}

// OrderDependent reports whether deriving part of the stratum could give other rows than
// deriving all of it: widening and outgrown values depend on the rounds.
func (s *Stratum) OrderDependent() bool {
	return s.Mixed() || s.Recursive && slices.ContainsFunc(s.Relations, func(r *Relation) bool {
		return r.Lattice != nil && slices.ContainsFunc(r.Lattice.Merges, func(m Merge) bool {
			return m.Widen != nil || m.Narrow != nil || m.Native != nil && m.Native.Widen != nil
		})
	})
}

// NarrowingRounds returns how many rounds may narrow the stratum's lattices after its recursion has ended.
func (s *Stratum) NarrowingRounds() (rounds int) {
	for _, r := range s.Relations {
		if r.Lattice != nil && s.Recursive && !r.partial {
			for _, merge := range r.Lattice.Merges {
				rounds = max(rounds, merge.Rounds)
			}
		}
	}
	return rounds
}

// Carried finds a column of each relation whose value every recursive rule hands on unchanged.
// Rows that differ there never meet, so each value's rows can be derived apart. It returns nil
// if there is no such choice.
func (s *Stratum) Carried(rules []*Rule) map[*Relation]int {
	possible := map[*Relation]columns.Set{}
	for _, r := range s.Relations {
		if possible[r] = r.Identity(); r.Level != s.Relations[0].Level || r.Deferred() || r.Graph != nil {
			return nil
		}
	}
	involving := map[*Relation][]*Rule{}
	for _, rule := range rules {
		for _, p := range rule.Body {
			if _, recursive := possible[p.Relation]; recursive {
				involving[p.Relation], involving[rule.Relation] = append(involving[p.Relation], rule), append(involving[rule.Relation], rule)
			}
		}
	}
	narrow := func(rule *Rule, again func(...*Rule)) {
		for _, r := range narrowCarried(rule, possible) {
			again(involving[r]...)
		}
	}
	worklist(rules, narrow)
	for _, r := range s.Relations {
		if possible[r].Len() > 1 {
			possible[r] = 1 << r.MostDiverse(possible[r])
			worklist(involving[r], narrow)
		}
	}
	carried := map[*Relation]int{}
	for r, left := range possible {
		if left == 0 {
			return nil
		}
		carried[r] = left.List()[0]
	}
	return carried
}

// narrowCarried drops the columns that a rule rules out, and returns the relations that have lost one.
func narrowCarried(rule *Rule, possible map[*Relation]columns.Set) (narrowed []*Relation) {
	keep := func(r *Relation, left columns.Set) {
		if left != possible[r] {
			possible[r], narrowed = left, append(narrowed, r)
		}
	}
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
		keep(rule.Relation, heads)
		keep(p.Relation, args)
	}
	return narrowed
}
