package rewrite

import (
	"github.com/irdl/irdl/ir"
)

// comdatMembers returns the name of the comdat that each global is in, spelled as a global's.
func (e *editor) comdatMembers() map[ir.Ref]string {
	if e.comdats == nil {
		e.comdats = map[ir.Ref]string{}
		for _, use := range e.module.Traits {
			if trait := e.module.Trait(use.Trait); trait.Kind == ir.Property && trait.Name == "comdat" {
				e.comdats[use.Owner] = ir.QuoteName(trait.Value)
			}
		}
	}
	return e.comdats
}

func (e *editor) comdatOf(global ir.Ref) string { return e.comdatMembers()[global] }

// needComdat adds a comdat, unless the module has it.
func (e *editor) needComdat(r *row, name, selection string) {
	e.neededComdats = append(e.neededComdats, definition{r, "$" + name + " = comdat " + selection})
}

func (e *editor) declareComdats() {
	for _, needed := range e.neededComdats {
		name := declaredName(needed.text).text
		_, declared := e.claims[subject{aspect: "declaration", name: name}]
		if !declared && e.topLevelNames()[name].End == 0 && e.claim(needed.row, subject{aspect: "comdat", name: name[1:]}, "") {
			e.add(needed.row, e.placeDeclaration(name, needed.text))
		}
	}
}

func (e *editor) comdatText(member ir.Ref, comdat string) string {
	if "@"+comdat == e.globalName(member) {
		return "comdat"
	}
	return "comdat($" + comdat + ")"
}
