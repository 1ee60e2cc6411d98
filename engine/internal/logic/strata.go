package logic

import (
	"github.com/irdl/irdl/engine/internal/graph"
)

// stratify gives each relation its stratum and returns the strata, each after those it depends on.
// Dependencies on relations outside the list are ignored.
func stratify(relations []*Relation) []*Stratum {
	for i, r := range relations {
		r.number = int32(i)
	}
	edges := make([]graph.Edge, 0, 4*len(relations))
	for _, r := range relations {
		for use := range r.Dependencies() {
			if to := use.On.number; int(to) < len(relations) && relations[to] == use.On {
				edges = append(edges, graph.Edge{From: r.number, To: to})
			}
		}
	}
	component, count := graph.New(len(relations), edges).Components()
	strata, all, members := make([]*Stratum, count), make([]Stratum, count), make([]*Relation, count)
	for i := range strata {
		strata[i], all[i].Relations = &all[i], members[i:i:i+1]
	}
	for i, r := range relations {
		r.Stratum = strata[component[i]]
		r.Stratum.Relations = append(r.Stratum.Relations, r)
	}
	for _, edge := range edges {
		if component[edge.From] == component[edge.To] {
			strata[component[edge.From]].Recursive = true
		}
	}
	return strata
}

// untilStable updates each relation, and again those that read one for which update reports a change.
func (s *Stratum) untilStable(update func(*Relation) (changed bool)) {
	if !s.Recursive {
		update(s.Relations[0])
		return
	}
	readers := s.readers()
	worklist(s.Relations, func(r *Relation, again func(...*Relation)) {
		if update(r) {
			again(readers[r]...)
		}
	})
}

func (s *Stratum) readers() map[*Relation][]*Relation {
	readers := map[*Relation][]*Relation{}
	for _, r := range s.Relations {
		for use := range r.Dependencies() {
			readers[use.On] = append(readers[use.On], r)
		}
	}
	return readers
}

// worklist visits some items, and then those that a visit asks for again.
func worklist[T comparable](items []T, visit func(item T, again func(...T))) {
	var queue []T
	queued := map[T]bool{}
	again := func(items ...T) {
		for _, item := range items {
			if !queued[item] {
				queue, queued[item] = append(queue, item), true
			}
		}
	}
	for again(items...); len(queue) > 0; queue = queue[1:] {
		queued[queue[0]] = false
		visit(queue[0], again)
	}
}
