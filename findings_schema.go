package irdl

import "github.com/irdl/irdl/engine"

// The relations in which rules report.
const (
	findingRelation     = "finding"
	severityRelation    = "finding.severity"
	descriptionRelation = "finding.description"
	relatedRelation     = "finding.related"
	ignoreRelation      = "finding.ignore"
	excessRelation      = "finding.excess"
	needsRelation       = "finding.needs"
	hasRelation         = "finding.has"
	refuseRelation      = "finding.refuse"
	unseenRelation      = "finding.unseen"
	wantsBodyRelation   = "finding.wants_body"
)

var (
	ruleColumn    = engine.Column{Name: "Rule", Type: "/string"}
	entityColumn  = engine.Column{Name: "Entity", Type: "/entity"}
	whatColumn    = engine.Column{Name: "What", Type: "/string"}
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
	Name:    excessRelation,
	Columns: []engine.Column{ruleColumn, entityColumn, {Name: "Amount", Type: "/number"}},
	Doc:     "How bad a check's findings at an entity are, such as the bytes over a budget. A baseline accepts them until it grows, whatever the numbers in the message.",
	Example: "finding.excess(Rule, Entity, Amount)",
	Open:    true,
}, {
	Name:    needsRelation,
	Columns: []engine.Column{whatColumn},
	Doc:     "Something that a check was told to look at, such as a root. If no module of a run has it, the run ends with status 2.",
	Example: "finding.needs(What)",
	Open:    true,
}, {
	Name:    hasRelation,
	Columns: []engine.Column{whatColumn},
	Doc:     "A row of finding.needs, or a message of finding.unseen, that this module makes good.",
	Example: "finding.has(What)",
	Open:    true,
}, {
	Name:    refuseRelation,
	Columns: []engine.Column{messageColumn},
	Doc:     "Says why a check cannot do its job, such as a missing setting. The run then ends with status 2.",
	Example: "finding.refuse(Message)",
	Open:    true,
}, {
	Name:    unseenRelation,
	Columns: []engine.Column{{Name: "Module", Type: "/module"}, messageColumn},
	Doc:     "Says what a check could not see in a module, and the cure. Its findings are still reported, and the run ends with status 2, unless some module has the message in finding.has.",
	Example: "finding.unseen(Module, Message)",
	Open:    true,
}, {
	Name:    wantsBodyRelation,
	Columns: []engine.Column{{Name: "Function", Type: "/function"}},
	Doc:     "A declared function into which a check would follow a call. If a module that was checked apart defines it, the run ends with status 2.",
	Example: "finding.wants_body(Function)",
	Open:    true,
}}
