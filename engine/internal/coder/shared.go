package coder

import "encoding/binary"

// Table lists records, any of which can be read without the others.
type Table string

// NewTable returns the table of some records.
func NewTable(records []Record) Table {
	var table []byte
	for _, record := range records {
		table = binary.LittleEndian.AppendUint32(table, uint32(record))
	}
	return Table(table)
}

// Len returns the number of records.
func (t Table) Len() int { return len(t) / recordSize }

// At returns one of the records.
func (t Table) At(index int) Record {
	return Record(binary.LittleEndian.Uint32([]byte(t[index*recordSize:][:recordSize])))
}

// Shared codes the objects of one type that have several pointers to them, perhaps in cycles.
// Each is read once, when a pointer first leads to it.
type Shared[Object any] struct {
	// Walk visits the fields of an object.
	Walk func(*Object)

	objects []*Object
	table   Table
	slab    Slab[Object]
	numbers map[*Object]int
}

// Number returns the number under which an object is written. The first is 0.
func (s *Shared[Object]) Number(object *Object) int {
	if _, known := s.numbers[object]; !known {
		if s.numbers == nil {
			s.numbers = map[*Object]int{}
		}
		s.numbers[object], s.objects = len(s.objects), append(s.objects, object)
	}
	return s.numbers[object]
}

// Finish writes the objects that have a number, and those that they lead to.
func (s *Shared[Object]) Finish(c *Coder) Table {
	var records []Record
	for len(records) < len(s.objects) {
		var record Record
		c.Apart(&record, func() { s.Walk(s.objects[len(records)]) })
		records = append(records, record)
	}
	return NewTable(records)
}

// Open prepares to read what Finish wrote. The first objects are given, and are not read.
func (s *Shared[Object]) Open(table Table, given ...*Object) {
	s.table, s.objects = table, make([]*Object, table.Len())
	copy(s.objects, given)
}

// Follow prepares to go on reading from where another is, independently of it.
func (s *Shared[Object]) Follow(other *Shared[Object]) { s.Open(other.table, other.objects...) }

// At reads the object of a number.
func (s *Shared[Object]) At(c *Coder, number int) *Object {
	if s.objects[number] == nil {
		object, record := &s.slab.Take(1)[0], s.table.At(number)
		s.objects[number] = object
		c.Apart(&record, func() { s.Walk(object) })
	}
	return s.objects[number]
}

// Code codes a pointer, which may be nil.
func (s *Shared[Object]) Code(c *Coder, object **Object) {
	switch {
	case !c.Writing():
		if number := c.next(); number > 0 {
			*object = s.At(c, int(number)-1)
		}
	case *object == nil:
		c.Count(0)
	default:
		c.Count(s.Number(*object) + 1)
	}
}
