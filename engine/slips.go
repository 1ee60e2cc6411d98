package engine

import (
	"context"
	"slices"

	"github.com/irdl/irdl/diag"
	"github.com/irdl/irdl/engine/internal/logic"
)

// Slips returns the slips of a program that its Warnings lack, since only the input can tell:
// the words that are not known, and that the input does not have either.
func (d *Database) Slips(ctx context.Context, program *Program) (diag.List, error) {
	if len(program.checked.Doubts) == 0 {
		return nil, nil
	}
	return d.run(ctx, func(s *session) { s.settleDoubts(program.checked) })
}

// Doubts returns the messages that Slips returns for an input that has none of the words.
func (p *Program) Doubts() (doubts diag.List) {
	for _, doubt := range p.checked.Doubts {
		doubts = append(doubts, doubt.Message)
	}
	return doubts.Sorted()
}

func (s *session) settleDoubts(program *logic.Program) {
	for _, doubt := range program.Doubts {
		has := func(v *Vocabulary) bool {
			r, word := program.Relations[v.Relation], s.values.String(doubt.Word)
			column := slices.Index(r.Columns, v.Column)
			for row := range s.ensure(r).Rows() {
				if row[column] == word {
					return true
				}
			}
			return false
		}
		found := slices.ContainsFunc(doubt.Vocabularies, has)
		if doubt.Vocabularies == nil {
			_, found = s.entity(doubt.Word)
		}
		if !found {
			s.warn(doubt.Message)
		}
	}
}
