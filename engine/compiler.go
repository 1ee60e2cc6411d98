package engine

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"

	lru "github.com/hashicorp/golang-lru/v2"

	"github.com/irdl/irdl/diag"
	"github.com/irdl/irdl/engine/internal/builtin"
	"github.com/irdl/irdl/engine/internal/logic"
	"github.com/irdl/irdl/engine/internal/syntax"
	"github.com/irdl/irdl/internal/parallel"
)

// File is the text of a rule file.
type File struct{ Name, Text string }

// Library holds packages, which are read only when a goal or a rule names them.
type Library interface {
	Packages() []string
	Load(pkg string) ([]File, error)
}

// Input is what a program is made of.
type Input struct {
	Files []File
	// Packs are packages of the Library whose rules for the Schema's open relations count.
	Packs []string
	// Support is files whose rules count, except those for the Schema's open relations.
	Support []File
	// Dormant is packages that add to no relation but their own, and select none that they use.
	Dormant []string
	// Goal is a rule body, or "". Its named variables are the columns of the result.
	Goal string
	// GoalPackage is that of the Files or Packs in which the goal stands, and whose private relations it may read.
	GoalPackage string

	review review
}

// GoalFile is the file name in messages about a goal.
const GoalFile = "<goal>"

// SettingsFile is the name of a file of facts that were typed without quotes, and so may hold stray punctuation.
const SettingsFile = logic.SettingsFile

// Compiler checks programs against one schema. It parses each file once, and is safe for concurrent use.
type Compiler struct {
	schema   Schema
	library  Library
	snapshot func() *snapshot
	// common is the part of a request that is the same for all programs.
	common  func() (logic.Request, error)
	types   logic.TypeNames
	checked *lru.Cache[string, *logic.Checked]

	mutex        sync.Mutex
	parsed       map[string]parsedFile
	redirections map[redirection]*syntax.File
}

type parsedFile struct {
	text  string
	parse func() (*syntax.File, diag.List)
	// recovered has the well-formed statements, and outline their declarations and heads.
	recovered, outline func() *syntax.File
}

func newParsedFile(file File, parse func() (*syntax.File, diag.List)) parsedFile {
	recovered := sync.OnceValue(func() *syntax.File {
		if tree, problems := parse(); len(problems) == 0 {
			return tree
		}
		return syntax.Recover(file.Name, file.Text)
	})
	return parsedFile{file.Text, parse, recovered, sync.OnceValue(func() *syntax.File { return recovered().Outline() })}
}

// NewCompiler returns a compiler. The library may be nil.
func NewCompiler(schema Schema, library Library) *Compiler {
	const rememberedPrograms = 16
	checked, _ := lru.New[string, *logic.Checked](rememberedPrograms) // fails only for a size below 1
	c := &Compiler{schema: schema, library: library, snapshot: snapshotOf(library), checked: checked, types: logic.NewTypeNames(schema.EntityTypes),
		parsed: map[string]parsedFile{}, redirections: map[redirection]*syntax.File{}}
	c.common = sync.OnceValues(c.commonRequest)
	return c
}

// Compile checks a program. If the rules are at fault, the error is a diag.List of all that is wrong.
func (c *Compiler) Compile(input Input) (*Program, error) {
	return c.CompileContext(context.Background(), input)
}

// CompileContext is Compile, but gives up with the cause of a context that ends.
func (c *Compiler) CompileContext(ctx context.Context, input Input) (*Program, error) {
	request, err := c.request(ctx, input)
	if err != nil {
		return nil, err
	}
	checked, err := logic.Compile(request)
	if err != nil {
		return nil, err
	}
	return &Program{checked}, nil
}

// Packages returns those that a program is made of, without checking it.
func (c *Compiler) Packages(input Input) ([]string, error) {
	request, err := c.request(context.Background(), input)
	if err != nil {
		return nil, err
	}
	return logic.Packages(request)
}

func (c *Compiler) commonRequest() (request logic.Request, err error) {
	request = logic.Request{TypeNames: c.types, Cache: c.checked, Spellings: c.spellings(), Conventions: c.schema.Conventions}
	request.Host, err = c.hostRelations()
	if saved := &c.snapshot().checked; saved.Suits(request) {
		request.Saved = saved
	}
	return request, err
}

func (c *Compiler) request(ctx context.Context, input Input) (logic.Request, error) {
	request, err := c.common()
	if err != nil {
		return request, err
	}
	request.Dormant, request.Interrupted = input.Dormant, func() error { return context.Cause(ctx) }
	var problems, goalProblems diag.List
	if request.Draft, request.Outlined = input.review.draft, input.review.focus != ""; request.Outlined {
		request.Saved = nil
	}
	request.Files, problems = c.parse(ctx, slices.Concat(input.Files, input.Support), input.review)
	if ctx.Err() != nil {
		return request, context.Cause(ctx)
	}
	request.Selected, request.GoalPackage = len(input.Files), input.GoalPackage
	if input.Goal != "" {
		request.Goal, goalProblems = syntax.ParseGoal(GoalFile, input.Goal)
	}
	if problems = append(problems, goalProblems...); len(problems) > 0 {
		return request, problems.Sorted()
	}
	packages := c.newLoader(ctx, request.Files, input.review)
	request.Library, request.Packs, request.Load = packages.packages(), packages.inLibrary(input.Packs), packages.load
	request.Vetted = slices.DeleteFunc(slices.Clone(request.Library), func(name string) bool { return !packages.isBuiltIn(name) })
	return request, nil
}

