// Package setplan rewrites the rules of a stratum so that they work on sets.
//
// Some columns of a relation are its members, and the others its keys: it has a set for each key. A rule that only
// hands the members on, from some premises to its head, then need not look at them. What is left of it derives links,
// each of which says that the set of one key includes that of another.
package setplan

import (
	"github.com/irdl/irdl/engine/internal/logic"
	"github.com/irdl/irdl/engine/internal/store"
)

// Plan is a stratum in terms of sets. Its rules and relations are ordinary ones, all of one level.
type Plan struct {
	// Width is the number of columns in a member.
	Width int
	Sets  []*Sets
	Views []*View
	Parts []Rule
	// Growing are the relations that grow in rounds. Plain has the ones among them that stand for the stratum's own.
	Growing []*logic.Relation
	Plain   map[*logic.Relation]*logic.Relation
	// Complete has the tables of further relations that the rules read.
	Complete map[*logic.Relation]*store.Table
	// Membership, if set, has each set of any Heads with each of its members. It is whole for a set as soon as
	// anything names that, so its new rows are no news. Universe, if set, has all members.
	Membership, Universe *logic.Relation
	// Candidates, if set, derive all members that the sets can come to have, as rows of one relation. They read only complete tables.
	Candidates []Rule

	layout layout
}

// Sets is a relation that is held as a set for each key.
type Sets struct {
	// Origin is the stratum's relation, or nil for one that holds a part of a rule.
	Origin  *logic.Relation
	Members []int
	Keys    int // how many
	// Heads, if set, gains a row whenever a key gains members: the key, and a set with at least those.
	// Linked, if set, has the keys to which a link leads, and may have them before they have members.
	Heads, Linked *logic.Relation
}

// View is a complete table, taken as a set for each value of some columns.
type View struct {
	Table         *store.Table
	Keys, Members []int
	// Part, if set, says that the table has only these columns of a member. A row then stands for all candidates that agree with it.
	Part []int
	// Heads, if set, has each key and its set.
	Heads *logic.Relation
}

// Rule is a part of one of the stratum's rules.
type Rule struct {
	*logic.Rule
	// Origin is the number of that rule, or -1 if this one only brings in given rows.
	Origin int
	// Link is set if the rows that the rule derives are links.
	Link *Link
}

// Link says how to read a row that adds to the set of one key. The row has, in this order: the Target's keys;
// the keys of each of the Sources; so many sets of views to Keep; the keys of each view to Drop; so many values
// that are Excluded. What is added is in all the Sources and kept sets, and in none of the rest.
// If the link is Single, the keys are followed by one member to add instead.
type Link struct {
	Target   *Sets
	Sources  []*Sets
	Keep     int
	Drop     []*View
	Excluded int
	Single   bool
}
