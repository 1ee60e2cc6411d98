// Package value interns the constants of a database to dense 32-bit ids.
package value

import (
	"hash/maphash"
	"math"
	"slices"
	"sync"
	"sync/atomic"
)

// ID stands for one constant of a Table. Equal constants have equal ids.
type ID uint32

// None is the id of no constant.
const None ID = 0

// Kind is the run-time type of a constant. Kinds sort in this order.
type Kind uint8

// The kinds are Mangle's, and Entity for the things of the host program.
const (
	Number Kind = iota
	Float
	Time
	Duration
	Entity
	String
	Bytes
	Name
	Pair
	List
	Map
	Struct
	kindCount
)

func (k Kind) String() string {
	return [...]string{"number", "float64", "time", "duration", "entity", "string", "bytes", "name",
		"pair", "list", "map", "struct"}[k]
}

// Small numbers are their own ids, in order, so most arithmetic touches no table.
const (
	zeroID     = 1 << 16
	firstPaged = 1<<21 + zeroID
	pageSize   = 1 << 9
)

// page stores pageSize consecutive ids of one class.
type page struct {
	class
	short  []ID // the items of composites that have the class's width, end to end
	long   [][]ID
	bits   []int64
	texts  []string
	shapes []shape
	spread *Range
}

func (p *page) items(slot int) []ID {
	if width := int(p.width); width > 0 {
		return p.short[slot*width:][:width:width]
	}
	return p.long[slot]
}

// Table interns constants. It is safe for concurrent use.
type Table struct {
	pages   atomic.Pointer[[]*page]
	seed    maphash.Seed
	entries [shardCount]atomic.Pointer[entries]
	shards  [shardCount]shard
	base    *Table // see Fork

	grow sync.Mutex
	next byClass

	oversized atomic.Bool

	// Lookup, if set, returns the entity that a text spells, or None.
	Lookup func(spelling string) (ID, error)
}

// NewTable returns an empty table.
func NewTable() *Table {
	t := &Table{seed: maphash.MakeSeed()}
	t.pages.Store(new([]*page))
	return t
}

// Fork returns a table that has the same ids for all that this one holds. This one must be no fork, and is only read from then on.
func (t *Table) Fork() *Table {
	fork := &Table{seed: t.seed, base: t}
	fork.pages.Store(new(slices.Clone(*t.pages.Load())))
	return fork
}

func (t *Table) locate(id ID) (*page, int) {
	return (*t.pages.Load())[(id-firstPaged)/pageSize], int(id % pageSize)
}

// addPages appends a page count times and returns its first id. The caller holds t.grow.
func (t *Table) addPages(p *page, count int) ID {
	pages := *t.pages.Load()
	first := firstPaged + ID(len(pages))*pageSize
	for range count {
		pages = append(pages, p)
	}
	t.pages.Store(&pages)
	return first
}

// Number returns the id of an integer.
func (t *Table) Number(n int64) ID {
	if uint64(n+zeroID-1) < firstPaged-1 {
		return ID(n + zeroID)
	}
	return t.Scalar(Number, n)
}

// Float returns the id of a floating-point number.
func (t *Table) Float(f float64) ID { return t.Scalar(Float, int64(math.Float64bits(f))) }

// Scalar returns the id of a number, time or duration, or of a float given by its bits.
func (t *Table) Scalar(kind Kind, bits int64) ID {
	if kind == Number && uint64(bits+zeroID-1) < firstPaged-1 {
		return ID(bits + zeroID)
	}
	return t.intern(class{kind: kind}, uint64(bits)*multiplier,
		func(p *page, slot int) bool { return p.bits[slot] == bits },
		func(_ *shard, p *page, slot int) { p.bits[slot] = bits })
}

// String returns the id of a string.
func (t *Table) String(text string) ID { return t.Textual(String, text) }

// Name returns the id of a Mangle name such as "/top".
func (t *Table) Name(text string) ID { return t.Textual(Name, text) }

// Spelled returns the entity that is known by its spelling alone and belongs to no Range.
func (t *Table) Spelled(spelling string) ID { return t.Textual(Entity, spelling) }

// Textual returns the id of a string, byte string, name or spelled entity. It copies the text.
func (t *Table) Textual(kind Kind, text string) ID {
	return t.intern(class{kind: kind}, maphash.String(t.seed, text),
		func(p *page, slot int) bool { return p.texts[slot] == text },
		func(s *shard, p *page, slot int) { p.texts[slot] = s.keepText(text) })
}

