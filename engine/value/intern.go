package value

import (
	"strings"
	"sync"
)

const (
	multiplier = 0x9E3779B97F4A7C15
	shardBits  = 6
	shardCount = 1 << shardBits
	// idRun is how many ids a shard takes from the table at once.
	idRun    = 16
	maxChunk = 1 << 16
)

// shard is one lock's share of the constants: a hash table without pointers, and the memory
// that their texts and items are cut from.
type shard struct {
	sync.Mutex
	entries []entry
	count   int
	next    [kindCount]ID
	text    strings.Builder
	items   []ID
	_       [64]byte // keeps neighbours off one cache line
}

type entry struct {
	hash uint32
	id   ID
}

// intern returns the id of the constant that same recognises, after store has made it if it is new.
// Without store, a new one is None.
func (t *Table) intern(kind Kind, hash uint64, same func(p *page, slot int) bool, store func(s *shard, p *page, slot int)) ID {
	number, short := hash>>(64-shardBits), uint32(hash>>(32-shardBits))
	wanted := func(id ID) bool {
		p, slot := t.locate(id)
		return p.kind == kind && same(p, slot)
	}
	if t.base != nil && t.base.shards[number].count > 0 {
		if id := t.base.shards[number].probe(short, wanted).id; id != None {
			return id
		}
	}
	s := &t.shards[number]
	s.Lock()
	if 3*s.count >= 2*len(s.entries) {
		s.grow()
	}
	found := s.probe(short, wanted)
	if found.id == None && store != nil {
		if s.next[kind]%idRun == 0 {
			s.next[kind] = t.takeIDs(kind)
		}
		*found = entry{short, s.next[kind]}
		s.next[kind]++
		s.count++
		p, slot := t.locate(found.id)
		store(s, p, slot)
	}
	id := found.id
	s.Unlock()
	return id
}

func (s *shard) probe(hash uint32, same func(ID) bool) *entry {
	// The high bits of a product are the well-mixed ones.
	for at := int(uint64(hash) * uint64(len(s.entries)) >> 32); ; at = (at + 1) & (len(s.entries) - 1) {
		if e := &s.entries[at]; e.id == None || e.hash == hash && same(e.id) {
			return e
		}
	}
}

func (s *shard) grow() {
	old := s.entries
	s.entries = make([]entry, max(16, 2*len(old)))
	for at := 0; at < len(s.entries); at += 512 {
		s.entries[at].id = None // a fresh page that is read first would fault twice
	}
	for _, e := range old {
		if e.id != None {
			*s.probe(e.hash, func(ID) bool { return false }) = e
		}
	}
}

func (t *Table) takeIDs(kind Kind) ID {
	t.grow.Lock()
	defer t.grow.Unlock()
	if t.next[kind]%pageSize == 0 {
		p := &page{kind: kind}
		switch {
		case kind < Entity:
			p.bits = make([]int64, pageSize)
		case kind < Pair:
			p.texts = make([]string, pageSize)
		default:
			p.items, p.shapes = make([][]ID, pageSize), make([]shape, pageSize)
		}
		t.next[kind] = t.addPages(p, 1)
	}
	t.next[kind] += idRun
	return t.next[kind] - idRun
}

// reserveText makes room for some bytes. Strings that were cut from the builder never change.
func (s *shard) reserveText(length int) (start int) {
	if size := s.text.Cap(); size-s.text.Len() < length {
		s.text.Reset()
		s.text.Grow(max(length, min(2*size+64, maxChunk)))
	}
	return s.text.Len()
}

func (s *shard) keepText(text string) string {
	start := s.reserveText(len(text))
	s.text.WriteString(text)
	return s.text.String()[start:]
}

func (s *shard) keepBytes(text []byte) string {
	start := s.reserveText(len(text))
	s.text.Write(text)
	return s.text.String()[start:]
}

func (s *shard) keepItems(items []ID) []ID {
	if cap(s.items)-len(s.items) < len(items) {
		s.items = make([]ID, 0, max(len(items), min(2*cap(s.items)+16, maxChunk/4)))
	}
	s.items = append(s.items, items...)
	return s.items[len(s.items)-len(items) : len(s.items) : len(s.items)]
}
