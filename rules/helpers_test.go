package rules_test

import (
	"testing"

	"github.com/irdl/irdl/internal/packtest"
)

// The short names that type_trees_test.go has for packtest.

type rowSet = packtest.Expected

var repeat, readFile, rewritten = packtest.Repeat, packtest.ReadFile, packtest.Rewritten

type subject struct{ packtest.Module }

func newSubject(t *testing.T, text string) subject { return subject{packtest.Load(t, text, "")} }

func (s subject) rows(goal string) [][]string { return s.Cells(goal) }

func (s subject) expect(goal string, want rowSet) { s.Expect(goal, want) }
