package engine

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unsafe"

	"github.com/irdl/irdl/diag"
	"github.com/irdl/irdl/engine/internal/builtin"
	"github.com/irdl/irdl/engine/internal/logic"
	"github.com/irdl/irdl/engine/internal/store"
	"github.com/irdl/irdl/engine/value"
	"github.com/irdl/irdl/internal/textfile"
)

// factsPiece is about how many bytes of a facts file a worker reads at once.
const factsPiece = 64 << 10

// factsReader hands out a file in pieces of whole lines.
type factsReader struct {
	sync.Mutex
	*bufio.Reader
	lines int
	err   error
	fault *diag.Message // the earliest so far
	slips diag.List     // the earliest so far
}

// maxFieldSlips is how many slips of one file are reported.
const maxFieldSlips = 20

func (f *factsReader) keep(slips diag.List) {
	f.Lock()
	defer f.Unlock()
	f.slips = append(f.slips, slips...).Sorted()
	f.slips = f.slips[:min(len(f.slips), maxFieldSlips)]
}

// next fills a buffer with the next piece, and returns how many lines come before it.
func (f *factsReader) next(buffer []byte) (piece []byte, linesBefore int) {
	f.Lock()
	defer f.Unlock()
	if f.err != nil || f.fault != nil {
		return nil, 0
	}
	n, err := io.ReadFull(f.Reader, buffer[:factsPiece])
	if piece = buffer[:n]; err == nil {
		piece, err = f.finishLine(piece)
	}
	linesBefore, f.err = f.lines, err
	if f.lines += bytes.Count(piece, []byte("\n")); errors.Is(err, errLongLine) {
		return nil, 0
	}
	return piece, linesBefore
}

var errLongLine = fmt.Errorf("this line is longer than %d MiB, which is irdl's limit", value.MaxLength>>20)

func (f *factsReader) finishLine(piece []byte) ([]byte, error) {
	for len(piece) <= value.MaxLength {
		rest, err := f.ReadSlice('\n')
		if piece = append(piece, rest...); !errors.Is(err, bufio.ErrBufferFull) {
			return piece, err
		}
	}
	return piece, errLongLine
}

// readFacts adds to a table the rows of a tab-separated file in Soufflé's form:
// a row a line, no header, no quoting.
func (s *session) readFacts(r *logic.Relation, path string, table *store.Table) (lines int) {
	file, err := os.Open(path)
	s.must(err)
	defer file.Close() //nolint:errcheck // it was only read
	reader := &factsReader{Reader: bufio.NewReader(textfile.NewReader(bufio.NewReaderSize(file, factsPiece)))}
	start, err := reader.Peek(2)
	if !errors.Is(err, io.EOF) {
		s.must(cmp.Or(err, textfile.Check(path, string(start))))
	}
	s.pool.Run(int(s.pool), func(worker, _ int) {
		buffer, rows := make([]byte, factsPiece, factsPiece+1024), []value.ID(nil)
		for piece, linesBefore := reader.next(buffer); len(piece) > 0 && !s.stopped.Load(); piece, linesBefore = reader.next(buffer) {
			// The text is a view of the buffer; whatever outlives this piece copies from it.
			text := unsafe.String(&piece[0], len(piece))
			place := func(fault fieldError) *diag.Message {
				message := diag.At(path, text, fault.offset, fault.cause)
				message.Line += linesBefore
				return message
			}
			var slips diag.List
			var fault *fieldError
			rows, fault = s.parseRows(r, text, rows[:0], func(slip fieldError) {
				if len(slips) < maxFieldSlips {
					slips = append(slips, place(slip))
				}
			})
			if reader.keep(slips); fault != nil {
				message := place(*fault)
				reader.Lock()
				if reader.fault == nil || message.Line < reader.fault.Line {
					reader.fault = message
				}
				reader.Unlock()
				return
			}
			for batch := range slices.Chunk(rows, store.Batch*r.Width()) {
				table.Add(worker, batch, s.pool > 1)
			}
		}
	})
	if reader.fault != nil {
		s.must(reader.fault)
	}
	if errors.Is(reader.err, errLongLine) {
		message := diag.At(path, "", 0, reader.err.Error())
		message.Line += reader.lines
		s.must(message)
	}
	if !errors.Is(reader.err, io.EOF) && !errors.Is(reader.err, io.ErrUnexpectedEOF) {
		s.must(reader.err)
	}
	for _, slip := range reader.slips {
		slip.Warning, slip.Slip = true, true
		s.warn(slip)
	}
	return reader.lines
}

type fieldError struct {
	offset int
	cause  string
}

