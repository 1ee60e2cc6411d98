package logic

import (
	"cmp"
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
	r := c.relations[name]
	if c.shadowing != nil {
		if full := qualify(pkg, name); c.shadowing[full] && (full != name || !slices.Contains(c.Vetted, pkg)) {
			return c.relations[full]
		}
		if c.shadowing[name] {
			return c.relations[HiddenPrefix+name]
		}
	}
	if r != nil && r.Global {
		return r
	}
	return c.relations[qualify(pkg, name)]
}

// yieldNames finds the relations of the host that users define for themselves. One whose full name is taken gets a hidden one.
// A rule for an open relation adds to it, so only a declaration takes its name.
func (c *compiler) yieldNames() {
	take := func(pkg string, atom *syntax.Term, declares bool) {
		full := qualify(pkg, atom.Name)
		host := cmp.Or(c.relations[atom.Name], c.relations[full])
		if host == nil || !host.Yields || host.Open && !declares && host.Name == atom.Name || packageOf(full) != pkg || atom.Span.Position().File == SettingsFile {
			return
		}
		if c.shadowing == nil {
			c.shadowing = map[string]bool{}
		}
		c.shadowing[full] = true
	}
	for _, file := range c.files {
		if pkg := file.Package.Name; !slices.Contains(c.Vetted, pkg) {
			for i := range file.Decls {
				take(pkg, &file.Decls[i].Atom, true)
			}
			for i := range file.Clauses {
				take(pkg, &file.Clauses[i].Head, false)
			}
		}
	}
	for _, host := range c.ordered {
		if c.shadowing[host.Name] {
			delete(c.relations, host.Name)
			host.Name, host.Vocabularies = HiddenPrefix+host.Name, slices.Clone(host.Vocabularies)
			for i, v := range host.Vocabularies {
				host.Vocabularies[i] = new(*v)
				host.Vocabularies[i].Relation = host.Name
			}
			c.relations[host.Name] = host
		}
	}
}

// resolve is find with an error if the name is unknown or private.
func (c *compiler) resolve(pkg, name string, at syntax.Span) *Relation {
	r := c.find(pkg, name)
	switch {
	case r == nil:
		c.errorf(at, "unknown relation %s%s", name, c.suggestRelation(pkg, name))
	case r.Private && r.owner != pkg:
		c.errorf(at, "%s is private to its package", name)
	default:
		c.noteUse(r, false)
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
