package check

import (
	"context"
	"errors"
	"slices"

	"github.com/irdl/irdl"
	"github.com/irdl/irdl/diag"
)

// need is something that some module must have, or rules would pass because they looked at nothing.
type need struct {
	complaint string
	// optional is true of a pack that another uses, which may well be for a target that this build lacks.
	optional bool
}

func (r *Report) meet(n need, met bool) { r.needs[n] = r.needs[n] || met }

func (r *run) noteNeeds(dormant []string, found *irdl.Findings) {
	for _, pkg := range r.Programs.Conditional {
		applies := need{"pack " + pkg + " applies to none of the modules", !slices.Contains(r.Programs.Chosen, pkg)}
		r.report.meet(applies, !slices.Contains(dormant, pkg))
	}
	for i, what := range slices.Concat(found.Needs, found.Has) {
		r.report.meet(need{complaint: "no module has " + diag.Printable(what)}, i >= len(found.Needs))
	}
}

// unmet returns the sorted complaints about the optional needs, or about the others.
func (r *Report) unmet(optional bool) (complaints []string) {
	for n, met := range r.needs {
		if !met && n.optional == optional {
			complaints = append(complaints, n.complaint)
		}
	}
	slices.Sort(complaints)
	return complaints
}

// Unused tells of the packs that others use, and that applied to no module.
func (r *Report) Unused() []string { return r.unmet(true) }

// RequireNeeds adds an error to a report for each chosen pack that applied to no module, and for each
// row of finding.needs that none had. It looks into the jobs of other shards only while one is left.
func (c *Checker) RequireNeeds(ctx context.Context, report *Report, others []Job) error {
	for jobs := range slices.Chunk(others, workerCount(c.Options)) {
		if len(report.unmet(false)) == 0 {
			break
		}
		other, err := c.silent().Run(ctx, jobs)
		if err != nil || len(other.Errors) > 0 { // their own shard reports them
			return err
		}
		for n, met := range other.needs {
			report.meet(n, met)
		}
	}
	for _, complaint := range report.unmet(false) {
		report.Errors = append(report.Errors, errors.New(complaint))
	}
	return nil
}
