package logic

import (
	"maps"
	"slices"
	"strings"

	"codeberg.org/TauCeti/mangle-go/ast"

	"github.com/irdl/irdl/engine/internal/builtin"
)

// draft returns what is known of a program that may have errors. It must not be run.
func (c *compiler) draft() *Program {
	program := &Program{Relations: c.relations, Warnings: withoutEchoes(c.messages).Sorted(), Doubts: c.doubts, TypeNames: c.TypeNames}
	for _, file := range c.files {
		program.Malformed = append(program.Malformed, file.Errors...)
	}
	return program
}

// checkWithoutInstances is for files that lack some rules, which may be those of a template.
func (c *compiler) checkWithoutInstances() {
	for _, r := range c.ordered {
		r.incomplete = r.incomplete || r.application != nil
	}
	c.check(0)
}

// Words returns, as literals, the strings and names that a column is known to hold.
// The row has the strings that stand in the other columns, and "" for all else.
func (p *Program) Words(r *Relation, column int, row []string) (literals []string) {
	terms := make([]Term, len(r.Columns))
	for i, text := range row[:min(len(row), len(terms))] {
		terms[i].Constant = &Constant{Value: ast.String(text)}
	}
	var words []word
	switch v := r.vocabularyOf(column, terms); {
	case v == nil:
		words = r.writtenWords(column)
	case v.Source != "" && p.Relations[v.Source] != nil:
		source := p.Relations[v.Source]
		words = append(v.words(), source.writtenWords(slices.Index(source.Columns, v.Column))...)
	default:
		words = v.words()
	}
	for _, w := range words {
		literals = append(literals, w.String())
	}
	for _, shapes := range [][]*shape{r.shapes, r.inferred} {
		if column < len(shapes) && shapes[column] != nil {
			for _, alternative := range shapes[column].alternatives() {
				literals = append(literals, alternative.members...)
			}
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(literals)))
}

// writtenWords returns those that the heads of a relation have in a column. Sentences and tables are none.
func (r *Relation) writtenWords(column int) (words []word) {
	for _, rule := range slices.Concat(r.Facts, r.Rules) {
		switch constant := rule.Head[column].Constant; {
		case constant == nil || strings.ContainsAny(constant.Value.Symbol, " \n"):
		case constant.Value.Type == ast.NameType:
			words = append(words, word{builtin.Name, constant.Value.Symbol})
		case constant.Value.Type == ast.StringType:
			words = append(words, word{builtin.String, constant.Value.Symbol})
		}
	}
	return words
}

// TypeNamesIn lists the types that the bounds of a package can name.
func (p *Program) TypeNamesIn(pkg string) []string {
	names := slices.Concat(slices.Collect(maps.Keys(p.TypeNames.byName)), slices.Collect(maps.Keys(constructedTypes)), []string{"fn:Union"})
	for _, r := range p.Relations {
		if r.defines != nil && (!r.Private || r.owner == pkg) && !strings.HasPrefix(r.Name, HiddenPrefix) {
			names = append(names, "/"+strings.TrimPrefix(r.Name, pkg+"."))
		}
	}
	return slices.Sorted(slices.Values(names))
}

// Keywords are the names that the language itself gives a meaning.
type Keywords struct {
	// Calls are the functions, reducers and predicates.
	Calls                               []string
	Descriptors, Merges, GraphOperators []string
}

// AllKeywords returns each list sorted.
func AllKeywords() Keywords {
	calls := slices.DeleteFunc(slices.Concat(builtin.Names(), connectives, []string{"fn:if", "fn:group_by"}), func(name string) bool { return !strings.Contains(name, ":") })
	return Keywords{slices.Compact(slices.Sorted(slices.Values(calls))), slices.Sorted(slices.Values(descriptors)), builtin.MergeNames(), slices.Sorted(maps.Keys(graphShapes))}
}
