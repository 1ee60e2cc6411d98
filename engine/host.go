// Package engine checks, plans and evaluates Mangle programs. It knows nothing of IR:
// a host describes its relations in a Schema and supplies their rows through a Source.
package engine

import (
	"context"

	"github.com/irdl/irdl/diag"
	"github.com/irdl/irdl/engine/internal/logic"
	"github.com/irdl/irdl/engine/value"
)

// Column is one column of a relation.
type Column struct {
	Name string
	// Type is a name such as "/number", "/string", "/any", "/list" or one of Schema.EntityTypes,
	// or several joined by "|".
	Type string
}

// Declaration describes a relation.
type Declaration struct {
	Name    string
	Columns []Column
	Doc     string
	Example string // a goal that uses the relation
	// Open lets rules of other packages add rows. An open relation of a Schema is not asked of
	// the Source, and only the files and packs that a program selects add to it.
	Open bool
	// Yields lets a user's files define a relation with the name of this one of a Schema, and then mean theirs.
	// A host sets it for those that it adds once rule files exist.
	Yields   bool
	Private  bool
	Deferred bool          // it is evaluated where it is called, and has no rows of its own
	Declared bool          // it has a Decl or belongs to the Schema
	Position diag.Position // zero for a relation of the Schema
}

// Schema is what a host offers to rules.
type Schema struct {
	Relations []Declaration
	// EntityTypes maps each entity type, such as "/value", to the disjoint sorts of entity that
	// it covers, such as "inst" and "constant". Two types clash if they share no sort.
	EntityTypes map[string][]string
	// Conventions are the names of relations that the host reads in any package, and that are never private by default.
	Conventions []string
	Lexicon
}

// Lexicon is what a host knows of the constants that can match its rows, whatever the input.
type Lexicon struct {
	// Vocabularies gives the words of the columns that do not hold just any string or name.
	Vocabularies []Vocabulary
	// SortsOf, if set, returns the sorts of the entities that a string could spell.
	SortsOf func(text string) []string
	// Misspelling, if set, says why a string spells no entity of some sorts, or returns "".
	// If that is not certain, an input that has such an entity refutes it.
	Misspelling func(text string, sorts []string) (why string, certain bool)
	// EntityTags are the names after which, at the start of a list, the host expects an entity.
	EntityTags []string
}

// Vocabulary is the words that a column holds.
type Vocabulary = logic.Vocabulary

// Extent says how complete a Vocabulary is.
type Extent = logic.Extent

// The extents, from the most complete.
const (
	Fixed   = logic.Fixed
	Growing = logic.Growing
	Open    = logic.Open
)

// Source supplies the rows of a Schema's relations. Its methods may be called concurrently.
type Source interface {
	// Rows returns a relation's distinct rows, in any order, as blocks that each hold whole rows
	// end to end. It is called only when a goal needs the relation. The engine keeps the blocks.
	Rows(ctx context.Context, relation string) ([][]value.ID, error)
	// Entity returns the entity that a string literal spells, or value.None if there is none.
	Entity(spelling string) (value.ID, error)
	// Alternatives returns the spellings among which to look for what an unknown one meant.
	Alternatives(spelling string) ([]string, error)
}

// KeyedSource is a Source that can give the rows for one value of a column without extracting the relation.
// The engine asks it so when a rule reads only a small part of a relation.
type KeyedSource interface {
	Source
	// Finder returns the way to look a relation up by a column, or nil if there is none that costs much less
	// than Rows. It decodes nothing.
	Finder(relation string, column int) Finder
	// Size guesses, within a small factor, how many rows a relation has. It decodes nothing.
	Size(relation string) int
	// Tiny reports whether the input is so small that no part of a built-in relation is worth choosing.
	Tiny() bool
}

// Finder appends to rows, whole and end to end, just those of Source.Rows that have key in one column.
// The key may be any value. A Finder is called concurrently, and often again with the same key.
type Finder func(key value.ID, rows []value.ID) ([]value.ID, error)
