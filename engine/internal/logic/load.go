package logic

import (
	"fmt"
	"slices"
	"strings"

	"github.com/irdl/irdl/diag"
	"github.com/irdl/irdl/engine/internal/syntax"
)

// Request is all that Compile reads.
type Request struct {
	Host      []Relation
	TypeNames TypeNames
	Files     []*syntax.File
	Selected  int // how many of Files, from the first, may add to the host's open relations
	Packs     []string
	Dormant   []string
	Goal      *syntax.Clause
	// Library lists the packages that Load can give.
	Library []string
	Load    func(packages []string) ([]*syntax.File, error)
	// Doubt, if set, says why a column of the host's cannot hold a string, or returns "".
	Doubt func(r *Relation, column int, text string) string
}

type compiler struct {
	Request
	relations map[string]*Relation
	ordered   []*Relation // in the order of definition, which makes every later pass deterministic
	files     []*syntax.File
	loaded    map[string]bool
	// selected holds the packages whose rules for the host's open relations count.
	selected map[string]bool
	messages diag.List
}

// Compile checks a program. Its error is a diag.List unless a package could not be read.
func Compile(request Request) (*Program, error) {
	c := &compiler{Request: request, relations: map[string]*Relation{}, loaded: map[string]bool{}, selected: map[string]bool{}}
	for _, prototype := range request.Host {
		c.define(&prototype)
	}
	if err := c.loadPackages(); err != nil {
		return nil, err
	}
	c.declareAll()
	program := &Program{Relations: c.relations, TypeNames: request.TypeNames}
	for _, file := range c.files {
		for clause := range c.activeClauses(file) {
			c.lowerClause(file.Package.Name, clause)
		}
	}
	if request.Goal != nil {
		program.Goal = c.lowerGoal(request.Goal)
	}
	strata := stratify(c.ordered)
	c.checkCycles(strata)
	c.checkExpansion(strata)
	c.inferTypes(strata)
	c.lint(strata)
	if c.failed() {
		return nil, c.messages.Sorted()
	}
	fingerprint(strata)
	program.Warnings = c.messages.Sorted()
	return program, nil
}

func (c *compiler) define(r *Relation) *Relation {
	if r.Label == "" {
		r.Label = r.Name
	}
	c.relations[r.Name], c.ordered = r, append(c.ordered, r)
	return r
}

func (c *compiler) errorf(at syntax.Span, format string, args ...any) {
	c.messages = append(c.messages, at.Errorf(format, args...))
}

func (c *compiler) warnf(at syntax.Span, format string, args ...any) {
	c.messages = append(c.messages, at.Warnf(format, args...))
}

func (c *compiler) failed() bool {
	return slices.ContainsFunc(c.messages, func(m *diag.Message) bool { return !m.Warning })
}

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
		files, err := c.Load(missing)
		if err != nil {
			return err
		}
		for _, name := range missing {
			c.loaded[name] = true
		}
		c.files = append(c.files, files...)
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

func (c *compiler) missingPackages() []string {
	c.spreadSelection()
	named := map[string]bool{}
	note := func(relation string) {
		if c.relations[relation] == nil {
			named[packageOf(relation)] = true
		}
	}
	noteBody := func(clause *syntax.Clause) {
		for _, literal := range clause.Body {
			note(literal.Atom.Name)
		}
	}
	if c.Goal != nil {
		noteBody(c.Goal)
	}
	for _, file := range c.files {
		for _, use := range c.activeUses(file) {
			named[use.Name] = true
		}
		for _, decl := range file.Decls {
			for _, name := range operandNames(decl) {
				note(name)
			}
		}
		for clause := range c.activeClauses(file) {
			note(clause.Head.Name)
			noteBody(clause)
		}
	}
	return slices.DeleteFunc(slices.Clone(c.Library), func(name string) bool {
		return c.loaded[name] || !named[name] && !c.selected[name]
	})
}

// spreadSelection selects the packages that selected ones use.
func (c *compiler) spreadSelection() {
	for before := -1; before != len(c.selected); {
		before = len(c.selected)
		for _, file := range c.files {
			for _, use := range c.activeUses(file) {
				if c.selected[file.Package.Name] {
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
			forHost := head != nil && head.Global && head.Open
			idle := forHost && (dormant || !c.selected[pkg]) || dormant && packageOf(qualify(pkg, name)) != pkg
			if !idle && !yield(&file.Clauses[i]) {
				return
			}
		}
	}
}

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

// maxSuggestions bounds the search for what was meant, which reads all names for each error.
const maxSuggestions = 50

func (c *compiler) suggestRelation(pkg, name string) string {
	if len(c.messages) >= maxSuggestions {
		return ""
	}
	var visible []string
	for _, r := range c.ordered {
		if !r.Hidden && (!r.Private || r.owner == pkg) {
			visible = append(visible, strings.TrimPrefix(r.Name, pkg+"."))
		}
	}
	// Packs that nothing names are not loaded. An error can afford to read them all.
	unloaded := slices.DeleteFunc(slices.Clone(c.Library), func(name string) bool { return c.loaded[name] })
	if len(unloaded) > 0 {
		files, _ := c.Load(unloaded) // a broken pack only means fewer suggestions
		for _, file := range files {
			for _, decl := range file.Decls {
				if !slices.ContainsFunc(decl.Descr, func(d syntax.Term) bool { return d.Name == "private" }) {
					visible = append(visible, qualify(file.Package.Name, decl.Atom.Name))
				}
			}
		}
	}
	return diag.Suggest(name, visible)
}
