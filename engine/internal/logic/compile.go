package logic

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	lru "github.com/hashicorp/golang-lru/v2"

	"github.com/irdl/irdl/diag"
	"github.com/irdl/irdl/engine/internal/builtin"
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
	// GoalPackage is where the names of the goal are looked up.
	GoalPackage string
	// Library lists the packages that Load can give.
	Library []string
	// Vetted lists those of them that are known to have no slips and no warnings, which saves looking.
	Vetted []string
	// Saved, if set, has vetted packages that need not be loaded.
	Saved     *Saved
	Load      func(packages []string) ([]*syntax.File, error)
	Spellings Spellings
	// Conventions are the bare names of relations that are never private by default.
	Conventions []string
	// Cache remembers files that have been checked, so that a further goal about them costs only itself.
	Cache *lru.Cache[string, *Checked]
	// Draft is set if the program is only to be described, and so is checked as far as its errors allow.
	Draft bool
	// Outlined is set if some files of a draft lack the bodies of their rules.
	Outlined bool
	// Interrupted returns an error once the work is no longer wanted.
	Interrupted func() error
}

// Checked is the state of a compiler after all but the goal. Nothing changes it.
type Checked struct {
	relations map[string]*Relation
	ordered   []*Relation // in the order of definition, which makes every later pass deterministic
	files     []*syntax.File
	levels    int
	types     map[string]*shape   // the declared ones, by the names of their relations
	enums     map[string][]*shape // by package
	shadowing map[string]bool     // the relations of users that have the name of one of the host's
	messages  diag.List
	doubts    []Doubt
	// needsSource is set if saved packages are not as they would be had they been checked with the files.
	needsSource bool
}

type compiler struct {
	Request
	Checked
	hosts   []*Relation
	lexicon *lexicon
	loaded  map[string]bool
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
	linkage  *linkage               // nil without saved packages
	recipes  map[*builtin.Op]recipe // nil unless the program is to be saved
}

// interruption unwinds a compiler.
type interruption struct{ error }

// checkpoint is called between any two pieces of work whose number grows with the program.
func (c *compiler) checkpoint() {
	if err := c.Interrupted(); err != nil {
		panic(interruption{err})
	}
}

func newCompiler(request Request) *compiler {
	c := &compiler{Request: request, loaded: map[string]bool{}, selected: map[string]bool{}, repeats: map[*diag.Message]bool{},
		lexicon: &lexicon{request.TypeNames, request.Spellings},
		Checked: Checked{relations: make(map[string]*Relation, len(request.Host)), types: map[string]*shape{}, enums: map[string][]*shape{}}}
	hosts := slices.Clone(request.Host)
	for i := range hosts {
		hosts[i].lexicon, hosts[i].inhabited = c.lexicon, true
		c.hosts = append(c.hosts, c.define(&hosts[i]))
	}
	if request.Saved != nil {
		c.linkage = request.Saved.newLinkage()
	}
	return c
}

// attempt does some work with the saved packages or, if they do not serve, with the source.
func attempt[Result any](request Request, work func(*compiler) (Result, error)) (result Result, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			interrupted, ok := cause.(interruption)
			if err = interrupted.error; !ok {
				panic(cause)
			}
		}
	}()
	if result, err = work(newCompiler(request)); errors.Is(err, errNeedsSource) {
		request.Saved = nil
		return work(newCompiler(request))
	}
	return result, err
}

// Compile checks a program. Its error is a diag.List unless a package could not be read, or it was interrupted.
func Compile(request Request) (*Program, error) { return attempt(request, (*compiler).compile) }

// Packages returns those that a program is made of, without checking it.
func Packages(request Request) ([]string, error) {
	return attempt(request, func(c *compiler) ([]string, error) {
		err := c.loadPackages()
		return slices.Sorted(maps.Keys(c.loaded)), err
	})
}

func (c *compiler) compile() (*Program, error) {
	if err := c.loadPackages(); err != nil {
		return nil, err
	}
	// An entry keeps its files alive, so their addresses name nothing else.
	key := fmt.Appendf(nil, "%t %t %d %q %q", c.Draft, c.Outlined, c.Selected, c.Packs, c.Dormant)
	for _, file := range c.files {
		key = fmt.Appendf(key, "%p%t", file, c.inBackground(file.Package.Name))
	}
	checked, known := c.Cache.Get(string(key))
	if !known {
		c.checkFiles()
		checked = new(c.Checked)
		c.Cache.Add(string(key), checked)
	}
	if checked.needsSource {
		return nil, errNeedsSource
	}
	c.Checked, c.linkage = *checked, nil
	program := &Program{TypeNames: c.TypeNames}
	if c.messages = slices.Clone(c.messages); c.Goal != nil {
		c.relations, c.ordered, c.doubts = maps.Clone(c.relations), slices.Clip(c.ordered), slices.Clip(c.doubts)
		program.Goal = c.lowerGoal(c.Goal)
		c.check(len(checked.ordered))
	}
	if c.Draft {
		return c.draft(), nil
	}
	if c.failed() {
		return nil, withoutEchoes(c.messages).Sorted()
	}
	program.Relations, program.Warnings, program.Doubts = c.relations, c.messages.Sorted(), c.doubts
	return program, nil
}

func (c *compiler) checkFiles() {
	loaded := slices.Clone(c.files)
	if c.linkage != nil && len(c.linkage.loaded) > 0 {
		c.link()
	} else {
		c.linkage = nil
		c.prune()
	}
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
	if c.Outlined || slices.ContainsFunc(c.files, func(file *syntax.File) bool { return len(file.Errors) > 0 }) {
		c.checkWithoutInstances()
	} else if !c.needsSource {
		c.instantiateAll()
		c.check(0)
		c.checkArguments()
		c.dropRepeats()
	}
	// The fault may lie in what a saved relation leaves out.
	c.files, c.needsSource = loaded, c.linkage != nil && (c.needsSource || c.failed())
}

// check takes the relations from some index on. Their rules are lowered, and no earlier one depends on them.
func (c *compiler) check(from int) {
	if sound := !c.failed(); sound || c.Draft {
		relations := slices.DeleteFunc(slices.Clone(c.ordered[from:]), (*Relation).settled)
		t := c.newTracer(relations)
		t.spell(relations)
		t.findSlips(relations)
		if t.addViews(c.ordered[from:]); sound {
			c.indexPatterns(c.ordered[from:])
		}
	}
	strata := stratify(c.ordered[from:])
	var unsettled []*Stratum
	for _, stratum := range strata {
		for _, r := range stratum.Relations {
			r.Level = c.levels
		}
		if c.levels++; slices.ContainsFunc(stratum.Relations, func(r *Relation) bool { return !r.settled() }) {
			unsettled = append(unsettled, stratum)
		}
	}
	if !c.saving() { // no program need select all packages
		c.checkCycles(strata)
	}
	c.checkExpansion(strata)
	c.inferShapes(unsettled)
	c.inferTypes(unsettled)
	if c.lint(unsettled); !c.failed() {
		identify(strata)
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
