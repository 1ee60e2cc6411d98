package logic

import (
	"maps"
	"slices"

	"github.com/irdl/irdl/engine/internal/syntax"
)

// backgroundPackages returns the vetted packages that are loaded only because other vetted ones read them.
func (c *compiler) backgroundPackages() []string {
	background := map[string]bool{}
	for _, name := range c.Vetted {
		if c.loaded[name] && !c.selected[name] {
			background[name] = true
		}
	}
	if c.Goal != nil {
		c.namesInClause("", c.Goal, func(name string) { delete(background, packageOf(name)) })
	}
	for _, file := range c.files {
		if slices.Contains(c.Vetted, file.Package.Name) {
			continue
		}
		for _, use := range file.Uses {
			delete(background, use.Name)
		}
		c.references(file, true, func(from, to string) {
			delete(background, packageOf(from))
			delete(background, packageOf(to))
		})
	}
	return slices.Sorted(maps.Keys(background))
}

func (c *compiler) fullName(pkg, name string) string {
	if r := c.relations[name]; r != nil && r.Global {
		return name
	}
	return qualify(pkg, name)
}

// prune drops the relations of background packages that nothing else depends on, since to check
// them would take longer than a small module does.
func (c *compiler) prune(background []string) {
	reads, needed := map[string][]string{}, map[string]bool{}
	var roots []string
	for _, file := range c.files {
		inBackground := slices.Contains(background, file.Package.Name)
		for i := range file.Decls {
			if definition(&file.Decls[i]) != nil { // an enumeration orders names even where no rule names it
				roots = append(roots, qualify(file.Package.Name, file.Decls[i].Atom.Name))
			}
		}
		c.references(file, true, func(from, to string) {
			from, to = c.fullName(file.Package.Name, from), c.fullName(file.Package.Name, to)
			if reads[from] = append(reads[from], to); !inBackground || !slices.Contains(background, packageOf(from)) {
				roots = append(roots, to)
			}
		})
	}
	for len(roots) > 0 {
		name := roots[len(roots)-1]
		if roots = roots[:len(roots)-1]; !needed[name] {
			needed[name], roots = true, append(roots, reads[name]...)
		}
	}
	for i, file := range c.files {
		if pkg := file.Package.Name; slices.Contains(background, pkg) {
			kept := *file
			kept.Decls = slices.DeleteFunc(slices.Clone(file.Decls), func(d syntax.Decl) bool { return !needed[c.fullName(pkg, d.Atom.Name)] })
			kept.Clauses = slices.DeleteFunc(slices.Clone(file.Clauses), func(r syntax.Clause) bool { return !needed[c.fullName(pkg, r.Head.Name)] })
			c.files[i] = &kept
		}
	}
}
