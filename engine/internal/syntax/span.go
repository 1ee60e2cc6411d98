package syntax

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/irdl/irdl/diag"
)

// Span is a stretch of a rule file. The zero Span is no place.
type Span struct {
	file       *source
	start, end int32 // in characters, as the lexer counts
}

// source is a file. The text of a saved one, and the characters and lines of any, are only needed for messages.
type source struct {
	name       string
	text       func() string
	characters func() []rune
	// lineStarts ends with where a line after the last would start.
	lineStarts func() []int32
}

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// Normal returns a text as the parser reads it: without a byte-order mark, and with a line feed for each line end.
func Normal(text string) string {
	if text = strings.TrimPrefix(text, "\uFEFF"); strings.Contains(text, "\r") {
		return lineEnds.Replace(text)
	}
	return text
}

func newSource(name string, read func() string) *source {
	text := sync.OnceValue(func() string { return Normal(read()) })
	return &source{name, text, sync.OnceValue(func() []rune { return []rune(text()) }), sync.OnceValue(func() []int32 {
		starts, count := []int32{0}, int32(0)
		for _, character := range text() {
			if count++; character == '\n' {
				starts = append(starts, count)
			}
		}
		return append(starts, count+1)
	})}
}

func (s *source) span(start, end int) Span { return Span{s, int32(start), int32(end)} }

func (s Span) raw() string {
	characters := s.file.characters()
	end := min(int(s.end), len(characters))
	return string(characters[min(int(s.start), end):end])
}

// line returns the line on which the span starts, and its number from 1.
func (s Span) line() (whole Span, number int) {
	starts := s.file.lineStarts()
	number, _ = slices.BinarySearch(starts, s.start+1)
	return Span{s.file, starts[number-1], starts[number] - 1}, number
}

// Position returns where the span starts.
func (s Span) Position() diag.Position {
	if s.file == nil {
		return diag.Position{}
	}
	line, number := s.line()
	return diag.Position{File: s.file.name, Line: number, Column: int(s.start-line.start) + 1}
}

// Text returns the span's text on one line.
func (s Span) Text() string {
	if s.file == nil {
		return ""
	}
	lines := strings.Split(s.raw(), "\n")
	for i, line := range lines {
		lines[i] = strings.TrimSpace(line)
	}
	return strings.Join(lines, " ")
}

// Covers reports whether another span lies within this one.
func (s Span) Covers(other Span) bool {
	return s.file == other.file && s.start <= other.start && other.end <= s.end
}

// Through returns the span from the start of this one to the end of another.
func (s Span) Through(last Span) Span {
	s.end = last.end
	return s
}

// Errorf returns an error at the start of the span.
func (s Span) Errorf(format string, args ...any) *diag.Message {
	message := &diag.Message{Position: s.Position(), Length: int(s.end - s.start), Text: fmt.Sprintf(format, args...)}
	if s.file != nil {
		line, _ := s.line()
		message.Source = line.raw()
	}
	return message
}

// Warnf returns a warning at the start of the span.
func (s Span) Warnf(format string, args ...any) *diag.Message {
	message := s.Errorf(format, args...)
	message.Warning = true
	return message
}
