package logic

import (
	"fmt"
	"maps"
	"slices"

	lru "github.com/hashicorp/golang-lru/v2"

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
	// Vetted lists those of them that are known to have no slips and no warnings, which saves looking.
	Vetted    []string
	Load      func(packages []string) ([]*syntax.File, error)
	Spellings Spellings
	// Conventions are the bare names of relations that are never private by default.
	Conventions []string
	// Cache remembers files that have been checked, so that a further goal about them costs only itself.
	Cache *lru.Cache[string, *Checked]
}

// Checked is the state of a compiler after all but the goal. Nothing changes it.
type Checked struct {
	relations map[string]*Relation
	ordered   []*Relation // in the order of definition, which makes every later pass deterministic
	files     []*syntax.File
	inhabited map[*Relation]bool
	levels    int
	types     map[string]*shape   // the declared ones, by the names of their relations
	enums     map[string][]*shape // by package
	shadowing map[string]bool     // the relations of users that have the name of one of the host's
	messages  diag.List
	doubts    []Doubt
	// storedSpellings are the strings in columns that a goal may yet compare with entities.
	storedSpellings []written
}

type compiler struct {
	Request
	Checked
	loaded map[string]bool
	// selected holds the packages whose rules for the host's open relations count.
	selected map[string]bool
	// expanding holds the constants whose values are being lowered.
	expanding []*Relation
	// instance is the one whose rules are being checked, and repeats has the errors of instances.
	instance *instance
	repeats  map[*diag.Message]bool
	// concrete is set while rules are lowered that cannot be part of a template.
	concrete bool
	reach    reach
}

// Compile checks a program. Its error is a diag.List unless a package could not be read.
func Compile(request Request) (*Program, error) {
	c := &compiler{Request: request, loaded: map[string]bool{}, selected: map[string]bool{},
		Checked: Checked{relations: map[string]*Relation{}, inhabited: map[*Relation]bool{}}}
	for _, prototype := range request.Host {
		c.define(&prototype)
	}
	if err := c.loadPackages(); err != nil {
		return nil, err
	}
	// An entry keeps its files alive, so their addresses name nothing else.
	key := fmt.Sprintf("%d %q %q", c.Selected, c.Packs, c.Dormant)
	for _, file := range c.files {
		key += fmt.Sprintf("%p%t", file, c.inBackground(file.Package.Name))
	}
	checked, known := request.Cache.Get(key)
	if !known {
		loaded := slices.Clone(c.files)
		c.prune()
		c.checkFiles()
		c.files = loaded
		checked = new(c.Checked)
		request.Cache.Add(key, checked)
	}
	c.Checked = *checked
	c.relations, c.inhabited, c.ordered, c.messages = maps.Clone(c.relations), maps.Clone(c.inhabited), slices.Clip(c.ordered), slices.Clone(c.messages)
	c.doubts, c.storedSpellings = slices.Clip(c.doubts), slices.Clip(c.storedSpellings)
	program := &Program{Relations: c.relations, TypeNames: request.TypeNames}
	if request.Goal != nil {
		program.Goal = c.lowerGoal(request.Goal)
		c.check(len(checked.ordered))
	}
	if c.failed() {
		return nil, withoutEchoes(c.messages).Sorted()
	}
	program.Warnings, program.Doubts = c.messages.Sorted(), c.doubts
	return program, nil
}

func (c *compiler) checkFiles() {
	c.declareAll()
	c.findParameters()
	for _, r := range c.ordered {
		c.lowerDefinition(r)
	}
	for _, file := range c.files {
		for clause := range c.activeClauses(file) {
			c.lowerClause(file.Package.Name, clause)
		}
	}
	c.instantiateAll()
	c.check(0)
	c.checkArguments()
	c.dropRepeats()
}

// check takes the relations from some index on. Their rules are lowered, and no earlier one depends on them.
func (c *compiler) check(from int) {
	if !c.failed() {
		relations := c.ordered[from:]
		t := c.newTracer(relations)
		t.spell(relations)
		t.findSlips(relations)
		t.addViews(relations)
		c.indexPatterns(c.ordered[from:])
	}
	strata := stratify(c.ordered[from:])
	for _, stratum := range strata {
		for _, r := range stratum.Relations {
			r.Level = c.levels
		}
		c.levels++
	}
	c.checkCycles(strata)
	c.checkExpansion(strata)
	c.inferShapes(strata)
	c.inferTypes(strata)
	if c.lint(strata); !c.failed() {
		fingerprint(strata)
	}
}

func (c *compiler) define(r *Relation) *Relation {
	if r.Label == "" {
		r.Label = r.Name
	}
	r.instance = c.instance
	c.relations[r.Name], c.ordered = r, append(c.ordered, r)
	return r
}

func (c *compiler) errorf(at syntax.Span, format string, args ...any) {
	message := at.Errorf(format, args...)
	if c.instance != nil {
		c.repeats[message] = true
		message.Text += c.instance.remark()
	}
	c.messages = append(c.messages, message)
}

func (c *compiler) warnf(at syntax.Span, format string, args ...any) {
	c.messages = append(c.messages, at.Warnf(format, args...))
}

func (c *compiler) failed() bool {
	return slices.ContainsFunc(c.messages, func(m *diag.Message) bool { return !m.Warning })
}
