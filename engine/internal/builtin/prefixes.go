package builtin

import (
	"fmt"
	"slices"

	"github.com/irdl/irdl/engine/value"
)

// prefixOps work on sets of lists, such as access paths, by how each list starts.
func prefixOps() []*Op {
	return []*Op{
		function("fn:set:prune", List, prune, List, List),
		function("fn:set:rebase", List, rebase, List, List),
		function("fn:set:no_longer", List, noLonger, List, Number),
	}
}

// prune drops the lists that start with any of some prefixes.
func prune(t *value.Table, in []value.ID) (value.ID, error) {
	prefixes, err := asSet(t, in[1])
	if err != nil {
		return value.None, err
	}
	return keepLists(t, in[0], func(items []value.ID) bool {
		found := false
		eachPrefix(t, t.Items(prefixes), items, t.Items, func(value.ID, int) { found = true })
		return !found
	})
}

func noLonger(t *value.Table, in []value.ID) (value.ID, error) {
	return keepLists(t, in[0], func(items []value.ID) bool { return int64(len(items)) <= t.Bits(in[1]) })
}

// rebase puts To in the place of From at the start of each list, for each [From, To] that fits.
func rebase(t *value.Table, in []value.ID) (value.ID, error) {
	moves, err := asSet(t, in[1])
	if err != nil {
		return value.None, err
	}
	source := func(move value.ID) []value.ID {
		parts := t.Match(move, value.List, 2)
		if parts == nil || t.Kind(parts[0]) != value.List || t.Kind(parts[1]) != value.List {
			err = fmt.Errorf("%s is not [From, To] with two lists", t.Literal(move))
			return nil
		}
		return t.Items(parts[0])
	}
	var results, joined [16]value.ID
	moved := results[:0]
	for _, list := range t.Items(in[0]) {
		if t.Kind(list) != value.List {
			return value.None, notList(t, list)
		}
		items := t.Items(list)
		eachPrefix(t, t.Items(moves), items, source, func(move value.ID, length int) {
			moved = append(moved, t.List(append(append(joined[:0], t.Items(t.Items(move)[1])...), items[length:]...)...))
		})
	}
	if err != nil {
		return value.None, err
	}
	slices.SortFunc(moved, t.Compare)
	return t.Set(slices.Compact(moved)), nil
}

func keepLists(t *value.Table, lists value.ID, keep func(items []value.ID) bool) (value.ID, error) {
	set, err := asSet(t, lists)
	if err != nil {
		return value.None, err
	}
	var room [32]value.ID
	kept := room[:0]
	for _, list := range t.Items(set) {
		if t.Kind(list) != value.List {
			return value.None, notList(t, list)
		}
		if keep(t.Items(list)) {
			kept = append(kept, list)
		}
	}
	if len(kept) == len(t.Items(set)) {
		return set, nil
	}
	return t.Set(kept), nil
}

func notList(t *value.Table, v value.ID) error { return fmt.Errorf("%s is not a list", t.Literal(v)) }

// eachPrefix visits the entries whose key is a prefix of items. The entries are sorted by key, so a short
// list is scanned and a long one is searched once for each length.
func eachPrefix(t *value.Table, entries, items []value.ID, key func(value.ID) []value.ID, visit func(entry value.ID, length int)) {
	const scanned = 24
	if len(entries) <= scanned {
		for _, entry := range entries {
			if prefix := key(entry); len(prefix) <= len(items) && slices.Equal(prefix, items[:len(prefix)]) {
				visit(entry, len(prefix))
			}
		}
		return
	}
	for length := 0; length <= len(items); length++ {
		prefix := items[:length]
		first, _ := slices.BinarySearchFunc(entries, prefix, func(entry value.ID, prefix []value.ID) int { return t.CompareRows(key(entry), prefix) })
		for entries = entries[first:]; len(entries) > 0 && slices.Equal(key(entries[0]), prefix); entries = entries[1:] {
			visit(entries[0], length)
		}
		if len(entries) == 0 || len(key(entries[0])) < length || !slices.Equal(key(entries[0])[:length], prefix) {
			return
		}
	}
}