func (c *Compiler) spellings() logic.Spellings {
	spellings := logic.Spellings{Tags: c.schema.EntityTags}
	if c.schema.SortsOf != nil {
		spellings.Sorts = func(text string) builtin.Type { return c.types.OfSorts(c.schema.SortsOf(text)) }
	}
	if c.schema.Misspelling != nil {
		spellings.Fault = func(text string, sorts builtin.Type) (string, bool) {
			return c.schema.Misspelling(text, c.types.Sorts(sorts))
		}
	}
	return spellings
}

func (c *Compiler) hostRelations() ([]logic.Relation, error) {
	relations := make([]logic.Relation, len(c.schema.Relations))
	for i, d := range c.schema.Relations {
		r := logic.Relation{Name: d.Name, Doc: d.Doc, Example: d.Example, Open: d.Open, Yields: d.Yields, Supplied: !d.Open, Global: true, Declared: true, Typed: true}
		for _, column := range d.Columns {
			columnType, err := c.types.Parse(column.Type)
			if err != nil {
				return nil, fmt.Errorf("schema of %s: %w", d.Name, err)
			}
			r.Columns, r.Types = append(r.Columns, column.Name), append(r.Types, columnType)
		}
		if len(d.Columns) == 0 {
			return nil, fmt.Errorf("schema of %s: a host's relation needs a column", d.Name)
		}
		for at := range c.schema.Vocabularies {
			if v := &c.schema.Vocabularies[at]; v.Relation == d.Name {
				r.Vocabularies = append(r.Vocabularies, v)
			}
		}
		relations[i] = r
	}
	return relations, nil
}

// parse returns nothing if the context ends first. Mangle's parser cannot be stopped, so it then goes on alone.
func (c *Compiler) parse(ctx context.Context, files []File, review review) ([]*syntax.File, diag.List) {
	if len(files) == 0 {
		return nil, nil
	}
	problems := make([]diag.List, len(files))
	trees, err := parallel.Start(ctx, func() ([]*syntax.File, error) {
		trees := make([]*syntax.File, len(files))
		return trees, parallel.Each(len(files), func(i int) error {
			trees[i], problems[i] = review.tree(files[i].Name, c.parser(files[i]))
			return ctx.Err()
		})
	})()
	if err != nil {
		return nil, nil //nolint:nilerr // the caller hears it from the context
	}
	return trees, slices.Concat(problems...)
}

func (c *Compiler) parser(file File) parsedFile {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if known, ok := c.parsed[file.Name]; !ok || known.text != file.Text {
		parse := sync.OnceValues(func() (*syntax.File, diag.List) {
			if tree := c.snapshot().trees.Load(file.Name, file.Text); tree != nil {
				return tree, nil
			}
			return syntax.ParseFile(file.Name, file.Text)
		})
		c.parsed[file.Name] = newParsedFile(file, parse)
	}
	return c.parsed[file.Name]
}

// CompositeType returns the type, such as "/list", of the list, pair, map or struct that a text writes out.
func CompositeType(text string) (name string, ok bool) {
	if !strings.ContainsAny(text, "[{(") {
		return "", false
	}
	term, ok := syntax.ParseTerm(text)
	name = "/" + strings.TrimPrefix(term.Name, "fn:")
	return name, ok && term.IsFunction() && builtin.NamedTypes[name] != 0 && term.IsGround()
}

// Program is a checked program. It never changes, so it can serve many databases at once.
type Program struct {
	checked *logic.Program
}

// Warnings returns what is legal but probably a slip.
func (p *Program) Warnings() diag.List { return p.checked.Warnings }

// Declarations describes the relations of the schema, the files and the loaded packages, by name.
func (p *Program) Declarations() []Declaration {
	return p.DeclarationsNamed(func(string) bool { return true })
}

// DeclarationsNamed is Declarations for the relations whose names pass a test, and much quicker if those are few.
func (p *Program) DeclarationsNamed(wanted func(name string) bool) []Declaration {
	var all []Declaration
	for name := range p.checked.Relations {
		if !wanted(name) {
			continue
		}
		if declaration, ok := p.Declaration(name); ok {
			all = append(all, declaration)
		}
	}
	slices.SortFunc(all, func(a, b Declaration) int { return cmp.Compare(a.Name, b.Name) })
	return all
}

// Declaration describes one relation. Types that are not declared are inferred.
func (p *Program) Declaration(name string) (Declaration, bool) {
	r := p.checked.Relations[name]
	if r == nil || r.Hidden {
		return Declaration{}, false
	}
	d := Declaration{Name: r.Name, Doc: r.Doc, Example: r.Example, Open: r.Open, Private: r.Private, Deferred: r.Deferred(),
		Declared: r.Declared, Position: r.Span.Position()}
	for i, column := range r.Columns {
		d.Columns = append(d.Columns, Column{column, p.checked.TypeNames.Format(r.Types[i])})
	}
	return d, true
}

// Rules returns where the facts and rules of a relation are written.
func (p *Program) Rules(relation string) (places []diag.Position) {
	if r := p.checked.Relations[relation]; r != nil {
		for _, rule := range slices.Concat(r.Facts, r.Rules) {
			places = append(places, rule.Span.Position())
		}
	}
	return places
}

// storedRelation returns a relation that has rows of its own.
func (p *Program) storedRelation(name string) (*logic.Relation, error) {
	r := p.checked.Relations[name]
	switch {
	case r == nil || r.Hidden:
		return nil, fmt.Errorf("unknown relation %s", name)
	case r.Deferred():
		return nil, fmt.Errorf("%s is deferred, so it has rows only where a goal or a rule calls it", name)
	}
	return r, nil
}
