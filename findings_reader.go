package irdl

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/irdl/irdl/engine"
	"github.com/irdl/irdl/engine/value"
	"github.com/irdl/irdl/facts"
	"github.com/irdl/irdl/internal/core"
	"github.com/irdl/irdl/internal/spelling"
	"github.com/irdl/irdl/ir"
	"github.com/irdl/irdl/rules"
)

func readFindings(ctx context.Context, db *core.Database, program *engine.Program) (*Findings, error) {
	found := &Findings{}
	r := findingReader{Derivation: core.Derivation{DB: db, Program: program, Warnings: &found.Warnings}, ctx: ctx}
	if refusals := r.rows(core.RefuseRelation); len(refusals) > 0 {
		return nil, &Refusal{db.Values.Text(refusals[0][0])}
	}
	found.Needs, found.Has, found.Follows = r.texts(core.NeedsRelation), r.texts(core.HasRelation), r.texts(core.FollowsRelation)
	found.Unseen, found.WantedBodies = r.unseen(), r.wantedBodies()
	rows := r.rows(core.FindingRelation)
	if len(rows) == 0 {
		return found, r.err
	}
	severities, descriptions := r.severities(), r.descriptions()
	ignored, excesses, unoptimised := r.ignored(), r.excesses(), r.texts(core.UnoptimisedRelation)
	related, steps := r.byFinding(core.RelatedRelation), r.byFinding(core.StepRelation)
	for _, row := range rows {
		rule, entity := db.Values.Text(row[0]), db.Values.Text(row[1])
		if ignored[[2]string{rule, entity}] || ignored[[2]string{rule, holder(entity)}] {
			continue
		}
		finding := Finding{Rule: rule, Severity: Warning, Description: descriptions[rule], Remark: r.remark(row[1], row[2])}
		finding.Excess, finding.Unoptimised = excesses[[2]value.ID(row)], slices.Contains(unoptimised, rule)
		if severity, ok := severities[rule]; ok {
			finding.Severity = severity
		}
		finding.Related, finding.Path = r.remarks(related[[2]value.ID(row)]), r.remarks(steps[[2]value.ID(row)])
		found.List = append(found.List, finding)
	}
	return found, r.err
}

// holder returns the spelling of the function that holds an entity, or the entity's own.
func holder(entity string) string {
	if name, ok := spelling.Parse(entity); ok {
		return name.Module + name.Global
	}
	return entity
}

// findingReader keeps its first error, after which every relation reads as empty.
type findingReader struct {
	core.Derivation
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

func (r *findingReader) unseen() (unseen []Unseen) {
	for _, row := range r.rows(core.UnseenRelation) {
		unseen = append(unseen, Unseen{r.Values().Text(row[0]), r.Values().Text(row[1])})
	}
	return unseen
}

func (r *findingReader) wantedBodies() (wanted []WantedBody) {
	for _, row := range r.rows(core.WantsBodyRelation) {
		switch entity, _ := r.DB.Source.Resolve(row[0]); entity.Ref.Kind() {
		case ir.KindInst:
			wanted = append(wanted, WantedBody{Module: entity.Module})
		case ir.KindGlobal:
			if global := &entity.Module.Globals[entity.Ref.Index()]; !global.Defined() || global.Linkage != "external" && global.Linkable() {
				wanted = append(wanted, WantedBody{entity.Module, global.Name, global.Defined()})
			}
		}
	}
	return wanted
}

// excesses gives the greatest amount for each rule and entity.
func (r *findingReader) excesses() map[[2]value.ID]int64 {
	excesses := map[[2]value.ID]int64{}
	for _, row := range r.rows(core.ExcessRelation) {
		amount, _ := r.Values().Int(row[2]) // the column holds numbers
		excesses[[2]value.ID(row)] = max(excesses[[2]value.ID(row)], amount)
	}
	return excesses
}

func (r *findingReader) severities() map[string]Severity {
	severities := map[string]Severity{}
	for _, row := range r.rows(core.SeverityRelation) {
		rule, severity := r.Values().Text(row[0]), Severity(r.Values().Text(row[1]))
		if !slices.Contains(Severities, severity) {
			at, err := r.Rule(r.ctx, core.SeverityRelation, row)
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
	for _, row := range r.rows(core.DescriptionRelation) {
		rule := r.Values().Text(row[0])
		descriptions[rule] = strings.TrimSpace(descriptions[rule] + " " + r.Values().Text(row[1]))
	}
	return descriptions
}

func (r *findingReader) ignored() map[[2]string]bool {
	ignored := map[[2]string]bool{}
	for _, row := range r.rows(core.IgnoreRelation) {
		ignored[[2]string{r.Values().Text(row[0]), r.Values().Text(row[1])}] = true
	}
	return ignored
}

// byFinding groups the rows of a relation by rule and entity.
func (r *findingReader) byFinding(relation string) map[[2]value.ID][][]value.ID {
	groups := map[[2]value.ID][][]value.ID{}
	for _, row := range r.rows(relation) {
		key := [2]value.ID(row)
		groups[key] = append(groups[key], row)
	}
	return groups
}

// remarks reads rows of finding.related or finding.step.
func (r *findingReader) remarks(rows [][]value.ID) (remarks []Remark) {
	for _, row := range rows {
		remarks = append(remarks, r.remark(row[3], row[4]))
	}
	return remarks
}

func (r *findingReader) remark(entity, message value.ID) Remark {
	remark := Remark{Message: r.Values().Text(message), Entity: r.Values().Text(entity)}
	remark.IR, _ = r.DB.Source.Place(entity)
	if resolved, ok := r.DB.Source.Resolve(entity); ok {
		remark.Module, remark.IR.File = resolved.Module, resolved.Module.Name
	} else if len(r.DB.Modules) > 0 {
		remark.IR.File = r.DB.Modules[0].Name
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
		positions, r.err = r.DB.Source.SourcePositions(entity)
	}
	return positions
}

// declaration returns where the names pack says that an entity is declared, or none.
func (r *findingReader) declaration(entity value.ID) value.ID {
	if r.declarations == nil && r.err == nil {
		r.declarations = map[value.ID]value.ID{}
		var program *engine.Program
		var records *engine.Result
		if program, r.err = declarationProgram(); r.err != nil {
			return value.None
		}
		if records, r.err = r.DB.Engine.Query(r.ctx, program); r.err != nil {
			return value.None
		}
		for row := range records.Rows() {
			r.declarations[row[0]] = row[1]
		}
	}
	return r.declarations[entity]
}

var declarationProgram = sync.OnceValues(func() (*engine.Program, error) {
	return core.Compiler(rules.BuiltIn).Compile(Input{Goal: "names.declared_at(Storage, Place)"})
})
