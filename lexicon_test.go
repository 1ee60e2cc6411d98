package irdl_test

import (
	"flag"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/irdl/irdl"
	"github.com/irdl/irdl/engine"
	"github.com/irdl/irdl/engine/value"
)

var lexiconModules = flag.String("lexicon-modules", "", "a `pattern` of further modules to hold the lexicon against")

// What irdl prints of a module must never be called a slip when it is pasted back.
func TestTheLexiconAdmitsWhatModulesHave(t *testing.T) {
	var paths []string
	for _, pattern := range []string{"testdata/*.ll", "facts/testdata/*.ll", "rules/*/testdata/*.sil", "internal/command/export/testdata/*.ll", *lexiconModules} {
		found, err := filepath.Glob(pattern)
		require(t, err)
		paths = append(paths, found...)
	}
	schema := irdl.Schema()
	program, err := irdl.Compile(irdl.Input{})
	require(t, err)
	for _, path := range paths {
		db, err := irdl.Open(t.Context(), irdl.Options{}, path)
		require(t, err)
		seen := map[value.ID]bool{}
		for _, relation := range schema.Relations {
			if relation.Open || strings.HasPrefix(relation.Name, "machine_") {
				continue
			}
			rows, err := db.Relation(t.Context(), program, relation.Name)
			require(t, err)
			for _, v := range schema.Vocabularies {
				if v.Relation == relation.Name && v.Extent == engine.Fixed {
					checkWords(t, db.Values, rows.Result, v)
				}
			}
			for row := range rows.Rows() {
				for i, id := range row {
					if seen[id] || db.Values.Kind(id) != value.Entity {
						continue
					}
					var sorts []string
					for name := range strings.SplitSeq(relation.Columns[i].Type, "|") {
						sorts = append(sorts, schema.EntityTypes[name]...)
					}
					seen[id] = true
					if why, certain := schema.Misspelling(db.Values.Text(id), sorts); certain {
						t.Errorf("%s: %s: %.300s", path, relation.Name, why)
					}
				}
			}
		}
	}
}

func checkWords(t *testing.T, values *value.Table, rows *engine.Result, v engine.Vocabulary) {
	t.Helper()
	column, key := slices.Index(rows.Columns, v.Column), slices.Index(rows.Columns, v.KeyColumn)
	for row := range rows.Rows() {
		if values.Kind(row[column]) != value.String || key >= 0 && values.Text(row[key]) != v.Key {
			continue
		}
		if word := values.Text(row[column]); !slices.Contains(v.Words, word) && (v.Foreign == nil || !v.Foreign(word)) {
			t.Errorf("%s has %q, which is no %s", v.Relation, word, v.Noun)
			return
		}
	}
}
