package check

import (
	"context"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// Shard is one of several runs that divide jobs among them.
type Shard struct {
	// Index counts from 1 to Count.
	Index, Count int
	// All holds the jobs of all the runs.
	All []Job
}

// Jobs returns the shard's own.
func (s Shard) Jobs() []Job { return s.jobs(true) }

// Others returns the jobs of the other shards.
func (s Shard) Others() []Job { return s.jobs(false) }

func (s Shard) jobs(own bool) (jobs []Job) {
	for i, job := range s.All {
		if (i%s.Count == s.Index-1) == own {
			jobs = append(jobs, job)
		}
	}
	return jobs
}

// stem is a path without the endings of its last part, so that src/a.c and src/a.c.ll have one.
func stem(file string) string {
	folder, name := path.Split(filepath.ToSlash(file))
	name, _, _ = strings.Cut(name, ".")
	return folder + name
}

// stem names a job's module in a baseline. It is "" if the job has several.
func (j Job) stem() string {
	if len(j.New) != 1 {
		return ""
	}
	return stem(j.New[0].Within)
}

// namedAfter reports whether a module's stem is that of a source file, but for the folders above it.
func namedAfter(module, file string) bool { return strings.HasSuffix("/"+stem(file), "/"+module) }

// livesIn reports whether a module is a home of the entry: one in which its finding is expected.
func (k Known) livesIn(module string) bool {
	return module != "" && (k.Module == module || k.Module == "" && namedAfter(module, k.File))
}

// SubtractShared is [Baseline.Subtract] for a shard. An entry accepts one finding in all shards together, so that
// one of them fails if an unsharded run would.
//
// Every shard that has a finding like an entry's looks into the entry's home, so they agree on what uses it there.
// A finding that no home has is a stray. It may take only an entry that is left over, and since
// strays elsewhere may want that too, the shard then looks into all the other jobs.
func (c *Checker) SubtractShared(ctx context.Context, report *Report, shard Shard) error {
	own, alike, strays := map[identity]bool{}, map[string]bool{}, map[string]bool{}
	var entries []Known
	for _, finding := range report.Findings {
		if own[finding.identity] = true; !alike[finding.Fingerprint] {
			alike[finding.Fingerprint], entries = true, append(entries, c.Baseline.entries(finding.Fingerprint)...)
		}
	}
	isHome := func(job Job) bool {
		module := job.stem()
		return slices.ContainsFunc(entries, func(entry Known) bool { return entry.livesIn(module) })
	}
	others := shard.Others()
	findings, err := c.addFindings(ctx, report.Findings, slices.DeleteFunc(slices.Clone(others), func(job Job) bool { return !isHome(job) }), alike)
	if err != nil {
		return err
	}
	for _, finding := range findings {
		if own[finding.identity] && !finding.atHome {
			strays[finding.Fingerprint] = true
		}
	}
	fresh, _ := c.Baseline.match(findings, c.Sources)
	if hasAcceptedStray(strays, fresh) {
		if findings, err = c.addFindings(ctx, findings, slices.DeleteFunc(others, isHome), alike); err != nil {
			return err
		}
		fresh, _ = c.Baseline.match(findings, c.Sources)
	}
	// A stray may have taken the entry of a finding at home, whose own shard cannot know.
	report.Known = len(report.Findings)
	report.Findings = slices.DeleteFunc(fresh, func(f *Finding) bool {
		if own[f.identity] {
			report.Known--
			return false
		}
		return !f.atHome || !strays[f.Fingerprint]
	})
	return nil
}

// hasAcceptedStray reports whether the baseline accepts all the findings that are like some stray.
func hasAcceptedStray(strays map[string]bool, fresh []*Finding) bool {
	refused := map[string]bool{}
	for _, finding := range fresh {
		if strays[finding.Fingerprint] {
			refused[finding.Fingerprint] = true
		}
	}
	return len(refused) < len(strays)
}

// addFindings adds those findings of further jobs that have one of some fingerprints. The jobs' errors are their own shard's to report.
func (c *Checker) addFindings(ctx context.Context, findings []*Finding, jobs []Job, fingerprints map[string]bool) ([]*Finding, error) {
	found, err := c.silent().Run(ctx, jobs)
	if err != nil {
		return nil, err
	}
	findings, known := slices.Clone(findings), map[identity]*Finding{}
	for _, finding := range findings {
		known[finding.identity] = finding
	}
	for _, finding := range found.Findings {
		if same := known[finding.identity]; same != nil {
			same.atHome = same.atHome || finding.atHome
		} else if fingerprints[finding.Fingerprint] {
			findings = append(findings, finding)
		}
	}
	slices.SortFunc(findings, compareFindings)
	return findings, nil
}

// silent returns a checker that reports no progress.
func (c *Checker) silent() *Checker {
	silent := *c
	silent.Opened = nil
	return &silent
}
