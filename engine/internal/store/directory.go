package store

import (
	"slices"

	"github.com/irdl/irdl/engine/value"
)

const (
	pageBits = 6
	pageSize = 1 << pageBits
)

// directory is an array indexed by id, of which only the pages in use exist. Unset slots are 0.
type directory struct {
	// spread is how many bits of a page's number choose the shard that owns the directory.
	spread uint8
	first  uint32   // the number of pages[0]
	pages  []uint32 // where each page starts in slots; slots begins with a page of zeros
	slots  []value.ID
	used   []uint32
}

func (d *directory) get(key value.ID) value.ID {
	page := uint32(key)>>pageBits>>(d.spread&31) - d.first
	if page >= uint32(len(d.pages)) {
		return 0
	}
	return d.slots[d.pages[page]+uint32(key)%pageSize]
}

// slot returns the place of a key's entry, which is valid until the next call.
func (d *directory) slot(key value.ID) *value.ID {
	page := uint32(key)>>pageBits>>(d.spread&31) - d.first
	if page >= uint32(len(d.pages)) || d.pages[page] == 0 {
		page = d.addPage(page + d.first)
	}
	return &d.slots[d.pages[page]+uint32(key)%pageSize]
}

func (d *directory) addPage(number uint32) (page uint32) {
	switch {
	case d.pages == nil:
		d.first, d.pages, d.slots = number, make([]uint32, 1), make([]value.ID, pageSize, 2*pageSize)
	case number < d.first:
		extra := min(max(d.first-number, uint32(len(d.pages))), d.first)
		d.first, d.pages = d.first-extra, slices.Concat(make([]uint32, extra), d.pages)
	case number-d.first >= uint32(len(d.pages)):
		d.pages = extend(d.pages, int(number-d.first)+1-len(d.pages))
	}
	page = number - d.first
	d.pages[page], d.used = uint32(len(d.slots)), append(d.used, number)
	d.slots = extend(d.slots, pageSize)
	return page
}

// reset takes time in proportion to the pages in use.
func (d *directory) reset() {
	for _, number := range d.used {
		d.pages[number-d.first] = 0
	}
	d.used, d.slots = d.used[:0], d.slots[:min(pageSize, len(d.slots))]
}

// extend adds n zeros. It doubles, where append would copy a large slice five times as often.
func extend[T any](items []T, n int) []T {
	if len(items)+n > cap(items) {
		items = append(make([]T, 0, max(2*cap(items), len(items)+n)), items...)
	}
	items = items[:len(items)+n]
	clear(items[len(items)-n:])
	return items
}
