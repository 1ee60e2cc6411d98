package logic

import (
	"slices"
	"strings"

	"github.com/irdl/irdl/diag"
	"github.com/irdl/irdl/engine/internal/syntax"
)

// HiddenPrefix starts the name of a built-in package that a user's hides.
const HiddenPrefix = "irdl/"

func packageOf(relation string) string {
	return relation[:max(strings.LastIndexByte(relation, '.'), 0)]
}

// qualify returns the full name that a name has if it is a package's own.
func qualify(pkg, name string) string {
	if pkg == "" || strings.Contains(name, ".") {
		return name
	}
	return pkg + "." + name
}

// meant returns the name of what a package calls as a function or names as a type. The built-in packages mean each other.
func (c *compiler) meant(pkg, name string) string {
	if other := packageOf(name); other != "" && slices.Contains(c.Vetted, pkg) && slices.Contains(c.Library, HiddenPrefix+other) {
		return HiddenPrefix + name
	}
	return name
}

// find returns the relation that a name means inside a package, or nil.
func (c *compiler) find(pkg, name string) *Relation {
	if r := c.relations[name]; r != nil && r.Global {
		return r
	}
	return c.relations[qualify(pkg, name)]
}

// resolve is find with an error if the name is unknown or private.
func (c *compiler) resolve(pkg, name string, at syntax.Span) *Relation {
	r := c.find(pkg, name)
	switch {
	case r == nil:
		c.errorf(at, "unknown relation %s%s", name, c.suggestRelation(pkg, name))
	case r.Private && r.owner != pkg:
		c.errorf(at, "%s is private to its package", name)
	}
	return r
}

func has(descriptors []syntax.Term, name string) bool {
	return slices.ContainsFunc(descriptors, func(d syntax.Term) bool { return d.Name == name })
}

// maxSuggestions bounds the search for what was meant, which reads all names for each error.
const maxSuggestions = 50

func (c *compiler) suggestRelation(pkg, name string) string {
	if len(c.messages) >= maxSuggestions {
		return ""
	}
	var visible []string
	for _, r := range c.ordered {
		if !r.Hidden && !strings.HasPrefix(r.Name, HiddenPrefix) && (!r.Private || r.owner == pkg) {
			visible = append(visible, strings.TrimPrefix(r.Name, pkg+"."))
		}
	}
	// Packs that nothing names are not loaded. An error can afford to read them all.
	unloaded := slices.DeleteFunc(slices.Clone(c.Library), func(name string) bool { return c.loaded[name] || strings.HasPrefix(name, HiddenPrefix) })
	if len(unloaded) > 0 {
		files, _ := c.Load(unloaded) // a broken pack only means fewer suggestions
		for _, file := range files {
			for _, decl := range file.Decls {
				if !has(decl.Descr, "private") && (has(decl.Descr, "doc") || has(decl.Descr, "open") || has(decl.Descr, "public")) {
					visible = append(visible, qualify(file.Package.Name, decl.Atom.Name))
				}
			}
		}
	}
	return diag.Suggest(name, visible)
}
