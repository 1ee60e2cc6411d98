package builtin

import (
	"errors"
	"fmt"
	"slices"

	"github.com/irdl/irdl/engine/value"
)

// longList is the length from which a binary search of a set beats a scan.
const longList = 64

func collectionOps() []*Op {
	member := pattern(":list:member", []Type{List}, []Type{Any}, func(t *value.Table, in, out []value.ID) ([]value.ID, error) {
		start := len(out)
		out = append(out, t.Items(in[0])...)
		slices.Sort(out[start:])
		return out[:start+len(slices.Compact(out[start:]))], nil
	})
	member.OutputFirst, member.Many = true, true
	at := pattern(":list:at", []Type{List}, []Type{Number, Any}, func(t *value.Table, in, out []value.ID) ([]value.ID, error) {
		for i, item := range t.Items(in[0]) {
			out = append(out, t.Number(int64(i)), item)
		}
		return out, nil
	})
	member.Keyed = test(member.Name, func(t *value.Table, in []value.ID) (bool, error) {
		items := t.Items(in[0])
		if len(items) < longList || !t.IsSet(in[0]) {
			return slices.Contains(items, in[1]), nil
		}
		_, found := slices.BinarySearchFunc(items, in[1], t.Compare)
		return found, nil
	}, List, Any).total()
	at.Many, at.Keyed = true, pattern(at.Name, []Type{List, Number}, []Type{Any}, func(t *value.Table, in, out []value.ID) ([]value.ID, error) {
		if items, index := t.Items(in[0]), t.Bits(in[1]); uint64(index) < uint64(len(items)) {
			out = append(out, items[index])
		}
		return out, nil
	})
	return slices.Concat([]*Op{member, at, rank}, constructors(), listFunctions(), patterns())
}

func constructors() []*Op {
	return []*Op{
		function("fn:list", List, func(t *value.Table, in []value.ID) (value.ID, error) {
			return t.List(in...), nil
		}, Any).variadic(0).total().batched(buildAll(value.List)),
		function("fn:pair", Pair, func(t *value.Table, in []value.ID) (value.ID, error) {
			return t.Pair(in[0], in[1]), nil
		}, Any, Any).total().batched(buildAll(value.Pair)),
		function("fn:tuple", Any, func(t *value.Table, in []value.ID) (value.ID, error) {
			return tuple(t, in), nil
		}, Any).variadic(1).total(),
		function("fn:map", Map, func(t *value.Table, in []value.ID) (value.ID, error) {
			return keyed(t, value.Map, in)
		}, Any).variadic(0),
		function("fn:struct", Struct, func(t *value.Table, in []value.ID) (value.ID, error) {
			return keyed(t, value.Struct, in)
		}, Any).variadic(0),
		function("fn:pair:fst", Any, func(t *value.Table, in []value.ID) (value.ID, error) { return t.Items(in[0])[0], nil }, Pair),
		function("fn:pair:snd", Any, func(t *value.Table, in []value.ID) (value.ID, error) { return t.Items(in[0])[1], nil }, Pair),
		function("fn:map:get", Any, entry, Map, Any),
		function("fn:struct:get", Any, entry, Struct, Name),
	}
}

