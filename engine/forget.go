package engine

import (
	"maps"
	"slices"
)

// Forget frees all kept relations but some. One that is asked for again is derived anew.
func (d *Database) Forget(except ...string) {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	maps.DeleteFunc(d.kept, func(name string, _ keptTable) bool { return !slices.Contains(except, name) })
}
