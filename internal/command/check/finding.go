package check

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/ianlancetaylor/demangle"

	"github.com/irdl/irdl"
	"github.com/irdl/irdl/internal/command/table"
	"github.com/irdl/irdl/internal/spelling"
)

// Finding is a finding as it is reported. It holds no part of its module, which can thus be freed.
type Finding struct {
	Rule     string        `json:"rule"`
	Severity irdl.Severity `json:"severity"`
	Message  string        `json:"message"`
	Place
	// Function is the source function at the place, or else what holds the entity in the IR.
	Function string `json:"function"`
	// Module, Entity and IRLine tell of the first module that has the finding.
	Module      string `json:"module"`
	Entity      string `json:"entity"`
	IRLine      int    `json:"ir_line,omitempty"`
	Description string `json:"description,omitempty"`
	Excess      int64  `json:"excess,omitempty"`
	Fingerprint string `json:"fingerprint"`
	Notes       []Note `json:"related"`
	Path        []Note `json:"path,omitempty"`

	identity identity
	// home is the stem of a module that has the finding. atHome tells that a baseline expects its like in one that has it.
	home   string
	atHome bool
}

// shareHome gives two sightings of one finding the same home, whichever came first.
func (f *Finding) shareHome(other *Finding) {
	home := min(f.home, other.home)
	for _, stem := range []string{f.home, other.home} {
		if namedAfter(stem, f.File) {
			home = stem
		}
	}
	f.home, f.atHome = home, f.atHome || other.atHome
	other.home, other.atHome = f.home, f.atHome
}

// identity is equal for findings that a reader would take for one.
type identity struct {
	rule, message, entity, file string
	line, column                int
}

func own(text string) string { return strings.Clone(table.UTF8(text)) }

func (s *Sources) finding(found irdl.Finding) *Finding {
	place, function, inlining := s.locate(found.Remark)
	f := &Finding{Rule: own(found.Rule), Severity: found.Severity, Message: own(found.Message), Place: place,
		Function: own(cmp.Or(function, ownerName(found.Remark))), Module: own(found.IR.File), Entity: own(found.Entity),
		IRLine: found.IR.Line, Description: own(found.Description), Excess: found.Excess, Notes: append([]Note{}, inlining...)}
	f.Notes, f.Path = append(f.Notes, s.notes(found.Related)...), slices.Compact(s.notes(found.Path))
	message := strings.ReplaceAll(f.Message, f.Module+":", "")
	f.identity = identity{rule: f.Rule, file: f.File, line: f.Line, column: f.Column}
	if f.inSource {
		f.identity.message = irNumbers().ReplaceAllString(message, "$1")
	} else {
		f.identity.message, f.identity.entity = f.Message, f.Entity
	}
	f.Fingerprint = f.fingerprint(message)
	return f
}

func (s *Sources) notes(remarks []irdl.Remark) (notes []Note) {
	for _, remark := range remarks {
		place, _, _ := s.locate(remark)
		notes = append(notes, Note{own(remark.Message), place})
	}
	return notes
}

// remarks returns the notes, and then the steps of the path with their numbers.
func (f *Finding) remarks() []Note {
	remarks := slices.Clone(f.Notes)
	for i, step := range f.Path {
		remarks = append(remarks, Note{fmt.Sprintf("(%d) %s", i+1, step.Message), step.Place})
	}
	return remarks
}

// ownerName leaves out the hash in a Rust symbol, which changes from build to build.
func ownerName(remark irdl.Remark) string {
	if name, ok := spelling.Parse(remark.Owner); ok {
		plain, _ := name.Demangled(demangle.NoParams)
		return cmp.Or(plain, name.Symbol())
	}
	if remark.Owner == remark.IR.File {
		return ""
	}
	return remark.Owner
}

var (
	// irNumbers matches the numbers that LLVM hands out: in %5, %call7, @f:%entry:3, !12 and @.str.4.
	irNumbers = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(%[A-Za-z_.$-]*|!|@|\.str)[.\d]*\b(?:[.:#]\d+)*`)
	})
	// placeNumbers matches the other numbers that only tell where something is: in a.c:3:5, line 12, f.llvm.73 and {lambda#2}.
	placeNumbers = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(\.[A-Za-z+]+)(?::\d+)+|([A-Za-z_]\w*)(?:\.\d+)+\b|(\bline |#|\$_)\d+`)
	})
	numbers = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\.?\b\d+\b`) })
)

func withoutNumbers(text string) string {
	return numbers().ReplaceAllString(irNumbers().ReplaceAllString(text, "$1"), "")
}

// fingerprint holds nothing that changes when code moves, values are renumbered or the checkout is elsewhere.
func (f *Finding) fingerprint(message string) string {
	file, function := "", f.Function
	if f.inSource || function == "" {
		file = path.Base(f.File)
	}
	if f.inSource {
		function, _, _ = strings.Cut(function, "<") // any instance of a template may come first
	}
	if f.Excess > 0 {
		message = withoutNumbers(message) // the excess tells whether it got worse
	} else {
		message = placeNumbers().ReplaceAllString(irNumbers().ReplaceAllString(message, "$1"), "$1$2$3")
	}
	sum := sha256.Sum256(fmt.Appendf(nil, "%q", []string{f.Rule, file, withoutNumbers(function), message}))
	return fmt.Sprintf("%x", sum[:10])
}

func compareFindings(a, b *Finding) int {
	return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line), cmp.Compare(a.Column, b.Column),
		cmp.Compare(a.Rule, b.Rule), cmp.Compare(a.Message, b.Message), cmp.Compare(a.Entity, b.Entity))
}

// Distinct returns the findings of one database as they would be reported, without their lines of code.
func (s *Sources) Distinct(found []irdl.Finding) []*Finding {
	var findings []*Finding
	seen := map[identity]bool{}
	for _, raw := range found {
		if finding := s.finding(raw); !seen[finding.identity] {
			seen[finding.identity], findings = true, append(findings, finding)
		}
	}
	slices.SortFunc(findings, compareFindings)
	return findings
}
