package irdl

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/irdl/irdl/diag"
	"github.com/irdl/irdl/engine/value"
	"github.com/irdl/irdl/facts"
	"github.com/irdl/irdl/internal/spelling"
)

// Finding is a row of the finding relation, with all that the rules say about it.
type Finding struct {
	Rule        string
	Severity    Severity
	Description string
	// Excess is how bad the finding is, or 0 if the rules do not say.
	Excess int64
	Remark
	Related []Remark
}

// Remark is a message about an entity. Its strings may be parts of the module's text.
type Remark struct {
	Message string
	Entity  string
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
	// Needs and Has hold the rows of finding.needs and finding.has.
	Needs, Has []string
	// Warnings are about the rules.
	Warnings diag.List
}

// Findings evaluates a program's checks. It refuses rules with a slip, which would pass what they are meant to find.
func (db *Database) Findings(ctx context.Context, program *Program) (*Findings, error) {
	if slips := program.Warnings().Slips(); slips != nil {
		return nil, &Refusal{slips.Error()}
	}
	found, err := db.findings(ctx, program)
	if err != nil {
		return nil, err
	}
	if slips := found.Warnings.Slips(); slips != nil { // those of facts files
		return nil, &Refusal{slips.Error()}
	}
	// A word that irdl does not know is a slip only if no module of the run has it.
	lacking, err := db.Slips(ctx, program)
	for _, doubt := range program.Doubts() {
		what := fmt.Sprintf("what %s asks for: %s", doubt.Position, doubt.Text)
		if found.Needs = append(found.Needs, what); !slices.Contains(lacking, doubt) {
			found.Has = append(found.Has, what)
		}
	}
	return found, err
}

func (db *Database) findings(ctx context.Context, program *Program) (*Findings, error) {
	found := &Findings{}
	r := findingReader{derivation: derivation{db, program, &found.Warnings}, ctx: ctx}
	if refusals := r.rows(refuseRelation); len(refusals) > 0 {
		return nil, &Refusal{db.Values.Text(refusals[0][0])}
	}
	found.Needs, found.Has = r.texts(needsRelation), r.texts(hasRelation)
	rows := r.rows(findingRelation)
	if len(rows) == 0 {
		return found, r.err
	}
	severities, descriptions := r.severities(), r.descriptions()
	ignored, related, excesses := r.ignored(), r.related(), r.excesses()
	for _, row := range rows {
		rule, entity := db.Values.Text(row[0]), db.Values.Text(row[1])
		if ignored[[2]string{rule, entity}] || ignored[[2]string{rule, holder(entity)}] || db.inOldBuild(row[1]) {
			continue
		}
		finding := Finding{Rule: rule, Severity: Warning, Description: descriptions[rule], Remark: r.remark(row[1], row[2])}
		finding.Excess = excesses[[2]value.ID(row)]
		if severity, ok := severities[rule]; ok {
			finding.Severity = severity
		}
		for _, step := range related[[2]value.ID(row)] {
			finding.Related = append(finding.Related, r.remark(step[3], step[4]))
		}
		found.List = append(found.List, finding)
	}
	return found, r.err
}

// Refusal is the error of rules that derive finding.refuse.
type Refusal struct{ Message string }

func (r *Refusal) Error() string { return r.Message }

// holder returns the spelling of the function that holds an entity, or the entity's own.
func holder(entity string) string {
	if name, ok := spelling.Parse(entity); ok {
		return name.Module + name.Global
	}
	return entity
}

// findingReader keeps its first error, after which every relation reads as empty.
type findingReader struct {
	derivation
	ctx          context.Context //nolint:containedctx // a reader lasts for one call
	err          error
	declarations map[value.ID]value.ID // the rows of names.declared_at, once they are needed
}

func (r *findingReader) rows(relation string) (rows [][]value.ID) {
	if r.err == nil {
		rows, r.err = r.Rows(r.ctx, relation)
	}
	return rows
}

