package logic

import (
	"encoding/binary"
	"hash/maphash"
)

// identify gives the relations of some strata, whose rules are final, their fingerprints.
func identify(strata []*Stratum) {
	for _, stratum := range strata {
		for _, r := range stratum.Relations {
			r.identity = stratum
		}
	}
}

// Keepable reports whether a relation has a fingerprint, by which a later run can tell that its table still holds.
func (r *Relation) Keepable() bool { return r.identity != nil }

// SameRules reports whether two relations of one name have equal rules and premises, perhaps in different programs.
func (r *Relation) SameRules(other *Relation) bool {
	return r.Keepable() && other.Keepable() && (r.identity == other.identity || r.identity.fingerprint() == other.identity.fingerprint())
}

var fingerprintSeed = maphash.MakeSeed()

// fingerprint hashes all that decides each relation's rows, and nothing of where it is written. Only those of relations
// with one name are ever compared, so 64 bits are plenty. A database that meets only one program needs none.
func (s *Stratum) fingerprint() uint64 {
	if s.hash.Load() == 0 {
		text := make([]byte, 0, 512)
		for _, r := range s.Relations {
			text = s.describe(text, r)
		}
		s.hash.Store(maphash.Bytes(fingerprintSeed, text) | 1)
	}
	return s.hash.Load()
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

func (s *Stratum) describe(text []byte, r *Relation) []byte {
	text = appendTexts(text, "relation", r.Name)
	text = appendFlags(appendNumbers(appendNumbers(text, r.Types...), r.Modes...), r.Declared, r.Supplied, r.Escaped)
	for _, operand := range r.Operands() {
		text = s.appendUse(text, operand)
	}
	if r.Lattice != nil {
		for _, merge := range r.Lattice.Merges {
			text = appendFlags(appendNumbers(text, merge.Column, merge.WidenAfter, merge.Rounds), merge.Widen != nil)
			if merge.Native != nil {
				text = appendTexts(text, merge.Native.Name)
			}
		}
	}
	for _, shape := range r.shapes {
		if text = append(text, ':'); shape != nil {
			text = append(text, shape.signature()...)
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
					text = s.appendUse(text, p.Relation)
				}
				text = appendTerms(text, p.Args)
			}
		}
	}
	return text
}

func (s *Stratum) appendUse(text []byte, r *Relation) []byte {
	if text = appendTexts(text, r.Name); r.identity == s {
		return text
	}
	return binary.LittleEndian.AppendUint64(text, r.identity.fingerprint())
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
