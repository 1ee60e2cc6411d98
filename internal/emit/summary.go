package emit

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/irdl/irdl/internal/llvm"
	"github.com/irdl/irdl/ir"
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
	lines, err := m.summaryLines(ctx)
	if m.Text = strings.Join(withSummary(output, lines), ""); lines != "" {
		m.assembled.text = m.Text
	}
	return err
}

func (m *Module) summaryLines(ctx context.Context) (string, error) {
	if m.isForeign() { // a dialect that current LLVM cannot read has no summaries
		return "", nil
	}
	assembled, err := m.assemble(ctx)
	if err != nil {
		return "", fmt.Errorf("its LTO summary must be rebuilt: %w", err)
	}
	lines, err := assembled.SummaryLines(ctx)
	if err != nil {
		return "", err
	}
	if path, _, found := strings.Cut(moduleEntry(m.Input), hashField); found {
		_, rest, _ := strings.Cut(lines, hashField)
		lines = "^0 = module: " + path + hashField + rest
	}
	return lines, nil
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
func withSummary(m *ir.Module, lines string) llvm.Text {
	if firstLine, _, _ := strings.Cut(m.Text, "\n"); strings.HasSuffix(firstLine, "\r") {
		lines = strings.ReplaceAll(strings.ReplaceAll(lines, "\r\n", "\n"), "\n", "\r\n")
	}
	return slices.Insert(around(m, summarySpans(m)), 1, lines)
}

func summarySpans(m *ir.Module) []ir.Span {
	spans := make([]ir.Span, len(m.Summaries))
	for i, entry := range m.Summaries {
		spans[i] = withRestOfLine(m, entry.Span)
	}
	return spans
}
