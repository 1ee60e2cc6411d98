package core

import (
	"github.com/irdl/irdl/engine"
	"github.com/irdl/irdl/facts"
	"github.com/irdl/irdl/rewrite"
)

// withOwnWords adds the words of findings and edits to those of the base relations.
func withOwnWords(all engine.Lexicon) engine.Lexicon {
	add := func(column, noun string, words []string, relations ...string) {
		for _, relation := range relations {
			all.Vocabularies = append(all.Vocabularies, engine.Vocabulary{Relation: relation, Column: column, Noun: noun, Words: words})
		}
	}
	add("Severity", "severity", Severities, SeverityRelation)
	add("Place", "place", []string{"/before", "/after", "/start", "/end"}, "edit.insert", "edit.copy")
	add("Slot", "slot", facts.Slots, "edit.set_attribute", "edit.drop_attribute")
	// The rules that use a name may be run without those that define it, so only a near miss is a slip.
	named := func(column, noun, source string, relations ...string) {
		for _, relation := range relations {
			all.Vocabularies = append(all.Vocabularies, engine.Vocabulary{Relation: relation, Column: column, Noun: noun, Source: source, Extent: engine.Open})
		}
	}
	named("Rule", "check", FindingRelation, SeverityRelation, IgnoreRelation, RelatedRelation, StepRelation, ExcessRelation, DescriptionRelation)
	named("Name", "stage", rewrite.StagesRelation, rewrite.StageRelation)
	all.EntityTags = []string{"/typed", "/text", "/location", "/attributes"}
	return all
}
