package link

import (
	"fmt"
	"iter"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/irdl/irdl/ir"
)

// Unit is what a linker takes or leaves as a whole: the modules of one object file.
type Unit struct {
	Modules []*ir.Module

	// place is the folder of its object and then the object's ending, so that a.lo is nearer to b.lo than to b.o.
	place string
	// A program can have only one strong definition of a symbol, which overrides any weak ones.
	strong, weak, declared []string
	// constructs tells that it has code which runs though nothing calls it.
	constructs bool
}

// Units returns the modules of a file as one unit, or as one each if they clash. The object is its path in the build.
func Units(modules []*ir.Module, object string) []*Unit {
	whole := newUnit(modules, object)
	if len(slices.Compact(slices.Sorted(slices.Values(whole.strong)))) == len(whole.strong) {
		return []*Unit{whole}
	}
	units := make([]*Unit, len(modules))
	for i := range modules {
		units[i] = newUnit(modules[i:i+1], object)
	}
	return units
}

func newUnit(modules []*ir.Module, object string) *Unit {
	folder, name := path.Split(filepath.ToSlash(object))
	u := &Unit{Modules: modules, place: folder + path.Ext(name)}
	for _, m := range modules {
		inComdat := map[ir.Ref]bool{}
		for _, use := range m.Traits {
			inComdat[use.Owner] = inComdat[use.Owner] || m.Trait(use.Trait).Name == "comdat"
		}
		for i := range m.Globals {
			switch g := &m.Globals[i]; {
			case !g.Linkable():
				u.constructs = u.constructs || g.Name == "llvm.global_ctors" || g.Name == "llvm.global_dtors"
			case !provides(g):
				u.declared = append(u.declared, g.Name)
			case g.Linkage == "external" && !inComdat[ir.MakeRef(ir.KindGlobal, i)]:
				u.strong = append(u.strong, g.Name)
			default:
				u.weak = append(u.weak, g.Name)
			}
		}
	}
	return u
}

// RequireOneProgram returns an error if a linker could not take some modules all together.
func RequireOneProgram(modules []*ir.Module) error {
	definers := map[string]*ir.Module{}
	for i, m := range modules {
		for _, symbol := range newUnit(modules[i:i+1], "").strong {
			if other := definers[symbol]; other != nil {
				return fmt.Errorf("%s and %s both define %s, so they are not one program", other.Name, m.Name, SourceName(symbol))
			}
			definers[symbol] = m
		}
	}
	return nil
}

// Modules returns those of some units.
func Modules(units []*Unit) (modules []*ir.Module) {
	for _, u := range units {
		modules = append(modules, u.Modules...)
	}
	return modules
}

func (u *Unit) name() string { return u.Modules[0].Name }

// isTwin reports whether two units are one source file, compiled twice.
func (u *Unit) isTwin(other *Unit) bool {
	source := u.Modules[0].SourceFilename
	return u != other && source != "" && source == other.Modules[0].SourceFilename
}

// sharesTarget reports whether two units are one, or are in the folder that CMake or Meson keeps for one target's objects.
func (u *Unit) sharesTarget(other *Unit) bool {
	for place := range u.places() {
		if ending := path.Ext(place); (ending == ".dir" || ending == ".p") && strings.HasPrefix(other.place, place+"/") {
			return true
		}
	}
	return u == other
}

// places yields the unit's place and each folder around it, from the inside out.
func (u *Unit) places() iter.Seq[string] {
	return func(yield func(string) bool) {
		for end := len(u.place); end > 0 && yield(u.place[:end]); {
			end = strings.LastIndexByte(u.place[:end], '/')
		}
	}
}

// area counts the units in each place.
type area map[string]int

func areaOf(units ...*Unit) area {
	a := area{}
	for _, u := range units {
		a.count(u, 1)
	}
	return a
}

func (a area) count(u *Unit, by int) {
	for place := range u.places() {
		a[place] += by
	}
}

// nearness is greater the more of its path a unit has in common with one in the area.
func (a area) nearness(u *Unit) int {
	for place := range u.places() {
		if a[place] > 0 {
			return 1 + strings.Count(place, "/")
		}
	}
	return 0
}

// best returns the items that have the greatest score.
func best[Item any](items []Item, score func(Item) int) (chosen []Item) {
	greatest := 0
	for _, item := range items {
		if s := score(item); chosen == nil || s > greatest {
			chosen, greatest = []Item{item}, s
		} else if s == greatest {
			chosen = append(chosen, item)
		}
	}
	return chosen
}

// prefer returns the items that pass a test, or all of them if none does.
func prefer[Item any](items []Item, test func(Item) bool) []Item {
	if passed := where(items, test); len(passed) > 0 {
		return passed
	}
	return items
}

func where[Item any](items []Item, test func(Item) bool) []Item {
	return slices.DeleteFunc(slices.Clone(items), func(item Item) bool { return !test(item) })
}

// Counterparts returns, for each unit of an older build, the one of a newer build that has most of its symbols.
func Counterparts(old, current []*Unit) map[*Unit]*Unit {
	definers := indexBy(current, func(u *Unit) []string { return slices.Concat(u.strong, u.weak) })
	counterparts := map[*Unit]*Unit{}
	for _, u := range old {
		shared := map[*Unit]int{}
		for _, symbol := range slices.Concat(u.strong, u.weak) {
			for _, definer := range definers[symbol] {
				shared[definer]++
			}
		}
		candidates := best(current, func(other *Unit) int { return shared[other] })
		counterparts[u] = best(candidates, func(other *Unit) int { return commonSuffix(u.name(), other.name()) })[0]
	}
	return counterparts
}

func commonSuffix(a, b string) (length int) {
	for length < min(len(a), len(b)) && a[len(a)-1-length] == b[len(b)-1-length] {
		length++
	}
	return length
}

func indexBy(units []*Unit, symbols func(*Unit) []string) map[string][]*Unit {
	index := map[string][]*Unit{}
	for _, u := range units {
		for _, symbol := range symbols(u) {
			index[symbol] = append(index[symbol], u)
		}
	}
	return index
}
