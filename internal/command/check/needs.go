package check

import (
	"context"
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/irdl/irdl"
	"github.com/irdl/irdl/diag"
)

// need is something that some module must have, or rules would pass because they looked at nothing.
type need struct {
	complaint string
	metBy     asset
	kind      needKind
}

// asset is a row of finding.has, or a pack that applies.
type asset struct{ row, pack string }

type needKind uint8

const (
	// ofTheRun is a need that every shard has, and the first answers for.
	ofTheRun needKind = iota
	// ofAModule is a row of finding.unseen.
	ofAModule
	// optional is that of a pack that another uses, which may well be for a target that this build lacks.
	optional
)

func (r *run) noteNeeds(conditions []irdl.Condition, found *irdl.Findings) {
	for _, condition := range conditions {
		applies := need{"pack " + condition.Package + " applies to none of the modules", asset{pack: condition.Package}, optional}
		if condition.Chosen {
			applies.kind = ofTheRun
		}
		if r.report.needs[applies] = true; condition.Applies {
			r.report.assets[applies.metBy] = true
		}
	}
	for _, what := range found.Needs {
		r.report.needs[need{"no module has " + diag.Printable(what), asset{row: strings.Clone(what)}, ofTheRun}] = true
	}
	for _, part := range found.Unseen {
		r.report.needs[need{part.Error(), asset{row: strings.Clone(part.Message)}, ofAModule}] = true
	}
	for _, what := range found.Has {
		r.report.assets[asset{row: strings.Clone(what)}] = true
	}
}

// unmet returns the sorted complaints about the needs of some kinds.
func (r *Report) unmet(kinds ...needKind) (complaints []string) {
	for n := range r.needs {
		if !r.assets[n.metBy] && slices.Contains(kinds, n.kind) {
			complaints = append(complaints, n.complaint)
		}
	}
	slices.Sort(complaints)
	return complaints
}

// Unused tells of the packs that others use, and that applied to no module.
func (r *Report) Unused() []string { return r.unmet(optional) }

// RequireNeeds adds an error to a shard's report for each chosen pack that applied to no module, and for each row of
// finding.needs or finding.unseen that none had. It looks into the jobs of other shards only while one is left.
func (c *Checker) RequireNeeds(ctx context.Context, report *Report, shard Shard) error {
	kinds := []needKind{ofAModule}
	if shard.Index == 1 && len(report.Errors) == 0 { // a module that failed may be the one that has it
		kinds = append(kinds, ofTheRun)
	}
	for jobs := range slices.Chunk(shard.Others(), workerCount(c.Options)) {
		if len(report.unmet(kinds...)) == 0 {
			break
		}
		other, err := c.silent().Run(ctx, jobs)
		if err != nil {
			return err
		}
		if len(other.Errors) > 0 { // their own shard reports them
			kinds = []needKind{ofAModule}
		}
		maps.Copy(report.assets, other.assets)
		for n := range other.needs {
			if n.kind != ofAModule {
				report.needs[n] = true
			}
		}
	}
	for _, complaint := range report.unmet(kinds...) {
		report.Errors = append(report.Errors, errors.New(complaint))
	}
	return nil
}
