package lsp

import (
	"os"
	"slices"
	"strings"
	"sync"
	"unicode/utf16"
	"unicode/utf8"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/irdl/irdl/diag"
	"github.com/irdl/irdl/engine/ruletext"
	"github.com/irdl/irdl/internal/lazy"
)

// file is one state of a file of rules. It never changes.
type file struct {
	// name is the one in the engine's messages: an absolute path, unless the file is built in or has no path.
	name string
	uri  uri.URI
	// raw is as the editor or the disk has it. All offsets count in text.
	raw, text string
	pkg       string
	builtIn   bool
	version   protocol.Optional[int32] // set while the editor has it open
	stamp     os.FileInfo

	index      func() *ruletext.Index
	lineStarts func() []int
}

var packageLine = lazy.Regexp(`^(?:\s|#.*\n)*Package\s+([a-z][\w.]*)`)

func newFile(name string, location uri.URI, raw string) *file {
	f := &file{name: name, uri: location, raw: raw, text: ruletext.Normal(raw)}
	if match := packageLine().FindStringSubmatch(f.text); match != nil {
		f.pkg = match[1]
	}
	f.index = sync.OnceValue(func() *ruletext.Index { return ruletext.NewIndex(f.text) })
	f.lineStarts = sync.OnceValue(func() []int {
		starts := []int{0}
		for line := range strings.SplitAfterSeq(f.text, "\n") {
			starts = append(starts, starts[len(starts)-1]+len(line))
		}
		return starts[:len(starts)-1]
	})
	return f
}

// line returns one by its number from 0, and its offset. Past the last, it is the empty end of the text.
func (f *file) line(number int) (line string, start int) {
	starts := f.lineStarts()
	if number >= len(starts) {
		return "", len(f.text)
	}
	line, _, _ = strings.Cut(f.text[starts[number]:], "\n")
	return line, starts[number]
}

// The protocol counts columns in units of UTF-16, and the engine's messages in characters.

func (f *file) offset(at protocol.Position) int {
	line, start := f.line(int(at.Line))
	units := int(f.markIn(at.Line))
	for i, character := range line {
		if units += utf16.RuneLen(character); units > int(at.Character) {
			return start + i
		}
	}
	return start + len(line)
}

func (f *file) position(offset int) protocol.Position {
	next, _ := slices.BinarySearch(f.lineStarts(), offset+1)
	line := uint32(next - 1)
	return protocol.Position{Line: line, Character: f.markIn(line) + units(f.text[f.lineStarts()[line]:offset])}
}

// markIn counts a byte-order mark that the editor has left in its buffer, and that the text lacks.
func (f *file) markIn(line uint32) uint32 {
	if line == 0 && strings.HasPrefix(f.raw, byteOrderMark) {
		return 1
	}
	return 0
}

const byteOrderMark = "\uFEFF"

func units(text string) (count uint32) {
	for _, character := range text {
		count += uint32(utf16.RuneLen(character))
	}
	return count
}

func (f *file) rangeOf(span ruletext.Span) protocol.Range {
	return protocol.Range{Start: f.position(span.Start), End: f.position(span.End)}
}

func (f *file) spanOf(message *diag.Message) ruletext.Span {
	skip := func(offset, characters int) int {
		for range characters {
			_, size := utf8.DecodeRuneInString(f.text[offset:])
			offset += size
		}
		return offset
	}
	_, start := f.line(message.Line - 1)
	start = skip(start, message.Column-1)
	return ruletext.Span{Start: start, End: skip(start, message.Length)}
}

func (f *file) slice(span ruletext.Span) string { return f.text[span.Start:span.End] }
