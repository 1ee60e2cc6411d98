// Package link sorts the modules of a build into programs.
//
// A build does not say what is linked with what. Modules that a linker could take all together are one
// program. If two define one symbol, each main starts a program, which draws in the modules that it needs
// as a linker does from an archive. A module that nothing needs joins the programs nearest to it in the build tree.
//
//   - Of several definitions, a program takes the one that does not clash, or else the nearest.
//   - A source file that is compiled twice, as for a static and a shared library, is checked in both forms.
//   - A module that no program can take is a program of its own.
//   - A program is checked a second time with the modules that override its weak symbols or have
//     constructors, unless CMake or Meson builds them for another executable.
package link

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"

	"github.com/irdl/irdl/diag"
)

// Programs returns sets of units in which no symbol has two strong definitions. Each unit is in at least one.
// An error names the symbols of which it is not clear which definition a program has.
func Programs(units []*Unit) ([][]*Unit, []error) {
	b := newBuild(units)
	if len(b.contested) == 0 {
		return [][]*Unit{units}, nil
	}
	for _, u := range b.mains {
		b.start(u)
		b.tryTwins(b.programs[len(b.programs)-1])
	}
	// The units that could start a program go first, so that the others find all programs there.
	for _, test := range []func(*Unit) bool{b.hasPlacedTwin, b.isContested, b.needsContested, func(*Unit) bool { return true }} {
		for _, u := range units {
			if len(b.homes[u]) == 0 && test(u) {
				b.place(u)
			}
		}
	}
	b.doubtStranded()
	for _, p := range slices.Clone(b.programs) {
		b.tryBystanders(p)
	}
	programs := make([][]*Unit, len(b.programs))
	for i, p := range b.programs {
		programs[i] = where(units, func(u *Unit) bool { return p.has[u] })
	}
	return programs, b.errors()
}

// build is all the units, and the programs that have been found in them.
type build struct {
	units, mains           []*Unit
	mainsArea              area
	strong, weak, declared map[string][]*Unit
	// contested holds the symbols that each unit defines as another does.
	contested map[*Unit][]string

	programs []*program
	homes    map[*Unit][]*program
	unclear  map[string]bool // contested symbols
}

func newBuild(units []*Unit) *build {
	b := &build{units: units, contested: map[*Unit][]string{}, homes: map[*Unit][]*program{}, unclear: map[string]bool{},
		strong:   indexBy(units, func(u *Unit) []string { return u.strong }),
		weak:     indexBy(units, func(u *Unit) []string { return u.weak }),
		declared: indexBy(units, func(u *Unit) []string { return u.declared }),
	}
	for _, u := range units {
		if symbols := where(u.strong, func(symbol string) bool { return len(b.strong[symbol]) > 1 }); len(symbols) > 0 {
			b.contested[u] = symbols
		}
	}
	b.mains = where(units, func(u *Unit) bool { return slices.ContainsFunc(u.Modules, HasMain) })
	b.mainsArea = areaOf(b.mains...)
	return b
}

func (b *build) isContested(u *Unit) bool { return len(b.contested[u]) > 0 }

func (b *build) needsContested(u *Unit) bool {
	return slices.ContainsFunc(u.declared, func(symbol string) bool { return len(b.strong[symbol]) > 1 })
}

// twins returns the units that clash with one because they are its source file, compiled in another way.
func (b *build) twins(u *Unit) (twins []*Unit) {
	for _, symbol := range b.contested[u] {
		twins = append(twins, where(b.strong[symbol], func(other *Unit) bool { return u.isTwin(other) && !slices.Contains(twins, other) })...)
	}
	return twins
}

func (b *build) hasPlacedTwin(u *Unit) bool {
	return slices.ContainsFunc(b.twins(u), func(twin *Unit) bool { return len(b.homes[twin]) > 0 })
}

// start makes a program of some units and what they need.
func (b *build) start(units ...*Unit) {
	p := b.newProgram()
	for _, symbol := range p.draw(units...) {
		b.unclear[symbol], p.barred = true, append(p.barred, b.strong[symbol]...)
	}
	b.programs = append(b.programs, p)
	b.settle(p, 0)
}

