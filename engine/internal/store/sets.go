package store

import (
	"slices"

	"github.com/irdl/irdl/engine/internal/columns"
	"github.com/irdl/irdl/engine/internal/sets"
	"github.com/irdl/irdl/engine/value"
)

// Sets is a family of sets whose members are rows of one width. It numbers those densely, however far apart their ids are.
type Sets struct {
	*sets.Family
	width    int
	numbers  KeyMap     // from 1
	members  []value.ID // by number
	overflow func()
}

// NewSets returns sets without members. overflow is as in Shape.
func NewSets(width int, overflow func()) *Sets {
	return &Sets{Family: sets.NewFamily(overflow), width: width, numbers: NewKeyMap(width, overflow), overflow: overflow}
}

// Universe returns all members that have a number, end to end and in that order.
func (s *Sets) Universe() []value.ID { return s.members }

// Single returns the set of one member, which it numbers if it is new.
func (s *Sets) Single(member []value.ID) sets.Set {
	number := s.numbers.Get(member)
	if number == 0 {
		s.members = append(s.members, member...)
		number = value.ID(len(s.members) / s.width)
		*s.numbers.Slot(member) = number
	}
	return sets.Single(uint32(number - 1))
}

// Known is Single for a member that has a number. For another it returns the empty set.
func (s *Sets) Known(member []value.ID) sets.Set {
	if number := s.numbers.Get(member); number != 0 {
		return sets.Single(uint32(number - 1))
	}
	return sets.Empty
}

// Number numbers some members in the order given. Sets are smallest where members that go together are neighbours.
func (s *Sets) Number(members []value.ID) {
	for member := range slices.Chunk(members, s.width) {
		s.Single(member)
	}
}

// Follow gives members the numbers that other sets have given them, so that those can be copied word by word.
// These sets must have no numbers of their own yet.
func (s *Sets) Follow(other *Sets) { s.Number(other.members[len(s.members):]) }

// Holds reports whether a set has a member.
func (s *Sets) Holds(set sets.Set, member []value.ID) bool {
	number := s.numbers.Get(member)
	return number != 0 && s.Has(set, uint32(number-1))
}

// Expand appends the members of a set, end to end.
func (s *Sets) Expand(set sets.Set, to []value.ID) []value.ID {
	start, count := len(to), s.Count(set)
	to = s.Members(set, slices.Grow(to, count*s.width))[:start+count*s.width]
	numbers := to[start : start+count]
	if s.width == 1 {
		for i, number := range numbers {
			numbers[i] = s.members[number]
		}
		return to
	}
	for i, number := range slices.Backward(numbers) {
		copyRow(to[start+i*s.width:], s.member(uint32(number)))
	}
	return to
}

func (s *Sets) member(number uint32) []value.ID { return s.members[int(number)*s.width:][:s.width] }

// Copier returns a function that gives the name here of each set of others that these follow.
func (s *Sets) Copier(other *Sets) func(sets.Set) sets.Set {
	return once(func(set sets.Set) sets.Set { return s.Copy(other.Family, set) })
}

// importer is Copier for any other sets.
func (s *Sets) importer(other *Sets) func(sets.Set) sets.Set {
	if common := min(len(s.members), len(other.members)); slices.Equal(s.members[:common], other.members[:common]) {
		s.Number(other.members[common:])
		return s.Copier(other)
	}
	var members, singles []value.ID
	return once(func(set sets.Set) sets.Set {
		members, singles = other.Expand(set, members[:0]), singles[:0]
		for member := range slices.Chunk(members, s.width) {
			singles = append(singles, s.Single(member))
		}
		return s.UnionOf(singles)
	})
}

func once(convert func(sets.Set) sets.Set) func(sets.Set) sets.Set {
	converted := map[sets.Set]sets.Set{}
	return func(set sets.Set) sets.Set {
		if converted[set] == sets.Empty {
			converted[set] = convert(set)
		}
		return converted[set]
	}
}

// Folded has a set for each value of some key columns.
type Folded struct {
	// Heads has the keys and the set, end to end.
	Heads  []value.ID
	groups KeyMap
}

// Of returns the set of a key.
func (f *Folded) Of(key []value.ID) sets.Set {
	if group := int(f.groups.Get(key)); group != 0 {
		return f.Heads[group*(len(key)+1)-1]
	}
	return sets.Empty
}

// Fold gathers some columns of a complete table into a set for each value of some others.
func (s *Sets) Fold(t *Table, keys, members []int) *Folded {
	var room [columns.Max]value.ID
	setOf := func(row []value.ID) sets.Set { return s.Single(Project(row, members, &room)) }
	if f := t.factors; f != nil && slices.Equal(f.Members, members) {
		imported := s.importer(f.Sets)
		t, keys, setOf = f.Heads, f.InHeads(keys), func(head []value.ID) sets.Set { return imported(head[len(f.Keys)]) }
	}
	return s.gather(t.Blocks(), t.width, keys, setOf)
}

// FoldPart is Fold for a table that has only a part of each member. A row stands for all rows of whole that agree with it there.
func (s *Sets) FoldPart(t *Table, keys, members []int, whole *Table, part []int) *Folded {
	var room [columns.Max]value.ID
	agreeing := s.Fold(whole, part, columns.All(s.width).List())
	setOf := func(row []value.ID) sets.Set { return agreeing.Of(Project(row, members, &room)) }
	var rows []value.ID
	for row := range Rows(t.Blocks(), t.width) {
		if setOf(row) != sets.Empty {
			rows = append(rows, row...)
		}
	}
	return s.gather([][]value.ID{rows}, t.width, keys, setOf)
}

// gather unites the sets of all rows that have the same keys. No row's set may be empty.
func (s *Sets) gather(blocks [][]value.ID, rowWidth int, keys []int, setOf func(row []value.ID) sets.Set) *Folded {
	folded := &Folded{groups: NewKeyMap(len(keys), s.overflow)}
	groups, starts := numberGroups(&folded.groups, blocks, rowWidth, keys)
	accumulate(starts)
	width, parts := len(keys)+1, make([]sets.Set, len(groups))
	folded.Heads = make([]value.ID, (len(starts)-3)*width)
	for row := range Rows(blocks, rowWidth) {
		group := groups[0]
		for k, column := range keys {
			folded.Heads[int(group-1)*width+k] = row[column]
		}
		parts[starts[group+1]], groups = setOf(row), groups[1:]
		starts[group+1]++
	}
	for group := 1; group*width <= len(folded.Heads); group++ {
		folded.Heads[group*width-1] = s.UnionOf(parts[starts[group]:starts[group+1]])
	}
	return folded
}
