package builtin

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/ianlancetaylor/demangle"

	"github.com/irdl/irdl/engine/value"
)

const spellable = String | Name | Number | Float | Entity

func textOps() []*Op {
	return []*Op{
		function("fn:string:concat", String, func(t *value.Table, in []value.ID) (value.ID, error) {
			return spellAll(t, in, "")
		}, spellable).variadic(0).batched(concatAll),
		function("fn:string:join", String, func(t *value.Table, in []value.ID) (value.ID, error) {
			return spellAll(t, t.Items(in[0]), t.Content(in[1]))
		}, List, String),
		function("fn:string:replace", String, replace, String, String, String, Number),
		function("fn:string:split", List, func(t *value.Table, in []value.ID) (value.ID, error) {
			return stringList(t, strings.Split(t.Content(in[0]), t.Content(in[1]))), nil
		}, String, String),
		function("fn:string:len", Number, func(t *value.Table, in []value.ID) (value.ID, error) {
			return t.Number(int64(len(t.Content(in[0])))), nil
		}, String),
		function("fn:string:substring", String, func(t *value.Table, in []value.ID) (value.ID, error) {
			text := t.Content(in[0])
			from, to, err := window(t, in[1], in[2], len(text))
			return t.String(text[from:to]), err
		}, String, Number, Number),
		function("fn:string:byte", Number, func(t *value.Table, in []value.ID) (value.ID, error) {
			text, index := t.Content(in[0]), t.Bits(in[1])
			if index < 0 || index >= int64(len(text)) {
				return 0, fmt.Errorf("a string of %d bytes has no byte %d", len(text), index)
			}
			return t.Number(int64(text[index])), nil
		}, String, Number),
		function("fn:number:to_hex", String, func(t *value.Table, in []value.ID) (value.ID, error) {
			return t.String(fmt.Sprintf("%#x", t.Bits(in[0]))), nil
		}, Number),
		function("fn:demangle", String, func(t *value.Table, in []value.ID) (value.ID, error) {
			// The cap stops a crafted name from expanding exponentially.
			return t.String(demangle.Filter(t.Content(in[0]), demangle.MaxLength(20))), nil
		}, String),
		function("fn:string:to_number", Number, func(t *value.Table, in []value.ID) (value.ID, error) {
			n, err := parseNumber(t.Content(in[0]))
			if err != nil {
				return value.None, fmt.Errorf("%s is not a 64-bit number", t.Literal(in[0]))
			}
			return t.Number(n), nil
		}, String),
		pattern(":string:to_number", []Type{String}, []Type{Number}, func(t *value.Table, in, out []value.ID) ([]value.ID, error) {
			if n, err := parseNumber(t.Content(in[0])); err == nil {
				out = append(out, t.Number(n))
			}
			return out, nil
		}),
		textTest(":string:starts_with", strings.HasPrefix),
		textTest(":string:ends_with", strings.HasSuffix),
		textTest(":string:contains", strings.Contains),
		{Name: ":string:matches", Inputs: []Type{String, String}, Yield: matches},
		{Name: ":string:captures", Inputs: []Type{String, String}, Outputs: []Type{List}, Yield: captures},
	}
}

func textTest(name string, holds func(text, part string) bool) *Op {
	return test(name, func(t *value.Table, in []value.ID) (bool, error) {
		return holds(t.Content(in[0]), t.Content(in[1])), nil
	}, String, String).total()
}

// spellings holds the memory in which strings are put together.
var spellings = sync.Pool{New: func() any { return new(value.Texts) }}

func spellAll(t *value.Table, ids []value.ID, separator string) (value.ID, error) {
	room := spellings.Get().(*value.Texts)
	defer spellings.Put(room)
	var fits bool
	if room.Bytes, fits = appendSpelled(t, room.Bytes[:0], ids, separator); !fits {
		return value.None, value.ErrTooLong
	}
	return t.StringOf(room.Bytes), nil
}

