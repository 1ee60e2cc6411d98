package value

import "fmt"

// The limits of the values that rules build. Within them, all code may walk a value recursively.
const (
	// MaxDepth is how deep lists, pairs, maps and structs nest.
	MaxDepth = 20_000
	// MaxLength is about how many bytes a value takes when it is written out. Equal parts are
	// stored once, so a value of a few words can be too long to print.
	MaxLength = 64 << 20
)

// The errors for values past the limits.
var (
	ErrTooDeep = fmt.Errorf("this value nests more than %d deep, which is irdl's limit", MaxDepth)
	ErrTooLong = fmt.Errorf("this value takes more than %d MiB to write out, which is irdl's limit", MaxLength>>20)
)

// shape is what is known of a composite without walking it. Depth and length stop just past their limits.
type shape struct {
	length uint32
	depth  uint16
	isSet  bool
}

func (t *Table) measure(items []ID) shape {
	const itemLength = 4 // a short item and its separator
	length, depth := itemLength*len(items), 0
	for _, item := range items {
		if item < firstPaged {
			continue
		}
		if p, slot := t.locate(item); p.shapes != nil {
			length, depth = length+int(p.shapes[slot].length), max(depth, int(p.shapes[slot].depth))
		} else if p.texts != nil {
			length += len(p.texts[slot])
		}
	}
	if depth >= MaxDepth || length > MaxLength {
		t.oversized.Store(true)
	}
	return shape{length: uint32(min(length, MaxLength+1)), depth: uint16(min(depth, MaxDepth) + 1)}
}

// HasOversized reports whether CheckLimits fails for any constant of the table.
func (t *Table) HasOversized() bool { return t.oversized.Load() }

// CheckLimits returns an error for a pair, list, map or struct that is past MaxDepth or MaxLength.
func (t *Table) CheckLimits(id ID) error {
	if !t.HasOversized() || t.Kind(id) < Pair {
		return nil
	}
	switch p, slot := t.locate(id); {
	case p.shapes[slot].depth > MaxDepth:
		return ErrTooDeep
	case p.shapes[slot].length > MaxLength:
		return ErrTooLong
	}
	return nil
}