func (s *session) parseRows(r *logic.Relation, text string, rows []value.ID, slip func(fieldError)) ([]value.ID, *fieldError) {
	numeric := !slices.ContainsFunc(r.Types, func(t builtin.Type) bool { return t != builtin.Number })
	spacesAreARow := len(r.Columns) == 1 && r.Types[0]&builtin.String != 0
	for at := 0; at < len(text); {
		if numeric {
			if rows, at = s.parseDigits(text, at, r.Width(), rows); at == len(text) {
				break
			}
		}
		line, _, _ := strings.Cut(text[at:], "\n")
		start := at
		at += len(line) + 1
		if line = strings.TrimSuffix(line, "\r"); line == "" || strings.Trim(line, " ") == "" && !spacesAreARow {
			continue
		}
		if stray := strings.IndexByte(line, '\r'); stray >= 0 {
			return nil, &fieldError{start + stray, diag.BareReturn}
		}
		if len(r.Columns) == 0 {
			rows = append(rows, s.values.Number(0))
			continue
		}
		rest := line
		for column := range r.Types {
			field, after, more := strings.Cut(rest, "\t")
			if more != (column < len(r.Types)-1) {
				return nil, &fieldError{start, fmt.Sprintf("%s has %d columns (%s), but this line has %d separated by tabs",
					r.Name, len(r.Columns), strings.Join(r.Columns, ", "), strings.Count(line, "\t")+1)}
			}
			id, err := s.parseField(r, column, field)
			if _, isSlip := errors.AsType[slipError](err); isSlip {
				slip(fieldError{start + len(line) - len(rest), err.Error()})
			} else if err != nil {
				return nil, &fieldError{start + len(line) - len(rest), fmt.Sprintf("%q in column %s of %s %s", field, r.Columns[column], r.Name, err)}
			}
			rows, rest = append(rows, id), after
		}
	}
	return rows, nil
}

// parseDigits reads lines for as long as they are just short numbers between tabs, as most are.
// It returns where the first other line starts.
func (s *session) parseDigits(text string, at, width int, rows []value.ID) ([]value.ID, int) {
	for {
		start, complete := at, len(rows)
		for column := range width {
			n, first := int64(0), at
			for ; at < len(text) && text[at]-'0' < 10; at++ {
				n = n*10 + int64(text[at]-'0')
			}
			separator := byte('\t')
			if column == width-1 {
				separator = '\n'
			}
			const safeDigits = 18
			if at == first || at-first > safeDigits || at == len(text) || text[at] != separator {
				return rows[:complete], start
			}
			rows, at = append(rows, s.values.Number(n)), at+1
		}
	}
}

// parseField reads a field as the first of these that its column allows and that fits:
// a number, a float, a string, an entity, one of Mangle's literals.
func (s *session) parseField(r *logic.Relation, column int, field string) (value.ID, error) {
	wanted, trimmed := r.Types[column], strings.TrimSpace(field)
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
		if f, ok := value.ParseFloat(trimmed); ok {
			return s.values.Float(f), nil
		}
	}
	if wanted&builtin.String != 0 {
		return s.parseString(r, column, field)
	}
	var fault error
	entity := func(spelling string, sorts builtin.Type) value.ID {
		id, found := s.entity(strings.Clone(spelling))
		if why := r.SpellingFault(spelling, sorts, found); why != "" {
			fault = slipError(why)
		}
		return id
	}
	id := value.None
	if wanted&^(builtin.Entity|builtin.Number|builtin.Float) != 0 {
		id = r.ReadComposite(s.values, column, trimmed, entity)
	}
	switch {
	case id != value.None && wanted&builtin.TypeOf(s.values.Kind(id)) != 0 && r.Misfit(s.values, column, id) != "":
		return value.None, errors.New("is no " + r.TypeName(column))
	case id != value.None && wanted&builtin.TypeOf(s.values.Kind(id)) != 0:
		return id, fault
	case wanted&builtin.Entity != 0:
		fault = nil
		id = entity(field, wanted&builtin.Entity)
		return id, fault
	}
	return value.None, errors.New("is not of the column's type")
}

// slipError says why a field can match nothing. Its row is read all the same.
type slipError string

func (e slipError) Error() string { return string(e) }

func (s *session) parseString(r *logic.Relation, column int, field string) (value.ID, error) {
	if r.Escaped && strings.Contains(field, `\`) {
		var err error
		if field, err = strconv.Unquote(`"` + strings.ReplaceAll(field, `"`, `\"`) + `"`); err != nil {
			return value.None, errors.New(`has a backslash that starts none of \\, \t, \n, \r and \xNN`)
		}
	}
	if why := r.WordFault(column, field); why != "" {
		return s.values.String(field), slipError(why)
	}
	return s.values.String(field), nil
}
