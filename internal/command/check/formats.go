package check

import (
	"bufio"
	"fmt"
	"io"
	"strings"

	"github.com/dustin/go-humanize/english"

	"github.com/irdl/irdl"
	"github.com/irdl/irdl/diag"
	"github.com/irdl/irdl/internal/command/jsonfile"
	"github.com/irdl/irdl/internal/command/table"
)

// Format is a way to write findings.
type Format string

// The formats.
const (
	Text   Format = "text"
	JSON   Format = "json"
	SARIF  Format = "sarif"
	GitHub Format = "github"
)

// Formats lists them all.
var Formats = []Format{Text, JSON, SARIF, GitHub}

// Printer writes reports.
type Printer struct {
	Format  Format
	Sources *Sources
	// Version is irdl's.
	Version string
}

// Write writes the findings of a report. The formats for CI tell of its errors too.
func (p Printer) Write(w io.Writer, report *Report) error {
	out := bufio.NewWriter(w)
	switch p.Format {
	case JSON:
		return jsonfile.Write(w, append([]*Finding{}, report.Findings...))
	case SARIF:
		return jsonfile.Write(w, p.sarif(report))
	case GitHub:
		writeAnnotations(out, report)
	default:
		for _, finding := range report.Findings {
			writeRemark(out, finding.Place, finding.Severity, finding.Message+" ["+finding.Rule+"]")
			for _, note := range finding.remarks() {
				writeRemark(out, note.Place, irdl.Note, note.Message)
			}
		}
	}
	return out.Flush()
}

func writeRemark(out *bufio.Writer, place Place, severity irdl.Severity, message string) {
	out.WriteString(table.Line(fmt.Sprintf("%s: %s: %s", place, severity, message)) + "\n")
	if place.Code == "" {
		return
	}
	code, caret := diag.Excerpt([]rune(place.Code), place.Column-1)
	number := fmt.Sprintf("%5d", place.Line)
	fmt.Fprintf(out, "%s | %s\n", number, diag.Printable(code))
	if place.Column > 0 {
		fmt.Fprintf(out, "%*s | %s\n", len(number), "", caret)
	}
}

// These are the escapes of GitHub's workflow commands.
var (
	escapeData     = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A").Replace
	escapeProperty = strings.NewReplacer("%", "%25", ":", "%3A", ",", "%2C").Replace
)

func writeAnnotations(out *bufio.Writer, report *Report) {
	for _, finding := range report.Findings {
		command := strings.Replace(string(finding.Severity), "note", "notice", 1)
		fmt.Fprintf(out, "::%s file=%s", command, escapeProperty(table.Line(finding.File)))
		if finding.Line > 0 {
			fmt.Fprintf(out, ",line=%d", finding.Line)
		}
		if finding.Column > 0 {
			fmt.Fprintf(out, ",col=%d", finding.Column)
		}
		message := table.Line(finding.Message)
		for _, note := range finding.remarks() {
			message += "\n" + table.Line(fmt.Sprintf("%s: %s", note.Place, note.Message))
		}
		fmt.Fprintf(out, ",title=%s::%s\n", escapeProperty(table.Line(finding.Rule)), escapeData(message))
	}
	for _, err := range report.Errors {
		fmt.Fprintf(out, "::error title=irdl::%s\n", escapeData(diag.Printable(err.Error())))
	}
}

// Summary says in one line what a run did.
func (r *Report) Summary() string {
	counts := map[irdl.Severity]int{}
	for _, finding := range r.Findings {
		counts[finding.Severity]++
	}
	var found []string
	for _, severity := range []irdl.Severity{irdl.Error, irdl.Warning, irdl.Note} {
		if counts[severity] > 0 {
			found = append(found, english.Plural(counts[severity], string(severity), ""))
		}
	}
	if found == nil && r.Known > 0 {
		found = []string{"no new findings"}
	} else if found == nil {
		found = []string{"no findings"}
	}
	summary := "checked " + english.Plural(r.Checked, "module", "") + ": " + strings.Join(found, ", ")
	if r.Known > 0 {
		summary += fmt.Sprintf("; %d in the baseline", r.Known)
	}
	if r.Fixed > 0 {
		summary += "; " + english.Plural(r.Fixed, "entry", "") + " of the baseline matched nothing"
	}
	if r.Failed > 0 {
		summary += "; " + english.Plural(r.Failed, "module", "") + " could not be checked"
	}
	return summary
}
