package lsp

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"go.lsp.dev/protocol"

	"github.com/irdl/irdl/engine"
	"github.com/irdl/irdl/engine/ruletext"
	"github.com/irdl/irdl/internal/command/reference"
	"github.com/irdl/irdl/internal/lazy"
	"github.com/irdl/irdl/rules"
)

func (s *server) Hover(_ context.Context, params *protocol.HoverParams) (*protocol.Hover, error) {
	t, err := s.targetOf(params.TextDocumentPositionParams)
	if err != nil {
		return nil, err
	}
	var text string
	switch of, isRelation := t.relation(); {
	case isRelation:
		text = t.aboutRelation(of)
	case t.mention.Role == ruletext.Variable:
		text = t.aboutVariable()
	case t.mention.Role == ruletext.Called:
		text = cmp.Or(manualEntry("fn:"+t.mention.Name), manualEntry(":"+t.mention.Name)) // a predicate, as a condition
	case t.mention.Role == ruletext.Predicate || t.mention.Role == ruletext.Descriptor:
		text = manualEntry(t.mention.Name)
	case t.mention.Role == ruletext.Package:
		if main := t.mainFile(); main != nil {
			text = plain(rules.OpeningComment(main.text))
		}
	}
	if text == "" {
		return nil, nil
	}
	return &protocol.Hover{Contents: &protocol.MarkupContent{Kind: protocol.MarkupKindMarkdown, Value: text}, Range: new(t.rangeOf(t.mention.Span))}, nil
}

func (t target) aboutRelation(of symbol) string {
	relation, ok := t.unit.describe(t.file, of)
	if !ok {
		return ""
	}
	if sites := t.unit.definitions(of); relation.Doc == "" && len(sites) > 0 {
		relation.Doc = sites[0].index().CommentAbove(sites[0].Statement)
	}
	label, _ := signature(relation)
	paragraphs := []string{code(label)}
	for line := range strings.Lines(relation.Doc) {
		paragraphs = append(paragraphs, plain(strings.TrimSpace(line)))
	}
	if relation.Open {
		paragraphs = append(paragraphs, "Open: other packages may add to it.")
	}
	if relation.Deferred {
		paragraphs = append(paragraphs, "Deferred: it is evaluated where it is called.")
	}
	if rows, known := t.unit.counts[of.name]; known {
		paragraphs = append(paragraphs, plain(strings.TrimSpace(rows.label()+". "+rows.failure)))
	}
	if relation.Example != "" {
		paragraphs = append(paragraphs, "Example:", code(relation.Example))
	}
	return strings.Join(paragraphs, "\n\n")
}

// aboutVariable lists the columns in which it stands.
func (t target) aboutVariable() string {
	var lines []string
	for _, o := range t.occurrences(nil) {
		if relation, ok := t.unit.describe(t.file, t.unit.resolve(t.file, o.In)); ok && o.Column < len(relation.Columns) {
			column := relation.Columns[o.Column]
			lines = append(lines, fmt.Sprintf("%s: %s  # in %s", column.Name, column.Type, relation.Name))
		}
	}
	if lines == nil {
		return ""
	}
	return code(strings.Join(lines, "\n"))
}

// signature returns a relation with the types of its columns, and the part of that for each column.
func signature(relation engine.Declaration) (label string, columns []string) {
	for _, column := range relation.Columns {
		columns = append(columns, column.Name+": "+column.Type)
	}
	return relation.Name + "(" + strings.Join(columns, ", ") + ")", columns
}

func (s *server) SignatureHelp(_ context.Context, params *protocol.SignatureHelpParams) (*protocol.SignatureHelp, error) {
	t, err := s.targetOf(params.TextDocumentPositionParams)
	if err != nil {
		return nil, err
	}
	atom := t.index().CursorAt(t.offset).Atom
	of, ok := t.relationOfAtom(atom)
	if !ok {
		return nil, nil
	}
	relation, known := t.unit.describe(t.file, of)
	if !known {
		return nil, nil
	}
	label, columns := signature(relation)
	help := protocol.SignatureInformation{Label: label, Documentation: protocol.String(relation.Doc)}
	for _, column := range columns {
		help.Parameters = append(help.Parameters, protocol.ParameterInformation{Label: protocol.String(column)})
	}
	return &protocol.SignatureHelp{Signatures: []protocol.SignatureInformation{help}, ActiveParameter: protocol.NewNullable(uint32(atom.Index))}, nil
}

func (t target) relationOfAtom(atom ruletext.Atom) (symbol, bool) {
	m := ruletext.Mention{Role: ruletext.Read, Name: atom.Name}
	if name, called := strings.CutPrefix(atom.Name, "fn:"); called {
		m = ruletext.Mention{Role: ruletext.Called, Name: name}
	}
	of, ok := t.unit.relationOf(t.file, m)
	return of, ok && m.Name != ""
}

// manualEntry describes a function, a predicate or a descriptor.
func manualEntry(name string) string {
	for _, keyword := range reference.Keywords() {
		if keyword.Name() == name {
			return keyword.Markdown()
		}
	}
	return ""
}

var markup = lazy.Regexp("[\\\\`*_<>\\[\\]&|~#]")

// plain keeps a user's text from being read as Markdown.
func plain(text string) string { return markup().ReplaceAllString(text, `\$0`) }

// code returns a block of Markdown, with a fence that the text cannot close.
func code(text string) string {
	fence := "```"
	for strings.Contains(text, fence) {
		fence += "`"
	}
	return fence + "mangle\n" + text + "\n" + fence
}
