package lsp

import (
	"context"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/irdl/irdl/engine"
	"github.com/irdl/irdl/engine/ruletext"
	"github.com/irdl/irdl/internal/core"
	"github.com/irdl/irdl/rules"
)

// unit is files that are checked together: a pack, the rules of the settings, or one file alone.
type unit struct {
	*project
	workspace *workspace
	key       string
	pack      *rules.Pack
	loose     []string // the names of its files, if it is no pack

	glances map[*file]func() *engine.Draft // since the last change
	// reviewed is the last full check, which may be of an earlier text.
	reviewed *engine.Draft
	// slow is set if that takes too long to wait for after each key.
	slow   bool
	report report
	counts map[string]count
}

func (u *unit) members() []*file {
	if u.pack != nil {
		return u.workspace.files.ofPack(*u.pack)
	}
	return u.workspace.files.readAll(u.loose)
}

func (u *unit) input() engine.Input {
	input := engine.Input{Packs: slices.Clip(u.workspace.chosen)}
	if u.pack == nil {
		input.Files = engineFiles(u.members())
	} else if input.Packs = append(input.Packs, rules.PackageOf(u.pack.Name)); u.pack.BuiltIn {
		input.Packs = input.Packs[len(input.Packs)-1:]
	}
	if u.workspace.settings.WholeProgram {
		input.Files = append(input.Files, core.WholeProgram)
	}
	return input
}

// glance returns a quick check of a file, which any goroutine may run. That gives nil if a pack cannot be read.
func (u *unit) glance(f *file) func() *engine.Draft {
	if u.glances[f] == nil {
		compiler, input := u.compiler, u.input()
		u.glances[f] = sync.OnceValue(func() *engine.Draft {
			draft, _ := compiler().Glance(context.Background(), input, f.name) // the full check reports it
			return draft
		})
	}
	return u.glances[f]
}

// drafts yields what may know of a relation that a file names, the most recent first.
func (u *unit) drafts(f *file) func(yield func(*engine.Draft) bool) {
	return func(yield func(*engine.Draft) bool) {
		for _, get := range []func() *engine.Draft{u.glance(f), func() *engine.Draft { return u.reviewed }, u.catalogue} {
			if draft := get(); draft != nil && !yield(draft) {
				return
			}
		}
	}
}

// builtInDraft returns the built-in pack of a relation with all its rules, which come checked, or nil.
func (u *unit) builtInDraft(of symbol) *engine.Draft {
	pack, _ := u.library.Find(packageOf(of.name))
	if !pack.BuiltIn || pack.Dir != of.home {
		return nil
	}
	draft, _ := core.Compiler(rules.BuiltIn).Review(context.Background(), engine.Input{Support: core.Loading(rules.Library{pack})})
	return draft
}

// describe returns a relation as it is written now, with the types that the last full check inferred.
func (u *unit) describe(f *file, of symbol) (engine.Declaration, bool) {
	if of.home == schemaName {
		return schemaRelations()[of.name], true
	}
	for draft := range u.drafts(f) {
		if relation, ok := draft.Declaration(of.name); ok {
			return u.withInferredTypes(relation), true
		}
	}
	return engine.Declaration{}, false
}

func (u *unit) withInferredTypes(relation engine.Declaration) engine.Declaration {
	if u.reviewed == nil {
		return relation
	}
	if full, ok := u.reviewed.Declaration(relation.Name); ok && len(full.Columns) == len(relation.Columns) {
		for i, column := range relation.Columns {
			if column.Type == "/any" {
				relation.Columns[i].Type = full.Columns[i].Type
			}
		}
	}
	return relation
}

// symbol is a relation. Two packs may have one name, so it has a home too: the key of a unit, schemaName, or "" if that is not known.
type symbol struct{ name, home string }

func bareName(relation string) string { return relation[strings.LastIndexByte(relation, '.')+1:] }

func packageOf(relation string) string {
	return relation[:max(strings.LastIndexByte(relation, '.'), 0)]
}

// resolve returns what a name means in one of the unit's files.
func (u *unit) resolve(f *file, name string) symbol {
	full := name
	if f.pkg != "" && packageOf(name) == "" {
		full = f.pkg + "." + name
	}
	if given, ok := schemaRelations()[name]; ok && (f.builtIn || !given.Yields || packageOf(full) != f.pkg || !u.takes(f.pkg, given)) {
		return symbol{name, schemaName}
	}
	owner := packageOf(full)
	if owner == f.pkg || u.pack == nil && slices.ContainsFunc(u.members(), func(other *file) bool { return other.pkg == owner }) {
		return symbol{full, u.key}
	}
	pack, _ := u.library.Find(owner)
	return symbol{full, pack.Dir}
}

// takes reports whether a package has a relation of its own with the name of one of the schema.
func (u *unit) takes(pkg string, given engine.Declaration) bool {
	return slices.ContainsFunc(u.members(), func(f *file) bool {
		return f.pkg == pkg && strings.Contains(f.text, given.Name) && slices.ContainsFunc(f.index().Statements, func(s ruletext.Statement) bool {
			return s.Head.Name == given.Name && (s.Head.Role == ruletext.Declared || !given.Open)
		})
	})
}

// site is a statement of a file.
type site struct {
	*file
	ruletext.Statement
}

// definitions returns the declaration of a relation or, without one, its facts and rules.
func (u *unit) definitions(of symbol) (sites []site) {
	var files []*file
	if pack, ok := u.library.Find(packageOf(of.name)); of.home == schemaName {
		files = []*file{u.workspace.files.builtIn.schema()}
	} else if of.home == u.key {
		files = u.members()
	} else if ok {
		files = u.workspace.files.ofPack(pack)
	}
	bare := bareName(of.name)
	for _, f := range files {
		if !strings.Contains(f.text, bare) {
			continue
		}
		for _, s := range f.index().Statements {
			if s.Head.Name != of.name && (s.Head.Name != bare || f.pkg != packageOf(of.name)) {
				continue
			}
			if sites = append(sites, site{f, s}); s.Head.Role == ruletext.Declared {
				return sites[len(sites)-1:]
			}
		}
	}
	return sites
}

var keywords = sync.OnceValue(engine.AllKeywords)

// relationOf returns the relation that a mention names, if it names one.
func (u *unit) relationOf(f *file, m ruletext.Mention) (symbol, bool) {
	if !m.NamesRelation() {
		return symbol{}, false
	}
	of := u.resolve(f, m.Name)
	declares := func(test func(site) bool) bool { return slices.ContainsFunc(u.definitions(of), test) }
	switch m.Role {
	case ruletext.Called:
		isType := strings.IndexFunc(m.Name, unicode.IsUpper) == 0
		isCondition := slices.Contains(keywords().Calls, ":"+m.Name) && len(u.definitions(of)) == 0
		return of, !isType && !isCondition && !slices.Contains(keywords().Calls, "fn:"+m.Name)
	case ruletext.Type:
		return of, of.home != schemaName && declares(site.DefinesType)
	case ruletext.Merge:
		return of, declares(func(s site) bool { return slices.Contains(s.Descriptors, "deferred") })
	default:
		return of, true
	}
}
