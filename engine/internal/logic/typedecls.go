package logic

import (
	"maps"
	"slices"
	"strings"

	"codeberg.org/TauCeti/mangle-go/ast"

	"github.com/irdl/irdl/diag"
	"github.com/irdl/irdl/engine/internal/builtin"
	"github.com/irdl/irdl/engine/internal/columns"
	"github.com/irdl/irdl/engine/internal/syntax"
)

func isName(term syntax.Term) bool {
	return term.Kind == syntax.Constant && term.Value.Type == ast.NameType
}

// definition returns the descriptor by which a declaration defines a type, or nil.
func definition(decl *syntax.Decl) *syntax.Term {
	for i := range decl.Descr {
		if name := decl.Descr[i].Name; name == "enum" || name == "union" || name == "record" {
			return &decl.Descr[i]
		}
	}
	return nil
}

// nameTypes makes the declared types, with only their kinds, so that they can name each other.
func (c *compiler) nameTypes() {
	for _, file := range c.files {
		for i := range file.Decls {
			if descr := definition(&file.Decls[i]); descr != nil {
				name := qualify(file.Package.Name, file.Decls[i].Atom.Name)
				c.types[name] = &shape{name: "/" + strings.TrimPrefix(name, HiddenPrefix)}
				for _, variant := range descr.Args {
					c.types[name].kinds |= writtenType(variant)
				}
			}
		}
	}
}

// declaredType returns the type that a term names, and the name of its relation.
func (c *compiler) declaredType(pkg string, term syntax.Term) (*shape, string) {
	if !isName(term) || c.TypeNames.byName[term.Value.Symbol] != 0 {
		return nil, ""
	}
	name := c.meant(pkg, term.Value.Symbol[1:])
	return c.types[qualify(pkg, name)], name
}

// namesType reports whether one of a bound's types is or holds a declared one.
func (c *compiler) namesType(pkg string, bound syntax.Term) bool {
	if len(c.types) == 0 || bound.Name == "fn:Singleton" || bound.Name == "fn:Struct" || bound.Name == "fn:TaggedUnion" {
		return false
	}
	declared, _ := c.declaredType(pkg, bound)
	return declared != nil || slices.ContainsFunc(bound.Args, func(arg syntax.Term) bool { return c.namesType(pkg, arg) })
}

// typeNamesIn lists the types that a package can name.
func (c *compiler) typeNamesIn(pkg string) []string {
	names := slices.Collect(maps.Keys(c.TypeNames.byName))
	for name := range c.types {
		names = append(names, "/"+strings.TrimPrefix(name, pkg+"."))
	}
	return names
}

// readTypes fills in the declared types, and the columns that have them.
func (c *compiler) readTypes(declared map[*syntax.Decl]*Relation) {
	if len(c.types) == 0 {
		return
	}
	for _, file := range c.files {
		for i := range file.Decls {
			r, descr := declared[&file.Decls[i]], definition(&file.Decls[i])
			switch {
			case r == nil:
			case descr != nil:
				c.defineType(r, *descr)
			case r.shapes != nil:
				c.readShapes(r)
			}
		}
	}
}

func (c *compiler) readShapes(r *Relation) {
	for column := range r.Columns {
		if !slices.ContainsFunc(r.bounds, func(bound []syntax.Term) bool { return c.namesType(r.owner, bound[column]) }) {
			continue
		}
		var allowed []*shape
		for i, bound := range r.bounds {
			allowed, r.bounds[i] = append(allowed, c.shapeOfType(r.owner, bound[column])), slices.Clone(bound)
			r.bounds[i][column] = syntax.Term{Kind: syntax.Variable} // all fits it, and the shape is checked apart
		}
		r.shapes[column] = eitherOf(allowed)
		r.Types[column] = r.shapes[column].kinds
		r.addDoc(r.Columns[column] + " is of type " + r.shapes[column].name + ".")
	}
}

func (c *compiler) defineType(r *Relation, descr syntax.Term) {
	s, bare := c.types[r.Name], "/"+bareName(r.Name)
	switch {
	case len(r.Columns) != 1 || r.Typed || r.constant != nil:
		c.errorf(r.Span, "the declaration of a type has one column, no bound and no constant")
		return
	case c.TypeNames.byName[bare] != 0:
		c.errorf(r.Span, "%s is a built-in type; choose another name", bare)
	case len(descr.Args) == 0 || descr.Name == "record" && (len(descr.Args) > 1 || !isWrittenOut(descr.Args[0])):
		c.errorf(descr.Span, "expected enum(/least, ..., /greatest), union([/tag, TYPE, ...], ...) or record({/label: TYPE, ...})")
	case descr.Name == "enum":
		c.defineEnum(s, descr)
		c.enums[r.owner] = append(c.enums[r.owner], s)
	case descr.Name == "record":
		s.variants = []*shape{c.shapeOfParts(r.owner, descr.Args[0], false)}
	default:
		c.defineUnion(r.owner, s, descr)
	}
	r.defines, r.Typed, r.Types[0], r.shapes = s, true, s.kinds, []*shape{s}
	r.addDoc("The type " + s.name + ": " + descr.Span.Text() + ".")
}

