package logic

import (
	"slices"

	"github.com/irdl/irdl/engine/internal/syntax"
)

// reach finds what a program depends on, as its packages are loaded. A vetted package that only other
// vetted ones name is in the background: what nothing reads of it is neither loaded nor checked, since
// that would take longer than a small module does.
type reach struct {
	reads      map[string][]string
	needed     map[string]bool
	foreground map[string]bool
	// scanned holds the files whose references are known, and how their package stood then.
	scanned map[*syntax.File]standing
	// chosen holds the packages that a user's selected files name.
	chosen map[string]bool
}

type standing struct{ selected, inBackground bool }

func (c *compiler) standingOf(file *syntax.File) standing {
	return standing{c.selected[file.Package.Name], c.inBackground(file.Package.Name)}
}

func (c *compiler) inBackground(pkg string) bool {
	return !c.reach.foreground[pkg] && !c.selected[pkg] && slices.Contains(c.Vetted, pkg)
}

// extendReach takes in the goal and the files that are new.
func (c *compiler) extendReach() {
	if c.reach.needed == nil {
		c.reach = reach{map[string][]string{}, map[string]bool{}, map[string]bool{}, map[*syntax.File]standing{}, map[string]bool{}}
		if c.Goal != nil {
			c.namesInClause("", c.Goal, func(name string) {
				c.reach.foreground[packageOf(name)] = true
				c.need(name)
			})
		}
	}
	// Users' files go first, since they decide what is in the background.
	for _, vetted := range []bool{false, true} {
		for _, file := range c.files {
			if before, known := c.reach.scanned[file]; slices.Contains(c.Vetted, file.Package.Name) == vetted && (!known || before != c.standingOf(file)) {
				c.scan(file, vetted)
			}
		}
	}
	for name := range c.reach.reads {
		if !c.reach.needed[name] && !c.inBackground(packageOf(name)) {
			c.need(name)
		}
	}
}

func (c *compiler) scan(file *syntax.File, vetted bool) {
	pkg, stands := file.Package.Name, c.standingOf(file)
	c.reach.scanned[file] = stands
	for _, use := range file.Uses {
		c.reach.foreground[use.Name] = c.reach.foreground[use.Name] || !vetted
	}
	c.references(file, true, func(from, to string) {
		from, to = c.fullName(pkg, from), c.fullName(pkg, to)
		if c.reach.reads[from] = append(c.reach.reads[from], to); c.reach.needed[from] || !stands.inBackground {
			c.need(to)
		}
		if !vetted {
			c.reach.foreground[packageOf(to)] = true
			c.reach.chosen[packageOf(to)] = c.reach.chosen[packageOf(to)] || stands.selected
		}
	})
	for i := range file.Decls {
		if definition(&file.Decls[i]) != nil { // an enumeration orders names even where no rule names it
			c.need(qualify(pkg, file.Decls[i].Atom.Name))
		}
	}
}

func (c *compiler) need(name string) {
	if !c.reach.needed[name] {
		c.reach.needed[name] = true
		for _, read := range c.reach.reads[name] {
			c.need(read)
		}
	}
}

func (c *compiler) fullName(pkg, name string) string {
	if r := c.relations[name]; r != nil && r.Global {
		return name
	}
	return qualify(pkg, name)
}

// prune drops from the files of background packages the relations that are not needed.
func (c *compiler) prune() {
	for i, file := range c.files {
		if pkg := file.Package.Name; c.inBackground(pkg) {
			kept := *file
			kept.Decls = slices.DeleteFunc(slices.Clone(file.Decls), func(d syntax.Decl) bool { return !c.reach.needed[c.fullName(pkg, d.Atom.Name)] })
			kept.Clauses = slices.DeleteFunc(slices.Clone(file.Clauses), func(r syntax.Clause) bool { return !c.reach.needed[c.fullName(pkg, r.Head.Name)] })
			c.files[i] = &kept
		}
	}
}
