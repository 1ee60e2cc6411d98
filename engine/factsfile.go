package engine

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/irdl/irdl/diag"
	"github.com/irdl/irdl/engine/internal/builtin"
	"github.com/irdl/irdl/engine/internal/logic"
	"github.com/irdl/irdl/engine/internal/syntax"
	"github.com/irdl/irdl/engine/value"
)

// factsPiece is how many bytes of a facts file one task reads.
const factsPiece = 128 << 10

// readFacts reads a tab-separated file in Soufflé's form: a row a line, no header, no quoting.
func (s *session) readFacts(r *logic.Relation, path string) [][]value.ID {
	var content strings.Builder
	s.must(readInto(&content, path))
	text := strings.TrimPrefix(content.String(), "\uFEFF")
	starts := []int{0}
	for at := 0; at < len(text); starts = append(starts, at) {
		at = min(at+factsPiece, len(text))
		line, _, _ := strings.Cut(text[at:], "\n")
		at = min(at+len(line)+1, len(text))
	}
	blocks, faults := make([][]value.ID, len(starts)-1), make([]*fieldError, len(starts)-1)
	s.pool.Run(len(blocks), func(_, piece int) {
		if !s.stopped.Load() {
			blocks[piece], faults[piece] = s.parseRows(r, text[:starts[piece+1]], starts[piece])
		}
	})
	for _, fault := range faults {
		if fault != nil {
			s.must(diag.At(path, text, fault.offset, fault.cause))
		}
	}
	return blocks
}

func readInto(content *strings.Builder, path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close() //nolint:errcheck // it was only read
	if info, err := file.Stat(); err == nil {
		content.Grow(int(info.Size()))
	}
	_, err = file.WriteTo(content)
	return err
}

type fieldError struct {
	offset int
	cause  string
}

func (s *session) parseRows(r *logic.Relation, text string, at int) ([]value.ID, *fieldError) {
	rows := make([]value.ID, 0, (strings.Count(text[at:], "\n")+1)*r.Width())
	for line := range strings.Lines(text[at:]) {
		start, next := at, at+len(line)
		line = strings.TrimSuffix(strings.TrimSuffix(line, "\n"), "\r")
		if at = next; line == "" {
			continue
		}
		if len(r.Columns) == 0 {
			rows = append(rows, s.values.Number(0))
			continue
		}
		rest := line
		for column, wanted := range r.Types {
			if n, length := leadingNumber(rest); wanted == builtin.Number && length > 0 {
				if last := column == len(r.Types)-1; last && length == len(rest) || !last && length < len(rest) && rest[length] == '\t' {
					rows, rest = append(rows, s.values.Number(n)), rest[min(length+1, len(rest)):]
					continue
				}
			}
			field, after, more := strings.Cut(rest, "\t")
			if more != (column < len(r.Types)-1) {
				return nil, &fieldError{start, fmt.Sprintf("%s has %d columns (%s), but this line has %d separated by tabs",
					r.Name, len(r.Columns), strings.Join(r.Columns, ", "), strings.Count(line, "\t")+1)}
			}
			id, err := s.parseField(field, wanted)
			if err != nil {
				return nil, &fieldError{start + len(line) - len(rest), fmt.Sprintf("%q in column %s of %s %s", field, r.Columns[column], r.Name, err)}
			}
			rows, rest = append(rows, id), after
		}
	}
	return rows, nil
}

// leadingNumber reads up to 18 digits, which cannot overflow. Most fields are just that.
func leadingNumber(text string) (n int64, length int) {
	for ; length < min(len(text), 18) && text[length]-'0' < 10; length++ {
		n = n*10 + int64(text[length]-'0')
	}
	return n, length
}

// parseField reads a field as the first of these that its column allows and that fits:
// a number, a float, a string, an entity, one of Mangle's literals.
func (s *session) parseField(field string, wanted builtin.Type) (value.ID, error) {
	trimmed := strings.TrimSpace(field)
	if wanted&builtin.Number != 0 {
		// Where a string will do, 007 and +7 stay as they are written.
		n, err := strconv.ParseInt(trimmed, 10, 64)
		if err == nil && (wanted&builtin.String == 0 || strconv.FormatInt(n, 10) == field) {
			return s.values.Number(n), nil
		}
		if wanted == builtin.Number {
			return value.None, errors.New("is not a 64-bit integer")
		}
	}
	if wanted&(builtin.Float|builtin.String) == builtin.Float {
		if f, err := strconv.ParseFloat(trimmed, 64); err == nil {
			return s.values.Float(f), nil
		}
	}
	switch {
	case wanted&builtin.String != 0:
		return s.values.String(field), nil
	case wanted&builtin.Entity != 0:
		id, _ := s.entity(field)
		return id, nil
	}
	if term, ok := syntax.ParseTerm(trimmed); ok {
		if id := s.literal(term); id != value.None && wanted&builtin.TypeOf(s.values.Kind(id)) != 0 {
			return id, nil
		}
	}
	return value.None, errors.New("is not of the column's type")
}

// literal returns the value of a term without variables, or None.
func (s *session) literal(term syntax.Term) value.ID {
	if term.Kind == syntax.Constant {
		return builtin.FromMangle(s.values, term.Value)
	}
	args := make([]value.ID, len(term.Args))
	for i, arg := range term.Args {
		args[i] = s.literal(arg)
	}
	op := builtin.Lookup(term.Name)
	if op == nil || !op.Takes(len(args)) || slices.Contains(args, value.None) {
		return value.None
	}
	result, err := op.Run(s.values, args, nil)
	if err != nil {
		return value.None
	}
	return result[0]
}
