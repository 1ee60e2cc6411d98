package repl

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"

	"github.com/irdl/irdl"
	"github.com/irdl/irdl/internal/command/check"
)

func (s *Session) check(ctx context.Context, packs []string) error {
	if len(s.db.Modules) == 0 {
		return errors.New("no module is open; :open PATH opens one")
	}
	set, err := s.ruleSet(s.rules, packs...)
	if err != nil {
		return err
	}
	program, err := set.WithContext(ctx).Compile("")
	if err != nil {
		return err
	}
	found, err := s.db.Findings(ctx, program)
	if err != nil {
		return err
	}
	sources, err := check.NewSources(".")
	if err != nil {
		return err
	}
	findings := sources.Distinct(found.List)
	sources.ReadCode(findings)
	var text strings.Builder
	if err := (check.Printer{Format: check.Text}).Write(&text, &check.Report{Findings: findings}); err != nil {
		return err
	}
	s.warn(found.Warnings)
	lines := slices.Collect(strings.Lines(text.String()))
	s.cut(len(lines), 0, func(i int) { s.out.line(plain, strings.TrimSuffix(lines[i], "\n")) })
	s.note("%s", english.Plural(len(findings), "finding", ""))
	return unchecked(found)
}

// unchecked tells what the checks needed or could not see, so that no count of findings passes for a clean result.
func unchecked(found *irdl.Findings) error {
	var errs []error
	for _, part := range found.Unseen {
		if !slices.Contains(found.Has, part.Message) {
			errs = append(errs, part)
		}
	}
	for _, what := range found.Needs {
		if !slices.Contains(found.Has, what) {
			errs = append(errs, errors.New("no module has "+what))
		}
	}
	return errors.Join(errs...)
}
