package store

import "github.com/irdl/irdl/engine/value"

// Lists holds many growing lists of numbers below 2³¹.
type Lists struct{ buckets arena }

// List is one of some Lists. The zero List is empty, and one with a single item holds it in itself.
type List value.ID

// NewLists returns room for lists. overflow is as in Shape.
func NewLists(overflow func()) Lists { return Lists{arena{stride: 1, overflow: overflow}} }

// Append adds an item to a list, and returns the list's length.
func (l *Lists) Append(list *List, item value.ID) int {
	address := (*value.ID)(list)
	switch single := *address; {
	case single == 0:
		*address = item | singleFlag
		return 1
	case single&singleFlag != 0:
		var bucket []value.ID
		*address, bucket = l.buckets.allocate(1)
		bucket[0], bucket[header], bucket[header+1] = 2, single&^singleFlag, item
		return 2
	}
	l.buckets.push(address)[0] = item
	return int(l.buckets.at(*address)[0])
}

// Items returns those of a list, until it next changes. A single one is put in room.
func (l *Lists) Items(list List, room *[1]value.ID) []value.ID {
	switch {
	case list == 0:
		return nil
	case list&singleFlag != 0:
		room[0] = value.ID(list &^ singleFlag)
		return room[:]
	}
	bucket := l.buckets.at(value.ID(list))
	return bucket[header : header+bucket[0]]
}

// Clear empties a list.
func (l *Lists) Clear(list *List) {
	if *list != 0 && *list&singleFlag == 0 {
		l.buckets.release(value.ID(*list))
	}
	*list = 0
}
