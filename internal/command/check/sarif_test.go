package check_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"os"
	"strings"
	"testing"

	"github.com/owenrumney/go-sarif/v3/pkg/report/v210/sarif"

	"github.com/irdl/irdl"
	"github.com/irdl/irdl/internal/command/check"
	"github.com/irdl/irdl/internal/command/inputs"
	"github.com/irdl/irdl/internal/command/jsonfile"
)

const sarifRules = `
finding("returns", Inst, "a {0} [link](1)") :- inst(Inst, _, "ret").
finding.related("returns", Inst, Order, Function, "twice") :- inst(Inst, _, "ret"), function(Function, _), :list:member(Order, [1, 2]).
finding.description("returns", "It returns.").
finding("nowhere", Type, "") :- type_kind(Type, "void").
finding.severity("nowhere", "note").
`

const sarifModule = `define void @f() {
  ret void, !dbg !2
}
define void @g() {
  ret void, !dbg !4
}
!0 = !DIFile(filename: "a b#%.c", directory: ".")
!1 = distinct !DISubprogram(name: "f", file: !0, line: 1)
!2 = !DILocation(line: 1, column: 13, scope: !1)
!3 = distinct !DISubprogram(name: "g", file: !DIFile(filename: "/usr/include/absent.h", directory: ""))
!4 = !DILocation(line: 7, scope: !3)
`

func run(t *testing.T, rules string, files map[string]string) (*check.Sources, *check.Report) {
	t.Helper()
	t.Chdir(t.TempDir())
	for name, text := range files {
		if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	set, setErr := irdl.NewRuleSet(irdl.Config{Files: []irdl.File{{Name: "rules.mg", Text: rules}}})
	programs, compileErr := set.Compile("")
	sources, sourcesErr := check.NewSources(".")
	jobs, jobsErr := check.Separately(inputs.Find([]string{"."}, nil).Inputs, nil)
	if err := errors.Join(setErr, compileErr, sourcesErr, jobsErr); err != nil {
		t.Fatal(err)
	}
	report, err := (&check.Checker{Program: programs, Sources: sources}).Run(t.Context(), jobs)
	if err != nil {
		t.Fatal(err)
	}
	return sources, report
}

// validSARIF returns the log that a report is written as, once the schema of SARIF 2.1.0 accepts it.
func validSARIF(t *testing.T, sources *check.Sources, report *check.Report) *sarif.Report {
	t.Helper()
	var written, again bytes.Buffer
	var log sarif.Report
	err := check.Printer{Format: check.SARIF, Sources: sources, Version: "v1"}.Write(&written, report)
	if err = errors.Join(err, json.Unmarshal(written.Bytes(), &log), log.Validate(), jsonfile.Write(&again, &log)); err != nil {
		t.Fatal(err)
	}
	if written.String() != again.String() {
		t.Fatalf("what was validated is not what was written:\n%s\n%s", &again, &written)
	}
	return &log
}

func TestSARIF(t *testing.T) {
	sources, report := run(t, sarifRules, map[string]string{"a.ll": sarifModule, "a b#%.c": "\uFEFF/* é */ return;\r\n", "broken.ll": "{"})
	log := validSARIF(t, sources, report)
	results := log.Runs[0].Results
	if len(results) != 3 || *log.Runs[0].Invocations[0].ExecutionSuccessful {
		t.Fatalf("want 3 results and a failure, got %d and %v", len(results), report.Errors)
	}
	failure := log.Runs[0].Invocations[0].ToolExecutionNotifications[0]
	outside, inside := results[0].Locations[0].PhysicalLocation, results[1].Locations[0].PhysicalLocation
	for _, text := range [][2]string{
		{*outside.ArtifactLocation.URI, "file:///usr/include/absent.h"},
		{*inside.ArtifactLocation.URI, "a%20b%23%25.c"},
		{*results[1].Message.Text, `a {{0}} \[link\](1)` + "\n[twice](1)\n[twice](2)\n[twice](3)\n[twice](4)"},
		{*results[2].Message.Text, "nowhere"},
		{*log.Runs[0].Tool.Driver.Rules[0].Help.Text, "It returns."},
		{*log.Runs[0].Tool.Driver.Rules[1].ShortDescription.Text, "nowhere"},
		{*failure.Locations[0].PhysicalLocation.ArtifactLocation.URI, "broken.ll"},
	} {
		if text[0] != text[1] {
			t.Errorf("got %s, want %s", text[0], text[1])
		}
	}
	// The compiler counted bytes, those of the byte-order mark too.
	if column := *inside.Region.StartColumn; column != 9 {
		t.Errorf("got column %d, want 9", column)
	}
	results[0].Level = "fatal"
	if err := log.Validate(); err == nil || !strings.Contains(err.Error(), "level") {
		t.Errorf("the schema took a level that is none: %v", err)
	}
}

func TestSARIFWithoutFindings(t *testing.T) {
	sources, report := run(t, "", map[string]string{"a.ll": sarifModule})
	// Absent results would mean that the tool failed to produce any.
	if results := validSARIF(t, sources, report).Runs[0].Results; results == nil || len(results) > 0 {
		t.Errorf("want an empty list of results, got %v", results)
	}
}

func TestSARIFStaysWithinWhatGitHubTakes(t *testing.T) {
	rules := `finding("long", Function, "\xff") :- function(Function, "f").
step(0). step(Next) :- step(Order), Order < 1100, Next = fn:plus(Order, 1).
finding.related("long", Function, Order, Function, fn:string:concat("[", Order, "]")) :- function(Function, "f"), step(Order).
finding.description("long", "` + strings.Repeat("é", 2000) + `").`
	sources, report := run(t, rules, map[string]string{"a.ll": sarifModule})
	(&check.Baseline{Findings: []check.Known{{Fingerprint: "gone"}}}).Subtract(report, sources)
	log := validSARIF(t, sources, report).Runs[0]
	result, description := log.Results[0], []rune(*log.Tool.Driver.Rules[0].FullDescription.Text)
	if len(result.RelatedLocations) != 1000 || len(description) != 1024 || *result.BaselineState != "new" {
		t.Errorf("%d notes, %d characters, state %s", len(result.RelatedLocations), len(description), *result.BaselineState)
	}
	if text := *result.Message.Text; !strings.HasSuffix(text, "\n[\\[99\\]](100)\nand 1001 more") {
		t.Error(text)
	}
}

func TestAPathIsACodeFlowThatEndsAtTheFinding(t *testing.T) {
	const finding = `finding("returns", Inst, "it returns") :- inst(Inst, Block, "ret"), block(Block, "@f").` + "\n"
	const steps = `finding.step("returns", Inst, 2, "@f", "then") :- inst(Inst, _, "ret").
finding.step("returns", Inst, 1, "@g", "first") :- inst(Inst, _, "ret").`
	_, plain := run(t, finding, map[string]string{"a.ll": sarifModule})
	sources, report := run(t, finding+steps, map[string]string{"a.ll": sarifModule})
	var messages []string
	for _, step := range validSARIF(t, sources, report).Runs[0].Results[0].CodeFlows[0].ThreadFlows[0].Locations {
		messages = append(messages, *step.Location.Message.Text)
	}
	if got := strings.Join(messages, ", "); got != "first, then, it returns" {
		t.Errorf("the steps are %s", got)
	}
	if with, without := report.Findings[0].Fingerprint, plain.Findings[0].Fingerprint; with != without {
		t.Errorf("a path changed the fingerprint from %s to %s", without, with)
	}
}
