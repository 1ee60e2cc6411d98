package logic

import (
	"strings"

	"github.com/irdl/irdl/engine/internal/syntax"
)

// references visits each relation that a file's rules and declarations make another depend on, by the names
// that they have in the file. A head depends on itself. With types, each name in a declaration may be that of a type.
func (c *compiler) references(file *syntax.File, types bool, visit func(from, to string)) {
	pkg, from := file.Package.Name, ""
	note := func(to string) { visit(from, to) }
	for i := range file.Decls {
		decl := &file.Decls[i]
		from = decl.Atom.Name
		for _, name := range operandNames(decl) {
			note(c.meant(pkg, name))
		}
		for j := range decl.Descr {
			c.namesInTerms(pkg, decl.Descr[j].Args, types, note)
		}
		for _, bound := range decl.Bounds {
			c.namesInTerms(pkg, bound, types, note)
		}
	}
	for clause := range c.activeClauses(file) {
		from = clause.Head.Name
		note(from)
		c.namesInClause(pkg, clause, note)
	}
}

func (c *compiler) namesInClause(pkg string, clause *syntax.Clause, note func(name string)) {
	c.namesInTerms(pkg, clause.Head.Args, false, note)
	for i := range clause.Body {
		note(clause.Body[i].Atom.Name)
		c.namesInTerms(pkg, clause.Body[i].Atom.Args, false, note)
	}
	for _, transform := range clause.Transforms {
		for _, let := range transform.Lets {
			c.namesInTerms(pkg, []syntax.Term{let.Value}, false, note)
		}
	}
}

// namesInTerms notes the relations that some terms call as functions or, if asked, may name as types.
func (c *compiler) namesInTerms(pkg string, terms []syntax.Term, types bool, note func(name string)) {
	for i := range terms {
		term := &terms[i]
		if term.Kind == syntax.Apply {
			if c.namesInTerms(pkg, term.Args, types, note); !isBuiltIn(term.Name) {
				note(c.meant(pkg, strings.TrimPrefix(term.Name, "fn:")))
			}
		} else if types && isName(*term) && c.TypeNames.byName[term.Value.Symbol] == 0 {
			note(c.meant(pkg, term.Value.Symbol[1:]))
		}
	}
}
