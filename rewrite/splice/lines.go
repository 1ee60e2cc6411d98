package splice

import "strings"

const (
	blanks        = " \t"
	byteOrderMark = "\uFEFF"
)

// Lines makes edits that add and remove whole lines of a text, in that text's own style.
type Lines struct {
	Text    string
	Break   string // the text's line end
	comment string
}

// NewLines returns the lines of a text whose comments start with a marker and run to the line's end.
func NewLines(text, comment string) Lines {
	lines := Lines{Text: text, Break: "\n", comment: comment}
	if end := strings.IndexByte(text, '\n'); end > 0 && text[end-1] == '\r' {
		lines.Break = "\r\n"
	}
	return lines
}

// Indent returns the blanks before an offset, and whether nothing else precedes it on its line.
func (l Lines) Indent(offset int) (indent string, first bool) {
	before := strings.TrimRight(l.Text[:offset], blanks)
	return l.Text[len(before):offset], before == "" || before == byteOrderMark || before[len(before)-1] == '\n'
}

// Remove takes a statement away, and its line too unless a comment or another statement is there.
func (l Lines) Remove(start, end int) Edit {
	indent, first := l.Indent(start)
	rest := strings.TrimLeft(l.Text[end:], blanks)
	afterBreak, last := cutBreak(rest)
	switch {
	case !last:
		end = len(l.Text) - len(rest)
	case !first:
		start -= len(indent)
	default:
		start, end = start-len(indent), len(l.Text)-len(afterBreak)
	}
	return Edit{Start: start, End: end, Removal: true}
}

// Before adds lines, each with its own indentation, before the statement that starts at an offset.
func (l Lines) Before(offset int, lines string) Edit {
	indent, first := l.Indent(offset)
	offset -= len(indent)
	if first {
		return Edit{Start: offset, End: offset, Text: l.Convert(lines) + l.Break}
	}
	return Edit{Start: offset, End: offset, Text: l.Break + l.Convert(lines) + l.Break}
}

// After adds lines after the statement that ends at an offset, and after its comment.
func (l Lines) After(offset int, lines string) Edit {
	rest := strings.TrimLeft(l.Text[offset:], blanks)
	if strings.HasPrefix(rest, l.comment) {
		comment, _, _ := strings.Cut(rest, "\n")
		rest = rest[len(comment):]
	}
	afterBreak, last := cutBreak(rest)
	end := len(l.Text) - len(afterBreak)
	switch {
	case !last:
		return Edit{Start: end, End: end, Text: l.Break + l.Convert(lines) + l.Break}
	case strings.HasSuffix(l.Text[:end], "\n") || end == 0:
		return Edit{Start: end, End: end, Text: l.Convert(lines) + l.Break}
	}
	return Edit{Start: end, End: end, Text: l.Break + l.Convert(lines)}
}

// AboveComments returns the start of the comment lines that stand directly above the statement at an offset.
func (l Lines) AboveComments(offset int) int {
	for {
		indent, first := l.Indent(offset)
		above, ok := strings.CutSuffix(l.Text[:offset-len(indent)], "\n")
		start := strings.LastIndexByte(above, '\n') + 1
		if !first || !ok || !strings.HasPrefix(above[start:], l.comment) {
			return offset
		}
		offset = start
	}
}

// Convert gives new text the line ends of the old.
func (l Lines) Convert(text string) string {
	if !strings.Contains(text, "\n") {
		return text
	}
	return strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\n", l.Break)
}

// cutBreak skips a line end, and reports whether the text starts with one or is at its own end.
func cutBreak(text string) (rest string, found bool) {
	if rest, found = strings.CutPrefix(strings.TrimPrefix(text, "\r"), "\n"); found {
		return rest, true
	}
	return text, text == ""
}
