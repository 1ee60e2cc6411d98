// Package coder saves data in a form that is read in place, record by record.
// One walk both writes and reads each type, so the two cannot disagree.
package coder

import "encoding/binary"

// Coder writes values or reads them. It reads only what the same build has written, and so checks nothing.
type Coder struct {
	saved string
	at    int
	*writer
}

type writer struct {
	done, open []byte // the finished records, and the one being written
	places     map[string]Record
}

// Record is the place of some values that are read together.
type Record uint32

const recordSize = 4

// Write returns the saved form of what a walk visits.
func Write(walk func(*Coder)) string {
	c := &Coder{writer: &writer{places: map[string]Record{}}}
	var root Record
	c.Apart(&root, func() { walk(c) })
	return string(binary.LittleEndian.AppendUint32(c.done, uint32(root)))
}

// Read returns a coder for the walk that was given to Write.
func Read(saved string) Coder {
	return Coder{saved: saved, at: int(Table(saved[len(saved)-recordSize:]).At(0))}
}

// Writing reports whether the walk finds its values in place, rather than gets them from the coder.
func (c *Coder) Writing() bool { return c.writer != nil }

// Apart writes a record of its own, or reads one, and then goes on where it was.
func (c *Coder) Apart(record *Record, walk func()) {
	if !c.Writing() {
		back := c.at
		c.at = int(*record)
		walk()
		c.at = back
		return
	}
	outer := c.open
	c.open = nil
	walk()
	*record, c.open = c.store(string(c.open)), outer
}

// store keeps equal bytes once.
func (w *writer) store(bytes string) Record {
	place, known := w.places[bytes]
	if !known {
		place = Record(len(w.done))
		w.places[bytes], w.done = place, append(w.done, bytes...)
	}
	return place
}

// Integer is a type that Number takes.
type Integer interface {
	~int | ~int32 | ~int64 | ~uint8 | ~uint32 | ~uint64
}

// Number codes an integer. A negative one takes ten bytes.
func Number[N Integer](c *Coder, n *N) {
	if c.Writing() {
		c.open = binary.AppendUvarint(c.open, uint64(*n))
	} else {
		*n = N(c.next())
	}
}

func (c *Coder) next() (n uint64) {
	for shift := 0; ; shift += 7 {
		b := c.saved[c.at]
		c.at++
		if n |= uint64(b&0x7f) << (shift & 63); b < 0x80 {
			return n
		}
	}
}

// Count writes a number and returns it, or ignores it and returns the one that it reads.
func (c *Coder) Count(n int) int {
	if !c.Writing() {
		return int(c.next())
	}
	c.open = binary.AppendUvarint(c.open, uint64(n))
	return n
}

// Step is Count for a number that may be negative.
func (c *Coder) Step(n int) int {
	folded := c.Count(n<<1 ^ n>>63)
	return folded>>1 ^ -(folded & 1)
}

// If is Count for a truth value.
func (c *Coder) If(holds bool) bool {
	c.Flags(&holds)
	return holds
}

// Flags codes truth values, seven to the byte.
func (c *Coder) Flags(flags ...*bool) {
	if !c.Writing() {
		bits := c.next()
		for i, flag := range flags {
			*flag = bits>>i&1 != 0
		}
		return
	}
	bits := 0
	for i, flag := range flags {
		if *flag {
			bits |= 1 << i
		}
	}
	c.Count(bits)
}

// Text codes a string. One that is read is a part of the saved form.
func Text[S ~string](c *Coder, text *S) {
	switch length := c.Count(len(*text)); {
	case length == 0:
	case c.Writing():
		c.Count(int(c.store(string(*text))))
	default:
		*text = S(c.saved[c.next():][:length])
	}
}

// Slab allocates many short slices at once. The zero Slab is ready to use.
type Slab[Item any] struct {
	free []Item
	made int
}

// Take returns new items.
func (s *Slab[Item]) Take(n int) []Item {
	if len(s.free) < n {
		s.free = make([]Item, max(n, min(s.made/2, 1024), 8))
		s.made += len(s.free)
		clear(s.free) // a fresh page that is read before it is written faults twice
	}
	taken := s.free[:n:n]
	s.free = s.free[n:]
	return taken
}

// Items codes the length of a list, and returns its items for the walk to visit. An empty list is read as nil.
func (s *Slab[Item]) Items(c *Coder, list *[]Item) []Item {
	if n := c.Count(len(*list)); n > 0 && !c.Writing() {
		*list = s.Take(n)
	}
	return *list
}

// List codes a list that is too rare for a Slab.
func List[Item any](c *Coder, list *[]Item, walk func(*Item)) {
	if n := c.Count(len(*list)); n > 0 && !c.Writing() {
		*list = make([]Item, n)
	}
	for i := range *list {
		walk(&(*list)[i])
	}
}

// Optional codes what a pointer may point to.
func Optional[Item any](c *Coder, item **Item, walk func(*Item)) {
	if c.If(*item != nil) {
		if !c.Writing() {
			*item = new(Item)
		}
		walk(*item)
	}
}
