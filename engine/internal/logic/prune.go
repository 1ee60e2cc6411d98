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
		for _, literal := range c.Goal.Body {
			delete(background, packageOf(literal.Atom.Name))
		}
	}
	for _, file := range c.files {
		if slices.Contains(c.Vetted, file.Package.Name) {
			continue
		}
		for _, use := range file.Uses {
			delete(background, use.Name)
		}
		c.references(file, func(from, to string) {
			delete(background, packageOf(from))
			delete(background, packageOf(to))
		})
	}
	return slices.Sorted(maps.Keys(background))
}

// references visits each relation that a file's rules and declarations make another depend on. A head depends on itself.
func (c *compiler) references(file *syntax.File, visit func(from, to string)) {
	pkg := file.Package.Name
	for _, decl := range file.Decls {
		for _, name := range operandNames(decl) {
			visit(c.fullName(pkg, decl.Atom.Name), c.fullName(pkg, name))
		}
	}
	for clause := range c.activeClauses(file) {
		head := c.fullName(pkg, clause.Head.Name)
		visit(head, head)
		for _, literal := range clause.Body {
			visit(head, c.fullName(pkg, literal.Atom.Name))
		}
	}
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
		c.references(file, func(from, to string) {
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
