package rewrite

import (
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/irdl/irdl/diag"
	"github.com/irdl/irdl/ir"
)

func (e *editor) deleteEntities() {
	for _, r := range e.rows[deletes] {
		ref := e.target(r, 0, ir.KindInst, ir.KindBlock, ir.KindGlobal, ir.KindNode)
		if ref == 0 {
			continue
		}
		e.gone.set(ref, r)
		e.noteLoss(r, ref)
		if span := e.span(ref); span.End > 0 {
			if comment, found := e.attributeComment(ref); found {
				span.Start = comment.Start
			}
			e.add(r, e.lines.Remove(int(span.Start), int(span.End)))
		}
	}
}

func (e *editor) replaceEntities() {
	var (
		replaced []*row
		previous string // the text of the last of those; rows of one entity are adjacent
	)
	for _, r := range e.rows[replaces] {
		ref := e.target(r, 0, ir.KindInst, ir.KindGlobal, ir.KindNode)
		if ref == 0 || !e.editable(r, ref) {
			continue
		}
		body, scope := e.body(ref), e.function(ref)
		if body.End == 0 {
			e.fail(r, "%s is called but not declared; use edit.declare", e.values.Text(r.cells[0]))
			continue
		}
		text := e.fragment(r, r.cells[1], scope)
		if ref.Kind() == ir.KindInst && e.number(ref) == ir.NoResult {
			e.checkStart(r, text)
			text = e.nameResult(r, text, scope)
			body.Start, text = e.reindent(ref, text)
		}
		switch last := len(replaced) - 1; {
		case last < 0 || replaced[last].cells[0] != r.cells[0]:
			if e.write(r, body, text); ref.Kind() == ir.KindInst {
				e.noteLoss(r, ref)
				e.notePassage(r, e.parent(ref))
			}
			replaced, previous = append(replaced, r), text
		case text != previous:
			e.clash(replaced[last], r)
		}
	}
	for _, r := range replaced {
		e.gone.set(e.Ref(r.cells[0]), r)
	}
}

// LLVM indents records further than instructions.
const (
	instIndent   = "  "
	recordIndent = instIndent + "  "
)

func isRecordText(text string) bool { return strings.HasPrefix(text, "#dbg_") }

// indentFor returns the indentation of a new line of a block.
func (e *editor) indentFor(block ir.Ref, line string) string {
	indent, first := e.lines.Indent(int(e.code.Insts[e.code.Blocks[block.Index()].End-1].Span.Start))
	switch {
	case nextToken(line, nextToken(line, 0).end()).text == ":":
		return ""
	case !first:
		indent = instIndent
	}
	if isRecordText(line) && indent == instIndent {
		return recordIndent
	}
	return indent
}

// reindent moves a record that becomes a call, or the reverse, to its proper column.
func (e *editor) reindent(ref ir.Ref, text string) (start uint32, indented string) {
	span := e.span(ref)
	indent, first := e.lines.Indent(int(span.Start))
	if !first || isRecordText(text) == isRecordText(e.module.Slice(span)) {
		return span.Start, text
	}
	return span.Start - uint32(len(indent)), e.indentFor(e.parent(ref), text) + text
}

// checkStart rejects a text that could be read as a part of the instruction before it, such as an attribute.
func (e *editor) checkStart(r *row, text string) {
	first := nextToken(text, 0)
	if e.module.SIL != nil || first.text == "" || isRecordText(first.text) || opcodeOf(text) != ir.OpNone {
		return
	}
	if second := nextToken(text, first.end()).text; second != "=" && second != ":" {
		e.fail(r, "the new text starts with '%s', which is no instruction, record or label%s",
			shorten(first.text), diag.Suggest(first.text, slices.Sorted(maps.Keys(opcodes()))))
	}
}

// nameResult names the result of a new instruction that leaves it unnamed,
// which would otherwise take a number from the values after it.
func (e *editor) nameResult(r *row, line string, scope ir.Ref) string {
	if e.module.SIL != nil {
		return line
	}
	if name := nextToken(line, 0).text; skipName(line, 0) > 0 && isNumber(name[1:]) {
		e.fail(r, "the new text defines %s; name a new value with [/local, Key]", name)
	}
	if !hasResult(line) {
		return line
	}
	return e.unusedLocal(scope) + " = " + line
}

var voidOpcodes = []ir.Opcode{
	ir.OpRet, ir.OpBr, ir.OpSwitch, ir.OpIndirectBr, ir.OpResume, ir.OpUnreachable, ir.OpCleanupRet, ir.OpCatchRet,
	ir.OpStore, ir.OpFence,
}

// opcodeOf returns the opcode that a line starts with, or ir.OpNone.
func opcodeOf(line string) ir.Opcode {
	word := nextToken(line, 0)
	if strings.HasSuffix(word.text, "tail") {
		word = nextToken(line, word.end())
	}
	if op, ok := opcodes()[word.text]; ok && nextToken(line, word.end()).text != ":" {
		return op
	}
	return ir.OpNone
}

var opcodes = sync.OnceValue(func() map[string]ir.Opcode {
	byName := map[string]ir.Opcode{}
	for op := ir.OpRet; int(op) < ir.OpcodeCount; op++ {
		byName[op.String()] = op
	}
	return byName
})

// hasResult reports whether a line starts with the opcode of an instruction that yields a value.
func hasResult(line string) bool {
	op := opcodeOf(line)
	if !op.IsCall() {
		return op != ir.OpNone && !slices.Contains(voidOpcodes, op)
	}
	depth, void := 0, false
	for t := range tokens(line, 0) {
		depth += t.depth()
		switch {
		case depth > 0:
		case t.text == "void":
			void = true
		case t.text == "*": // the result is a pointer to a function without one
			void = false
		case void && (t.text[0] == '@' || t.text[0] == '%'):
			return false
		}
	}
	return !void
}
