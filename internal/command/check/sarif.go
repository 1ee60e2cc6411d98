package check

import (
	"cmp"
	"errors"
	"fmt"
	"net/url"
	"path/filepath"
	"slices"
	"strings"

	"github.com/owenrumney/go-sarif/v3/pkg/report/v210/sarif"

	"github.com/irdl/irdl/diag"
	"github.com/irdl/irdl/internal/command/table"
)

// sourceRoot is the base of relative URIs.
const sourceRoot = "%SRCROOT%"

// What GitHub's code scanning takes, and shows of a result's notes.
const (
	maxDescription = 1024
	maxNotes       = 1000
	maxLinks       = 100
)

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
		result := sarifResult(finding, occurrences[finding.Fingerprint]).WithRuleIndex(ruleIndex[finding.Rule])
		if report.Known+report.Fixed > 0 { // a baseline has taken out the others
			result.WithBaselineState("new")
		}
		run.Results = append(run.Results, result)
	}
	invocation := sarif.NewInvocation().WithExecutionSuccessful(len(report.Errors) == 0)
	for _, err := range report.Errors {
		invocation.AddToolExecutionNotification(p.notification("error", err))
	}
	for _, warning := range report.Warnings {
		invocation.AddToolConfigurationNotification(p.notification("warning", warning))
	}
	return sarif.NewReport().AddRun(run.AddInvocation(invocation))
}

func (p Printer) notification(level string, err error) *sarif.Notification {
	notification := sarif.NewNotification().WithLevel(level).WithMessage(sarifMessage(table.UTF8(err.Error())))
	if at, placed := errors.AsType[*diag.Message](err); placed {
		notification.AddLocation(sarifLocation(Place{File: table.UTF8(p.Sources.name(at.File)), Line: at.Line, Column: at.Column}))
	}
	return notification
}

// sarifRule fills in all the texts that GitHub requires.
func sarifRule(finding *Finding) *sarif.ReportingDescriptor {
	whole := []rune(cmp.Or(finding.Description, finding.Rule))
	text := func(runes []rune) *sarif.MultiformatMessageString {
		return sarif.NewMultiformatMessageString().WithText(sarifText(string(runes)))
	}
	description := text(whole[:min(len(whole), maxDescription)])
	return sarif.NewReportingDescriptor().WithID(finding.Rule).
		WithDefaultConfiguration(sarif.NewReportingConfiguration().WithLevel(string(finding.Severity))).
		WithShortDescription(description).WithFullDescription(description).WithHelp(text(whole))
}

func sarifResult(finding *Finding, occurrence int) *sarif.Result {
	location := sarifLocation(finding.Place)
	if finding.Function != "" {
		location.AddLogicalLocation(sarif.NewLogicalLocation().WithName(finding.Function))
	}
	result := sarif.NewResult().WithRuleID(finding.Rule).WithLevel(string(finding.Severity)).
		WithMessage(sarif.NewMessage().WithText(withLinks(finding))).AddLocation(location)
	result.PartialFingerprints = map[string]string{
		fmt.Sprintf("irdl/v%d", baselineVersion): fmt.Sprintf("%s:%d", finding.Fingerprint, occurrence),
	}
	for i, note := range finding.Notes[:min(len(finding.Notes), maxNotes)] {
		result.AddRelatedLocation(sarifLocation(note.Place).WithID(i + 1).WithMessage(sarifMessage(note.Message)))
	}
	if len(finding.Path) > 0 {
		result.AddCodeFlow(codeFlow(finding))
	}
	return result
}

// codeFlow ends at the finding, where viewers expect it to. Of a path that is too long, it leaves out the middle.
func codeFlow(finding *Finding) *sarif.CodeFlow {
	steps := finding.Path
	if steps[len(steps)-1].Place != finding.Place {
		steps = append(slices.Clip(steps), Note{finding.Message, finding.Place})
	}
	if len(steps) > maxNotes {
		steps = slices.Concat(steps[:maxNotes/2], steps[len(steps)-maxNotes/2:])
	}
	thread := sarif.NewThreadFlow()
	for i, step := range steps {
		location := sarifLocation(step.Place).WithMessage(sarifMessage(cmp.Or(step.Message, step.String())))
		thread.AddLocation(sarif.NewThreadFlowLocation().WithLocation(location).WithExecutionOrder(i + 1))
	}
	return sarif.NewCodeFlow().AddThreadFlow(thread)
}

// withLinks returns a finding's message with a line for each note, since GitHub shows only the
// related locations that the message links to.
func withLinks(finding *Finding) string {
	message := cmp.Or(finding.Message, finding.Rule)
	if len(finding.Notes) == 0 {
		return sarifText(message)
	}
	lines := []string{escapeBrackets(message)}
	for i, note := range finding.Notes[:min(len(finding.Notes), maxLinks)] {
		lines = append(lines, fmt.Sprintf("[%s](%d)", escapeBrackets(cmp.Or(note.Message, note.String())), i+1))
	}
	if more := len(finding.Notes) - maxLinks; more > 0 {
		lines = append(lines, fmt.Sprintf("and %d more", more))
	}
	return escapeBraces(strings.Join(lines, "\n"))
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
	uri := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/")}
	if share, remote := strings.CutPrefix(uri.Path, "//"); remote { // on Windows
		uri.Host, _, _ = strings.Cut(share, "/")
		uri.Path = share[len(uri.Host):]
	}
	return uri.String()
}

func sarifMessage(text string) *sarif.Message { return sarif.NewMessage().WithText(sarifText(text)) }

// These keep a text from being read as a link, [text](target), or as a placeholder, {0}.
var (
	escapeBrackets = strings.NewReplacer(`\`, `\\`, "[", `\[`, "]", `\]`).Replace
	escapeBraces   = strings.NewReplacer("{", "{{", "}", "}}").Replace
)

// sarifText leaves brackets alone where they can make no link, as SARIF defines their escapes only for links.
func sarifText(text string) string {
	if strings.Contains(text, "](") {
		text = escapeBrackets(text)
	}
	return escapeBraces(text)
}
