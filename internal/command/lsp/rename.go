package lsp

import (
	"context"
	"regexp"
	"slices"
	"strings"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/irdl/irdl/engine/ruletext"
)

// bareSpan returns the part of a mention that a new name replaces: all but its package.
func (o occurrence) bareSpan() ruletext.Span {
	return ruletext.Span{Start: o.End - len(bareName(o.Name)), End: o.End}
}

// renameTarget refuses what is not the user's to rename.
func (s *server) renameTarget(params protocol.TextDocumentPositionParams) (target, error) {
	t, err := s.targetOf(params)
	if err != nil {
		return t, err
	}
	switch of, ok := t.relation(); {
	case t.builtIn || ok && t.unit.isBuiltIn(of):
		return t, refusal("this is built in, so it cannot be renamed")
	case t.mention.Role == ruletext.Variable:
	case !ok:
		return t, refusal("only relations and variables can be renamed")
	case len(t.unit.definitions(of)) == 0:
		return t, refusal("%s is defined nowhere", of.name)
	}
	return t, nil
}

func (s *server) PrepareRename(_ context.Context, params *protocol.PrepareRenameParams) (protocol.PrepareRenameResult, error) {
	t, err := s.renameTarget(params.TextDocumentPositionParams)
	if err != nil {
		return nil, err
	}
	span := occurrence{t.file, t.mention}.bareSpan()
	if !span.Touches(t.offset) { // editors want the cursor within the range
		span.Start = t.offset
	}
	return &protocol.PrepareRenamePlaceholder{Range: t.rangeOf(span), Placeholder: bareName(t.mention.Name)}, nil
}

func (s *server) Rename(_ context.Context, params *protocol.RenameParams) (*protocol.WorkspaceEdit, error) {
	t, err := s.renameTarget(params.TextDocumentPositionParams)
	if err != nil {
		return nil, err
	}
	s.workspace.find() // a file that is missed would break
	found, name := t.occurrences(t.readers), params.NewName
	of, isRelation := t.relation()
	if isRelation {
		name = strings.TrimPrefix(name, packageOf(of.name)+".")
	}
	switch {
	case name == bareName(t.mention.Name):
	case isRelation:
		err = s.checkRelationName(t.unit.definitions(of)[0], name, found)
	default:
		err = checkVariableName(t.statement(), name)
	}
	if err != nil {
		return nil, err
	}
	changes := map[uri.URI][]protocol.TextEdit{}
	for _, o := range found {
		changes[o.uri] = append(changes[o.uri], protocol.TextEdit{Range: o.rangeOf(o.bareSpan()), NewText: name})
	}
	return &protocol.WorkspaceEdit{Changes: changes}, nil
}

func checkVariableName(in ruletext.Statement, name string) error {
	if valid, _ := regexp.MatchString(`^[A-Z][A-Za-z0-9]*$`, name); !valid || slices.Contains(reservedWords, name) { // the pattern is sound
		return refusal("%q cannot name a variable: start with a capital, go on with letters and digits, and take no keyword", name)
	}
	if slices.ContainsFunc(in.Mentions, func(m ruletext.Mention) bool { return m.Role == ruletext.Variable && m.Name == name }) {
		return refusal("this statement already has a variable %s", name)
	}
	return nil
}

var reservedWords = strings.Fields("Decl Package Use bound descr do inclusion let now opt temporal")

// checkRelationName refuses a name by which some occurrence would mean something else.
func (s *server) checkRelationName(definition site, name string, found []occurrence) error {
	if valid, _ := regexp.MatchString(`^[a-z]\w*$`, name); !valid || slices.Contains(reservedWords, name) { // the pattern is sound
		return refusal("%q cannot name a relation: start with a small letter, go on with letters, digits and _, and take no keyword", name)
	}
	u := s.workspace.unitOf(definition.file)
	usedAs := func(role ruletext.Role) bool {
		return slices.ContainsFunc(found, func(o occurrence) bool { return o.Role == role })
	}
	switch draft := u.glance(definition.file)(); {
	case name == "applies" || definition.Head.Name == "applies":
		return refusal("a package lists its targets in the relation applies, so no other can take or lose that name")
	case len(u.definitions(u.resolve(definition.file, name))) > 0:
		return refusal("there is already a relation %s", name)
	case (usedAs(ruletext.Called) || slices.Contains(definition.Descriptors, "constant")) &&
		(slices.Contains(keywords().Calls, "fn:"+name) || slices.Contains(keywords().Calls, ":"+name)):
		return refusal("fn:%s is a built-in function", name)
	case usedAs(ruletext.Merge) && slices.Contains(keywords().Merges, name):
		return refusal("%s is a built-in merge", name)
	case definition.DefinesType() && draft != nil && slices.Contains(draft.Types(definition.pkg), "/"+name):
		return refusal("/%s is a built-in type", name)
	}
	return nil
}
