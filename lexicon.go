package irdl

import (
	"github.com/irdl/irdl/engine"
	"github.com/irdl/irdl/facts"
)

// withOwnWords adds the words of findings and edits to those of the base relations.
func withOwnWords(all engine.Lexicon) engine.Lexicon {
	add := func(column, noun string, words []string, relations ...string) {
		for _, relation := range relations {
			all.Vocabularies = append(all.Vocabularies, engine.Vocabulary{Relation: relation, Column: column, Noun: noun, Words: words})
		}
	}
	add("Severity", "severity", []string{string(Note), string(Warning), string(Error)}, severityRelation)
	add("Place", "place", []string{"/before", "/after", "/start", "/end"}, "edit.insert", "edit.copy")
	add("Slot", "slot", facts.Slots, "edit.set_attribute", "edit.drop_attribute")
	all.EntityTags = []string{"/typed", "/text", "/location", "/attributes"}
	return all
}