func listFunctions() []*Op {
	return []*Op{
		function("fn:list:cons", List, func(t *value.Table, in []value.ID) (value.ID, error) {
			return t.List(slices.Concat(in[:1], t.Items(in[1]))...), nil
		}, Any, List),
		function("fn:list:append", List, func(t *value.Table, in []value.ID) (value.ID, error) {
			return t.List(slices.Concat(t.Items(in[0]), in[1:])...), nil
		}, List, Any),
		function("fn:list:concat", List, func(t *value.Table, in []value.ID) (value.ID, error) {
			var items []value.ID
			for _, list := range in {
				items = append(items, t.Items(list)...)
			}
			return t.List(items...), nil
		}, List).variadic(0),
		function("fn:list:slice", List, func(t *value.Table, in []value.ID) (value.ID, error) {
			items := t.Items(in[0])
			from, to, err := window(t, in[1], in[2], len(items))
			return t.List(items[from:to]...), err
		}, List, Number, Number),
		function("fn:list:len", Number, func(t *value.Table, in []value.ID) (value.ID, error) {
			return t.Number(int64(len(t.Items(in[0])))), nil
		}, List),
		function("fn:list:contains", Name, func(t *value.Table, in []value.ID) (value.ID, error) {
			return truth(t, slices.Contains(t.Items(in[0]), in[1])), nil
		}, List, Any),
		function("fn:list:get", Any, func(t *value.Table, in []value.ID) (value.ID, error) {
			items, at := t.Items(in[0]), t.Bits(in[1])
			if at < 0 || at >= int64(len(items)) {
				return value.None, fmt.Errorf("index %d is outside a list of %d", at, len(items))
			}
			return items[at], nil
		}, List, Number),
	}
}

func patterns() []*Op {
	field := func(t *value.Table, in, out []value.ID) ([]value.ID, error) {
		if found := valueAt(t, in[0], in[1]); found != value.None {
			out = append(out, found)
		}
		return out, nil
	}
	return []*Op{
		pattern(":match_pair", []Type{Pair}, []Type{Any, Any}, func(t *value.Table, in, out []value.ID) ([]value.ID, error) {
			return append(out, t.Items(in[0])...), nil
		}),
		pattern(":match_cons", []Type{List}, []Type{Any, List}, func(t *value.Table, in, out []value.ID) ([]value.ID, error) {
			if items := t.Items(in[0]); len(items) > 0 {
				out = append(out, items[0], t.List(items[1:]...))
			}
			return out, nil
		}),
		pattern(":match_entry", []Type{Map, Any}, []Type{Any}, field),
		pattern(":match_field", []Type{Struct, Name}, []Type{Any}, field),
		test(":match_nil", func(t *value.Table, in []value.ID) (bool, error) { return len(t.Items(in[0])) == 0, nil }, List).total(),
		test(":filter", func(t *value.Table, in []value.ID) (bool, error) { return t.Content(in[0]) == "/true", nil }, Name).total(),
	}
}

func tuple(t *value.Table, items []value.ID) value.ID {
	if len(items) == 1 {
		return items[0]
	}
	return t.Pair(items[0], tuple(t, items[1:]))
}

// keyed builds a map or struct from keys and values in turn. Of equal keys the least value stays.
func keyed(t *value.Table, kind value.Kind, in []value.ID) (value.ID, error) {
	if len(in)%2 != 0 {
		return value.None, errors.New("a key has no value")
	}
	entries := slices.SortedFunc(slices.Chunk(in, 2), t.CompareRows)
	entries = slices.CompactFunc(entries, func(a, b []value.ID) bool { return a[0] == b[0] })
	return t.Composite(kind, slices.Concat(entries...)), nil
}

// MapItems returns a composite with each of its parts replaced. Any other value stays as it is.
func MapItems(t *value.Table, id value.ID, replace func(value.ID) (value.ID, error)) (_ value.ID, err error) {
	items := slices.Clone(t.Items(id))
	for i, item := range items {
		if items[i], err = replace(item); err != nil {
			return value.None, err
		}
	}
	switch kind := t.Kind(id); {
	case slices.Equal(items, t.Items(id)):
		return id, nil
	case kind >= value.Map:
		return keyed(t, kind, items)
	default:
		return t.Composite(kind, items), nil
	}
}

func valueAt(t *value.Table, container, key value.ID) value.ID {
	for items := t.Items(container); len(items) > 0; items = items[2:] {
		if items[0] == key {
			return items[1]
		}
	}
	return value.None
}

func entry(t *value.Table, in []value.ID) (value.ID, error) {
	if found := valueAt(t, in[0], in[1]); found != value.None {
		return found, nil
	}
	return value.None, fmt.Errorf("there is no key %s", t.Literal(in[1]))
}
