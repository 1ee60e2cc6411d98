// Package splice changes a text in some places and keeps every other byte.
// It knows lines and line ends, but no language.
package splice

import (
	"cmp"
	"slices"
	"sort"
	"unsafe"
)

// Edit puts Text in the place of the bytes from Start to End.
type Edit struct {
	Start, End int
	Text       string
	// Removal marks an edit that only takes something away, and so agrees with the removal of more.
	Removal bool
	// Cosmetic marks an edit that changes no meaning, such as a new number for a value.
	Cosmetic bool
	// Class is a label of the caller's. Removals of different classes merge into one of class 0.
	Class uint8
	// Origin tells the caller where the edit came from.
	Origin int32
}

// Clash is two edits that cannot both be made.
type Clash struct{ First, Second Edit }

// Arrange sorts edits by place, leaves out those that another implies, and finds those that overlap.
// Insertions at one place keep their order, and come before an edit of the bytes that start there.
func Arrange(edits []Edit) (arranged []Edit, clashes []Clash) {
	arranged = make([]Edit, 0, len(edits))
	for _, key := range sortedKeys(edits) {
		edit := edits[uint32(key)]
		if len(arranged) == 0 || edit.Start >= arranged[len(arranged)-1].End {
			arranged = append(arranged, edit)
			continue
		}
		switch last := &arranged[len(arranged)-1]; {
		case last.Removal && edit.Removal:
			last.End = max(last.End, edit.End)
			if last.Class != edit.Class {
				last.Class = 0
			}
		case last.Start != edit.Start || last.End != edit.End || last.Text != edit.Text:
			clashes = append(clashes, Clash{*last, edit})
		}
	}
	return arranged, clashes
}

// sortedKeys returns the start of each edit in the upper half of a number and its index in the lower,
// since numbers sort much faster than edits. Of those with one start, insertions come first and then the longest.
func sortedKeys(edits []Edit) []uint64 {
	keys := make([]uint64, len(edits))
	for i, edit := range edits {
		keys[i] = uint64(edit.Start)<<32 | uint64(i)
	}
	slices.Sort(keys)
	rank := func(key uint64) uint32 { return uint32(edits[uint32(key)].Start - edits[uint32(key)].End) }
	for first, end := 0, 1; first < len(keys); end++ {
		if end == len(keys) || keys[end]>>32 != keys[first]>>32 {
			slices.SortStableFunc(keys[first:end], func(a, b uint64) int { return cmp.Compare(rank(a), rank(b)) })
			first = end
		}
	}
	return keys
}

// Apply returns the text with arranged edits made.
func Apply(text string, edits []Edit) string {
	if len(edits) == 0 {
		return text
	}
	return NewDraft(text, edits).Text()
}

// Draft is an edited text from which more can be taken without another copy.
type Draft []byte

// NewDraft makes arranged edits in a copy of a text.
func NewDraft(text string, edits []Edit) Draft {
	size := len(text)
	for _, edit := range edits {
		size += len(edit.Text) - (edit.End - edit.Start)
	}
	return appendEdited(make(Draft, 0, size), text, edits)
}

// Text returns the draft's own bytes, which are valid until it shrinks.
func (d Draft) Text() string { return unsafe.String(unsafe.SliceData(d), len(d)) }

// Shrink makes arranged edits in place. None may write more than it replaces.
func (d Draft) Shrink(edits []Edit) Draft { return appendEdited(d[:0], d.Text(), edits) }

func appendEdited(out Draft, text string, edits []Edit) Draft {
	done := 0
	for _, edit := range edits {
		out, done = append(append(out, text[done:edit.Start]...), edit.Text...), edit.End
	}
	return append(out, text[done:]...)
}

// Moved returns arranged edits with the places that their texts have in the result of Apply.
func Moved(edits []Edit) []Edit {
	moved, shift := slices.Clone(edits), 0
	for i, edit := range edits {
		moved[i].Start = edit.Start + shift
		moved[i].End = moved[i].Start + len(edit.Text)
		shift = moved[i].End - edit.End
	}
	return moved
}

// Follow moves arranged edits to their places after some others are made in the same text.
// A place inside one of those moves to its start.
func Follow(edits, others []Edit) {
	shift := 0
	follow := func(offset int) int {
		for ; len(others) > 0 && others[0].End <= offset; others = others[1:] {
			shift += len(others[0].Text) - (others[0].End - others[0].Start)
		}
		if len(others) > 0 {
			offset = min(offset, others[0].Start)
		}
		return offset + shift
	}
	for i, edit := range edits {
		edits[i].Start = follow(edit.Start)
		edits[i].End = follow(edit.End)
	}
}

// Within returns the arranged edits that touch the bytes from start to end, or their edges.
func Within(edits []Edit, start, end int) []Edit {
	edits = edits[sort.Search(len(edits), func(i int) bool { return edits[i].End >= start }):]
	return edits[:sort.Search(len(edits), func(i int) bool { return edits[i].Start > end })]
}
