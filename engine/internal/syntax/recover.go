package syntax

import (
	"slices"
	"unicode/utf8"
)

// Recover parses the well-formed statements of a file, and keeps the Errors of the others.
func Recover(name, text string) *File {
	source := newSource(name, func() string { return text })
	file, text := &File{}, source.text()
	offset, characters := 0, 0
	for i, tokens := range Scan(text) {
		characters += utf8.RuneCountInString(text[offset:tokens[0].Offset])
		offset = tokens[0].Offset
		// parse adds the statement, as far as one of its tokens, to a copy of the file.
		parse := func(last Token, ending string) (File, *parser) {
			longer, p := *file, newParserAt(source, characters, text[offset:last.End()]+ending)
			p.end = "end of the statement"
			p.statements(&longer, i == 0)
			return longer, p
		}
		longer, p := parse(tokens[len(tokens)-1], "\n")
		if len(p.errors) == 0 {
			*file = longer
			continue
		}
		file.Errors = append(file.Errors, p.errors...)
		if i == 0 && tokens[0].Is("Package") && len(tokens) > 1 && tokens[1].Kind == NameToken {
			longer, _ = parse(tokens[1], "!")
			file.Package = longer.Package
		} else if arrow := slices.IndexFunc(tokens, Token.IsArrow); arrow > 0 && tokens[0].Kind == NameToken {
			if longer, p = parse(tokens[arrow-1], "."); len(p.errors) == 0 {
				file.Clauses = longer.Clauses
				file.Clauses[len(file.Clauses)-1].Broken = true
			}
		}
	}
	return file
}

// Outline returns the file with one Broken clause in the place of the facts and rules of each relation.
func (f *File) Outline() *File {
	outline, seen := &File{Package: f.Package, Uses: f.Uses, Decls: f.Decls}, map[string]bool{}
	for _, clause := range f.Clauses {
		if !seen[clause.Head.Name] {
			seen[clause.Head.Name] = true
			outline.Clauses = append(outline.Clauses, Clause{Head: clause.Head, Span: clause.Span, Broken: true})
		}
	}
	return outline
}
