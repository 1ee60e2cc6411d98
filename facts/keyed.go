package facts

import (
	"context"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/irdl/irdl/engine"
	"github.com/irdl/irdl/engine/value"
	"github.com/irdl/irdl/ir"
)

// reach tells which entities give the rows that have a key in some column.
type reach uint8

const (
	nowhere   reach = iota
	itself          // the key
	everyCopy       // the key, in each module that shares it
	contents        // what is in the key: a function's parameters and blocks, or a block's instructions and records
	preceding       // the key's block, and its items from the instruction before the key on
	users           // whatever uses the key
)

func (r *relation) reach(column int) reach {
	if found, ok := r.keys[column]; ok || column > 0 || strings.Contains(r.signature, "(Module /module") {
		return found
	}
	return itself
}

type keyColumn struct {
	relation string
	column   int
}

// Finder returns the way to extract a relation's rows for one key. It implements engine.KeyedSource.
func (s *Source) Finder(name string, column int) engine.Finder {
	known, ok := s.finders.Load(keyColumn{name, column})
	if !ok {
		known, _ = s.finders.LoadOrStore(keyColumn{name, column}, s.newFinder(relationsByName()[name], column))
	}
	return known.(engine.Finder)
}

func (s *Source) newFinder(r *relation, column int) engine.Finder {
	hasSIL := slices.ContainsFunc(s.modules, func(m *module) bool { return m.SIL != nil }) // which is all decoded when it is opened
	if r == nil || r.reach(column) == nowhere || len(s.modules) == 0 || hasSIL {
		return nil
	}
	f := &finder{source: s, relation: r, reach: r.reach(column), reads: s.partsRead(r), shape: shape{len(r.columns()), column}}
	f.whole = sync.OnceValues(func() (*rowIndex, error) {
		blocks, err := s.rows(context.Background(), r)
		return newRowIndex(f.shape, blocks...), err
	})
	return f.find
}

func (s *Source) partsRead(r *relation) parts {
	var x extractor
	x.enter(s.modules[0], scope{})
	r.extract(&x)
	return x.reads
}

// Tiny implements engine.KeyedSource.
func (s *Source) Tiny() bool {
	const tinyText = 16 << 10
	size := 0
	for _, m := range s.modules {
		size += len(m.Text)
	}
	return size < tinyText
}

// Size guesses how many entities are read to extract a relation whole, which for most is about its rows.
// It implements engine.KeyedSource.
func (s *Source) Size(name string) (size int) {
	const itemBytes, blockBytes, valueBytes = 64, 640, 4096 // of text, as clang and rustc write it
	r := relationsByName()[name]
	if r == nil || r.extract == nil || len(s.modules) == 0 {
		return 0
	}
	reads := s.partsRead(r)
	count := func(part parts, n int) {
		if reads&part != 0 {
			size += n
		}
	}
	for _, m := range s.modules {
		count(globalsPart, len(m.Globals))
		count(paramsPart, len(m.Params))
		count(blocksPart, m.codeBytes()/blockBytes+1)
		count(itemsPart, m.codeBytes()/itemBytes+1)
		count(nodesPart, len(m.Nodes))
		count(valuesParts, len(m.Text)/valueBytes+1)
	}
	return size
}

// finder extracts the rows of a relation that have a key in one column.
type finder struct {
	source   *Source
	relation *relation
	reach    reach
	reads    parts
	shape

	idle       sync.Pool // of *extractor
	byFunction sync.Map  // from a function's id to a function that returns the *rowIndex of its code
	whole      func() (*rowIndex, error)
	searches   atomic.Int32
}

func (f *finder) find(key value.ID, rows []value.ID) ([]value.ID, error) {
	e, ok, err := f.locate(key)
	switch {
	case !ok:
		return rows, err
	case f.reach == users:
		return f.findUsers(key, e, rows)
	case f.reach == everyCopy && e.ref.Kind() > ir.KindNode && len(f.source.modules) > 1:
		return f.findInWhole(key, rows)
	}
	s, err := f.scopeOf(e)
	if err != nil {
		return rows, err
	}
	return f.findIn(e.module, s, key, rows)
}

// locate decodes more only for a type, a constant or inline metadata that has not been met so far.
func (f *finder) locate(key value.ID) (e entity, ok bool, err error) {
	values := f.source.values
	if e, ok = f.source.locate(key); ok || values.Kind(key) != value.Entity {
		return e, ok, nil
	}
	spelling := values.Text(key)
	if f.reach != users && f.reads&(valuesParts|namedInlinesPart) == 0 || strings.HasPrefix(spelling, "@") {
		return e, false, nil
	}
	for m := range f.source.readings(spelling) {
		if err := m.DecodeValues(); err != nil {
			return e, false, err
		}
	}
	e, ok = f.source.locate(key)
	return e, ok, nil
}

