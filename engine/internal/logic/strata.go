package logic

import (
	"encoding/binary"
	"hash/maphash"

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

var fingerprintSeed = maphash.MakeSeed()

// fingerprint hashes all that decides each relation's rows, and nothing of where it is written.
// Only those of relations with one name are ever compared, so 64 bits are plenty.
func fingerprint(strata []*Stratum) {
	var text []byte
	for _, stratum := range strata {
		text = text[:0]
		for _, r := range stratum.Relations {
			text = describe(text, r)
		}
		sum := maphash.Bytes(fingerprintSeed, text)
		for _, r := range stratum.Relations {
			r.Fingerprint = sum
		}
	}
}

func appendNumbers[Number ~uint64 | ~int](text []byte, numbers ...Number) []byte {
	text = append(text, byte(len(numbers)))
	for _, number := range numbers {
		text = binary.LittleEndian.AppendUint64(text, uint64(number))
	}
	return text
}

func appendFlags(text []byte, flags ...bool) []byte {
	for _, flag := range flags {
		if text = append(text, 0); flag {
			text[len(text)-1] = 1
		}
	}
	return text
}

func appendTexts(text []byte, texts ...string) []byte {
	for _, next := range texts {
		text = append(binary.LittleEndian.AppendUint32(text, uint32(len(next))), next...)
	}
	return text
}

func describe(text []byte, r *Relation) []byte {
	text = appendTexts(text, "relation", r.Name)
	text = appendFlags(appendNumbers(appendNumbers(text, r.Types...), r.Modes...), r.Declared, r.Supplied, r.Escaped)
	for _, operand := range r.Operands() {
		text = appendUse(text, operand)
	}
	if r.Lattice != nil {
		for _, merge := range r.Lattice.Merges {
			text = appendFlags(appendNumbers(text, merge.Column, merge.WidenAfter, merge.Rounds), merge.Widen != nil)
			if merge.Native != nil {
				text = appendTexts(text, merge.Native.Name)
			}
		}
	}
	for _, s := range r.shapes {
		if text = append(text, ':'); s != nil {
			text = append(text, s.signature()...)
		}
	}
	if r.Graph != nil {
		text = appendTexts(text, r.Graph.Operator)
	}
	if r.Group != nil {
		for _, reducer := range r.Group.Reducers {
			text = appendTexts(text, reducer.Name, reducer.Detail)
		}
	}
	for _, rules := range [...][]*Rule{r.Facts, r.Rules} {
		for _, rule := range rules {
			text = appendTerms(append(text, "rule"...), rule.Head)
			for _, p := range rule.Body {
				if text = appendFlags(text, p.Negated, p.Relation != nil); p.Op != nil {
					text = appendTexts(append(text, byte(p.Pattern)), p.Op.Name, p.Op.Detail)
				} else if p.Relation != nil {
					text = appendUse(text, p.Relation)
				}
				text = appendTerms(text, p.Args)
			}
		}
	}
	return text
}

func appendUse(text []byte, r *Relation) []byte {
	return binary.LittleEndian.AppendUint64(appendTexts(text, r.Name), r.Fingerprint)
}

func appendTerms(text []byte, terms []Term) []byte {
	text = append(text, '(')
	for i := range terms {
		if c := terms[i].Constant; c != nil {
			text = binary.LittleEndian.AppendUint64(append(appendFlags(text, c.Entity), byte(c.Value.Type)), uint64(c.Value.NumValue))
			text = appendTerms(appendTexts(text, c.Value.Symbol), c.Items)
		} else {
			text = append(text, '?', byte(terms[i].Variable), byte(terms[i].Variable>>8))
		}
	}
	return append(text, ')')
}
