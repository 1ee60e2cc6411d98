package irdl

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/irdl/irdl/diag"
	"github.com/irdl/irdl/engine"
	"github.com/irdl/irdl/internal/core"
	"github.com/irdl/irdl/rules"
)

// Config is a choice of rules, as -r, -p, -I and -D make it.
type Config struct {
	Files []File
	// Packs are names or folders. Only these packs, and those that they Use, report and edit.
	Packs []string
	// PackPath is folders of packs, which are searched in order before the built-in ones.
	PackPath []string
	// Settings are facts of one column, each written NAME=VALUE.
	Settings []string
	// WholeProgram says that the modules are all of a program. Queries and checks read it as irdl.flag("whole-program").
	WholeProgram bool
}

// RuleSet is a Config whose packs have been found. It is safe for concurrent use.
type RuleSet struct {
	Files []File
	Packs []rules.Pack
	// Library holds every pack that a goal or a rule may name.
	Library rules.Library

	settings core.Settings
	flags    []File
	compiler *engine.Compiler
	ctx      context.Context //nolint:containedctx // see WithContext
}

// NewRuleSet finds the packs of a configuration. It parses no rules yet.
func NewRuleSet(config Config) (*RuleSet, error) {
	s := &RuleSet{ctx: context.Background(), Files: config.Files}
	if config.WholeProgram {
		s.flags = []File{core.WholeProgram}
	}
	for _, dir := range config.PackPath {
		found, err := rules.Search(dir)
		if err != nil {
			return nil, fmt.Errorf("cannot search for packs: %w", err)
		}
		s.Library = append(s.Library, found...)
	}
	s.Library = append(s.Library, rules.BuiltIn...)
	for _, name := range config.Packs {
		if err := s.choose(name); err != nil {
			return nil, err
		}
	}
	var err error
	s.compiler = core.Compiler(s.Library)
	s.settings, err = core.ParseSettings(config.Settings, s.Library)
	return s, err
}

// choose adds a pack by its name or, if the library has none of that name, by its folder.
func (s *RuleSet) choose(name string) error {
	pack, found := s.Library.Find(name)
	if !found {
		if _, err := os.Stat(name); err != nil && filepath.Base(name) == name {
			return fmt.Errorf("there is no pack %s%s", name, diag.Suggest(name, s.Library.Packs()))
		}
		var err error
		if pack, err = rules.Open(name); err != nil {
			return err
		}
		s.Library = slices.Insert(s.Library, 0, pack)
	}
	if other, ok := rules.Library(s.Packs).Find(pack.Name); ok && (other.Dir != pack.Dir || other.BuiltIn != pack.BuiltIn) {
		return fmt.Errorf("two packs are called %s, in %s and in %s; rename one", pack.Name, other.Dir, pack.Dir)
	}
	s.Packs = append(s.Packs, pack)
	return nil
}

// Plain returns the set for rules that are not about IR, and so may give their relations any name.
func (s *RuleSet) Plain() *RuleSet {
	plain := *s
	plain.flags = nil
	plain.Library = slices.DeleteFunc(slices.Clone(s.Library), func(pack rules.Pack) bool { return pack.BuiltIn })
	plain.compiler = core.PlainCompiler(plain.Library)
	return &plain
}

// With returns the set with further files.
func (s *RuleSet) With(files ...File) *RuleSet {
	larger := *s
	larger.Files = slices.Concat(s.Files, files)
	return &larger
}

// WithContext returns the set for calls that give up checking its rules, with the context's cause, once that ends.
// The programs that they return outlive it.
func (s *RuleSet) WithContext(ctx context.Context) *RuleSet {
	bounded := *s
	bounded.ctx = ctx
	return &bounded
}

// Compile checks the rules with a goal, which may be "". If the rules are at fault,
// the error is a [diag.List] of all that is wrong.
func (s *RuleSet) Compile(goal string) (*Program, error) { return s.compile(s.input(goal)) }

func (s *RuleSet) compile(input Input) (*Program, error) {
	return programOf(core.Compile(s.ctx, s.compiler, input, s.settings))
}

// RequireSettingsRead returns an error for a setting of a pack that the rules do not load.
// A check that takes a budget and never looks at it would pass in silence.
func (s *RuleSet) RequireSettingsRead() error {
	loaded := sync.OnceValues(func() ([]string, error) { return s.compiler.Packages(s.input("")) })
	return s.settings.RequireRead(func(pkg string) bool {
		packages, err := loaded()
		return err != nil || slices.Contains(packages, pkg) // Compile reports any fault
	})
}

func (s *RuleSet) input(goal string) Input {
	input := Input{Files: slices.Concat(s.Files, s.flags), Goal: goal}
	for _, pack := range s.Packs {
		name := rules.PackageOf(pack.Name)
		if first, _ := s.Library.Find(pack.Name); pack.BuiltIn && !first.BuiltIn {
			name = engine.HiddenPrefix + name
		}
		input.Packs = append(input.Packs, name)
	}
	return input
}

// loadUsersPacks returns rules that load the user's chosen packs without their findings and edits.
func (s *RuleSet) loadUsersPacks() []File {
	return core.Loading(slices.DeleteFunc(slices.Clone(s.Packs), func(pack rules.Pack) bool { return pack.BuiltIn }))
}

// Relations returns the public relations of the schema, of every pack in the library and of the
// files, in the order in which they are declared.
func (s *RuleSet) Relations() ([]Declaration, error) {
	program, err := s.compile(Input{Files: s.Files, Support: core.Loading(s.Library)})
	if err != nil {
		return nil, err
	}
	declared := slices.DeleteFunc(program.Declarations(), func(d Declaration) bool {
		return d.Private || d.Position.File == "" || strings.HasPrefix(d.Name, engine.HiddenPrefix)
	})
	slices.SortFunc(declared, func(a, b Declaration) int {
		return cmp.Or(cmp.Compare(a.Position.File, b.Position.File), cmp.Compare(a.Position.Line, b.Position.Line))
	})
	return slices.Concat(Schema().Relations, declared), nil
}