func (f *finder) scopeOf(e entity) (scope, error) {
	switch f.reach {
	case contents:
		return f.contentsOf(e)
	case preceding:
		return e.withPreceding(), nil
	default:
		return e.scope(), nil
	}
}

// scope returns that of the entity alone.
func (e entity) scope() scope {
	s, index := scope{section: e.section}, only(e.ref.Index())
	switch e.ref.Kind() {
	case ir.KindGlobal:
		s.globals = index
	case ir.KindParam:
		s.params = index
	case ir.KindBlock:
		s.blocks = index
	case ir.KindInst:
		s.items = index
	case ir.KindNode:
		s.nodes = index
	case ir.KindInline:
		s.inlines = index
	case ir.KindConstant:
		s.constants = index
	case ir.KindType:
		if s.types = index; index.first < len(e.module.NamedTypes) { // they are the first types
			s.namedTypes = index
		}
	default:
		s.itself = true
	}
	return s
}

func (f *finder) contentsOf(e entity) (s scope, err error) {
	switch e.ref.Kind() {
	case ir.KindBlock:
		s = e.section.codeScope(only(e.ref.Index()))
	case ir.KindGlobal:
		if f.reads&codeParts != 0 {
			s, err = e.module.bodyScope(e.ref)
		}
		s.params = span{e.module.Globals[e.ref.Index()].FirstParam, e.module.Globals[e.ref.Index()].EndParam}
	default:
	}
	return s, err
}

func (m *module) bodyScope(function ir.Ref) (scope, error) {
	s, err := m.sectionOf(function)
	if err != nil {
		return scope{}, err
	}
	return s.codeScope(s.blocksOf(function)), nil
}

func (e entity) withPreceding() scope {
	if e.ref.Kind() != ir.KindInst {
		return scope{}
	}
	item := &e.section.Insts[e.ref.Index()]
	block := &e.section.Blocks[item.Block.Index()]
	first := max(int(block.First), firstAt(e.section.Code, block, int(item.Position))-1)
	return scope{section: e.section, blocks: only(item.Block.Index()), items: span{first, e.ref.Index()}}
}

// extract appends all the rows of a scope.
func (f *finder) extract(m *module, s scope, rows []value.ID) ([]value.ID, error) {
	x, ok := f.idle.Get().(*extractor)
	if !ok {
		x = &extractor{unbroken: true}
	}
	x.enter(m, s)
	x.current = rows
	if f.relation.extract(x); x.err != nil {
		return rows, x.err
	}
	rows, x.current = x.current, nil
	f.idle.Put(x)
	return rows, nil
}

func (f *finder) findIn(m *module, s scope, key value.ID, rows []value.ID) ([]value.ID, error) {
	all, err := f.extract(m, s, rows)
	return f.appendMatches(all[:len(rows)], all[len(rows):], key), err
}

func (f *finder) findInWhole(key value.ID, rows []value.ID) ([]value.ID, error) {
	index, err := f.whole()
	return index.find(key, rows), err
}

// findInBody extracts a function's rows only once, as each of its values is likely to be asked for.
func (f *finder) findInBody(m *module, function ir.Ref, key value.ID, rows []value.ID) ([]value.ID, error) {
	known, ok := f.byFunction.Load(m.numbered(function))
	if !ok {
		known, _ = f.byFunction.LoadOrStore(m.numbered(function), sync.OnceValues(func() (*rowIndex, error) {
			s, err := m.bodyScope(function)
			if err != nil {
				return newRowIndex(f.shape), err
			}
			all, err := f.extract(m, s, nil)
			return newRowIndex(f.shape, all), err
		}))
	}
	index, err := known.(func() (*rowIndex, error))()
	return index.find(key, rows), err
}

func (f *finder) findUsers(key value.ID, e entity, rows []value.ID) ([]value.ID, error) {
	const maxSearches = 16 // each goes through all the mentions of globals
	switch {
	case e.function() != 0:
		return f.findInBody(e.module, e.function(), key, rows)
	case e.ref.Kind() != ir.KindGlobal || e.module.HasCode() || f.searches.Add(1) > maxSearches:
		return f.findInWhole(key, rows)
	}
	var err error
	for _, m := range f.source.modules {
		if global := m.LookupGlobal(e.module.Globals[e.ref.Index()].Name); global != 0 && m.linked[global.Index()] == key && err == nil {
			rows, err = f.findMentions(m, global, key, rows)
		}
	}
	return rows, err
}

// findMentions decodes just the functions and nodes that name a global. Then all the constants that do are known.
func (f *finder) findMentions(m *module, global ir.Ref, key value.ID, rows []value.ID) (_ []value.ID, err error) {
	for _, user := range m.Users(global) {
		if user.Kind() == ir.KindGlobal {
			rows, err = f.findInBody(m, user, key, rows)
		} else if f.reads&constantsPart != 0 {
			_, err = m.Fields(user)
		}
		if err != nil {
			return rows, err
		}
	}
	return f.findIn(m, scope{constants: span{0, len(m.Constants())}}, key, rows)
}
