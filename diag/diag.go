// Package diag holds messages that point at a place in a text file.
package diag

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/rivo/uniseg"
)

// Position is a place in a file. Line and Column count from 1, columns in characters.
type Position struct {
	File   string
	Line   int
	Column int
}

func (p Position) String() string {
	return fmt.Sprintf("%s:%d:%d", p.File, p.Line, p.Column)
}

// Message is an error or a warning about one place.
type Message struct {
	Position
	Length  int // in characters, of the text that it is about; 0 if that is only a point
	Text    string
	Source  string // the line that Position is on
	Warning bool
	// Slip marks the warning of a constant that can match nothing. A check or a rewrite must not go on after one.
	Slip bool
}

// At returns the error at a byte offset of a file's text.
func At(file, text string, offset int, message string) *Message {
	offset = min(offset, len(text))
	start := strings.LastIndexByte(text[:offset], '\n') + 1
	line, _, _ := strings.Cut(text[start:], "\n")
	return &Message{
		Position: Position{file, strings.Count(text[:start], "\n") + 1, utf8.RuneCountInString(text[start:offset]) + 1},
		Text:     message,
		Source:   strings.Clone(strings.TrimSuffix(line, "\r")),
	}
}

// BareReturn is the message for a line end that irdl does not take.
const BareReturn = "this line ends in a bare carriage return; save the file with LF or CRLF"

// CheckLineEnds refuses a text whose lines all end in a carriage return alone, and so would count as one.
func CheckLineEnds(file, text string) error {
	line, _, several := strings.Cut(strings.TrimRight(text, "\r\n"), "\n")
	if at := strings.IndexByte(line, '\r'); at >= 0 && !several {
		return At(file, text, at, BareReturn)
	}
	return nil
}

// Error renders the message as compilers do: place, cause, the line and a caret.
func (m *Message) Error() string {
	severity := "error"
	if m.Warning {
		severity = "warning"
	}
	head := fmt.Sprintf("%s: %s: %s", m.Position, severity, m.Text)
	if m.Source == "" {
		return Printable(head)
	}
	line, caret := Excerpt([]rune(m.Source), m.Column-1)
	return Printable(head+"\n"+line) + "\n" + caret
}

// Excerpt cuts a long line down to the part around a column, counted from 0, and draws the caret under it.
func Excerpt(line []rune, column int) (text, caret string) {
	const margin = 80
	column = max(0, min(column, len(line)))
	before, after := string(line[:column]), string(line[column:])
	if column > margin {
		before = "..." + string(line[column-margin:column])
	}
	if len(line) > column+margin {
		after = string(line[column:column+margin]) + "..."
	}
	stops := strings.Split(Printable(before), "\t")
	for i, text := range stops {
		stops[i] = strings.Repeat(" ", uniseg.StringWidth(text))
	}
	return before + after, strings.Join(stops, "\t") + "^"
}

// Printable replaces the control characters of a text, tabs and newlines aside, and those that
// reorder it on screen, so that a file's content cannot drive the terminal.
func Printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\n' && r != '\t' || unicode.Is(unicode.Bidi_Control, r) {
			return utf8.RuneError
		}
		return r
	}, text)
}

// List is several messages reported together.
type List []*Message

// Sorted returns the distinct messages in file order.
func (l List) Sorted() List {
	sorted := slices.Clone(l)
	slices.SortFunc(sorted, func(a, b *Message) int {
		return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line),
			cmp.Compare(a.Column, b.Column), cmp.Compare(a.Text, b.Text), cmp.Compare(a.Length, b.Length))
	})
	return slices.CompactFunc(sorted, func(a, b *Message) bool {
		return a.Position == b.Position && a.Text == b.Text && a.Warning == b.Warning
	})
}

// Slips returns the slips among the messages as errors, or nil if there are none.
func (l List) Slips() error {
	var slips List
	for _, message := range l {
		if slip := *message; slip.Slip {
			slip.Warning = false
			slips = append(slips, &slip)
		}
	}
	if slips == nil {
		return nil
	}
	return slips.Sorted()
}

func (l List) Error() string {
	lines := make([]string, len(l))
	for i, message := range l {
		lines[i] = message.Error()
	}
	return strings.Join(lines, "\n")
}

// Unwrap lets errors.As find the first message.
func (l List) Unwrap() []error {
	errs := make([]error, len(l))
	for i, message := range l {
		errs[i] = message
	}
	return errs
}
