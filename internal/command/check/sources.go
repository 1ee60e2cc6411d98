package check

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/irdl/irdl"
	"github.com/irdl/irdl/diag"
	"github.com/irdl/irdl/facts"
	"github.com/irdl/irdl/internal/command/inputs"
	"github.com/irdl/irdl/internal/command/table"
)

// Place is where a reader should look.
type Place struct {
	// File is relative to the root if it lies within, and uses forward slashes.
	File string `json:"file"`
	// Line and Column count from 1, columns in characters. They are 0 where they are not known.
	Line   int `json:"line,omitempty"`
	Column int `json:"column,omitempty"`
	// Code is the text of the line, if the file could be read.
	Code string `json:"code,omitempty"`

	// inSource tells that debug info gave the place. Until its line is read, Column counts bytes.
	inSource bool
}

func (p Place) String() string {
	switch {
	case p.Line == 0:
		return p.File
	case p.Column == 0:
		return fmt.Sprintf("%s:%d", p.File, p.Line)
	}
	return diag.Position{File: p.File, Line: p.Line, Column: p.Column}.String()
}

// Note is a further place that explains a finding.
type Note struct {
	Message string `json:"message"`
	Place
}

// Sources is the project's files.
type Sources struct {
	root, realRoot string
	names          sync.Map // from a path to its name in reports
}

// NewSources returns the files below a folder.
func NewSources(root string) (*Sources, error) {
	root, err := filepath.Abs(root)
	if err != nil {
		return nil, err
	}
	realRoot, err := filepath.EvalSymlinks(root + string(filepath.Separator) + ".") // the dot fails for a file
	return &Sources{root: root, realRoot: realRoot}, err
}

// name returns the one name of a file, however a compiler reached it.
func (s *Sources) name(path string) string {
	if name, ok := s.names.Load(path); ok {
		return name.(string)
	}
	name, _ := filepath.Abs(path) // NewSources has shown that there is a working folder
	if relative, err := filepath.Rel(s.realRoot, inputs.Identity(path)); err == nil && filepath.IsLocal(relative) {
		name = relative
	} else if relative, err := filepath.Rel(s.root, name); err == nil && filepath.IsLocal(relative) {
		name = relative // a link that leads out of the project, or a file that is not there
	}
	name = strings.Clone(filepath.ToSlash(name))
	s.names.Store(strings.Clone(path), name)
	return name
}

func (s *Sources) resolve(path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(s.root, path)
}

// exists tells whether the project has a file of this name. One outside it, such as a system header, does not count.
func (s *Sources) exists(name string) bool {
	_, err := os.Stat(s.resolve(filepath.FromSlash(name)))
	return err == nil && filepath.IsLocal(name)
}

func (s *Sources) inProject(position facts.SourcePosition) bool {
	return filepath.IsLocal(s.place(position).File)
}

// place takes a relative path, as -ffile-prefix-map makes them, to start at the root.
func (s *Sources) place(position facts.SourcePosition) Place {
	return Place{File: s.name(s.resolve(position.Path())), Line: position.Line, Column: position.Column, inSource: true}
}

// locate returns the place of a remark, the source function there, and how inlining led to it.
// Of an inlined entity's positions it takes the innermost that is in the project, since
// nobody can mend a library's header in a pull request.
func (s *Sources) locate(remark irdl.Remark) (place Place, function string, inlining []Note) {
	frames := slices.DeleteFunc(slices.Clone(remark.Source), func(p facts.SourcePosition) bool { return p.Line == 0 })
	if len(frames) == 0 {
		return s.inIR(remark.IR), "", nil
	}
	chosen := max(slices.IndexFunc(frames, s.inProject), 0)
	for i, frame := range frames {
		if i == 0 && i < chosen { // the layers of a library between the two are of no help
			inlining = append(inlining, Note{table.UTF8("in " + frame.Function + ", which was inlined"), s.place(frame)})
		} else if i > chosen {
			inlining = append(inlining, Note{table.UTF8("inlined into " + frame.Function + " here"), s.place(frame)})
		}
	}
	return s.place(frames[chosen]), frames[chosen].Function, inlining
}

func (s *Sources) inIR(at facts.Place) Place {
	return Place{File: s.name(at.File), Line: at.Line, Column: at.Column, Code: clip(at.Source)}
}

// clip copies a line, or its start if it is one of the huge ones that tools write.
func clip(line string) string {
	const longest = 1000
	return strings.Clone(table.UTF8(line[:min(len(line), longest)]))
}

// ReadCode gives the places of findings their lines of source. It holds one file at a time.
func (s *Sources) ReadCode(findings []*Finding) {
	var places []*Place
	for _, finding := range findings {
		places = append(places, &finding.Place)
		for _, notes := range [][]Note{finding.Notes, finding.Path} {
			for i := range notes {
				places = append(places, &notes[i].Place)
			}
		}
	}
	slices.SortFunc(places, func(a, b *Place) int { return strings.Compare(a.File, b.File) })
	var file string
	var lines []string
	for _, place := range places {
		if place.inSource && place.File != file {
			file, lines = place.File, s.lines(place.File)
		}
		if place.inSource && place.Line > 0 && place.Line <= len(lines) {
			line := strings.TrimSuffix(lines[place.Line-1], "\r")
			if place.Column > 0 && place.Column <= len(line) {
				place.Column = utf8.RuneCountInString(strings.TrimPrefix(line[:place.Column-1], "\uFEFF")) + 1
			}
			place.Code = clip(strings.TrimPrefix(line, "\uFEFF"))
		}
		place.File = table.UTF8(place.File)
	}
}

// lines returns nothing for a file that is gone, as it is when IR is checked on another machine.
func (s *Sources) lines(name string) []string {
	const largest = 64 << 20
	path := s.resolve(filepath.FromSlash(name))
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() || info.Size() == 0 || info.Size() > largest {
		return nil
	}
	text, _ := os.ReadFile(path)
	return strings.Split(string(text), "\n")
}
