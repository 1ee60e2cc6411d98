package syntax

import (
	"slices"
	"strings"

	"codeberg.org/TauCeti/mangle-go/ast"
)

// Renamed returns a copy of a file in which every mention of a package is replaced.
func (f *File) Renamed(rename func(pkg string) string) *File {
	relation := func(name string) string {
		if dot := strings.LastIndexByte(name, '.'); dot >= 0 {
			return rename(name[:dot]) + name[dot:]
		}
		return name
	}
	renamed := &File{f.Package, slices.Clone(f.Uses), slices.Clone(f.Decls), slices.Clone(f.Clauses), f.Errors}
	renamed.Package.Name = rename(f.Package.Name)
	for i, use := range f.Uses {
		renamed.Uses[i].Name = rename(use.Name)
	}
	for i := range renamed.Decls {
		decl := &renamed.Decls[i]
		decl.Atom.Name, decl.Descr = relation(decl.Atom.Name), slices.Clone(decl.Descr)
		for j, descr := range decl.Descr {
			decl.Descr[j].Args = slices.Clone(descr.Args)
			for k, arg := range descr.Args {
				if descr.NamesRelations() && arg.IsString() {
					decl.Descr[j].Args[k].Value = ast.String(relation(arg.Value.Symbol))
				}
			}
		}
	}
	for i := range renamed.Clauses {
		clause := &renamed.Clauses[i]
		clause.Head.Name, clause.Body = relation(clause.Head.Name), slices.Clone(clause.Body)
		for j, literal := range clause.Body {
			clause.Body[j].Atom.Name = relation(literal.Atom.Name)
		}
	}
	return renamed
}

// NamesRelations reports whether the strings of a descriptor may be the names of relations.
func (t Term) NamesRelations() bool { return t.Name == "graph" || t.Name == "merge" }
