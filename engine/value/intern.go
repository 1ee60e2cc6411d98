package value

import (
	"strings"
	"sync"
	"sync/atomic"
)

const (
	multiplier = 0x9E3779B97F4A7C15
	shardBits  = 6
	shardCount = 1 << shardBits
	// idRun is how many ids a shard takes from the table at once.
	idRun    = 16
	maxChunk = 1 << 16
)

// A class is the constants that share pages: those of one kind, and for short composites of one length too.
type class struct {
	kind  Kind
	width uint8 // the number of items, or 0 if it varies
}

// maxWidth is the most items that a composite keeps in its page. Longer ones have a slice.
const maxWidth = 6

func classOf(kind Kind, items []ID) class {
	if len(items) > maxWidth {
		return class{kind, 0}
	}
	return class{kind, uint8(len(items))}
}

// byClass has an id for each class.
type byClass [kindCount][maxWidth + 1]ID

func (b *byClass) of(c class) *ID { return &b[c.kind][c.width] }

// entries is a hash table without pointers. An entry is a hash in its high half and an id in its low one.
type entries []atomic.Uint64

// shard is one lock's share of the constants, and the memory that their texts and items are cut from.
// Only additions take the lock.
type shard struct {
	sync.Mutex
	count int
	next  byClass
	text  strings.Builder
	items []ID
	_     [64]byte // keeps neighbours off one cache line
}

func split(hash uint64) (shard int, rest uint32) {
	return int(hash >> (64 - shardBits)), uint32(hash >> (32 - shardBits))
}

// find returns the id of the constant that same recognises, or None.
func (t *Table) find(c class, hash uint64, same func(p *page, slot int) bool) ID {
	if t.base != nil {
		if id := t.base.find(c, hash, same); id != None {
			return id
		}
	}
	number, short := split(hash)
	table := t.entries[number].Load()
	if table == nil {
		return None
	}
	for at := table.home(short); ; at = table.after(at) {
		entry := (*table)[at].Load()
		if entry == 0 {
			return None
		}
		if uint32(entry>>32) == short {
			if p, slot := t.locate(ID(entry)); p.class == c && same(p, slot) {
				return ID(entry)
			}
		}
	}
}

// intern is find, but store makes a constant that is new.
func (t *Table) intern(c class, hash uint64, same func(p *page, slot int) bool, store func(s *shard, p *page, slot int)) ID {
	if id := t.find(c, hash, same); id != None {
		return id
	}
	number, short := split(hash)
	s := &t.shards[number]
	s.Lock()
	defer s.Unlock()
	if id := t.find(c, hash, same); id != None {
		return id
	}
	next := s.next.of(c)
	if *next%idRun == 0 {
		*next = t.takeIDs(c)
	}
	id := *next
	*next++
	s.count++
	p, slot := t.locate(id)
	store(s, p, slot)
	table := t.entries[number].Load()
	if table == nil || 3*s.count > 2*len(*table) {
		table = table.grown()
		t.entries[number].Store(table)
	}
	table.add(uint64(short)<<32 | uint64(id))
	return id
}

// home is where the search for a hash starts. The high bits of a product are the well-mixed ones.
func (e *entries) home(hash uint32) int { return int(uint64(hash) * uint64(len(*e)) >> 32) }

func (e *entries) after(at int) int { return (at + 1) & (len(*e) - 1) }

func (e *entries) add(entry uint64) {
	at := e.home(uint32(entry >> 32))
	for (*e)[at].Load() != 0 {
		at = e.after(at)
	}
	(*e)[at].Store(entry)
}

// grown returns a copy of twice the size. Searches that are under way go on in the old table.
func (e *entries) grown() *entries {
	var old entries
	if e != nil {
		old = *e
	}
	larger := make(entries, max(16, 2*len(old)))
	for at := 0; at < len(larger); at += 512 {
		larger[at].Store(0) // a fresh page that is read first would fault twice
	}
	for at := range old {
		if entry := old[at].Load(); entry != 0 {
			larger.add(entry)
		}
	}
	return &larger
}

func (t *Table) takeIDs(c class) ID {
	t.grow.Lock()
	defer t.grow.Unlock()
	next := t.next.of(c)
	if *next%pageSize == 0 {
		p := &page{class: c}
		switch {
		case c.kind < Entity:
			p.bits = make([]int64, pageSize)
		case c.kind < Pair:
			p.texts = make([]string, pageSize)
		case c.width > 0:
			p.short, p.shapes = make([]ID, pageSize*int(c.width)), make([]shape, pageSize)
		default:
			p.long, p.shapes = make([][]ID, pageSize), make([]shape, pageSize)
		}
		*next = t.addPages(p, 1)
	}
	*next += idRun
	return *next - idRun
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
