package emit

import (
	"context"
	"fmt"
	"regexp"
	"strings"

	"github.com/irdl/irdl/ir"
	"github.com/irdl/irdl/rewrite/splice"
)

// refreshSummary gives the text the LTO summary of its new code. A linker goes by the summary alone to
// decide what is dead or constant, and its cache goes by the hash.
func (m *Module) refreshSummary(ctx context.Context) error {
	if len(m.Input.Summaries) == 0 {
		return nil
	}
	output, err := m.output()
	if err != nil {
		return err
	}
	if m.Text = withSummary(output, ""); m.isForeign() { // a dialect that current LLVM cannot read has no summaries
		return nil
	}
	assembled, err := m.assemble(ctx)
	if err != nil {
		return fmt.Errorf("its LTO summary must be rebuilt: %w", err)
	}
	lines, err := assembled.SummaryLines(ctx)
	if err != nil {
		return err
	}
	if path, _, found := strings.Cut(moduleEntry(m.Input), hashField); found {
		_, rest, _ := strings.Cut(lines, hashField)
		lines = "^0 = module: " + path + hashField + rest
	}
	m.Text = withSummary(output, lines)
	m.assembled.text = m.Text
	return nil
}

const hashField = " hash: "

// moduleEntry returns the entry that gives the module's path and hash.
func moduleEntry(m *ir.Module) string {
	for _, entry := range m.Summaries {
		if entry.Kind == "module" {
			return m.Slice(entry.Value)
		}
	}
	return ""
}

func hashed(m *ir.Module) bool {
	return regexp.MustCompile(`hash:\s*\([\s\d,]*[1-9][\s\d,]*\)\s*\)$`).MatchString(moduleEntry(m))
}

// withSummary returns a module's text with other lines in the place of its summary.
func withSummary(m *ir.Module, lines string) string {
	restOfLine := regexp.MustCompile(`^[ \t]*(;.*)?\r?\n?`)
	edits := make([]splice.Edit, len(m.Summaries))
	for i, entry := range m.Summaries {
		edits[i] = splice.Edit{Start: int(entry.Span.Start), End: int(entry.Span.End) + len(restOfLine.FindString(m.Text[entry.Span.End:]))}
	}
	if firstLine, _, _ := strings.Cut(m.Text, "\n"); strings.HasSuffix(firstLine, "\r") {
		lines = strings.ReplaceAll(strings.ReplaceAll(lines, "\r\n", "\n"), "\n", "\r\n")
	}
	if len(edits) == 0 {
		return m.Text + lines
	}
	edits[0].Text = lines
	return splice.Apply(m.Text, edits)
}