func (r *findingReader) texts(relation string) (texts []string) {
	for _, row := range r.rows(relation) {
		texts = append(texts, r.Values().Text(row[0]))
	}
	return texts
}

// excesses gives the greatest amount for each rule and entity.
func (r *findingReader) excesses() map[[2]value.ID]int64 {
	excesses := map[[2]value.ID]int64{}
	for _, row := range r.rows(excessRelation) {
		amount, _ := r.Values().Int(row[2]) // the column holds numbers
		excesses[[2]value.ID(row)] = max(excesses[[2]value.ID(row)], amount)
	}
	return excesses
}

func (r *findingReader) severities() map[string]Severity {
	severities := map[string]Severity{}
	for _, row := range r.rows(severityRelation) {
		rule, severity := r.Values().Text(row[0]), Severity(r.Values().Text(row[1]))
		if !slices.Contains(Severities, severity) {
			at, err := r.Rule(r.ctx, severityRelation, row)
			r.err = errors.Join(err, &Refusal{fmt.Sprintf(`%s: %q is no severity; want "note", "warning" or "error"`, at, severity)})
		}
		if severity.AtLeast(severities[rule]) {
			severities[rule] = severity
		}
	}
	return severities
}

func (r *findingReader) descriptions() map[string]string {
	descriptions := map[string]string{}
	for _, row := range r.rows(descriptionRelation) {
		rule := r.Values().Text(row[0])
		descriptions[rule] = strings.TrimSpace(descriptions[rule] + " " + r.Values().Text(row[1]))
	}
	return descriptions
}

func (r *findingReader) ignored() map[[2]string]bool {
	ignored := map[[2]string]bool{}
	for _, row := range r.rows(ignoreRelation) {
		ignored[[2]string{r.Values().Text(row[0]), r.Values().Text(row[1])}] = true
	}
	return ignored
}

// related groups the rows by rule and entity.
func (r *findingReader) related() map[[2]value.ID][][]value.ID {
	related := map[[2]value.ID][][]value.ID{}
	for _, row := range r.rows(relatedRelation) {
		key := [2]value.ID(row)
		related[key] = append(related[key], row)
	}
	return related
}

func (r *findingReader) remark(entity, message value.ID) Remark {
	remark := Remark{Message: r.Values().Text(message), Entity: r.Values().Text(entity)}
	remark.IR, _ = r.db.source.Place(entity)
	if resolved, ok := r.db.source.Resolve(entity); ok {
		remark.IR.File = resolved.Module.Name
	} else if len(r.db.Modules) > 0 {
		remark.IR.File = r.db.Modules[0].Name
	}
	remark.Owner = strings.TrimPrefix(holder(remark.Entity), remark.IR.File+":")
	remark.Source = r.sourcePositions(entity)
	if len(remark.Source) == 0 {
		remark.Source = r.sourcePositions(r.declaration(entity))
	}
	return remark
}

func (r *findingReader) sourcePositions(entity value.ID) (positions []facts.SourcePosition) {
	if r.err == nil && entity != value.None {
		positions, r.err = r.db.source.SourcePositions(entity)
	}
	return positions
}

// declaration returns where the names pack says that an entity is declared, or none.
func (r *findingReader) declaration(entity value.ID) value.ID {
	if r.declarations == nil && r.err == nil {
		r.declarations = map[value.ID]value.ID{}
		var program *Program
		var records *Result
		if program, r.err = declarationProgram(); r.err != nil {
			return value.None
		}
		if records, r.err = r.db.Run(r.ctx, program); r.err != nil {
			return value.None
		}
		for row := range records.Rows() {
			r.declarations[row[0]] = row[1]
		}
	}
	return r.declarations[entity]
}

var declarationProgram = sync.OnceValues(func() (*Program, error) {
	return Compile(Input{Goal: "names.declared_at(Storage, Place)"})
})
