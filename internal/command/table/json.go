package table

import (
	"bufio"
	"bytes"
	"encoding/json"
	"math"

	"github.com/irdl/irdl/engine/value"
)

// writeJSON writes an array of objects, one a line.
func (t Table) writeJSON(out *bufio.Writer) error {
	encoder := newJSONEncoder(t.Values)
	cell := Cached(encoder.constant)
	keys := make([]string, len(t.Columns))
	for column, name := range t.Columns {
		keys[column] = encoder.quote(name) + ": "
	}
	out.WriteByte('[')
	opening, closing := "\n{", "]\n"
	for row := range t.Rows {
		out.WriteString(opening)
		opening, closing = ",\n{", "\n]\n"
		for column, id := range row {
			if column > 0 {
				out.WriteString(", ")
			}
			out.WriteString(keys[column])
			out.WriteString(cell(id))
		}
		if err := out.WriteByte('}'); err != nil {
			return err
		}
	}
	out.WriteString(closing)
	return nil
}

type jsonEncoder struct {
	values  *value.Table
	buffer  bytes.Buffer
	strings *json.Encoder
}

func newJSONEncoder(values *value.Table) *jsonEncoder {
	e := &jsonEncoder{values: values}
	e.strings = json.NewEncoder(&e.buffer)
	e.strings.SetEscapeHTML(false) // vector types are full of angle brackets
	return e
}

// constant renders numbers as numbers, lists and pairs as arrays, maps as arrays of pairs,
// structs as objects, and all else as strings.
func (e *jsonEncoder) constant(id value.ID) string {
	switch e.values.Kind(id) {
	case value.Number:
		return e.values.Text(id)
	case value.Float:
		if number, err := json.Marshal(math.Float64frombits(uint64(e.values.Bits(id)))); err == nil {
			return string(number)
		}
		return e.quote(e.values.Text(id)) // JSON has no infinity and no NaN
	case value.List, value.Pair, value.Map, value.Struct:
		return string(e.appendConstant(nil, id))
	default:
		return e.quote(e.values.Text(id))
	}
}

// appendConstant builds one text for all the levels of a value, so that depth costs no copies.
func (e *jsonEncoder) appendConstant(text []byte, id value.ID) []byte {
	switch items := e.values.Items(id); e.values.Kind(id) {
	case value.List, value.Pair:
		return e.appendArray(text, items)
	case value.Map:
		return appendGroups(text, "[]", items, 2, e.appendArray)
	case value.Struct:
		return appendGroups(text, "{}", items, 2, func(text []byte, field []value.ID) []byte {
			return e.appendConstant(append(text, e.quote(e.values.Text(field[0]))+": "...), field[1])
		})
	default:
		return append(text, e.constant(id)...)
	}
}

func (e *jsonEncoder) appendArray(text []byte, items []value.ID) []byte {
	return appendGroups(text, "[]", items, 1, func(text []byte, item []value.ID) []byte { return e.appendConstant(text, item[0]) })
}

// appendGroups writes items in brackets, with a comma after each group of a size.
func appendGroups(text []byte, brackets string, items []value.ID, size int, add func([]byte, []value.ID) []byte) []byte {
	text = append(text, brackets[0])
	for at := 0; at < len(items); at += size {
		if at > 0 {
			text = append(text, ", "...)
		}
		text = add(text, items[at:at+size])
	}
	return append(text, brackets[1])
}

// quote spells the bytes that are not UTF-8 as \xNN, since the encoder would make them all alike.
func (e *jsonEncoder) quote(text string) string {
	e.buffer.Reset()
	_ = e.strings.Encode(UTF8(text)) // a string into memory cannot fail
	return string(bytes.TrimSuffix(e.buffer.Bytes(), []byte("\n")))
}
