package irdl

import (
	"context"
	"slices"

	"github.com/irdl/irdl/diag"
	"github.com/irdl/irdl/facts"
	"github.com/irdl/irdl/ir"
)

// Severity is how grave a finding is.
type Severity string

// The severities.
const (
	Note    Severity = "note"
	Warning Severity = "warning"
	Error   Severity = "error"
)

// Severities lists them from the least to the gravest.
var Severities = []Severity{Note, Warning, Error}

// AtLeast reports whether a severity is as grave as another.
func (s Severity) AtLeast(other Severity) bool {
	return slices.Index(Severities, s) >= slices.Index(Severities, other)
}

// Finding is a row of the finding relation, with all that the rules say about it.
type Finding struct {
	Rule        string
	Severity    Severity
	Description string
	// Excess is how bad the finding is, or 0 if the rules do not say.
	Excess int64
	// Unoptimised tells that the check asks for unoptimised IR.
	Unoptimised bool
	Remark
	Related []Remark
	// Path leads from the origin of the fault to the fault. It is empty if the rules give none.
	Path []Remark
}

// Remark is a message about an entity. Its strings may be parts of the module's text.
type Remark struct {
	Message string
	Entity  string
	// Module holds the entity. It is nil for a value that is none.
	Module *ir.Module
	// Owner spells the function that holds the entity, or else the entity, without its module.
	Owner string
	// IR is where the entity is written. Its line is 0 if there is no one place.
	IR facts.Place
	// Source is where debug info puts the entity, and then each call that it was inlined through.
	Source []facts.SourcePosition
}

// Findings is what a program's checks say of a database.
type Findings struct {
	List []Finding
	// Unseen is what the checks could not see. The modules have passed only if Has holds the message of each.
	Unseen []Unseen
	// WantedBodies holds the functions at which a check stopped, since they are only declared or weak.
	WantedBodies []WantedBody
	// Needs, Has and Follows hold the rows of finding.needs, finding.has and finding.follows.
	Needs, Has, Follows []string
	// Warnings are about the rules.
	Warnings diag.List
}

// Unseen is a row of finding.unseen, or a word of the rules that nothing matches. Where names the module or the rule.
type Unseen struct{ Where, Message string }

func (u Unseen) Error() string { return diag.Printable(u.Where + ": " + u.Message) }

// WantedBody is a row of finding.wants_body.
type WantedBody struct {
	Module *ir.Module
	// Symbol is the function's name in the IR, without the @, or "" for a call through a pointer.
	Symbol string
	// Weak tells that the module has a definition, which a strong one would override.
	Weak bool
}

// Findings evaluates a program's checks. It refuses rules with a slip, which would pass what they are meant to find.
func (db *Database) Findings(ctx context.Context, program *Program) (*Findings, error) {
	if slips := program.Warnings().Slips(); slips != nil {
		return nil, &Refusal{slips.Error()}
	}
	program, err := program.For(ctx, db)
	if err != nil {
		return nil, err
	}
	found, err := readFindings(ctx, db.core, program.variant.Program)
	if err != nil {
		return nil, err
	}
	if slips := found.Warnings.Slips(); slips != nil { // those of facts files
		return nil, &Refusal{slips.Error()}
	}
	// A word that irdl does not know is a slip only if no module of the run has it.
	lacking, err := db.Slips(ctx, program)
	for _, doubt := range program.variant.Program.Doubts() {
		if slices.Contains(lacking, doubt) {
			found.Unseen = append(found.Unseen, Unseen{doubt.String(), doubt.Text})
		} else {
			found.Has = append(found.Has, doubt.Text)
		}
	}
	return found, err
}

// Refusal is the error of rules that derive finding.refuse.
type Refusal struct{ Message string }

func (r *Refusal) Error() string { return r.Message }
