package store

import "github.com/irdl/irdl/engine/value"

// KeyMap maps rows of one width to numbers above 0. A key of one column is an array index.
type KeyMap struct{ wideMap }

// NewKeyMap returns an empty map. overflow is as in Shape.
func NewKeyMap(width int, overflow func()) KeyMap {
	return KeyMap{wideMap{buckets: arena{stride: width, overflow: overflow}}}
}

func only(key []value.ID) value.ID {
	if len(key) == 0 {
		return 0
	}
	return key[0]
}

// Get returns a key's number, or 0.
func (m *KeyMap) Get(key []value.ID) value.ID {
	if len(key) < 2 {
		return m.keys.get(only(key))
	}
	if entry := m.get(key[0], key[1:]); entry != nil {
		return entry[len(key)-1]
	}
	return 0
}

// Slot returns the place of a key's number, which the caller sets if it is 0.
// It is valid until the next call.
func (m *KeyMap) Slot(key []value.ID) *value.ID {
	if len(key) < 2 {
		return m.keys.slot(only(key))
	}
	entry, _ := m.insert(key[0], key[1:])
	return &entry[len(key)-1]
}

// Warm prepares for looking up a batch of rows by some of their columns.
func (m *KeyMap) Warm(rows []value.ID, width int, key []int) { m.warm(rows, width, key) }
