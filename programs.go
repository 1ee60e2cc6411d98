package irdl

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/irdl/irdl/engine"
)

// conditionSuffix ends the name of the relation in which a pack lists the modules that it applies to.
const conditionSuffix = ".applies"

// Programs is checked rules, as a program for each set of packs that apply to some target.
// It is safe for concurrent use.
type Programs struct {
	// Program is that in which every pack applies.
	*Program
	// Conditional names the packages that apply to some targets only.
	Conditional []string
	// Chosen names those of them that were asked for, and not just used by another.
	Chosen []string

	input    Input
	compiler *engine.Compiler
	mutex    sync.Mutex
	variants map[string]*Program
}

// compile is for rules that act on what they derive, which a slip would keep them from doing.
func (s *RuleSet) compile(input Input) (*Programs, error) {
	programs, err := s.compileWithSlips(input)
	if err != nil {
		return nil, err
	}
	return programs, programs.Warnings().Slips()
}

func (s *RuleSet) compileWithSlips(input Input) (*Programs, error) {
	input, err := s.withSettings(input)
	if err != nil {
		return nil, err
	}
	program, err := s.compiler.Compile(input)
	if err != nil {
		return nil, err
	}
	p := &Programs{Program: program, input: input, compiler: s.compiler, variants: map[string]*Program{"": program}}
	for _, condition := range program.Declarations() {
		switch pkg, ok := strings.CutSuffix(condition.Name, conditionSuffix); {
		case !ok || condition.Private:
		case len(condition.Columns) != 1 || condition.Columns[0].Type != "/module":
			return nil, fmt.Errorf("%s: applies lists the modules that a pack is for, so it must have one column, of type /module", condition.Position)
		default:
			p.Conditional = append(p.Conditional, pkg)
			if slices.Contains(input.Packs, pkg) || slices.ContainsFunc(input.Files, func(f File) bool { return f.Name == condition.Position.File }) {
				p.Chosen = append(p.Chosen, pkg)
			}
		}
	}
	return p, nil
}

// For returns the program for the modules of a database, which must agree on the packs that apply.
func (p *Programs) For(ctx context.Context, db *Database) (*Program, error) {
	dormant, err := p.Dormant(ctx, db)
	if err != nil {
		return nil, err
	}
	return p.Without(dormant)
}

// Dormant returns the packages that do not apply to the modules of a database.
func (p *Programs) Dormant(ctx context.Context, db *Database) ([]string, error) {
	var dormant []string
	for _, pkg := range p.Conditional {
		modules, err := db.Relation(ctx, p.Program, pkg+conditionSuffix)
		if err != nil {
			return nil, err
		}
		if modules.Len() == 0 {
			dormant = append(dormant, pkg)
		} else if modules.Len() < len(db.Modules) {
			first := slices.Collect(modules.Sorted())[0][0]
			return nil, fmt.Errorf("pack %s applies to %s but not to all the other modules, so they cannot share a database", pkg, db.Values.Text(first))
		}
	}
	return dormant, nil
}

// Without returns the program in which some packages add nothing to the relations of others.
func (p *Programs) Without(dormant []string) (*Program, error) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	key := strings.Join(dormant, " ")
	if p.variants[key] == nil {
		input := p.input
		input.Dormant = dormant
		program, err := p.compiler.Compile(input)
		if err != nil {
			return nil, err
		}
		p.variants[key] = program
	}
	return p.variants[key], nil
}
