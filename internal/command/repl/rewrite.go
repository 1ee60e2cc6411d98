package repl

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/irdl/irdl"
	"github.com/irdl/irdl/internal/safefile"
	"github.com/irdl/irdl/ir"
)

func (s *Session) rewrite(ctx context.Context, packs []string) (*irdl.Rewritten, error) {
	if modules := s.db.Modules; len(modules) == 0 || modules[0].File() != modules[len(modules)-1].File() {
		return nil, fmt.Errorf("a rewrite needs one module, and %d are open", len(s.db.Modules))
	}
	set, err := s.ruleSet(s.rules, packs...)
	if err != nil {
		return nil, err
	}
	rewriter, err := set.WithContext(ctx).Rewriter()
	if err != nil {
		return nil, err
	}
	result, err := rewriter.Rewrite(ctx, s.config.Options, s.db.Modules[0])
	if err == nil {
		s.warn(result.Warnings)
	}
	return result, err
}

func (s *Session) diff(ctx context.Context, packs []string) error {
	result, err := s.rewrite(ctx, packs)
	if err != nil {
		return err
	}
	if !result.Changed() {
		s.note("nothing would change")
		return nil
	}
	lines := strings.Split(strings.TrimSuffix(string(result.Diff()), "\n"), "\n")
	s.cut(len(lines), 0, func(i int) {
		s.out.line(diffStyle(lines[i]), strings.TrimSuffix(lines[i], "\r"))
	})
	return nil
}

func diffStyle(line string) style {
	switch {
	case strings.HasPrefix(line, "+"):
		return green
	case strings.HasPrefix(line, "-"):
		return red
	case strings.HasPrefix(line, "@"):
		return faint
	}
	return plain
}

func (s *Session) write(ctx context.Context, words []string) error {
	if _, isPack := s.rules.set.Library.Find(words[0]); isPack {
		return fmt.Errorf("%s is a pack; name the file first, as in :write out.ll %[1]s", words[0])
	}
	if slices.ContainsFunc(s.rules.files, func(file irdl.File) bool { return safefile.Same(file.Name, words[0]) }) {
		return fmt.Errorf("%s holds rules, so it cannot be the output", words[0])
	}
	inPlace := slices.ContainsFunc(s.db.Modules, func(module *ir.Module) bool { return safefile.Same(module.Name, words[0]) })
	if inPlace && s.modulesChanged() {
		return fmt.Errorf("%s has changed since it was read; :reload first", words[0])
	}
	result, err := s.rewrite(ctx, words[1:])
	if err == nil {
		err = result.WriteFile(ctx, words[0])
	}
	if err != nil {
		return err
	}
	if !result.Changed() {
		s.note("wrote %s; the rules changed nothing", words[0])
		return nil
	}
	if s.note("wrote %s", words[0]); inPlace {
		return s.openModules(ctx, s.config.Modules)
	}
	return nil
}
