// Package ruletext serves tools that work on the text of rule files: it lays them out, and finds their names.
package ruletext

import (
	"fmt"
	"slices"
	"strings"

	"github.com/irdl/irdl/engine/internal/syntax"
)

// Format lays out a file of rules. It keeps the comments, the kind of line end, and the line breaks
// between premises and between items. If the file does not parse, the error is a diag.List.
func Format(name, text string) (string, error) {
	before, problems := syntax.ParseFile(name, text)
	if len(problems) > 0 {
		return "", problems.Sorted()
	}
	normal := syntax.Normal(text)
	formatted := layOut(normal)
	if formatted != normal {
		if after, problems := syntax.ParseFile(name, formatted); len(problems) > 0 || !sameFile(before, after) {
			return "", fmt.Errorf("%s cannot be laid out without changing its rules; this is a fault of irdl", name)
		}
	}
	if line, _, several := strings.Cut(text, "\n"); several && strings.HasSuffix(line, "\r") {
		formatted = strings.ReplaceAll(formatted, "\n", "\r\n")
	}
	return formatted, nil
}

func sameFile(a, b *syntax.File) bool {
	return sameTerm(a.Package, b.Package) && sameTerms(a.Uses, b.Uses) &&
		slices.EqualFunc(a.Decls, b.Decls, sameDecl) && slices.EqualFunc(a.Clauses, b.Clauses, sameClause)
}

func sameDecl(a, b syntax.Decl) bool {
	return sameTerm(a.Atom, b.Atom) && sameTerms(a.Descr, b.Descr) && slices.EqualFunc(a.Bounds, b.Bounds, sameTerms)
}

func sameClause(a, b syntax.Clause) bool {
	return sameTerm(a.Head, b.Head) && slices.EqualFunc(a.Transforms, b.Transforms, sameTransform) &&
		slices.EqualFunc(a.Body, b.Body, func(a, b syntax.Literal) bool { return a.Negated == b.Negated && sameTerm(a.Atom, b.Atom) })
}

func sameTransform(a, b syntax.Transform) bool {
	return (a.Do == nil) == (b.Do == nil) && (a.Do == nil || sameTerm(*a.Do, *b.Do)) &&
		slices.EqualFunc(a.Lets, b.Lets, func(a, b syntax.Let) bool { return sameTerm(a.Variable, b.Variable) && sameTerm(a.Value, b.Value) })
}

func sameTerms(a, b []syntax.Term) bool { return slices.EqualFunc(a, b, sameTerm) }

func sameTerm(a, b syntax.Term) bool {
	return a.Kind == b.Kind && a.Name == b.Name && a.Value == b.Value && sameTerms(a.Args, b.Args)
}
