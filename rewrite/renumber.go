package rewrite

import (
	"sort"
	"strconv"

	"github.com/irdl/irdl/internal/lazy"
	"github.com/irdl/irdl/ir"
	"github.com/irdl/irdl/rewrite/splice"
)

// newName returns the name that a local has in the output.
func (e *editor) newName(ref ir.Ref) string {
	if number := e.number(ref); number >= 0 {
		return "%" + e.newNumber(e.function(ref), number)
	}
	return e.localName(ref)
}

// newNumber closes the gaps that deleted values leave, which older versions of LLVM reject.
// New values always have names, so nothing else moves a number.
func (e *editor) newNumber(function ir.Ref, number int) string {
	return strconv.Itoa(number - sort.SearchInts(e.uses.lostNumbers[function], number))
}

// renumber substitutes the digits in a span.
func (e *editor) renumber(cause *row, function ir.Ref, digits ir.Span) {
	number, _ := numberAfter(e.module.Text, int(digits.Start)-1)
	if text := e.newNumber(function, number); text != e.module.Slice(digits) {
		e.uses.places = append(e.uses.places, use{digits, &substitute{row: cause, text: text, renumbers: true, scope: function}})
	}
}

// predecessorComment matches the comments in which LLVM repeats the numbers of blocks.
var (
	predecessorComment = lazy.Regexp(`; (preds = |<label>:).*`)
	commentedNumber    = lazy.Regexp(`(?:%|<label>:)(\d+)\b`)
)

func (e *editor) renumberComments(cause *row, ref ir.Ref) {
	block := e.code.Blocks[ref.Index()]
	if len(e.uses.lostNumbers[block.Function]) == 0 || ref.Index() == 0 || e.code.Blocks[ref.Index()-1].Function != block.Function {
		return
	}
	start := int(e.code.Blocks[ref.Index()-1].Span.End)
	comment := predecessorComment().FindStringIndex(e.module.Text[start:e.code.Insts[block.First].Span.Start])
	if comment == nil {
		return
	}
	start, end := start+comment[0], start+comment[1]
	for _, match := range commentedNumber().FindAllStringSubmatchIndex(e.module.Text[start:end], -1) {
		e.renumber(cause, block.Function, spanOf(start+match[2], start+match[3]))
	}
}

// renumberGlobals closes the gaps that deleted unnamed globals leave.
func (e *editor) renumberGlobals(text string) []splice.Edit {
	if len(e.uses.lostNumbers[0]) == 0 {
		return nil
	}
	var edits []splice.Edit
	for at := range sigils(text, '@') {
		if number, end := numberAfter(text, at); end > 0 {
			edits = append(edits, splice.Edit{Start: at + 1, End: end, Text: e.newNumber(0, number)})
		}
	}
	return edits
}
