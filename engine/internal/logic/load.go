package logic

import (
	"fmt"
	"slices"

	"github.com/irdl/irdl/diag"
	"github.com/irdl/irdl/engine/internal/syntax"
)

// loadPackages reads the packages that the files and the goal name, then those that these name.
func (c *compiler) loadPackages() error {
	c.files = slices.Clone(c.Files)
	for i, file := range c.Files {
		name := file.Package.Name
		c.loaded[name], c.selected[name] = true, c.selected[name] || i < c.Selected
		if slices.Contains(c.Library, name) {
			c.errorf(file.Package.Span, "there is already a pack %s; choose another name, and add to its open relations as %s.NAME", name, name)
		}
	}
	for _, name := range c.Packs {
		if c.selected[name] = true; !c.loaded[name] && !slices.Contains(c.Library, name) {
			return fmt.Errorf("unknown pack %s%s", name, diag.Suggest(name, c.Library))
		}
	}
	for missing := c.missingPackages(); len(missing) > 0; missing = c.missingPackages() {
		files, err := c.load(missing)
		if err != nil {
			return err
		}
		for _, name := range missing {
			c.loaded[name] = true
		}
		c.files = append(c.files, files...)
	}
	if c.linkage != nil && !c.linkage.meansBuiltIns(c.Vetted) {
		return errNeedsSource
	}
	for _, file := range c.files {
		for _, use := range file.Uses {
			if !c.loaded[use.Name] && !slices.Contains(c.Library, use.Name) {
				c.errorf(use.Span, "unknown package %s%s", use.Name, diag.Suggest(use.Name, c.Library))
			}
		}
	}
	return nil
}

// load returns the files of some packages, and of a saved one its outline.
func (c *compiler) load(packages []string) (files []*syntax.File, err error) {
	if c.linkage == nil {
		return c.Load(packages)
	}
	var others []string
	for _, name := range packages {
		if !slices.Contains(c.Vetted, name) {
			others = append(others, name)
			continue
		}
		outline, err := c.linkage.load(name)
		if err != nil {
			return nil, err
		}
		files = append(files, outline)
	}
	rest, err := c.Load(others)
	return append(files, rest...), err
}

func (c *compiler) missingPackages() []string {
	c.spreadSelection()
	c.extendReach()
	named := map[string]bool{}
	for name := range c.reach.needed {
		if c.relations[name] == nil {
			named[packageOf(name)] = true
		}
	}
	for _, file := range c.files {
		for _, use := range c.activeUses(file) {
			named[use.Name] = true
		}
	}
	if c.linkage != nil {
		for _, name := range c.extendLinkage() {
			named[name] = true
		}
	}
	return slices.DeleteFunc(slices.Clone(c.Library), func(name string) bool {
		return c.loaded[name] || !named[name] && !c.selected[name]
	})
}

// spreadSelection selects the packages that selected ones use. One that uses itself is not to be read
// without its findings, so it is enough that a user's selected rules name it.
func (c *compiler) spreadSelection() {
	for before := -1; before != len(c.selected); {
		before = len(c.selected)
		for _, file := range c.files {
			for _, use := range c.activeUses(file) {
				if c.selected[file.Package.Name] || use.Name == file.Package.Name && c.reach.chosen[use.Name] {
					c.selected[use.Name] = true
				}
			}
		}
	}
}

func (c *compiler) activeUses(file *syntax.File) []syntax.Term {
	if slices.Contains(c.Dormant, file.Package.Name) {
		return nil
	}
	return file.Uses
}

func (c *compiler) activeClauses(file *syntax.File) func(func(*syntax.Clause) bool) {
	return func(yield func(*syntax.Clause) bool) {
		pkg := file.Package.Name
		dormant := slices.Contains(c.Dormant, pkg)
		for i := range file.Clauses {
			name := file.Clauses[i].Head.Name
			head := c.relations[name]
			if c.shadowing != nil {
				head = c.find(pkg, name)
			}
			forHost := head != nil && head.Global && head.Open
			idle := forHost && (dormant || !c.selected[pkg]) || dormant && packageOf(qualify(pkg, name)) != pkg
			if !idle && !yield(&file.Clauses[i]) {
				return
			}
		}
	}
}
