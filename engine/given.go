package engine

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/irdl/irdl/engine/internal/builtin"
	"github.com/irdl/irdl/engine/internal/logic"
	"github.com/irdl/irdl/engine/internal/store"
	"github.com/irdl/irdl/engine/value"
)

// supply asks the host for a relation's rows.
func (s *session) supply(r *logic.Relation) [][]value.ID {
	if s.source == nil || !r.Supplied {
		return nil
	}
	done := s.begin(r, "extract")
	blocks, err := s.source.Rows(s.ctx, r.Label)
	s.must(err)
	done(store.CountRows(blocks, r.Width()))
	return blocks
}

// factsPath returns the file that adds to a relation, or "".
func (s *session) factsPath(r *logic.Relation) string {
	if s.options.FactsDir == "" || !r.Declared {
		return ""
	}
	path := filepath.Join(s.options.FactsDir, r.Name+".facts")
	if _, err := os.Lstat(path); os.IsNotExist(err) {
		_, err = os.Stat(s.options.FactsDir)
		s.must(err)
		return ""
	}
	return path
}

func (s *session) hasGivenRows(r *logic.Relation) bool {
	return len(r.Facts) > 0 || r.Declared && s.added[r.Name] != nil || s.factsPath(r) != ""
}

// addGivenRows puts in a table the rows that no rule derives: the host's, the program's facts,
// those of SetFacts and those of a facts file.
func (s *session) addGivenRows(r *logic.Relation, table *store.Table) {
	var block []value.ID
	for _, fact := range r.Facts {
		block = append(block, s.groundRow(fact.Head)...)
	}
	rows, wasSet := s.added[r.Name]
	if r.Declared {
		for _, row := range rows {
			s.must(s.checkRow(r, row))
			if block = append(block, row...); len(row) == 0 {
				block = append(block, s.values.Number(0))
			}
		}
	}
	table.AddBlocks(append(slices.Clip(s.supply(r)), block))
	if path := s.factsPath(r); path != "" {
		done := s.begin(r, "read")
		done(s.readFacts(r, path, table))
	} else if !r.Global && !r.Open && !r.Hidden && !r.IsParameter() && !wasSet && len(r.Rules)+len(r.Facts) == 0 {
		s.warn(r.Span.Warnf("%s is empty: it has no rules, no facts and no file %[1]s.facts", r.Name))
	}
}

func (s *session) checkRow(r *logic.Relation, row []value.ID) error {
	if len(row) != len(r.Columns) {
		return fmt.Errorf("a row for %s has %d columns, not %d", r.Name, len(row), len(r.Columns))
	}
	for i, id := range row {
		if id == value.None {
			return fmt.Errorf("a row for %s has no value in column %s", r.Name, r.Columns[i])
		}
		if r.Types[i]&builtin.TypeOf(s.values.Kind(id)) == 0 {
			return fmt.Errorf("%s: column %s cannot hold a %s", atomText(s.values, r, row), r.Columns[i], s.values.Kind(id))
		}
		if wanted := r.Misfit(s.values, i, id); wanted != "" {
			return fmt.Errorf("%s: column %s is %s", atomText(s.values, r, row), r.Columns[i], wanted)
		}
	}
	return nil
}
