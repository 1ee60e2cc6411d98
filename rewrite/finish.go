package rewrite

import (
	"slices"
	"strings"
	"sync"

	"github.com/irdl/irdl/rewrite/splice"
)

// finish applies the splices, clears away what they leave behind, and checks the result.
func (e *editor) finish(edits []splice.Edit) *Output {
	edits = slices.DeleteFunc(edits, func(edit splice.Edit) bool { return edit.Text == e.module.Text[edit.Start:edit.End] })
	if len(edits) == 0 {
		return &Output{Text: e.module.Text, Module: e.module}
	}
	if e.deletesOnlyRecords() {
		// There is nothing to check and no node changes, so one copy of the text is enough.
		edits, _ = splice.Arrange(append(e.tidy(e.lines, edits, edits), edits...))
		return &Output{Text: splice.Apply(e.module.Text, edits), Trail: Trail{tidying: edits}}
	}
	draft := splice.NewDraft(e.module.Text, edits)
	tidying, _ := splice.Arrange(e.tidy(splice.NewLines(draft.Text(), ";"), edits, nil)) // only edits inside removals overlap, and they are moot
	// The tidy text is the one to read, since the next stage can use it. Only the other can say which edit is to blame.
	tidy, moved := draft.Shrink(tidying).Text(), splice.Moved(edits)
	splice.Follow(moved, tidying)
	module, err := readEdited(e.module.Name, tidy, moved)
	if err != nil {
		if e.check(splice.Apply(e.module.Text, edits), edits) != nil {
			e.fail(e.origins[edits[0].Origin], "the edited text does not parse once unused definitions are dropped: %v", err)
		}
		return nil
	}
	return &Output{Text: tidy, Module: module, Trail: Trail{moved, edits, tidying}}
}

// deletesOnlyRecords reports whether the output is sure to be as readable as the input.
func (e *editor) deletesOnlyRecords() bool {
	return !slices.ContainsFunc(e.origins, func(r *row) bool { return r.relation != deletes || !e.isRecord(e.Ref(r.cells[0])) })
}

// tidy returns what clears up after some edits, in a text that has them all but the pending removals.
func (e *editor) tidy(lines splice.Lines, edits, pending []splice.Edit) []splice.Edit {
	var (
		nodes []splice.Edit
		wait  sync.WaitGroup
	)
	wait.Go(func() {
		nodes = orphans(lines, pending, nodeSigil, e.lostUses(e.nodes.numbers(), edits, nodeSigil))
	})
	groups := orphans(lines, pending, groupSigil, e.lostUses(nil, edits, groupSigil))
	others := append(dropUseListOrders(lines), e.renumberGlobals(lines.Text)...)
	wait.Wait()
	return slices.Concat(nodes, groups, others)
}

// lostUses appends the numbers of the nodes or attribute groups that edits may leave without a use.
func (e *editor) lostUses(numbers []int, edits []splice.Edit, sigil byte) []int {
	for _, edit := range edits {
		numbers = numbersIn(numbers, e.module.Text[edit.Start:edit.End], sigil)
	}
	return numbers
}

// dropUseListOrders removes the directives that permute the uses of a value:
// LLVM rejects them once the number of uses has changed, and they mean nothing to the program.
func dropUseListOrders(lines splice.Lines) (removals []splice.Edit) {
	text := lines.Text
	for at := range occurrences(text, "uselistorder") {
		word := nextToken(text, at)
		startsToken := at == 0 || strings.ContainsAny(text[at-1:at], space+`{}])"/`)
		if !startsToken || word.text != "uselistorder" && word.text != "uselistorder_bb" || nextToken(text, word.end()).text == ":" {
			continue
		}
		for t := range tokens(text, at) {
			if t.text == "{" && isNumber(nextToken(text, t.end()).text) {
				removals = append(removals, lines.Remove(at, bracketEnd(text, t.start)))
				break
			}
		}
	}
	return removals
}
