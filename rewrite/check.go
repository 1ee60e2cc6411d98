package rewrite

import (
	"errors"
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
		return module
	}
	offset, cause := len(text), err.Error()
	if message := (*diag.Message)(nil); errors.As(err, &message) {
		offset, cause = offsetOf(text, message.Position), message.Text
	}
	f := fault{text: "the edited text does not parse: " + cause}
	for _, edit := range blame(text, moved, offset) {
		r := e.origins[edit.Origin]
		if !slices.Contains(f.rows, r) {
			f.rows = append(f.rows, r)
			f.text += "\n  in: " + lineAt(text, min(offset, edit.Start+len(strings.TrimRight(edit.Text, space))))
		}
	}
	f.place = f.rows[0].place
	e.faults = append(e.faults, f)
	return nil
}

func lineAt(text string, offset int) string {
	line := text[strings.LastIndexByte(text[:offset], '\n')+1 : indexFrom(text, offset, "\n")]
	return shorten(strings.Trim(line, space))
}

// readEdited decodes all the code, and the initialisers and nodes that edits touch.
func readEdited(name, text string, edits []splice.Edit) (*ir.Module, error) {
	module, err := ir.Parse(name, text)
	if err != nil {
		return nil, err
	}
	if _, err := module.Code(); err != nil {
		return nil, err
	}
	for i := range module.Globals {
		if g := &module.Globals[i]; g.Kind == ir.Variable && len(splice.Within(edits, int(g.Span.Start), int(g.Span.End))) > 0 {
			if _, err := module.Initializer(g); err != nil {
				return nil, err
			}
		}
	}
	if len(module.Nodes) > 0 {
		edits = splice.Within(edits, int(module.Nodes[0].Span.Start), len(text))
	}
	_, err = module.Metadata(func(node *ir.Node) bool {
		return len(splice.Within(edits, int(node.Span.Start)+1, int(node.Span.End))) > 0
	})
	return module, err
}

// blame returns the edit that wrote the place of an error, or else the last before it. If the error
// is at its first token, the edit just before is as likely to have stopped short, and is returned too.
func blame(text string, edits []splice.Edit, offset int) []splice.Edit {
	edits = edits[:max(len(splice.Within(edits, 0, offset)), 1)]
	last := len(edits) - 1
	if last > 0 && nextToken(text, edits[last-1].End).start >= offset {
		return edits[last-1:]
	}
	return edits[last:]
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
