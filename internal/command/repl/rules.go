package repl

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"

	"github.com/irdl/irdl"
	"github.com/irdl/irdl/diag"
	"github.com/irdl/irdl/engine"
	"github.com/irdl/irdl/internal/command/inputs"
	"github.com/irdl/irdl/internal/safefile"
)

// typedFile is the name that messages give to the rules that were typed in. :rules shows its lines.
const typedFile = "<rules>"

// rulebook is the user's rules at one time. It never changes.
type rulebook struct {
	files []irdl.File
	typed []clause
	set   *irdl.RuleSet
}

func (b rulebook) text() string {
	var out strings.Builder
	for _, c := range b.typed {
		out.WriteString(c.text + "\n")
	}
	return out.String()
}

func (s *Session) ruleSet(book rulebook, packs ...string) (*irdl.RuleSet, error) {
	config := s.config.Rules
	config.Files, config.Packs = book.files, slices.Concat(config.Packs, packs)
	if len(book.typed) > 0 {
		config.Files = append(slices.Clip(config.Files), irdl.File{Name: typedFile, Text: book.text()})
	}
	set, err := irdl.NewRuleSet(config)
	if err == nil && len(s.db.Modules) == 0 {
		set = set.Plain()
	}
	return set, err
}

// adopt makes some rules the session's, unless they are wrong. The database itself
// drops what depends on a rule that has changed.
func (s *Session) adopt(ctx context.Context, book rulebook) (err error) {
	if book.set, err = s.ruleSet(book); err != nil {
		return err
	}
	program, err := book.set.WithContext(ctx).Compile("")
	if err != nil {
		return err
	}
	s.rules, s.answers, s.relations = book, nil, nil
	s.warnOnce(program.Warnings())
	return nil
}

// change is adopt that :undo can take back.
func (s *Session) change(ctx context.Context, files []irdl.File, typed []clause) error {
	before := s.rules
	err := s.adopt(ctx, rulebook{files: files, typed: typed})
	if err == nil {
		s.earlier = append(s.earlier, before)
	}
	return err
}

// warnOnce does not repeat a warning about a rule with every goal.
func (s *Session) warnOnce(warnings diag.List) {
	s.warn(slices.DeleteFunc(slices.Clone(warnings), func(w *diag.Message) bool {
		key := w.Text + "\n" + w.Source
		shown := s.warned[key]
		s.warned[key] = w.File != engine.GoalFile
		return shown
	}))
}

func (s *Session) define(ctx context.Context, text string) error {
	return s.add(ctx, s.rules.typed, splitClauses(text))
}

func (s *Session) redefine(ctx context.Context, text string) error {
	clauses := splitClauses(text)
	for _, c := range clauses {
		if file := s.fileThatDefines(c.relation); file != "" {
			return fmt.Errorf("%s has rules in %s; edit that file and :reload", c.relation, file)
		}
	}
	kept := slices.DeleteFunc(slices.Clone(s.rules.typed), func(old clause) bool {
		return slices.ContainsFunc(clauses, func(c clause) bool { return c.relation == old.relation && c.isDeclaration() == old.isDeclaration() })
	})
	return s.add(ctx, kept, clauses)
}

func (s *Session) fileThatDefines(relation string) string {
	for _, file := range s.rules.files {
		if slices.ContainsFunc(splitClauses(file.Text), func(c clause) bool { return c.relation == relation && !c.isDeclaration() }) {
			return file.Name
		}
	}
	return ""
}

func (s *Session) add(ctx context.Context, typed, clauses []clause) error {
	typed = slices.Clone(typed)
	var relations []string
	for _, c := range clauses {
		switch {
		case strings.HasPrefix(strings.TrimSpace(masked(c.text)), "Package"):
			return errors.New("a package needs a file of its own; :load it")
		case slices.Contains(typed, c):
		case c.relation == "" && strings.HasSuffix(strings.TrimSpace(masked(c.text)), "!"): // a Use must come first
			typed = slices.Insert(typed, 0, c)
		default:
			typed = append(typed, c)
		}
		if c.relation != "" && !slices.Contains(relations, c.relation) {
			relations = append(relations, c.relation)
		}
	}
	isKnown := func(c clause) bool { return slices.Contains(relations, c.relation) }
	if err := s.change(ctx, s.rules.files, typed); err != nil {
		if at := slices.IndexFunc(s.rules.typed, isKnown); at >= 0 && strings.Contains(err.Error(), "column") {
			return fmt.Errorf("%w\nnote: this adds to the rules of %s; :redefine replaces them", err, s.rules.typed[at].relation)
		}
		return err
	}
	for _, relation := range relations {
		s.tellOf(relation)
	}
	return nil
}

