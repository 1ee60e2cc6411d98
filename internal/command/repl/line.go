package repl

import (
	"cmp"
	"context"
	_ "embed" // for line.mg
	"errors"
	"fmt"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/irdl/irdl"
	"github.com/irdl/irdl/diag"
	"github.com/irdl/irdl/engine/value"
	"github.com/irdl/irdl/facts"
	"github.com/irdl/irdl/internal/command/table"
	"github.com/irdl/irdl/internal/lazy"
)

//go:embed line.mg
var lineRules string

// fileAndLine matches a place as messages print it. Its column counts for nothing.
var fileAndLine = lazy.Regexp(`^"?([^"()]+?):(\d{1,9})(?::\d+)?:?"?$`)

// sourceLineOf reads file.c:261.
func sourceLineOf(input string) (file string, line int, ok bool) {
	match := fileAndLine().FindStringSubmatch(input)
	if match == nil || bareEntity().MatchString(input) {
		return "", 0, false
	}
	line, err := strconv.Atoi(match[2])
	return match[1], line, err == nil
}

// endsAlike reports whether one path is the other without some of its first folders.
func endsAlike(a, b string) bool {
	a, b = path.Join("/", strings.ReplaceAll(a, `\`, "/")), path.Join("/", strings.ReplaceAll(b, `\`, "/"))
	return strings.HasSuffix(a, b) || strings.HasSuffix(b, a)
}

// lineItem is an instruction, debug record or global of a source line.
type lineItem struct {
	id value.ID
	// inlined is the function that it comes from, if the line has only the call of that.
	inlined string
}

// lineItems is those of one file, since a name may fit several.
type lineItems struct {
	position facts.SourcePosition
	items    []lineItem
}

func (s *Session) showLine(ctx context.Context, file string, line int) error {
	rules := []irdl.File{{Name: "<line>", Text: lineRules}, {Name: "<number>", Text: fmt.Sprintf("wanted(%d).", line)}}
	items, err := s.db.Query(ctx, "item(Item)", rules...)
	if err != nil {
		return err
	}
	byPath := map[string]lineItems{}
	for row := range items.Sorted() {
		positions, err := s.db.Source().SourcePositions(row[0])
		if err != nil {
			return err
		}
		if at := slices.IndexFunc(positions, func(p facts.SourcePosition) bool { return p.Line == line && endsAlike(p.Path(), file) }); at >= 0 {
			item := lineItem{id: row[0]}
			if at > 0 {
				item.inlined = positions[0].Function
			}
			byPath[positions[at].Path()] = lineItems{positions[at], append(byPath[positions[at].Path()].items, item)}
		}
	}
	if len(byPath) == 0 {
		return s.whyNoLine(ctx, file, line)
	}
	variables, err := s.db.Query(ctx, "variable(Item, Name, Value)", rules...)
	if err != nil {
		return err
	}
	var lines []func()
	for _, name := range slices.Sorted(maps.Keys(byPath)) {
		lines = append(lines, s.listLine(byPath[name], variables)...)
	}
	s.cut(len(lines), 0, func(i int) { lines[i]() })
	return nil
}

// listLine returns what prints the source line, each of its variables and each of its instructions.
func (s *Session) listLine(line lineItems, variables *irdl.Result) []func() {
	first, _ := s.db.Source().Place(line.items[0].id)
	line.position.Column = 0
	lines := []func(){func() { s.showSource(line.position, filepath.Dir(first.File), false) }}
	section := func(heading string, rows [][2]string) {
		width := 0
		for _, row := range rows {
			width = max(width, min(len(row[0]), widestName))
		}
		for i, row := range rows {
			lines = append(lines, func() {
				if i == 0 {
					s.out.line(bold, heading)
				}
				s.out.line(plain, fmt.Sprintf("  %-*s  %s", width, table.Line(row[0]), table.Line(row[1])))
			})
		}
	}
	section("variables", s.variablesOf(line.items, variables))
	var instructions [][2]string
	for _, item := range line.items {
		if place, ok := s.db.Source().Place(item.id); ok {
			text := strings.TrimSpace(place.Source)
			if item.inlined != "" {
				text += "  ; inlined from " + item.inlined
			}
			instructions = append(instructions, [2]string{s.db.Values.Text(item.id), text})
		}
	}
	section("instructions", instructions)
	return lines
}

// widestName keeps one long symbol from pushing all others' text off the screen.
const widestName = 40

// variablesOf returns the names of some items' variables, each with the values that hold it.
func (s *Session) variablesOf(items []lineItem, variables *irdl.Result) (rows [][2]string) {
	shown, holders := map[value.ID]bool{}, map[string][]string{}
	for _, item := range items {
		shown[item.id] = true
	}
	for row := range variables.Sorted() {
		if name, holder := s.db.Values.Text(row[1]), s.db.Values.Text(row[2]); shown[row[0]] && !slices.Contains(holders[name], holder) {
			holders[name] = append(holders[name], holder)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(holders)) {
		rows = append(rows, [2]string{name, strings.Join(holders[name], ", ")})
	}
	return rows
}

// whyNoLine points to the nearest line or file that has code.
func (s *Session) whyNoLine(ctx context.Context, file string, line int) error {
	known, err := s.db.Query(ctx, "source_position(_, File, Line, _), Line > 0")
	if err != nil {
		return err
	}
	files, lines := map[string]bool{}, []int{}
	for row := range known.Strings() {
		files[row[0]] = true
		if number, _ := strconv.Atoi(row[1]); endsAlike(row[0], file) && number != line {
			lines = append(lines, number)
		}
	}
	distance := func(other int) int { return max(other-line, line-other) }
	switch {
	case len(files) == 0:
		return errors.New("no module has source lines; compile with -g")
	case len(lines) == 0:
		return fmt.Errorf("no code comes from a file %s%s", file, diag.Suggest(file, slices.Sorted(maps.Keys(files))))
	}
	nearest := slices.MinFunc(lines, func(a, b int) int { return cmp.Or(distance(a)-distance(b), b-a) })
	return fmt.Errorf("no code comes from %s:%d; the nearest line that has some is %d", file, line, nearest)
}
