package store

import (
	"slices"

	"github.com/irdl/irdl/engine/value"
)

const (
	pageBits = 6
	pageSize = 1 << pageBits
)

type page [pageSize]value.ID

// directory is an array indexed by id, of which only the pages in use exist. Unset slots are 0.
type directory struct {
	// spread is how many bits of a page's number choose the shard that owns the directory.
	spread uint8
	first  uint32 // the number of pages[0]
	pages  []*page
	used   []uint32
	fresh  []value.ID // zeros to cut pages from
	spare  []*page
}

func (d *directory) get(key value.ID) value.ID {
	if at := uint32(key)>>pageBits>>(d.spread&31) - d.first; at < uint32(len(d.pages)) && d.pages[at] != nil {
		return d.pages[at][key%pageSize]
	}
	return 0
}

// slot returns the place of a key's entry.
func (d *directory) slot(key value.ID) *value.ID {
	at := uint32(key)>>pageBits>>(d.spread&31) - d.first
	if at >= uint32(len(d.pages)) || d.pages[at] == nil {
		at = d.addPage(at + d.first)
	}
	return &d.pages[at][key%pageSize]
}

func (d *directory) addPage(number uint32) (at uint32) {
	switch {
	case d.pages == nil:
		d.first, d.pages = number, make([]*page, 1)
	case number < d.first:
		extra := min(max(d.first-number, uint32(len(d.pages))), d.first)
		d.first, d.pages = d.first-extra, slices.Concat(make([]*page, extra), d.pages)
	case number-d.first >= uint32(len(d.pages)):
		// Unlike Extend, this leaves the memory between numbers and other values untouched.
		d.pages = slices.Grow(d.pages, int(number-d.first)+1-len(d.pages))[:number-d.first+1]
	}
	at = number - d.first
	if last := len(d.spare) - 1; last >= 0 {
		d.pages[at], d.spare = d.spare[last], d.spare[:last]
	} else {
		if len(d.fresh) == 0 {
			d.fresh = touched(pageSize * min(len(d.used)/2+1, 128))
		}
		d.pages[at], d.fresh = (*page)(d.fresh), d.fresh[pageSize:]
	}
	d.used = append(d.used, number)
	return at
}

// reset takes time in proportion to the pages in use.
func (d *directory) reset() {
	for _, number := range d.used {
		place := &d.pages[number-d.first]
		clear((*place)[:])
		d.spare, *place = append(d.spare, *place), nil
	}
	d.used = d.used[:0]
}

// Extend adds n zeros. It doubles, where append would copy a large slice five times as often.
func Extend[T any](items []T, n int) []T {
	if len(items)+n > cap(items) {
		items = append(make([]T, 0, max(2*cap(items), len(items)+n)), items...)
	}
	items = items[:len(items)+n]
	clear(items[len(items)-n:])
	return items
}
