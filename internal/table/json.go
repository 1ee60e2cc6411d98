package table

import (
	"bufio"
	"bytes"
	"encoding/json"
	"math"
	"slices"
	"strings"

	"github.com/irdl/irdl/engine/value"
)

// writeJSON writes an array of objects, one a line.
func (t Table) writeJSON(out *bufio.Writer) error {
	encoder := newJSONEncoder(t.Values)
	cells := newCache(encoder.constant)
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
			out.WriteString(cells.text(id))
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
	var parts []string
	switch e.values.Kind(id) {
	case value.Number:
		return e.values.Text(id)
	case value.Float:
		if number, err := json.Marshal(math.Float64frombits(uint64(e.values.Bits(id)))); err == nil {
			return string(number)
		}
		return e.quote(e.values.Text(id)) // JSON has no infinity and no NaN
	case value.List, value.Pair:
		for _, item := range e.values.Items(id) {
			parts = append(parts, e.constant(item))
		}
		return "[" + strings.Join(parts, ", ") + "]"
	case value.Map:
		for entry := range slices.Chunk(e.values.Items(id), 2) {
			parts = append(parts, "["+e.constant(entry[0])+", "+e.constant(entry[1])+"]")
		}
		return "[" + strings.Join(parts, ", ") + "]"
	case value.Struct:
		for field := range slices.Chunk(e.values.Items(id), 2) {
			parts = append(parts, e.quote(e.values.Text(field[0]))+": "+e.constant(field[1]))
		}
		return "{" + strings.Join(parts, ", ") + "}"
	default:
		return e.quote(e.values.Text(id))
	}
}

// quote spells the bytes that are not UTF-8 as \xNN, since the encoder would make them all alike.
func (e *jsonEncoder) quote(text string) string {
	e.buffer.Reset()
	_ = e.strings.Encode(UTF8(text)) // a string into memory cannot fail
	return string(bytes.TrimSuffix(e.buffer.Bytes(), []byte("\n")))
}
