package irdl

import "github.com/irdl/irdl/engine"

// The relations in which rules report.
const (
	findingRelation     = "finding"
	severityRelation    = "finding.severity"
	descriptionRelation = "finding.description"
	relatedRelation     = "finding.related"
	ignoreRelation      = "finding.ignore"
	absentRelation      = "finding.absent"
	refuseRelation      = "finding.refuse"
)

var (
	ruleColumn    = engine.Column{Name: "Rule", Type: "/string"}
	entityColumn  = engine.Column{Name: "Entity", Type: "/entity"}
	messageColumn = engine.Column{Name: "Message", Type: "/string"}
)

var findingDeclarations = []Declaration{{
	Name:    findingRelation,
	Columns: []engine.Column{ruleColumn, entityColumn, messageColumn},
	Doc:     "What a check reports: its name, the entity at fault and a message for the reader.",
	Example: "finding(Rule, Entity, Message)",
	Open:    true,
}, {
	Name:    severityRelation,
	Columns: []engine.Column{ruleColumn, {Name: "Severity", Type: "/string"}},
	Doc:     `How grave a check's findings are: "note", "warning" or "error". Without a row it is "warning"; of several rows the gravest counts.`,
	Example: "finding.severity(Rule, Severity)",
	Open:    true,
}, {
	Name:    descriptionRelation,
	Columns: []engine.Column{ruleColumn, {Name: "Text", Type: "/string"}},
	Doc:     "What a check looks for, and why it matters.",
	Example: "finding.description(Rule, Text)",
	Open:    true,
}, {
	Name:    relatedRelation,
	Columns: []engine.Column{ruleColumn, entityColumn, {Name: "Order", Type: "/any"}, {Name: "Place", Type: "/entity"}, messageColumn},
	Doc:     "Another place that explains a check's findings at an entity, such as a step of a call path. Places are shown sorted by Order.",
	Example: "finding.related(Rule, Entity, Order, Place, Message)",
	Open:    true,
}, {
	Name:    ignoreRelation,
	Columns: []engine.Column{ruleColumn, entityColumn},
	Doc:     "Silences a check at an entity. At a function it silences the check in all that the function holds.",
	Example: "finding.ignore(Rule, Entity)",
	Open:    true,
}, {
	Name:    absentRelation,
	Columns: []engine.Column{messageColumn},
	Doc:     "Says that a module lacks something that a check was told to look at. The message is printed if every module of a run does.",
	Example: "finding.absent(Message)",
	Open:    true,
}, {
	Name:    refuseRelation,
	Columns: []engine.Column{messageColumn},
	Doc:     "Says why a check cannot do its job, such as a missing setting. The run then ends with status 2.",
	Example: "finding.refuse(Message)",
	Open:    true,
}}