// StringOf is String for text that is at hand as bytes.
func (t *Table) StringOf(text []byte) ID { return t.hashedString(text, maphash.Bytes(t.seed, text)) }

func (t *Table) hashedString(text []byte, hash uint64) ID {
	return t.intern(class{kind: String}, hash,
		func(p *page, slot int) bool { return p.texts[slot] == string(text) },
		func(s *shard, p *page, slot int) { p.texts[slot] = s.keepBytes(text) })
}

// List returns the id of a list.
func (t *Table) List(items ...ID) ID { return t.Composite(List, items) }

// Pair returns the id of a pair.
func (t *Table) Pair(first, second ID) ID { return t.Composite(Pair, []ID{first, second}) }

// Composite returns the id of a pair, list, map or struct. It copies the items.
// Those of a map or struct are keys and values in turn, in the order of the keys.
func (t *Table) Composite(kind Kind, items []ID) ID { return t.composite(kind, items, false) }

// Set returns the id of a list whose items the caller knows to be in strictly rising order.
func (t *Table) Set(items []ID) ID { return t.composite(List, items, true) }

// IsSet reports whether the items of a list are in strictly rising order.
func (t *Table) IsSet(list ID) bool {
	p, slot := t.locate(list)
	return p.shapes[slot].isSet
}

func (t *Table) rising(items []ID) bool {
	for i := 1; i < len(items); i++ {
		if t.Compare(items[i-1], items[i]) >= 0 {
			return false
		}
	}
	return true
}

func hashItems(kind Kind, items []ID) uint64 {
	hash := uint64(kind)
	for _, item := range items {
		hash = (hash<<26 | hash>>38 + uint64(item)) * multiplier
	}
	return hash
}

// FindComposite is Composite for a value that the table has already, and returns None for any other.
func (t *Table) FindComposite(kind Kind, items []ID) ID {
	return t.find(classOf(kind, items), hashItems(kind, items), func(p *page, slot int) bool { return slices.Equal(p.items(slot), items) })
}

// Match returns the items of a value if it is of some kind and has so many, and else nil.
func (t *Table) Match(id ID, kind Kind, length int) []ID {
	if id >= firstPaged {
		if p, slot := t.locate(id); p.kind == kind && len(p.items(slot)) == length {
			return p.items(slot)
		}
	}
	return nil
}

func (t *Table) composite(kind Kind, items []ID, isSet bool) ID {
	return t.hashedComposite(kind, items, isSet, hashItems(kind, items))
}

func (t *Table) hashedComposite(kind Kind, items []ID, isSet bool, hash uint64) ID {
	return t.intern(classOf(kind, items), hash,
		func(p *page, slot int) bool { return slices.Equal(p.items(slot), items) },
		func(s *shard, p *page, slot int) {
			if p.width > 0 {
				copy(p.items(slot), items)
			} else {
				p.long[slot] = s.keepItems(items)
			}
			p.shapes[slot] = t.measure(items)
			p.shapes[slot].isSet = isSet || kind == List && t.rising(items)
		})
}

// Kind returns the kind of a constant.
func (t *Table) Kind(id ID) Kind {
	if id < firstPaged {
		return Number
	}
	p, _ := t.locate(id)
	return p.kind
}

// Int returns the integer that an id stands for, if it is one.
func (t *Table) Int(id ID) (n int64, ok bool) {
	if id < firstPaged {
		return int64(id) - zeroID, true
	}
	return t.pagedInt(id)
}

func (t *Table) pagedInt(id ID) (int64, bool) {
	p, slot := t.locate(id)
	if p.kind != Number {
		return 0, false
	}
	return p.bits[slot], true
}

// Bits returns what Scalar was given for a number, float, time or duration.
func (t *Table) Bits(id ID) int64 {
	if id < firstPaged {
		return int64(id) - zeroID
	}
	p, slot := t.locate(id)
	return p.bits[slot]
}

// Items returns the parts of a pair, list, map or struct, and nil for other kinds.
// The caller must not change them.
func (t *Table) Items(id ID) []ID {
	if t.Kind(id) < Pair {
		return nil
	}
	p, slot := t.locate(id)
	return p.items(slot)
}
