package core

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

// Condition is a package that applies to some targets only.
type Condition struct {
	Package string
	// Chosen tells that it was asked for, and not just used by another.
	Chosen bool
	// Applies tells that its rules count in a variant.
	Applies bool
}

// Variant is checked rules, as they are for the modules to which some set of packs applies.
// It is safe for concurrent use.
type Variant struct {
	Program    *engine.Program
	Conditions []Condition

	family *family
}

// family is the variants of some rules.
type family struct {
	input    engine.Input
	compiler *engine.Compiler
	whole    *Variant // in which every pack applies
	mutex    sync.Mutex
	variants map[string]*Variant
}

// Compile checks rules with some settings, and returns the variant in which every pack applies.
func Compile(ctx context.Context, compiler *engine.Compiler, input engine.Input, settings Settings) (*Variant, error) {
	input, program, err := settings.compile(ctx, compiler, input)
	if err != nil {
		return nil, err
	}
	whole := &Variant{Program: program}
	whole.family = &family{input: input, compiler: compiler, whole: whole, variants: map[string]*Variant{"": whole}}
	for _, condition := range program.DeclarationsNamed(func(name string) bool { return strings.HasSuffix(name, conditionSuffix) }) {
		if condition.Private {
			continue
		}
		if len(condition.Columns) != 1 || condition.Columns[0].Type != "/module" {
			return nil, fmt.Errorf("%s: applies lists the modules that a pack is for, so it must have one column, of type /module", condition.Position)
		}
		pkg := strings.TrimSuffix(condition.Name, conditionSuffix)
		chosen := slices.Contains(input.Packs, pkg) || slices.ContainsFunc(input.Files, func(f engine.File) bool { return f.Name == condition.Position.File })
		whole.Conditions = append(whole.Conditions, Condition{pkg, chosen, true})
	}
	return whole, nil
}

// For returns the variant for the modules of a database, which must agree on the packs that apply.
func (v *Variant) For(ctx context.Context, db *Database) (*Variant, error) {
	whole := v.family.whole
	var dormant []string
	for _, condition := range whole.Conditions {
		modules, err := db.Engine.Relation(ctx, whole.Program, condition.Package+conditionSuffix)
		switch {
		case err != nil:
			return nil, err
		case modules.Len() >= len(db.Modules):
		case modules.Len() == 0:
			dormant = append(dormant, condition.Package)
		default:
			first := slices.Collect(modules.Sorted())[0][0]
			return nil, fmt.Errorf("pack %s applies to %s but not to all the other modules, so they cannot share a database", condition.Package, db.Values.Text(first))
		}
	}
	return v.family.without(ctx, dormant)
}

// without returns the variant in which some packages add nothing to the relations of others.
func (f *family) without(ctx context.Context, dormant []string) (*Variant, error) {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	key := strings.Join(dormant, " ")
	if f.variants[key] == nil {
		input := f.input
		input.Dormant = slices.Concat(input.Dormant, dormant)
		program, err := f.compiler.CompileContext(ctx, input)
		if err != nil {
			return nil, err
		}
		conditions := slices.Clone(f.whole.Conditions)
		for i := range conditions {
			conditions[i].Applies = !slices.Contains(dormant, conditions[i].Package)
		}
		f.variants[key] = &Variant{program, conditions, f}
	}
	return f.variants[key], nil
}
