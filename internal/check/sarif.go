package check

import (
	"fmt"
	"net/url"
	"path/filepath"
	"strings"

	"github.com/owenrumney/go-sarif/v3/pkg/report/v210/sarif"

	"github.com/irdl/irdl/internal/table"
)

// sourceRoot is the base of relative URIs.
const sourceRoot = "%SRCROOT%"

func (p Printer) sarif(report *Report) *sarif.Report {
	driver := sarif.NewToolComponent().WithName("irdl").WithVersion(p.Version)
	run := sarif.NewRun().WithTool(sarif.NewTool().WithDriver(driver)).WithColumnKind("unicodeCodePoints")
	run.OriginalUriBaseIds = map[string]sarif.ArtifactLocation{
		sourceRoot: *sarif.NewArtifactLocation().WithURI(strings.TrimSuffix(fileURI(p.Sources.root), "/") + "/"),
	}
	ruleIndex, occurrences := map[string]int{}, map[string]int{}
	for _, finding := range report.Findings {
		if _, known := ruleIndex[finding.Rule]; !known {
			ruleIndex[finding.Rule] = len(driver.Rules)
			driver.AddRule(sarifRule(finding))
		}
		occurrences[finding.Fingerprint]++
		run.Results = append(run.Results, sarifResult(finding, occurrences[finding.Fingerprint]).WithRuleIndex(ruleIndex[finding.Rule]))
	}
	invocation := sarif.NewInvocation().WithExecutionSuccessful(len(report.Errors) == 0)
	for _, err := range report.Errors {
		invocation.AddToolExecutionNotification(sarif.NewNotification().WithLevel("error").WithMessage(sarifMessage(table.UTF8(err.Error()))))
	}
	return sarif.NewReport().AddRun(run.AddInvocation(invocation))
}

func sarifRule(finding *Finding) *sarif.ReportingDescriptor {
	rule := sarif.NewReportingDescriptor().WithID(finding.Rule).
		WithDefaultConfiguration(sarif.NewReportingConfiguration().WithLevel(string(finding.Severity)))
	if finding.Description != "" {
		description := sarif.NewMultiformatMessageString().WithText(sarifText(finding.Description))
		rule.WithShortDescription(description).WithFullDescription(description)
	}
	return rule
}

func sarifResult(finding *Finding, occurrence int) *sarif.Result {
	location := sarifLocation(finding.Place)
	if finding.Function != "" {
		location.AddLogicalLocation(sarif.NewLogicalLocation().WithName(finding.Function))
	}
	result := sarif.NewResult().WithRuleID(finding.Rule).WithLevel(string(finding.Severity)).
		WithMessage(sarifMessage(finding.Message)).AddLocation(location)
	result.PartialFingerprints = map[string]string{
		fmt.Sprintf("irdl/v%d", baselineVersion): fmt.Sprintf("%s:%d", finding.Fingerprint, occurrence),
	}
	for i, note := range finding.Notes {
		result.AddRelatedLocation(sarifLocation(note.Place).WithID(i + 1).WithMessage(sarifMessage(note.Message)))
	}
	return result
}

func sarifLocation(place Place) *sarif.Location {
	artifact := sarif.NewArtifactLocation().WithURI(fileURI(place.File))
	if !filepath.IsAbs(place.File) {
		artifact.WithURI((&url.URL{Path: place.File}).String()).WithURIBaseID(sourceRoot)
	}
	physical := sarif.NewPhysicalLocation().WithArtifactLocation(artifact)
	if place.Line > 0 {
		physical.WithRegion(sarif.NewRegion().WithStartLine(place.Line))
		if place.Column > 0 {
			physical.Region.WithStartColumn(place.Column)
		}
	}
	return sarif.NewLocation().WithPhysicalLocation(physical)
}

func fileURI(path string) string {
	return (&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/")}).String()
}

func sarifMessage(text string) *sarif.Message { return sarif.NewMessage().WithText(sarifText(text)) }

// sarifText keeps a text from being read as placeholders, {0}, or as a link, [text](target).
func sarifText(text string) string {
	if strings.Contains(text, "](") {
		text = strings.NewReplacer(`\`, `\\`, "[", `\[`, "]", `\]`).Replace(text)
	}
	return strings.NewReplacer("{", "{{", "}", "}}").Replace(text)
}
