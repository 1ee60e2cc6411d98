package facts

import (
	"fmt"
	"regexp"
	"slices"
	"sort"
	"strconv"
	"strings"
	"sync"

	"github.com/irdl/irdl/engine/value"
	"github.com/irdl/irdl/ir"
)

// spell returns the spelling of an entity of a numbered kind.
func (e entity) spell() string {
	switch m, index := e.module, e.ref.Index(); e.ref.Kind() {
	case ir.KindGlobal:
		return m.spellGlobal(index)
	case ir.KindParam:
		return m.spellParam(index)
	case ir.KindBlock:
		return m.spellBlock(&e.section.Blocks[index])
	case ir.KindInst:
		return m.spellInst(e.section.Code, index)
	case ir.KindNode:
		return m.spellNode(index)
	default:
		return m.label
	}
}

func (m *module) spellGlobal(index int) string { return m.prefix + "@" + m.Globals[index].Name }

func (m *module) spellLocal(function ir.Ref, name string) string {
	return m.prefix + "@" + m.Globals[function.Index()].Name + ":%" + name
}

func (m *module) spellParam(index int) string {
	return m.spellLocal(m.Params[index].Function, m.Params[index].Name)
}

func (m *module) spellNode(index int) string {
	return m.prefix + "!" + strconv.FormatUint(uint64(m.Nodes[index].Number), 10)
}

func (m *module) spellBlock(block *ir.Block) string {
	return m.spellLocal(block.Function, m.BlockName(block))
}

func (m *module) spellInst(code *ir.Code, index int) string {
	inst := &code.Insts[index]
	block := &code.Blocks[inst.Block.Index()]
	if inst.Number != ir.NoResult {
		return m.spellLocal(block.Function, m.InstName(inst))
	}
	spelling := m.spellBlock(block) + ":" + strconv.Itoa(int(inst.Position))
	if inst.Op.IsRecord() {
		spelling += "#" + strconv.Itoa(index-firstAt(code, block, int(inst.Position)))
	}
	return spelling
}

// firstAt returns the index of the first record before a block's instruction at a position,
// or that of the instruction if there is none.
func firstAt(code *ir.Code, block *ir.Block, position int) int {
	items := code.Insts[block.First:block.End]
	return int(block.First) + sort.Search(len(items), func(i int) bool { return int(items[i].Position) >= position })
}

// symbolSpelling matches @global, @f:%local, @f:%block:position and @f:%block:position#record.
var symbolSpelling = sync.OnceValue(func() *regexp.Regexp {
	const name = `("[^"]*"|[^":]+)`
	return regexp.MustCompile(`^@` + name + `(?::%` + name + `(?::(\d{1,9})(?:#(\d{1,9}))?)?)?$`)
})

// Entity returns the entity with a spelling, or value.None. It implements engine.Source.
// With several modules, the file's name may be left out where that is not ambiguous.
func (s *Source) Entity(spelling string) (value.ID, error) {
	for _, m := range s.modules {
		if spelling == m.label {
			return m.numbering[ir.KindModule], nil
		}
		if rest, ok := strings.CutPrefix(spelling, m.label+":"); ok {
			id, _, err := m.find(rest)
			return id, err
		}
	}
	if parts := symbolParts(spelling); parts != nil {
		if chosen, ok := s.symbols[parts[1]]; ok {
			return s.byParsed[chosen.Module].findSymbol(parts)
		}
	}
	found := value.None
	for _, m := range s.modules {
		id, shared, err := m.find(spelling)
		if err != nil || shared {
			return id, err
		}
		if id != value.None && found != value.None && id != found {
			return value.None, fmt.Errorf("%s is in several modules: write %s or %s",
				spelling, s.values.Text(found), s.values.Text(id))
		}
		found = max(found, id)
	}
	return found, nil
}

func symbolParts(spelling string) []string {
	if !strings.HasPrefix(spelling, "@") {
		return nil
	}
	return symbolSpelling().FindStringSubmatch(spelling)
}

