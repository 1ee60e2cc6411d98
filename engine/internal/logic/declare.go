package logic

import (
	"fmt"
	"slices"
	"strings"

	"github.com/irdl/irdl/diag"
	"github.com/irdl/irdl/engine/internal/builtin"
	"github.com/irdl/irdl/engine/internal/columns"
	"github.com/irdl/irdl/engine/internal/syntax"
)

// declareAll makes a relation for each declaration, and for each head that has none.
func (c *compiler) declareAll() {
	c.yieldNames()
	c.nameTypes()
	declared := map[*syntax.Decl]*Relation{}
	for _, file := range c.files {
		for i := range file.Decls {
			declared[&file.Decls[i]] = c.declare(file.Package.Name, &file.Decls[i])
		}
	}
	for _, file := range c.files {
		pkg := file.Package.Name
		for _, clause := range file.Clauses {
			head := clause.Head
			if c.find(pkg, head.Name) == nil && packageOf(qualify(pkg, head.Name)) == pkg {
				c.newRelation(pkg, head)
			}
		}
	}
	// Descriptors name other relations, and a merge needs to know that its relation is deferred.
	for _, read := range []func(*Relation, *syntax.Decl){c.readDescriptors, c.inheritModes, c.readLattice} {
		for _, file := range c.files {
			for i := range file.Decls {
				if r := declared[&file.Decls[i]]; r != nil {
					read(r, &file.Decls[i])
				}
			}
		}
	}
	private := c.privatePackages()
	for _, r := range c.ordered {
		r.Private = r.Private || !r.saved && private[r.owner] && !r.Global && !r.Open && !r.public && r.Doc == "" && !slices.Contains(c.Conventions, bareName(r.Name))
	}
	c.refusePrivateArguments()
	c.readTypes(declared)
	for _, r := range c.ordered {
		if r.saved || r.Declared {
			continue
		}
		if hidden := c.relations[HiddenPrefix+r.Name]; hidden != nil && hidden.Open {
			c.errorf(r.Span, "this package is not the built-in pack %s, which would not see these rows; choose another name, and write %s", r.owner, r.Name)
		}
	}
}

const privateByDefault = "private_by_default"

// privatePackages returns those that show only the relations that they document.
func (c *compiler) privatePackages() map[string]bool {
	private := map[string]bool{}
	for _, file := range c.files {
		for _, descr := range file.Package.Args {
			if descr.Name == privateByDefault {
				private[file.Package.Name] = true
			} else if strings.HasPrefix(descr.Name, "priv") {
				c.warnf(descr.Span, "%s means nothing on a package; did you mean %s?", descr.Name, privateByDefault)
			}
		}
	}
	return private
}

func (c *compiler) newRelation(pkg string, atom syntax.Term) *Relation {
	r := &Relation{Name: qualify(pkg, atom.Name), Span: atom.Span, owner: pkg}
	for i, arg := range atom.Args {
		name := arg.Name
		if arg.Kind != syntax.Variable || name == "_" || slices.Contains(r.Columns, name) {
			name = fmt.Sprint("Column", i+1)
		}
		r.Columns = append(r.Columns, name)
	}
	if strings.HasPrefix(atom.Name, ":") {
		c.errorf(atom.Span, "names that start with a colon are kept for built-in predicates")
	}
	c.setWidth(r)
	return c.define(r)
}

func (c *compiler) setWidth(r *Relation) {
	if r.Types = make([]builtin.Type, max(len(r.Columns), 1)); len(r.Columns) > columns.Max {
		c.errorf(r.Span, "%d columns are more than the limit of %d", len(r.Columns), columns.Max)
	}
}

func (c *compiler) declare(pkg string, decl *syntax.Decl) *Relation {
	name := decl.Atom.Name
	switch earlier := c.find(pkg, name); {
	case earlier != nil && earlier.Global:
		c.errorf(decl.Atom.Span, "%s is a built-in relation; choose another name", name)
		return nil
	case earlier != nil:
		c.errorf(decl.Atom.Span, "%s is already declared at %s", name, earlier.Span.Position())
		return nil
	case packageOf(qualify(pkg, name)) != pkg:
		c.errorf(decl.Atom.Span, "only package %s can declare %s", packageOf(name), name)
		return nil
	}
	r := c.newRelation(pkg, decl.Atom)
	r.Declared, r.lexicon = true, c.lexicon
	for i, arg := range decl.Atom.Args {
		if arg.Name != r.Columns[i] && arg.Name != "_" {
			c.errorf(arg.Span, "each column of a declaration is a variable of its own")
		}
	}
	for _, bound := range decl.Bounds {
		if len(bound) != len(r.Columns) {
			c.errorf(decl.Atom.Span, "%s has %s, but a bound lists %s", name, Count(len(r.Columns), "column"), Count(len(bound), "type"))
			continue
		}
		r.bounds = append(r.bounds, bound)
		for i, term := range bound {
			if r.Typed = true; c.namesType(pkg, term) {
				r.shapes = make([]*shape, len(bound)) // readTypes fills it in
			} else {
				r.Types[i] |= c.boundType(pkg, term)
			}
		}
	}
	return r
}

// Count writes a number with its noun.
func Count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

var descriptors = []string{"doc", "example", "arg", "open", "private", "escaped", "deferred", "mode", "fundep", "merge", "graph", "demand", "words",
	"constant", "enum", "union", "record", "parameter", "instance", "widen", "narrow",
	"public", "extensional", "name", "synthetic", "desugared"}