// tryTwins starts a program again for each other build of its members, since it may be linked with any of them.
func (b *build) tryTwins(p *program) {
	main, tried := p.members[0], maps.Clone(p.has)
	for _, u := range p.members[1:] {
		for _, twin := range b.twins(u) {
			if !tried[twin] && !u.sharesTarget(main) && !p.belongsElsewhere(twin) && !b.clash(main, twin) {
				b.start(main, twin)
				maps.Copy(tried, b.programs[len(b.programs)-1].has)
			}
		}
	}
}

// settle notes where the members of a program are, from some index on.
func (b *build) settle(p *program, from int) {
	for _, u := range p.members[from:] {
		b.homes[u] = append(b.homes[u], p)
	}
}

// place finds programs for a unit that none has drawn in.
func (b *build) place(u *Unit) {
	nearest := best(b.programs, func(p *program) int { return p.area.nearness(u) })
	for _, p := range nearest {
		if before := len(p.members); p.join(u) {
			b.settle(p, before)
		}
	}
	if len(b.homes[u]) > 0 {
		return
	}
	// Any program that has a twin of it may be linked with it instead.
	var seeds []*Unit
	for _, twin := range b.twins(u) {
		for _, p := range b.homes[twin] {
			if seed := p.members[0]; !slices.Contains(seeds, seed) && !b.clash(seed, u) {
				seeds = append(seeds, seed)
			}
		}
	}
	for _, seed := range seeds {
		b.start(seed, u)
	}
	if seeds == nil {
		b.start(u)
	}
}

// tryBystanders makes a second program if a unit that was left out would act by being linked: by overriding a weak
// symbol, or by a constructor. Nearness cannot rule that out, and the first program still shows what happens without.
func (b *build) tryBystanders(p *program) {
	if !slices.Contains(b.mains, p.members[0]) {
		return
	}
	larger := b.newProgram()
	for _, u := range p.members {
		larger.add(u)
	}
	larger.barred = p.barred
	for _, u := range b.units {
		overrides := slices.ContainsFunc(u.strong, func(symbol string) bool { return p.hasAny(b.weak[symbol]) })
		if (overrides || u.constructs) && !larger.has[u] && !slices.ContainsFunc(b.mains, u.sharesTarget) {
			larger.join(u)
		}
	}
	if len(larger.members) > len(p.members) {
		b.programs = append(b.programs, larger)
	}
}

func (b *build) newProgram() *program {
	return &program{build: b, has: map[*Unit]bool{}, defines: map[string]bool{}, area: area{}, rivals: area{}}
}

func (b *build) clash(u, other *Unit) bool {
	return slices.ContainsFunc(b.contested[u], func(symbol string) bool { return slices.Contains(b.strong[symbol], other) })
}

// doubtStranded doubts each choice of a definition that has left another without any use:
// nearness is a reason to believe that two programs differ, but not that a module belongs to none.
func (b *build) doubtStranded() {
	for _, u := range b.units {
		if !b.isContested(u) || b.hasPlacedTwin(u) || slices.ContainsFunc(b.homes[u], func(p *program) bool { return p.uses(u) }) {
			continue
		}
		for _, symbol := range b.contested[u] {
			if len(b.declared[symbol])+len(b.weak[symbol]) > 0 {
				b.unclear[symbol] = true
			}
		}
	}
}

// errors returns one for each set of units that have unclear symbols in common.
func (b *build) errors() (errs []error) {
	symbols := map[string][]string{}
	for _, symbol := range slices.Sorted(maps.Keys(b.unclear)) {
		var names []string
		for _, u := range b.strong[symbol] {
			names = append(names, u.name())
		}
		definers := someOf(names)
		symbols[definers] = append(symbols[definers], "'"+SourceName(symbol)+"'")
	}
	for _, definers := range slices.SortedFunc(maps.Keys(symbols), cmp.Compare) {
		errs = append(errs, fmt.Errorf("%s each define %s, and it is not clear which of them are linked together; check one program at a time, by its modules or a database of just its commands",
			diag.Printable(definers), diag.Printable(someOf(symbols[definers]))))
	}
	return errs
}

func someOf(names []string) string {
	const most = 8
	if len(names) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:most-1], ", "), len(names)-most+1)
	}
	return english.WordSeries(names, "and")
}
