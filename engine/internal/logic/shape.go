package logic

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strconv"

	"github.com/irdl/irdl/engine/internal/builtin"
	"github.com/irdl/irdl/engine/value"
)

// shape is a type that may say more than the kinds of its values. It has at most one of members, variants, parts and item.
type shape struct {
	name  string // as messages write it
	kinds builtin.Type
	// members are the only names that it allows. If order is set, it is an enumeration.
	members []string
	order   builtin.Order
	// variants are the shapes of which a value has one.
	variants []*shape
	// parts are those of a list, pair or struct of a fixed length, as value.Table.Items has them: a label is a part.
	parts  []*shape
	tag    *shape // the part that tells it from the other variants
	item   *shape // of a list of any length
	signed string // its signature, if that was saved
}

func (s *shape) isEnum() bool { return s != nil && s.order != nil }

// plain reports whether the kinds are all that a shape says.
func (s *shape) plain() bool {
	return s.members == nil && s.variants == nil && s.parts == nil && s.item == nil
}

// alternatives returns the shapes without variants of which a value has one.
func (s *shape) alternatives() (found []*shape) {
	if s.variants == nil {
		return []*shape{s}
	}
	for _, variant := range s.variants {
		found = append(found, variant.alternatives()...)
	}
	return found
}

// eitherOf returns the shape of the values that have one of some shapes.
func eitherOf(shapes []*shape) *shape {
	either := &shape{}
	for _, s := range shapes {
		if !slices.ContainsFunc(either.variants, s.same) {
			either.variants, either.kinds = append(either.variants, s), either.kinds|s.kinds
			if either.name += " or " + s.name; len(either.variants) == 1 {
				either.name = s.name
			}
		}
	}
	if len(either.variants) == 1 {
		return either.variants[0]
	}
	return either
}

func (s *shape) same(other *shape) bool {
	return s == other || s.plain() && other.plain() && s.kinds == other.kinds
}

// within reports whether all values of a shape surely have another.
func (s *shape) within(other *shape) bool {
	switch {
	case s == other || other.plain():
		return s.kinds&^other.kinds == 0
	case slices.Contains(other.variants, s):
		return true
	case s.item != nil && other.item != nil:
		return s.item.within(other.item)
	}
	return s.members != nil && !slices.ContainsFunc(s.members, func(member string) bool { return !other.hasName(member) })
}

func (s *shape) hasName(name string) bool {
	return slices.ContainsFunc(s.alternatives(), func(a *shape) bool {
		return a.kinds&builtin.Name != 0 && (a.members == nil || slices.Contains(a.members, name))
	})
}

var anyShape = &shape{name: "/any", kinds: builtin.Any}

// at returns the shape of a part. It has no kinds if no value has that part.
func (s *shape) at(p path) *shape {
	if p == "" {
		return s
	}
	// Each shape counts once at each step, or a union with two cases that hold itself would double them.
	found := []*shape{s}
	for p != "" {
		var step path
		var next []*shape
		step, p = p.split()
		for _, a := range eitherOf(found).alternatives() {
			if a.kinds&step.container() != 0 {
				next = append(next, slices.DeleteFunc(a.step(step), func(part *shape) bool { return slices.Contains(next, part) })...)
			}
		}
		found = next
	}
	return eitherOf(found)
}

func (s *shape) step(step path) (found []*shape) {
	label := string(step[1 : len(step)-1])
	for i, part := range s.parts {
		switch {
		case s.kinds == builtin.List && (label == "" || label == strconv.Itoa(i)),
			s.kinds == builtin.Pair && (step == first) == (i == 0),
			s.kinds == builtin.Struct && i%2 == 1 && (label == "" || label == s.parts[i-1].name):
			found = append(found, part)
		}
	}
	switch {
	case s.item != nil:
		return []*shape{s.item}
	case s.parts == nil:
		return []*shape{anyShape}
	}
	return found
}

// admits reports whether a value has the shape. A value does not know its sort of entity.
func (s *shape) admits(t *value.Table, id value.ID) bool { return s.admitsText(t, id, 0) }

// admitsText is admits if a string may also stand for values of some kinds.
func (s *shape) admitsText(t *value.Table, id value.ID, spelled builtin.Type) bool {
	switch items := t.Items(id); {
	case s.kinds&builtin.TypeOf(t.Kind(id)) == 0:
		return t.Kind(id) == value.String && s.kinds&spelled != 0
	case s.members != nil:
		return slices.Contains(s.members, t.Content(id))
	case s.variants != nil:
		return slices.ContainsFunc(s.variants, func(variant *shape) bool { return variant.admitsText(t, id, spelled) })
	case s.item != nil:
		return !slices.ContainsFunc(items, func(item value.ID) bool { return !s.item.admitsText(t, item, spelled) })
	default:
		return s.parts == nil || slices.EqualFunc(s.parts, items, func(part *shape, item value.ID) bool { return part.admitsText(t, item, spelled) })
	}
}

// withEntities passes to entity the strings of a value that stand where its own variant wants an entity.
func (s *shape) withEntities(t *value.Table, id value.ID, entity func(string, builtin.Type) value.ID) value.ID {
	if t.Kind(id) == value.String && onlyEntitiesSpell(s.kinds) {
		return entity(t.Content(id), s.kinds)
	}
	for _, a := range s.alternatives() {
		if items := slices.Clone(t.Items(id)); len(items) > 0 && !a.plain() && a.admitsText(t, id, builtin.Entity) {
			for i, item := range items {
				items[i] = partOf([]*shape{a}, i).withEntities(t, item, entity)
			}
			return t.Composite(t.Kind(id), items)
		}
	}
	return id
}

// signature hashes all that decides which values have a shape, for fingerprints.
func (s *shape) signature() string {
	if s != nil && s.signed != "" {
		return s.signed
	}
	var text []byte
	seen := map[*shape]int{nil: 0}
	var write func(s *shape)
	write = func(s *shape) {
		if number, known := seen[s]; known {
			text = fmt.Append(text, "#", number)
			return
		}
		seen[s], text = len(seen), fmt.Append(text, "(", s.kinds, s.members, len(s.variants))
		for _, inner := range slices.Concat(s.variants, s.parts, []*shape{s.item}) {
			write(inner)
		}
		text = append(text, ')')
	}
	write(s)
	digest := sha256.Sum256(text)
	return string(digest[:16])
}

// shapeOf returns the declared shape of a column, or nil if its kinds say all.
func (r *Relation) shapeOf(column int) *shape {
	if column >= len(r.shapes) {
		return nil
	}
	return r.shapes[column]
}

// Misfit returns the name of a column's declared type if a value of the right kind does not have it, and else "".
func (r *Relation) Misfit(t *value.Table, column int, id value.ID) string {
	if s := r.shapeOf(column); s != nil && !s.admits(t, id) {
		return s.name
	}
	return ""
}

// TypeName returns the type of a column as its declaration writes it, if that names a declared type, and else "".
func (r *Relation) TypeName(column int) string {
	if s := r.shapeOf(column); s != nil {
		return s.name
	}
	return ""
}
