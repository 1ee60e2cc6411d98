package value

// Range gives consecutive ids to things that the host has already numbered, such as a module's
// instructions. Nothing is stored for each, and they are spelled only for output.
type Range struct {
	Count int
	// Rank orders ranges in output and must differ between them; within one, the index does.
	// Spelled entities come after all ranges.
	Rank  int
	Spell func(index int) string

	first ID
}

// Reserve gives the range its ids and returns the first.
func (t *Table) Reserve(r *Range) ID {
	t.grow.Lock()
	defer t.grow.Unlock()
	r.first = t.addPages(&page{class: class{kind: Entity}, spread: r}, (r.Count+pageSize-1)/pageSize)
	return r.first
}

// RangeOf returns the range that holds an id and the index there, or nil.
func (t *Table) RangeOf(id ID) (r *Range, index int) {
	if id < firstPaged {
		return nil, 0
	}
	if p, _ := t.locate(id); p.spread != nil {
		return p.spread, int(id - p.spread.first)
	}
	return nil, 0
}

// Entity returns the entity of a spelling. One that Lookup does not find equals no other.
func (t *Table) Entity(spelling string) (id ID, found bool, err error) {
	if t.Lookup != nil {
		id, err = t.Lookup(spelling)
	}
	if id == None {
		return t.Spelled(spelling), false, err
	}
	return id, true, err
}
