package ruletext

import (
	"slices"
	"strings"
	"unicode/utf8"
)

const (
	// lineWidth is the length beyond which a line is broken between premises or descriptors.
	lineWidth = 160
	indent    = 2
)

// printer writes statements. Each of its choices depends only on what it would choose again in its own output.
type printer struct {
	strings.Builder
	column     int
	lineIndent int
	open       []bracket
}

// bracket is one that is not closed yet.
type bracket struct {
	items  int // the column of those that start a line
	closer int
}

func layOut(text string) string {
	var out printer
	statements, rest := split(text)
	for _, pieces := range statements {
		out.startLine(pieces[0].gap, 0, true)
		out.statement(pieces)
	}
	out.startLine(strings.TrimRight(rest, blanks+"\n")+"\n", 0, true)
	return out.String()
}

// startLine writes the comments of a gap, and indents the next line. Between statements, empty lines stay, one at a time.
func (out *printer) startLine(gap string, column int, keepEmpty bool) {
	lines, empty := strings.Split(gap, "\n"), false
	begin := func() {
		if out.Len() > 0 {
			if out.write("\n"); empty && keepEmpty {
				out.write("\n")
			}
		}
		out.write(strings.Repeat(" ", column))
		out.lineIndent, empty = column, false
	}
	for i, line := range lines {
		switch comment := strings.Trim(line, blanks); {
		case comment == "":
			empty = empty || i > 0 && i < len(lines)-1
		case i == 0 && out.Len() > 0:
			out.write("  " + comment)
		default:
			begin()
			out.write(comment)
		}
	}
	begin()
}

func (out *printer) write(text string) {
	out.WriteString(text)
	if at := strings.LastIndexByte(text, '\n'); at >= 0 {
		out.column, text = 0, text[at+1:]
	}
	out.column += utf8.RuneCountInString(text)
}

func (out *printer) statement(pieces []piece) {
	// A declaration has its blocks either all on its first line, or each on a line of its own.
	stacked := !out.fits(pieces) || !reachOnOneLine(pieces, block, descriptor)
	out.write(pieces[0].Text)
	for i := 1; i < len(pieces); i++ {
		p, breaks := pieces[i], pieces[i].broken()
		switch p.joint {
		case block:
			breaks = stacked
		case body:
			breaks = breaks || !out.fits(pieces[i:]) || firstBreak(pieces[i:]) == premise
		case stage:
			breaks = breaks || !out.fits(pieces[i:], stage)
		case premise, descriptor:
			breaks = breaks || !out.fits(pieces[i:], p.joint, stage, block)
		case tight, item:
		}
		if breaks {
			out.startLine(p.gap, out.indentOf(p), false)
		} else if p.spaced {
			out.write(" ")
		}
		if out.write(p.Text); p.opens {
			out.enter(pieces[i+1])
		} else if p.closes {
			out.open = out.open[:len(out.open)-1]
		}
	}
}

// enter opens a bracket. Its items line up under the first, or are indented if that starts a line.
func (out *printer) enter(first piece) {
	b := bracket{items: out.column, closer: out.lineIndent}
	if first.broken() {
		b.items = b.closer + indent
	}
	out.open = append(out.open, b)
}

func (out *printer) indentOf(p piece) int {
	switch {
	case len(out.open) == 0:
		return indent
	case p.closes:
		return out.open[len(out.open)-1].closer
	}
	return out.open[len(out.open)-1].items
}

// fits reports whether the line has room for some pieces, up to their next line break or joint of some kinds.
func (out *printer) fits(pieces []piece, until ...joint) bool {
	column := out.column
	for i, p := range pieces {
		if column > lineWidth || i > 0 && (p.broken() || slices.Contains(until, p.joint)) {
			break
		}
		line, _, several := strings.Cut(p.Text, "\n")
		if column += utf8.RuneCountInString(line); p.spaced {
			column++
		}
		if several {
			break
		}
	}
	return column <= lineWidth
}

// reachOnOneLine reports whether all joints of some kinds are on the line where the pieces start.
func reachOnOneLine(pieces []piece, joints ...joint) bool {
	onFirst := true
	for i, p := range pieces {
		if onFirst = onFirst && (i == 0 || !p.broken()); !onFirst && slices.Contains(joints, p.joint) {
			return false
		}
		onFirst = onFirst && !strings.Contains(p.Text, "\n")
	}
	return true
}

// firstBreak returns the joint at which the first line of some pieces ends, unless that is among the transforms.
func firstBreak(pieces []piece) joint {
	for _, p := range pieces {
		if p.broken() || p.joint == stage {
			return p.joint
		} else if strings.Contains(p.Text, "\n") {
			break
		}
	}
	return tight
}
