package rewrite

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/irdl/irdl/diag"
	"github.com/irdl/irdl/ir"
	"github.com/irdl/irdl/rewrite/splice"
)

// check reads the text that some edits made, and blames one of them if it is no module.
func (e *editor) check(text string, edits []splice.Edit) *ir.Module {
	moved := splice.Moved(edits)
	module, err := readEdited(e.module.Name, text, moved)
	if err == nil {
		module.Bitcode = e.module.Bitcode
		return module
	}
	offset, cause := len(text), err.Error()
	if message := (*diag.Message)(nil); errors.As(err, &message) {
		offset, cause = offsetOf(text, message.Position), message.Text
	}
	culprit := blame(moved, offset)
	r := e.origins[culprit.Origin]
	line := text[strings.LastIndexByte(text[:culprit.Start+len(culprit.Text)-len(strings.TrimLeft(culprit.Text, space))], '\n')+1:]
	if culprit.Start <= offset && offset < culprit.End || culprit.Text == "" {
		line = text[strings.LastIndexByte(text[:offset], '\n')+1:]
	}
	line, _, _ = strings.Cut(line, "\n")
	e.faults = append(e.faults, fault{r.place, fmt.Sprintf("the edited text does not parse: %s\n  in: %s", cause, shorten(strings.Trim(line, space))), []*row{r}})
	return nil
}

// readEdited decodes all the code, and the nodes that edits touch.
func readEdited(name, text string, edits []splice.Edit) (*ir.Module, error) {
	module, err := ir.Parse(name, text)
	if err != nil {
		return nil, err
	}
	if _, err := module.Code(); err != nil {
		return nil, err
	}
	for i, node := range module.Nodes {
		if len(splice.Within(edits, int(node.Span.Start)+1, int(node.Span.End))) > 0 {
			if _, err := module.Fields(ir.MakeRef(ir.KindNode, i)); err != nil {
				return nil, err
			}
		}
	}
	return module, nil
}

// blame returns the edit that an error at an offset most likely comes from: the one that wrote
// that place, or else the last before it, since a parser notices some mistakes a little late.
func blame(edits []splice.Edit, offset int) splice.Edit {
	before := splice.Within(edits, 0, offset)
	if len(before) == 0 {
		return edits[0]
	}
	last := before[len(before)-1]
	if i := slices.IndexFunc(before, func(edit splice.Edit) bool { return edit.End > offset }); i >= 0 {
		last = before[i]
	}
	return last
}

func offsetOf(text string, position diag.Position) int {
	offset := 0
	for range position.Line - 1 {
		offset = min(indexFrom(text, offset, "\n")+1, len(text))
	}
	for range position.Column - 1 {
		_, size := utf8.DecodeRuneInString(text[offset:])
		offset += size
	}
	return offset
}
