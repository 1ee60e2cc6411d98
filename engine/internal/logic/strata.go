package logic

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"strconv"

	"github.com/irdl/irdl/engine/internal/graph"
)

// stratify gives each relation its stratum and returns the strata, each after those it depends on.
// Dependencies on relations outside the list are ignored.
func stratify(relations []*Relation) []*Stratum {
	number := make(map[*Relation]int32, len(relations))
	for i, r := range relations {
		number[r] = int32(i)
	}
	var edges []graph.Edge
	for i, r := range relations {
		for use := range r.Dependencies() {
			if to, listed := number[use.On]; listed {
				edges = append(edges, graph.Edge{From: int32(i), To: to})
			}
		}
	}
	component, count := graph.New(len(relations), edges).Components()
	strata := make([]*Stratum, count)
	for i := range strata {
		strata[i] = &Stratum{}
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

// fingerprint hashes all that decides each relation's rows, and nothing of where it is written.
func fingerprint(strata []*Stratum) {
	var text []byte
	for _, stratum := range strata {
		text = text[:0]
		for _, r := range stratum.Relations {
			text = describe(text, r)
		}
		sum := sha256.Sum256(text)
		for _, r := range stratum.Relations {
			r.Fingerprint = sum
		}
	}
}

func appendNumbers[Number ~uint64 | ~int](text []byte, numbers ...Number) []byte {
	text = binary.AppendUvarint(text, uint64(len(numbers)))
	for _, number := range numbers {
		text = binary.AppendUvarint(text, uint64(number))
	}
	return text
}

func appendFlags(text []byte, flags ...bool) []byte {
	for _, flag := range flags {
		text = strconv.AppendBool(text, flag)
	}
	return text
}

func describe(text []byte, r *Relation) []byte {
	text = append(append(text, "relation "...), r.Name...)
	text = appendFlags(appendNumbers(appendNumbers(text, r.Types...), r.Modes...), r.Declared, r.Supplied, r.Escaped)
	for use := range r.Dependencies() {
		text = append(append(text, use.On.Name...), use.On.Fingerprint[:]...)
	}
	if r.Lattice != nil {
		for _, merge := range r.Lattice.Merges {
			if text = fmt.Append(text, "merge", merge.Column, merge.Widen != nil, merge.WidenAfter, merge.Rounds); merge.Native != nil {
				text = append(text, merge.Native.Name...)
			}
		}
	}
	for _, s := range r.shapes {
		text = append(text, s.signature()...)
	}
	if r.Graph != nil {
		text = append(text, r.Graph.Operator...)
	}
	if r.Group != nil {
		for _, reducer := range r.Group.Reducers {
			text = append(append(text, reducer.Name...), reducer.Detail...)
		}
	}
	for _, rules := range [][]*Rule{r.Facts, r.Rules} {
		for _, rule := range rules {
			text = appendTerms(append(text, "rule"...), rule.Head)
			for _, p := range rule.Body {
				if text = appendFlags(text, p.Negated, p.Relation != nil); p.Op != nil {
					text = append(text, byte(p.Pattern))
					text = append(append(text, p.Op.Name...), p.Op.Detail...)
				}
				text = appendTerms(text, p.Args)
			}
		}
	}
	return text
}

func appendTerms(text []byte, terms []Term) []byte {
	text = append(text, '(')
	for _, term := range terms {
		if c := term.Constant; c != nil {
			text = strconv.AppendInt(append(strconv.AppendBool(text, c.Entity), byte(c.Value.Type)), c.Value.NumValue, 10)
			text = appendTerms(append(appendNumbers(text, len(c.Value.Symbol)), c.Value.Symbol...), c.Items)
		} else {
			text = append(text, '?', byte(term.Variable), byte(term.Variable>>8))
		}
	}
	return append(text, ')')
}
