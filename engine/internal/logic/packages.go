package logic

import (
	"maps"
	"slices"
)

// Packages returns those that a program is made of, without checking it.
func Packages(request Request) ([]string, error) {
	c := &compiler{Request: request, loaded: map[string]bool{}, selected: map[string]bool{}, Checked: Checked{relations: map[string]*Relation{}}}
	for _, prototype := range request.Host {
		c.define(&prototype)
	}
	err := c.loadPackages()
	return slices.Sorted(maps.Keys(c.loaded)), err
}
