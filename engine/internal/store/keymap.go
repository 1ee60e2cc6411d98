package store

import "github.com/irdl/irdl/engine/value"

// KeyMap maps rows of one width to numbers above 0. A key of one column is an array index;
// wider ones are hashed.
type KeyMap struct {
	width   int
	direct  directory
	entries []value.ID // a key and its number; an empty entry starts with 0
	mask    uint32
	count   uint32
}

// NewKeyMap returns an empty map.
func NewKeyMap(width int) *KeyMap { return &KeyMap{width: width} }

func hash(row []value.ID) uint32 {
	h := uint64(0)
	for _, id := range row {
		h = (h<<29 | h>>35 + uint64(id)) * 0x9E3779B97F4A7C15
	}
	return uint32(h >> 32)
}

// HasPrefix reports whether an entry starts with a row. It is quicker than a call to compare
// memory for the few columns that rows have.
func HasPrefix(entry, row []value.ID) bool {
	entry = entry[:len(row)]
	for i, id := range row {
		if entry[i] != id {
			return false
		}
	}
	return true
}

// probe returns the entry of an open-addressed table that holds a key, or the empty one where it belongs.
func probe(entries []value.ID, stride int, mask uint32, key []value.ID) []value.ID {
	for at := hash(key) & mask; ; at = (at + 1) & mask {
		if entry := entries[int(at)*stride:]; entry[0] == 0 || HasPrefix(entry, key) {
			return entry
		}
	}
}

func only(key []value.ID) value.ID {
	if len(key) == 0 {
		return 0
	}
	return key[0]
}

// Get returns a key's number, or 0.
func (m *KeyMap) Get(key []value.ID) value.ID {
	if m.width < 2 {
		return m.direct.get(only(key))
	}
	if m.count == 0 {
		return 0
	}
	return probe(m.entries, m.width+1, m.mask, key)[m.width]
}

// Slot returns the place of a key's number, which the caller sets if it is 0.
// It is valid until the next call.
func (m *KeyMap) Slot(key []value.ID) *value.ID {
	if m.width < 2 {
		return m.direct.slot(only(key))
	}
	if m.count >= m.mask-m.mask/3 {
		m.resize(max(16, 2*(m.mask+1)))
	}
	entry := probe(m.entries, m.width+1, m.mask, key)
	if entry[0] == 0 {
		copyRow(entry, key)
		m.count++
	}
	return &entry[m.width]
}

func copyRow(to, row []value.ID) {
	to = to[:len(row)]
	for i := range row { //nolint:staticcheck // copy calls memmove, which is slower for a few words
		to[i] = row[i]
	}
}

func (m *KeyMap) resize(capacity uint32) {
	old, stride := m.entries, m.width+1
	m.entries, m.mask = touched(int(capacity)*stride), capacity-1
	for ; len(old) > 0; old = old[stride:] {
		if old[0] != 0 {
			copyRow(probe(m.entries, stride, m.mask, old[:m.width]), old[:stride])
		}
	}
}

// Reset empties the map in time proportional to its keys.
func (m *KeyMap) Reset() {
	if m.mask > 16*m.count+64 {
		m.entries, m.mask = nil, 0
	}
	clear(m.entries)
	m.direct.reset()
	m.count = 0
}
