package check

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/irdl/irdl/internal/command/jsonfile"
	"github.com/irdl/irdl/internal/safefile"
)

// baselineVersion rises when a reader of the last one would misread the file, as after a change to the recipe of fingerprints.
const baselineVersion = 1

// Baseline is findings that a project has accepted.
type Baseline struct {
	Version  int     `json:"irdl_baseline"`
	Findings []Known `json:"findings"`

	byFingerprint map[string][]Known
}

// Known is one accepted finding. It has no line number, so the file changes only when the findings do.
type Known struct {
	Fingerprint string `json:"fingerprint"`
	Rule        string `json:"rule"`
	File        string `json:"file"`
	Function    string `json:"function"`
	Message     string `json:"message"`
	Code        string `json:"code"`
	Excess      int64  `json:"excess,omitempty"`
	// Module is the stem of a module that has the finding, unless one is named after File. It spares shards a search.
	Module string `json:"module,omitempty"`
}

func (f *Finding) known() Known {
	code := strings.Join(strings.Fields(f.Code), " ")
	if !f.inSource {
		code = irNumbers().ReplaceAllString(code, "$1")
	}
	known := Known{Fingerprint: f.Fingerprint, Rule: f.Rule, File: f.File, Function: f.Function, Message: f.Message, Code: code, Excess: f.Excess}
	if !namedAfter(f.home, f.File) {
		known.Module = f.home
	}
	return known
}

// ReadBaseline reads a file that Baseline.Write wrote.
func ReadBaseline(path string) (*Baseline, error) {
	var baseline Baseline
	switch err := jsonfile.Read(path, "a baseline", &baseline); {
	case err != nil:
		return nil, err
	case baseline.Version == 0:
		return nil, fmt.Errorf(`%s is not a baseline: it has no "irdl_baseline" version`, path)
	case baseline.Version != baselineVersion:
		return nil, fmt.Errorf("%s is a baseline of version %d, and this irdl reads version %d; use the irdl that wrote it, or delete it and pass --update-baseline",
			path, baseline.Version, baselineVersion)
	}
	baseline.byFingerprint = map[string][]Known{}
	for _, entry := range baseline.Findings {
		baseline.byFingerprint[entry.Fingerprint] = append(baseline.byFingerprint[entry.Fingerprint], entry)
	}
	return &baseline, nil
}

// entries returns those of a baseline that was read that have a fingerprint. A nil baseline has none.
func (b *Baseline) entries(fingerprint string) []Known {
	if b == nil {
		return nil
	}
	return b.byFingerprint[fingerprint]
}

// NewBaseline accepts all the findings of a report.
func NewBaseline(report *Report) *Baseline {
	baseline := &Baseline{Version: baselineVersion, Findings: make([]Known, len(report.Findings))}
	for i, finding := range report.Findings {
		baseline.Findings[i] = finding.known()
	}
	slices.SortFunc(baseline.Findings, func(a, b Known) int {
		return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Function, b.Function), cmp.Compare(a.Rule, b.Rule),
			cmp.Compare(a.Message, b.Message), cmp.Compare(a.Code, b.Code), cmp.Compare(a.Fingerprint, b.Fingerprint), cmp.Compare(a.Module, b.Module))
	})
	return baseline
}

// Write saves the baseline, or leaves the file as it was.
func (b *Baseline) Write(path string) error {
	var text strings.Builder
	if err := jsonfile.Write(&text, b); err != nil {
		return err
	}
	return safefile.Write(path, text.String())
}

// likenesses go from the closest match to the loosest. Where a function has more findings of one
// fingerprint than before, they leave over the one that is really new.
var likenesses = []func(Known) Known{
	func(k Known) Known { k.Module = ""; return k },
	func(k Known) Known { return Known{Fingerprint: k.Fingerprint, Code: k.Code} },
	func(k Known) Known { return Known{Fingerprint: k.Fingerprint, Message: k.Message} },
	func(k Known) Known { return Known{Fingerprint: k.Fingerprint} },
}

// Subtract takes the accepted findings out of a report.
func (b *Baseline) Subtract(report *Report, sources *Sources) {
	report.Findings, report.Fixed = b.match(report.Findings, sources)
	report.Known = len(b.Findings) - report.Fixed
}

// match returns the findings that no entry accepts, and how many entries are left. An entry accepts one finding that
// is no worse than it. It follows a file that has moved, but does not cover a namesake of one that is still there.
func (b *Baseline) match(findings []*Finding, sources *Sources) (rest []*Finding, unused int) {
	entries := b.Findings
	for _, likeness := range likenesses {
		unmatched := map[Known][]Known{}
		for _, entry := range entries {
			unmatched[likeness(entry)] = append(unmatched[likeness(entry)], entry)
		}
		var fresh []*Finding
		for _, finding := range findings {
			key := likeness(finding.known())
			accepts := func(entry Known) bool {
				return entry.Excess >= finding.Excess && (entry.File == finding.File || !sources.exists(entry.File))
			}
			if at := slices.IndexFunc(unmatched[key], accepts); at >= 0 {
				unmatched[key][at] = unmatched[key][0]
				unmatched[key] = unmatched[key][1:]
			} else {
				fresh = append(fresh, finding)
			}
		}
		var left []Known
		for _, entry := range entries {
			left, unmatched[likeness(entry)] = append(left, unmatched[likeness(entry)]...), nil
		}
		findings, entries = fresh, left
	}
	return findings, len(entries)
}
