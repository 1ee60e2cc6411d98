package repl

import (
	"bufio"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/ianlancetaylor/demangle"

	"github.com/irdl/irdl/diag"
	"github.com/irdl/irdl/engine/value"
	"github.com/irdl/irdl/facts"
	"github.com/irdl/irdl/internal/command/table"
	"github.com/irdl/irdl/internal/spelling"
)

// entity finds what a text spells, with or without quotes, without a global's @, or by its name in the source.
func (s *Session) entity(text string) (value.ID, error) {
	if unquoted, err := strconv.Unquote(text); err == nil {
		text = unquoted
	}
	for _, candidate := range []string{text, "@" + text} {
		if id, err := s.db.Source().Entity(candidate); err != nil || id != value.None {
			return id, err
		}
	}
	names, err := s.db.Source().Alternatives(text)
	if err != nil {
		return value.None, err
	}
	switch symbols := symbolsCalled(strings.TrimPrefix(text, "@"), names); {
	case len(symbols) == 1:
		return s.db.Source().Entity(symbols[0])
	case len(symbols) > 1:
		shown := table.Line(strings.Join(symbols[:min(len(symbols), symbolsListed)], ", "))
		return value.None, fmt.Errorf("%d symbols are called %s, such as %s", len(symbols), text, shown)
	}
	return value.None, fmt.Errorf("nothing in the input is called %s%s", text, diag.Suggest(text, names))
}

const symbolsListed = 5

// symbolsCalled picks the spellings of mangled symbols that have a name in the source, with or without its scopes.
func symbolsCalled(name string, spellings []string) (found []string) {
	for _, text := range spellings {
		symbol, _ := spelling.Parse(text)
		if plain, ok := symbol.Demangled(demangle.NoParams, demangle.NoTemplateParams); ok && strings.HasSuffix("::"+plain, "::"+name) {
			found = append(found, text)
		}
	}
	return found
}

func (s *Session) show(ctx context.Context, text string) error {
	if file, line, ok := sourceLineOf(text); ok {
		return s.showLine(ctx, file, line)
	}
	id, err := s.entity(text)
	if err != nil {
		return err
	}
	place, ok := s.db.Source().Place(id)
	if !ok {
		s.out.line(plain, table.Line(s.db.Values.Text(id)))
		s.note("this has no one place in the IR")
		return nil
	}
	entity, _ := s.db.Source().Resolve(id)
	s.out.line(bold, fmt.Sprintf("%s:%d", place.File, place.Line))
	lines := strings.Split(strings.TrimRight(entity.Module.Slice(place.Span), "\r\n"), "\n")
	lines[0] = place.Source
	s.cut(len(lines), 0, func(i int) { s.numbered(place.Line+i, lines[i]) })
	positions, err := s.db.Source().SourcePositions(id)
	for i, position := range positions {
		s.showSource(position, filepath.Dir(place.File), i > 0)
	}
	return err
}

// cut shows as many lines, from one on, as a table has rows. The others are left to :more.
func (s *Session) cut(lines, from int, show func(index int)) {
	s.moreLines = nil
	for i := from; i < lines; i++ {
		if i == from+s.limit && s.limit > 0 {
			s.moreLines = func() { s.cut(lines, i, show) }
			s.note("... and %d more lines; :more shows the next", lines-i)
			return
		}
		show(i)
	}
}

func (s *Session) numbered(number int, line string) {
	line = strings.ReplaceAll(strings.TrimRight(line, "\r"), "\t", "    ")
	s.out.line(plain, strings.TrimRight(fmt.Sprintf("%6d | %s", number, table.Line(line)), " "))
}

func (s *Session) showSource(position facts.SourcePosition, moduleFolder string, inlined bool) {
	heading := strings.TrimSuffix(strings.TrimSuffix(position.String(), ":0"), ":0")
	if position.Function != "" {
		heading += ", in " + position.Function
	}
	if inlined {
		heading = "inlined at " + heading
	}
	s.out.line(bold, table.Line(heading))
	for _, path := range []string{position.Path(), filepath.Join(moduleFolder, position.File), position.File} {
		if line, ok := sourceLine(path, position.Line); ok {
			s.numbered(position.Line, line)
			return
		}
	}
}

// sourceLine reads a line of a file that debug info names, which may be gone, or no plain file.
func sourceLine(path string, number int) (string, bool) {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() || info.Size() == 0 || number < 1 {
		return "", false
	}
	file, err := os.Open(path)
	if err != nil {
		return "", false
	}
	defer file.Close() //nolint:errcheck // it was only read
	lines := bufio.NewScanner(file)
	for range number {
		if !lines.Scan() {
			return "", false
		}
	}
	return strings.TrimPrefix(lines.Text(), "\uFEFF"), true
}
