package core

import "github.com/irdl/irdl/engine"

// The relations in which rules report.
const (
	FindingRelation     = "finding"
	SeverityRelation    = "finding.severity"
	DescriptionRelation = "finding.description"
	RelatedRelation     = "finding.related"
	StepRelation        = "finding.step"
	IgnoreRelation      = "finding.ignore"
	ExcessRelation      = "finding.excess"
	NeedsRelation       = "finding.needs"
	HasRelation         = "finding.has"
	RefuseRelation      = "finding.refuse"
	UnseenRelation      = "finding.unseen"
	WantsBodyRelation   = "finding.wants_body"
	FollowsRelation     = "finding.follows"
	UnoptimisedRelation = "finding.unoptimised"
)

// Severities lists the words of finding.severity, from the least to the gravest.
var Severities = []string{"note", "warning", "error"}

var (
	ruleColumn    = engine.Column{Name: "Rule", Type: "/string"}
	entityColumn  = engine.Column{Name: "Entity", Type: "/entity"}
	whatColumn    = engine.Column{Name: "What", Type: "/string"}
	messageColumn = engine.Column{Name: "Message", Type: "/string"}
)

var findingDeclarations = []engine.Declaration{{
	Name:    FindingRelation,
	Columns: []engine.Column{ruleColumn, entityColumn, messageColumn},
	Doc:     "What a check reports: its name, the entity at fault and a message for the reader.",
	Example: "finding(Rule, Entity, Message)",
	Open:    true,
}, {
	Name:    SeverityRelation,
	Columns: []engine.Column{ruleColumn, {Name: "Severity", Type: "/string"}},
	Doc:     `How grave a check's findings are: "note", "warning" or "error". Without a row it is "warning"; of several rows the gravest counts.`,
	Example: "finding.severity(Rule, Severity)",
	Open:    true,
}, {
	Name:    DescriptionRelation,
	Columns: []engine.Column{ruleColumn, {Name: "Text", Type: "/string"}},
	Doc:     "What a check looks for, and why it matters.",
	Example: "finding.description(Rule, Text)",
	Open:    true,
}, {
	Name:    RelatedRelation,
	Columns: []engine.Column{ruleColumn, entityColumn, {Name: "Order", Type: "/any"}, {Name: "Place", Type: "/entity"}, messageColumn},
	Doc:     "Another place that explains a check's findings at an entity, such as a declaration. Places are shown sorted by Order.",
	Example: "finding.related(Rule, Entity, Order, Place, Message)",
	Open:    true,
}, {
	Name:    StepRelation,
	Columns: []engine.Column{ruleColumn, entityColumn, {Name: "Order", Type: "/any"}, {Name: "Place", Type: "/entity"}, messageColumn},
	Doc:     "A step of the path that leads to a check's findings at an entity. Sorted by Order, the steps run from the origin to the fault.",
	Example: "finding.step(Rule, Entity, Order, Place, Message)",
	Open:    true,
}, {
	Name:    IgnoreRelation,
	Columns: []engine.Column{ruleColumn, entityColumn},
	Doc:     "Silences a check at an entity. At a function it silences the check in all that the function holds.",
	Example: "finding.ignore(Rule, Entity)",
	Open:    true,
}, {
	Name:    ExcessRelation,
	Columns: []engine.Column{ruleColumn, entityColumn, {Name: "Amount", Type: "/number"}},
	Doc:     "How bad a check's findings at an entity are, such as the bytes over a budget. A baseline accepts them until it grows, whatever the numbers in the message.",
	Example: "finding.excess(Rule, Entity, Amount)",
	Open:    true,
}, {
	Name:    NeedsRelation,
	Columns: []engine.Column{whatColumn},
	Doc:     "Something that a check was told to look at, such as a root. If no module of a run has it, the run ends with status 2.",
	Example: "finding.needs(What)",
	Open:    true,
}, {
	Name:    HasRelation,
	Columns: []engine.Column{whatColumn},
	Doc:     "A row of finding.needs, or a message of finding.unseen, that this module makes good.",
	Example: "finding.has(What)",
	Open:    true,
}, {
	Name:    RefuseRelation,
	Columns: []engine.Column{messageColumn},
	Doc:     "Says why a check cannot do its job, such as a missing setting. The run then ends with status 2.",
	Example: "finding.refuse(Message)",
	Open:    true,
}, {
	Name:    UnseenRelation,
	Columns: []engine.Column{{Name: "Module", Type: "/module"}, messageColumn},
	Doc:     "Says what a check could not see in a module, and the cure. Its findings are still reported, and the run ends with status 2, unless some module has the message in finding.has.",
	Example: "finding.unseen(Module, Message)",
	Open:    true,
}, {
	Name:    WantsBodyRelation,
	Columns: []engine.Column{{Name: "Function", Type: "/value"}},
	Doc:     "A declared or weak function into which a check would follow a call, or a call through a pointer. If a module that was checked apart may have the body, the run ends with status 2.",
	Example: "finding.wants_body(Function)",
	Open:    true,
}, {
	Name:    FollowsRelation,
	Columns: []engine.Column{whatColumn},
	Doc:     `What a check follows through calls, such as "data". If several modules are checked apart, irdl says that --whole-program would follow it further.`,
	Example: "finding.follows(What)",
	Open:    true,
}, {
	Name:    UnoptimisedRelation,
	Columns: []engine.Column{ruleColumn},
	Doc:     "A check of what the source says, which an optimiser may delete. Of a compilation database it sees unoptimised IR, whatever the build's level is.",
	Example: "finding.unoptimised(Rule)",
	Open:    true,
}}
