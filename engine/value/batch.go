package value

import "hash/maphash"

// In a large table each search waits for memory. Those of a batch can wait together.
const overlapped = 32

// Texts is several strings, end to end.
type Texts struct {
	Bytes []byte
	Ends  []int
}

func (x *Texts) at(i int) []byte {
	if i == 0 {
		return x.Bytes[:x.Ends[0]]
	}
	return x.Bytes[x.Ends[i-1]:x.Ends[i]]
}

// Strings is StringOf for each of some texts.
func (t *Table) Strings(texts *Texts, ids []ID) {
	t.internAll(ids[:len(texts.Ends)],
		func(i int) uint64 { return maphash.Bytes(t.seed, texts.at(i)) },
		func(i int, hash uint64) ID { return t.hashedString(texts.at(i), hash) })
}

// Composites is Composite for the items of several values of one length, end to end.
func (t *Table) Composites(kind Kind, items, ids []ID) {
	width := len(items) / len(ids)
	t.internAll(ids,
		func(i int) uint64 { return hashItems(kind, items[i*width:][:width]) },
		func(i int, hash uint64) ID { return t.hashedComposite(kind, items[i*width:][:width], false, hash) })
}

func (t *Table) internAll(ids []ID, hashOf func(i int) uint64, intern func(i int, hash uint64) ID) {
	var room [overlapped]uint64
	for first := 0; first < len(ids); first += overlapped {
		hashes := room[:min(overlapped, len(ids)-first)]
		for i := range hashes {
			hashes[i] = hashOf(first + i)
		}
		for _, hash := range hashes {
			number, short := split(hash)
			if table := t.entries[number].Load(); table != nil {
				(*table)[table.home(short)].Load()
			}
		}
		for i, hash := range hashes {
			ids[first+i] = intern(first+i, hash)
		}
	}
}
