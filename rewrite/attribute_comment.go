package rewrite

import (
	"slices"
	"strings"

	"github.com/irdl/irdl/ir"
)

// attributeCommentStart starts the comment in which LLVM repeats a function's keyword attributes.
const attributeCommentStart = "; Function Attrs: "

// attributeComment finds that comment on the line above a function.
func (e *editor) attributeComment(function ir.Ref) (comment ir.Span, found bool) {
	if function.Kind() != ir.KindGlobal {
		return comment, false
	}
	above, first := strings.CutSuffix(e.module.Text[:e.span(function).Start], "\n")
	above = strings.TrimRight(above, "\r \t")
	line := strings.TrimPrefix(above[strings.LastIndexByte(above, '\n')+1:], "\uFEFF")
	return spanOf(len(above)-len(line), len(above)), first && strings.HasPrefix(line, attributeCommentStart)
}

// editAttributeComment keeps the comment true.
func (e *editor) editAttributeComment(function ir.Ref, wishes []*attributeEdit) {
	comment, found := e.attributeComment(function)
	if !found {
		return
	}
	listed := splitAttributes(e.module.Slice(comment)[len(attributeCommentStart):])
	for _, wish := range wishes {
		switch i := slices.IndexFunc(listed, func(text string) bool { return attributeName(text) == wish.name }); {
		case i >= 0 && wish.text == "":
			listed = slices.Delete(listed, i, i+1)
		case i >= 0:
			listed[i] = wish.text
		case wish.text != "" && wish.text[0] != '"' && !wish.met:
			listed = append(listed, wish.text)
		}
	}
	// An attribute may be written over several lines, and a comment may not.
	if listed = strings.Fields(strings.Join(listed, " ")); len(listed) == 0 {
		e.add(wishes[0].row, e.lines.Remove(int(comment.Start), int(comment.End)))
	} else {
		e.write(wishes[0].row, comment, attributeCommentStart+strings.Join(listed, " "))
	}
}

// splitAttributes cuts a list of keywords, each with any arguments in parentheses.
func splitAttributes(text string) []string {
	var attributes []string
	for word := nextToken(text, 0); word.text != ""; {
		end := word.end()
		if nextToken(text, end).text == "(" {
			end = bracketEnd(text, end)
		}
		attributes, word = append(attributes, text[word.start:end]), nextToken(text, end)
	}
	return attributes
}