func (s *Session) tellOf(relation string) {
	count := 0
	for _, c := range s.rules.typed {
		if c.relation == relation && !c.isDeclaration() {
			count++
		}
	}
	switch count {
	case 0:
		s.note("declared %s", relation)
	case 1:
		s.note("defined %s", relation)
	default:
		s.note("added to %s, which now has %d rules or facts; :undo takes it back, and :redefine replaces them all", relation, count)
	}
}

func (s *Session) drop(ctx context.Context, name string) error {
	files := slices.DeleteFunc(slices.Clone(s.rules.files), func(f irdl.File) bool { return f.Name == name || safefile.Same(f.Name, name) })
	typed := slices.DeleteFunc(slices.Clone(s.rules.typed), func(c clause) bool { return c.relation == name })
	if len(files)+len(typed) == len(s.rules.files)+len(s.rules.typed) {
		return fmt.Errorf("%s is neither a relation that was typed in nor a loaded file; :rules lists them", name)
	}
	if err := s.change(ctx, files, typed); err != nil {
		return fmt.Errorf("%w\nnote: other rules need %s, so it stays", err, name)
	}
	s.note("dropped %s", name)
	return nil
}

func (s *Session) undo(ctx context.Context, _ string) error {
	if len(s.earlier) == 0 {
		return errors.New("the rules have not changed, so there is nothing to undo")
	}
	last := len(s.earlier) - 1
	if err := s.adopt(ctx, s.earlier[last]); err != nil {
		return err
	}
	s.earlier = s.earlier[:last]
	s.note("the rules are as they were before the last change")
	return nil
}

func (s *Session) listRules(context.Context, string) error {
	for _, file := range s.rules.files {
		s.out.line(faint, "# loaded: "+file.Name)
	}
	if len(s.rules.typed) == 0 {
		s.note("no rules have been typed in")
		return nil
	}
	s.out.line(plain, strings.TrimSuffix(s.rules.text(), "\n"))
	return nil
}

func (s *Session) load(ctx context.Context, path string) error {
	read, err := inputs.ReadRules(path)
	if err != nil {
		return err
	}
	file, typed := read[0], s.rules.typed
	files := slices.DeleteFunc(slices.Clone(s.rules.files), func(f irdl.File) bool { return safefile.Same(f.Name, file.Name) })
	// Rules that were saved to the file are now the file's, and may have been edited there.
	for savedPath, text := range s.saved {
		if safefile.Same(savedPath, file.Name) {
			saved := splitClauses(text)
			typed = slices.DeleteFunc(slices.Clone(typed), func(c clause) bool { return slices.Contains(saved, c) })
		}
	}
	if err := s.change(ctx, append(files, file), typed); err != nil {
		return err
	}
	maps.DeleteFunc(s.saved, func(savedPath, _ string) bool { return safefile.Same(savedPath, file.Name) })
	s.note("loaded %s", file.Name)
	return nil
}

func (s *Session) reload(ctx context.Context, _ string) error {
	var paths []string
	for _, file := range s.rules.files {
		paths = append(paths, file.Name)
	}
	files, err := inputs.ReadRules(paths...)
	if err == nil {
		err = s.change(ctx, files, s.rules.typed)
	}
	if err != nil {
		return err
	}
	s.note("reloaded %s", english.Plural(len(files), "file of rules", "files of rules"))
	if s.modulesChanged() {
		return s.openModules(ctx, s.config.Modules)
	}
	if s.config.Options.FactsDir != "" {
		s.db, s.last = irdl.NewDatabase(s.config.Options, s.db.Modules...), nil
	}
	return nil
}

func (s *Session) save(ctx context.Context, path string) error {
	// Only a file that holds just what this session wrote has nothing to lose.
	if old, err := os.ReadFile(path); err == nil && len(old) > 0 && string(old) != s.saved[path] {
		return fmt.Errorf("%s holds other text; :save! overwrites it", path)
	}
	return s.overwrite(ctx, path)
}

func (s *Session) overwrite(_ context.Context, path string) error {
	if len(s.rules.typed) == 0 {
		return errors.New("no rules have been typed in")
	}
	if err := safefile.Write(path, s.rules.text()); err != nil {
		return err
	}
	s.saved[path] = s.rules.text()
	s.note("saved %s to %s", english.Plural(len(s.rules.typed), "rule", ""), path)
	return nil
}
