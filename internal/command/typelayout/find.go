package typelayout

import (
	"cmp"
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"github.com/irdl/irdl/diag"
	"github.com/irdl/irdl/engine/value"
)

// All returns every struct, class and union that has a part, by name.
func (t *Types) All() []Layout {
	return t.layouts(slices.DeleteFunc(slices.Clone(t.titled), func(id value.ID) bool {
		return t.nodes[id].parts == nil || t.nodes[id].inline
	}))
}

// Find returns the types that a name means. That is a type's or a typedef's name, with or without
// its scope and its keyword; the name of a template, for all its instances; or a node, such as !12.
func (t *Types) Find(name string) ([]Layout, error) {
	bare := regexp.MustCompile(`^(struct|class|union|enum) +`).ReplaceAllString(name, "")
	for _, matches := range []func(value.ID, *node) bool{
		func(_ value.ID, n *node) bool { return n.title == bare || n.qualified == bare },
		func(_ value.ID, n *node) bool { return n.name == bare || strings.HasSuffix(n.title, "::"+bare) },
		func(_ value.ID, n *node) bool { return isInstance(n.name, bare) || isInstance(n.title, bare) },
		func(id value.ID, _ *node) bool { return t.db.Values.Text(id) == name },
	} {
		var found []value.ID
		for id, n := range t.nodes {
			if n.bare != value.None && bare != "" && matches(id, n) {
				found = append(found, n.bare)
			}
		}
		if found != nil {
			return t.layouts(t.preferDefined(found)), nil
		}
	}
	titles := make([]string, len(t.titled))
	for i, id := range t.titled {
		titles[i] = t.nodes[id].name
	}
	return nil, fmt.Errorf("the debug info has no type called %q%s", name, diag.Suggest(bare, titles))
}

func isInstance(name, template string) bool {
	return strings.HasPrefix(name, template+"<") && strings.HasSuffix(name, ">")
}

func (t *Types) preferDefined(ids []value.ID) []value.ID {
	if defined := slices.DeleteFunc(slices.Clone(ids), func(id value.ID) bool { return t.nodes[id].layout.Opaque }); len(defined) > 0 {
		return defined
	}
	return ids
}

// layouts sorts by name, and leaves out the copies that linked modules hold.
func (t *Types) layouts(ids []value.ID) []Layout {
	slices.SortFunc(ids, t.db.Values.Compare)
	layouts := []Layout{}
	for _, id := range slices.Compact(ids) {
		layouts = append(layouts, t.layout(id))
	}
	slices.SortStableFunc(layouts, func(a, b Layout) int {
		return cmp.Or(cmp.Compare(a.Name, b.Name), cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line))
	})
	return slices.CompactFunc(layouts, func(a, b Layout) bool { return reflect.DeepEqual(a, b) })
}

// Empty reports whether the debug info describes no type at all.
func (t *Types) Empty() bool {
	for _, n := range t.nodes {
		if n.bare != value.None {
			return false
		}
	}
	return true
}