func (c *compiler) readDescriptors(r *Relation, decl *syntax.Decl) {
	var modes []columns.Set
	deferred := false
	for _, descr := range decl.Descr {
		switch descr.Name {
		case "doc":
			r.Doc = strings.Join(c.texts(descr), "\n")
		case "example":
			r.Example = strings.Join(c.texts(descr), " ")
		case "open":
			r.Open = true
		case "escaped":
			r.Escaped = true
		case "private":
			r.Private = true
		case "public":
			r.public = true
		case "extensional":
			r.extensional = true
		case "deferred":
			deferred = true
		case "mode":
			modes = append(modes, c.readMode(r, descr))
		case "demand":
			r.undemanded = columns.All(r.Width())
			for _, list := range descr.Args {
				r.undemanded &^= c.columnList(r, list)
			}
		case "parameter":
			c.readParameter(r, descr)
		case "instance":
			c.readInstance(r, descr)
		case "constant":
			c.readConstant(r, descr)
		case "words":
			c.readWords(r, descr)
		case "graph":
			c.readGraph(r, descr)
		default:
			if !slices.Contains(descriptors, descr.Name) {
				c.errorf(descr.Span, "unknown descriptor %s%s", descr.Name, diag.Suggest(descr.Name, descriptors))
			}
		}
	}
	if deferred {
		if r.Modes = modes; modes == nil {
			r.Modes = []columns.Set{0}
		}
		if r.Graph != nil {
			c.errorf(r.Span, "a graph operator cannot be deferred")
		}
	}
}

func (c *compiler) texts(descr syntax.Term) []string {
	texts := make([]string, len(descr.Args))
	for i, arg := range descr.Args {
		if texts[i] = arg.Value.Symbol; !arg.IsString() {
			c.errorf(arg.Span, "%s takes strings", descr.Name)
		}
	}
	return texts
}

func (c *compiler) readMode(r *Relation, descr syntax.Term) columns.Set {
	var inputs columns.Set
	marks := c.texts(descr)
	for i, mark := range marks {
		if mark == "+" {
			inputs |= 1 << i
		}
		if mark != "+" && mark != "-" && mark != "?" || len(marks) != len(r.Columns) {
			c.errorf(descr.Span, `mode takes "+", "-" or "?" for each of the %s`, Count(len(r.Columns), "column"))
			return 0
		}
	}
	return inputs
}

// operandNames returns the relations that a declaration's descriptors may name.
func operandNames(decl *syntax.Decl) []string {
	var names []string
	for _, descr := range decl.Descr {
		if descr.NamesRelations() || descr.Name == "instance" || descr.Name == "widen" || descr.Name == "narrow" {
			eachTerm(descr.Args, func(arg syntax.Term) {
				if arg.IsString() {
					names = append(names, arg.Value.Symbol)
				}
			})
		}
	}
	return names
}

// The graph operators.
const (
	Dominators = "dominators"
	DepthFirst = "depth_first"
	Forest     = "forest"
	Components = "components"
)

// graphShapes gives the widths of each operator's inputs, and how many of its columns are nodes and numbers.
var graphShapes = map[string]struct {
	inputs         []int
	nodes, numbers int
}{
	Dominators: {[]int{1, 2}, 2, 0},
	DepthFirst: {[]int{1, 2}, 1, 3},
	Forest:     {[]int{1, 2}, 2, 3},
	Components: {[]int{2}, 2, 0},
}

func (c *compiler) readGraph(r *Relation, descr syntax.Term) {
	words := append(c.texts(descr), "")
	shape, known := graphShapes[words[0]]
	if !known || len(descr.Args) != 1+len(shape.inputs) {
		c.errorf(descr.Span, `expected graph("dominators", ROOTS, EDGES), graph("depth_first", ROOTS, EDGES), graph("forest", ROOTS, EDGES) or graph("components", EDGES)`)
		return
	}
	if width := shape.nodes + shape.numbers; len(r.Columns) != width {
		c.errorf(r.Span, "%s gives %s", words[0], Count(width, "column"))
		return
	}
	graph := &Graph{Operator: words[0]}
	for i, width := range shape.inputs {
		at := descr.Args[i+1].Span
		input := c.resolve(r.owner, words[i+1], at)
		if input == nil {
			return
		}
		if len(input.Columns) != width {
			c.errorf(at, "%s must have %s", input.Name, Count(width, "column"))
			return
		}
		graph.Roots, graph.Edges = graph.Edges, input
	}
	r.Graph = graph
}

func (c *compiler) checkGraph(r *Relation) {
	if r.Graph != nil && slices.ContainsFunc(r.Operands(), (*Relation).Deferred) {
		c.errorf(r.Span, "a graph operator cannot read a deferred relation")
	}
}

func (c *compiler) columnList(r *Relation, list syntax.Term) columns.Set {
	var listed columns.Set
	if list.Name != "fn:list" {
		c.errorf(list.Span, "expected a list of columns, such as [%s]", strings.Join(r.Columns, ", "))
	}
	for _, item := range list.Args {
		if at := slices.Index(r.Columns, item.Name); at >= 0 {
			listed |= 1 << at
		} else {
			c.errorf(item.Span, "%s is not a column of %s", item.Span.Text(), r.Name)
		}
	}
	return listed
}