func concatAll(t *value.Table, in, results []value.ID) {
	// So much text stays in the cache until it is interned.
	const mostBytes = 1 << 16
	room, width := spellings.Get().(*value.Texts), len(in)/len(results)
	defer spellings.Put(room)
	unspellable := func(id value.ID) bool { return spellable&TypeOf(t.Kind(id)) == 0 }
	for ; len(results) > 0; results = results[len(room.Ends):] {
		var failed []int
		for room.Bytes, room.Ends = room.Bytes[:0], room.Ends[:0]; len(in) > 0 && len(room.Bytes) < mostBytes; in = in[width:] {
			if slices.ContainsFunc(in[:width], unspellable) {
				failed = append(failed, len(room.Ends))
			} else if text, fits := appendSpelled(t, room.Bytes, in[:width], ""); fits {
				room.Bytes = text
			} else {
				failed = append(failed, len(room.Ends))
			}
			room.Ends = append(room.Ends, len(room.Bytes))
		}
		t.Strings(room, results)
		for _, row := range failed {
			results[row] = value.None
		}
	}
}

// appendSpelled reports whether what it has added is within the limit of a string.
func appendSpelled(t *value.Table, text []byte, ids []value.ID, separator string) (_ []byte, fits bool) {
	start := len(text)
	for i, id := range ids {
		if i > 0 {
			text = append(text, separator...)
		}
		switch t.Kind(id) {
		case value.String:
			text = append(text, t.Content(id)...)
		case value.Number:
			text = strconv.AppendInt(text, t.Bits(id), 10)
		case value.Float:
			text = strconv.AppendFloat(text, math.Float64frombits(uint64(t.Bits(id))), 'f', -1, 64)
		default:
			text = append(text, t.Text(id)...)
		}
		if len(text)-start > value.MaxLength {
			return text, false
		}
	}
	return text, true
}

// replace is Mangle's function, but it refuses a result that is too long before it is made.
func replace(t *value.Table, in []value.ID) (value.ID, error) {
	text, old, fresh := t.Content(in[0]), t.Content(in[1]), t.Content(in[2])
	count := int64(strings.Count(text, old))
	if most := t.Bits(in[3]); most >= 0 {
		count = min(count, most)
	}
	if int64(len(text))+count*int64(len(fresh)-len(old)) > value.MaxLength {
		return value.None, value.ErrTooLong
	}
	return t.String(strings.Replace(text, old, fresh, int(count))), nil
}

func stringList(t *value.Table, texts []string) value.ID {
	items := make([]value.ID, len(texts))
	for i, text := range texts {
		items[i] = t.String(text)
	}
	return t.List(items...)
}

// window checks that from and to cut a part out of something of a length.
func window(t *value.Table, fromID, toID value.ID, length int) (from, to int64, err error) {
	from, to = t.Bits(fromID), t.Bits(toID)
	if from < 0 || from > to || to > int64(length) {
		return 0, 0, fmt.Errorf("%d to %d is not within 0 to %d", from, to, length)
	}
	return from, to, nil
}

// parseNumber reads decimal, or hexadecimal after 0x. A leading zero does not mean octal.
func parseNumber(text string) (int64, error) {
	if strings.ContainsAny(text, "xX") {
		return strconv.ParseInt(text, 0, 64)
	}
	return strconv.ParseInt(text, 10, 64)
}

var regexps sync.Map

// Regexp compiles a pattern once.
func Regexp(pattern string) (*regexp.Regexp, error) {
	if cached, ok := regexps.Load(pattern); ok {
		return cached.(*regexp.Regexp), nil
	}
	compiled, err := regexp.Compile(pattern)
	if err == nil {
		regexps.Store(pattern, compiled)
	}
	return compiled, err
}

func matches(t *value.Table, in, out []value.ID) ([]value.ID, error) {
	compiled, err := Regexp(t.Content(in[1]))
	if err == nil && compiled.MatchString(t.Content(in[0])) {
		out = append(out, in[0])
	}
	return out, err
}

func captures(t *value.Table, in, out []value.ID) ([]value.ID, error) {
	compiled, err := Regexp(t.Content(in[1]))
	if err != nil {
		return out, err
	}
	if groups := compiled.FindStringSubmatch(t.Content(in[0])); groups != nil {
		out = append(out, stringList(t, groups[1:]))
	}
	return out, nil
}
