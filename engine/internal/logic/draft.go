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
	for _, w := range p.wordsAt(place{r, column, ""}, terms, map[place]bool{}) {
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

// wordsAt returns the vocabulary of a column, or else what its rules write out or hand on. Sentences and tables are no words.
func (p *Program) wordsAt(at place, row []Term, seen map[place]bool) (words []word) {
	if seen[at] {
		return nil
	}
	seen[at] = true
	if v := at.relation.vocabularyOf(at.column, row); v != nil {
		if source := p.Relations[v.Source]; source != nil {
			words = p.wordsAt(place{source, slices.Index(source.Columns, v.Column), ""}, nil, seen)
		}
		return append(words, v.words()...)
	}
	for _, rule := range slices.Concat(at.relation.Facts, at.relation.Rules) {
		switch term := rule.Head[at.column]; {
		case term.IsVariable():
			if from := slices.IndexFunc(rule.Body, func(p *Premise) bool { return p.Relation != nil && !p.Negated && mentions(p.Args, term.Variable) }); from >= 0 {
				atom := rule.Body[from]
				column := slices.IndexFunc(atom.Args, func(arg Term) bool { return sameTerm(arg, term) })
				words = append(words, p.wordsAt(place{atom.Relation, column, ""}, atom.Args, seen)...)
			}
		case constantType(term.Constant.Value)&anyWord != 0 && term.Constant.Value.Symbol != "" && !strings.ContainsAny(term.Constant.Value.Symbol, " \n"):
			words = append(words, wordOf(term.Constant))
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