// find looks a spelling up in one module. A shared entity would be found in any.
func (m *module) find(spelling string) (id value.ID, shared bool, err error) {
	if parts := symbolParts(spelling); parts != nil {
		id, err = m.findSymbol(parts)
		return id, false, err
	}
	if digits, ok := strings.CutPrefix(spelling, "!"); ok {
		if number, err := strconv.ParseUint(digits, 10, 32); err == nil && m.LookupNode(uint32(number)) != 0 {
			return m.numbered(m.LookupNode(uint32(number))), false, nil
		}
	}
	if interned, ok := m.ParseInterned(spelling); ok {
		return m.spelled(interned.Spelling, interned.Local), !interned.Local, nil
	}
	return value.None, false, nil
}

func (m *module) findSymbol(parts []string) (id value.ID, err error) {
	e := entity{m, m.noCode, m.LookupGlobal(parts[1])}
	if e.ref != 0 && parts[2] != "" {
		if e, err = m.local(e.ref, parts[2]); err == nil && parts[3] != "" {
			e.ref = itemAt(e.section.Code, e.ref, parts[3], parts[4])
		}
	}
	if e.ref == 0 {
		return value.None, err
	}
	return e.id(), nil
}

// local returns a function's parameter, block or instruction with a name. Its ref is 0 if there is none.
func (m *module) local(function ir.Ref, name string) (entity, error) {
	s, err := m.sectionOf(function)
	if err != nil {
		return entity{}, err
	}
	return entity{m, s, m.LookupLocalIn(s.Code, function, name)}, nil
}

// itemAt returns a block's instruction at a position, or one of the records before it, or 0.
func itemAt(code *ir.Code, blockRef ir.Ref, position, record string) ir.Ref {
	if blockRef.Kind() != ir.KindBlock {
		return 0
	}
	block := &code.Blocks[blockRef.Index()]
	at, _ := strconv.Atoi(position) // the pattern admits only short numbers
	first, last := firstAt(code, block, at), firstAt(code, block, at+1)-1
	offset, _ := strconv.Atoi(record)
	switch {
	case record == "" && first <= last:
		return ir.MakeRef(ir.KindInst, last)
	case record != "" && first+offset < last:
		return ir.MakeRef(ir.KindInst, first+offset)
	}
	return 0
}

// Names returns, in order, the spellings that start with a prefix, for completion: those of globals
// and named types, or of a function's named parts once the prefix reaches its colon, as in "@f:".
func (s *Source) Names(prefix string) ([]string, error) {
	var names []string
	for _, m := range s.modules {
		for i := range m.Globals {
			global, name := ir.MakeRef(ir.KindGlobal, i), m.spellGlobal(i)
			if m.merged(global) {
				continue
			}
			names = append(names, name)
			if strings.HasPrefix(prefix, name+":") {
				locals, err := m.localNames(global)
				if err != nil {
					return nil, err
				}
				names = append(names, locals...)
			}
		}
		for _, named := range m.NamedTypes {
			names = append(names, m.prefix+"%"+named.Name)
		}
	}
	names = slices.DeleteFunc(names, func(name string) bool { return !strings.HasPrefix(name, prefix) })
	slices.Sort(names)
	return names, nil
}

func (m *module) localNames(function ir.Ref) ([]string, error) {
	s, err := m.sectionOf(function)
	if err != nil {
		return nil, err
	}
	var names []string
	code := s.Code
	for g, i := &m.Globals[function.Index()], 0; g.FirstParam+i < g.EndParam; i++ {
		names = append(names, m.spellParam(g.FirstParam+i))
	}
	first, end := code.BlocksOf(function)
	for _, block := range code.Blocks[first:end] {
		names = append(names, m.spellBlock(&block))
		for i := int(block.First); i < int(block.End); i++ {
			if code.Insts[i].Number != ir.NoResult {
				names = append(names, m.spellInst(code, i))
			}
		}
	}
	return names, nil
}