func (c *compiler) defineEnum(s *shape, descr syntax.Term) {
	for _, member := range descr.Args {
		switch {
		case !isName(member):
			c.errorf(member.Span, "the members of an enumeration are names, such as /low")
		case slices.Contains(s.members, member.Value.Symbol):
			c.errorf(member.Span, "%s is a member already", member.Value.Symbol)
		default:
			s.members = append(s.members, member.Value.Symbol)
		}
	}
	s.order = s.members
}

func (c *compiler) defineUnion(pkg string, s *shape, descr syntax.Term) {
	for _, written := range descr.Args {
		variant := singleton(written)
		if !isName(written) {
			if !isWrittenOut(written) || !isName(written.Args[tagIndex(written)]) {
				c.errorf(written.Span, "a variant is a name, or a list, pair or struct whose first value is one, as in [/array, /number]")
				continue
			}
			variant = c.shapeOfParts(pkg, written, true)
		}
		if slices.ContainsFunc(s.variants, func(other *shape) bool { return other.kinds == variant.kinds && other.tag.name == variant.tag.name }) {
			c.errorf(written.Span, "another variant has the tag %s", variant.tag.name)
		}
		s.variants = append(s.variants, variant)
	}
}

func isWrittenOut(term syntax.Term) bool {
	n := len(term.Args)
	return term.Name == "fn:list" && n > 0 || term.Name == "fn:pair" && n == 2 || term.Name == "fn:tuple" && n >= 2 || term.Name == "fn:struct" && n > 0 && n%2 == 0
}

func tagIndex(variant syntax.Term) int {
	if variant.Name == "fn:struct" {
		return 1
	}
	return 0
}

func singleton(name syntax.Term) *shape {
	s := &shape{name: name.Value.Symbol, kinds: builtin.Name, members: []string{name.Value.Symbol}}
	s.tag = s
	return s
}

// shapeOfParts reads a list, pair or struct of types.
func (c *compiler) shapeOfParts(pkg string, written syntax.Term, tagged bool) *shape {
	s := &shape{name: written.Span.Text(), kinds: constructors[written.Name]}
	written = asPairs(written)
	for i, part := range written.Args {
		isLabel, isTag := s.kinds == builtin.Struct && i%2 == 0, tagged && i == tagIndex(written)
		if !isLabel && !isTag {
			s.parts = append(s.parts, c.shapeOfType(pkg, part))
			continue
		}
		if isLabel && (!isName(part) || slices.ContainsFunc(s.labels(), func(label string) bool { return label == part.Value.Symbol })) {
			c.errorf(part.Span, "each field needs a name of its own")
		}
		if s.parts = append(s.parts, singleton(part)); isTag {
			s.tag = s.parts[i]
		}
	}
	if s.kinds == builtin.Struct {
		s.parts = slices.Concat(slices.SortedFunc(slices.Chunk(s.parts, 2), func(a, b []*shape) int { return strings.Compare(a[0].name, b[0].name) })...)
	}
	if len(s.parts) > builtin.MaxParts {
		c.errorf(written.Span, "a type has at most %d items or %d fields", builtin.MaxParts, builtin.MaxParts/2)
	}
	return s
}

func (s *shape) labels() (labels []string) {
	for field := range slices.Chunk(s.parts, 2) {
		labels = append(labels, field[0].name)
	}
	return labels
}

// shapeOfType reads the type of a column or of a part.
func (c *compiler) shapeOfType(pkg string, term syntax.Term) *shape {
	if declared, name := c.declaredType(pkg, term); declared != nil {
		c.resolve(pkg, name, term.Span)
		return declared
	}
	s := &shape{name: term.Span.Text(), kinds: c.TypeNames.kindsOf(term)}
	switch {
	case isName(term) && c.TypeNames.byName[term.Value.Symbol] == 0:
		c.errorf(term.Span, "unknown type %s%s", term.Value.Symbol, diag.Suggest(term.Value.Symbol, c.typeNamesIn(pkg)))
	case isWrittenOut(term):
		return c.shapeOfParts(pkg, term, false)
	case (term.Name == "fn:Pair" || term.Name == "fn:Tuple") && len(term.Args) >= 2:
		term.Name = "fn:tuple"
		return c.shapeOfParts(pkg, term, false)
	case term.Name == "fn:List" && len(term.Args) == 1:
		s.item = c.shapeOfType(pkg, term.Args[0])
	case term.Name == "fn:Singleton" && len(term.Args) == 1 && isName(term.Args[0]):
		return singleton(term.Args[0])
	case term.Name == "fn:Union" && len(term.Args) > 0:
		var members []*shape
		for _, member := range term.Args {
			members = append(members, c.shapeOfType(pkg, member))
		}
		return eitherOf(members)
	default:
		c.boundType(pkg, term)
	}
	return s
}

// lowerType makes a relation of an enumeration's members, and of any other type a test.
func (c *compiler) lowerType(r *Relation) {
	s := r.defines
	for _, member := range s.members {
		name, _ := ast.Name(member) // the parser has read it as one
		c.newLowering(r.owner, r, r.Span).finish([]syntax.Term{{Kind: syntax.Constant, Value: name, Span: r.Span}})
	}
	if s.members != nil {
		return
	}
	test := c.opOf(recipe{shape: s})
	row := []Term{{Span: r.Span}}
	r.Modes, r.shapes = []columns.Set{1}, nil
	r.Rules = []*Rule{{Relation: r, Head: row, Body: []*Premise{{Op: test, Args: row, Span: r.Span}}, Variables: make([]Variable, 1), Span: r.Span}}
}
