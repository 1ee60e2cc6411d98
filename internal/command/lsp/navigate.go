package lsp

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"
	"strings"

	"go.lsp.dev/protocol"

	"github.com/irdl/irdl/engine/ruletext"
)

// target is the place that a request is about.
type target struct {
	*file
	unit   *unit
	offset int
	// mention is the name there. Its Role is 0 if there is none.
	mention ruletext.Mention
}

func (s *server) targetOf(params protocol.TextDocumentPositionParams) (target, error) {
	f, err := s.files.at(params.TextDocument.URI)
	if err != nil {
		return target{}, err
	}
	t := target{file: f, unit: s.workspace.unitOf(f), offset: f.offset(params.Position)}
	t.mention, _ = f.index().MentionAt(t.offset)
	return t, nil
}

func (t target) relation() (symbol, bool) { return t.unit.relationOf(t.file, t.mention) }

func (t target) statement() ruletext.Statement { return t.index().StatementBefore(t.offset) }

// occurrence is a mention in a file.
type occurrence struct {
	*file
	ruletext.Mention
}

// occurrences returns where a variable stands in its statement, or a relation in some files.
func (t target) occurrences(files func(of symbol) []*file) (found []occurrence) {
	if t.mention.Role == ruletext.Variable {
		for _, m := range t.statement().Mentions {
			if m.Role == ruletext.Variable && m.Name == t.mention.Name {
				found = append(found, occurrence{t.file, m})
			}
		}
	} else if of, ok := t.relation(); ok {
		var inFiles [][]occurrence
		for _, f := range files(of) {
			if in := t.unit.workspace.occurrencesIn(f, of); in != nil {
				inFiles = append(inFiles, in)
			}
		}
		found = slices.Concat(withoutLinks(inFiles)...)
	}
	return found
}

// withoutLinks keeps one name of each file, since an editor would edit it once for each. An open one comes first.
func withoutLinks(inFiles [][]occurrence) (kept [][]occurrence) {
	places := map[string]int{}
	for _, in := range inFiles {
		f := in[0].file
		path := f.name
		if !f.builtIn {
			resolved, _ := filepath.EvalSymlinks(f.name) // a buffer need not be saved
			path = cmp.Or(resolved, f.name)
		}
		if at, seen := places[path]; !seen {
			places[path], kept = len(kept), append(kept, in)
		} else if onDisk := kept[at][0].stamp != nil; onDisk && (f.stamp == nil || f.name == path) {
			kept[at] = in
		}
	}
	return kept
}

func (w *workspace) occurrencesIn(f *file, of symbol) (found []occurrence) {
	bare := bareName(of.name)
	if !strings.Contains(f.text, bare) {
		return nil
	}
	type use struct {
		name string
		role ruletext.Role
	}
	means := map[use]bool{}
	for m := range f.index().Mentions() {
		if m.Name != bare && m.Name != of.name {
			continue
		}
		if _, known := means[use{m.Name, m.Role}]; !known {
			meant, ok := w.unitOf(f).relationOf(f, m)
			// A file may read a pack that only its command line finds.
			means[use{m.Name, m.Role}] = ok && (meant == of || meant == symbol{of.name, ""} && packageOf(of.name) != "")
		}
		if means[use{m.Name, m.Role}] {
			found = append(found, occurrence{f, m})
		}
	}
	slices.SortFunc(found, func(a, b occurrence) int { return a.Start - b.Start })
	return found
}

// isBuiltIn reports whether a relation ships with irdl.
func (u *unit) isBuiltIn(of symbol) bool {
	pack, _ := u.library.Find(packageOf(of.name))
	return of.home == schemaName || pack.BuiltIn && pack.Dir == of.home
}

// readers returns all files that may name a relation.
func (t target) readers(of symbol) []*file {
	files := t.unit.workspace.usersFiles(t.unit)
	if t.unit.isBuiltIn(of) {
		files = append(files, t.unit.workspace.builtInFiles()...)
	}
	return files
}

func locations(found []occurrence) ([]protocol.Location, error) {
	places := make([]protocol.Location, len(found))
	for i, o := range found {
		if o.builtIn && (i == 0 || found[i-1].file != o.file) {
			if err := o.writeCopy(); err != nil {
				return nil, refusal("cannot write a copy of %s for the editor to open: %v", o.name, err)
			}
		}
		places[i] = protocol.Location{URI: o.uri, Range: o.rangeOf(o.Span)}
	}
	return places, nil
}

func (s *server) Definition(_ context.Context, params *protocol.DefinitionParams) (protocol.DefinitionResult, error) {
	t, err := s.targetOf(params.TextDocumentPositionParams)
	if err != nil {
		return nil, err
	}
	var found []occurrence
	if of, ok := t.relation(); ok {
		for _, definition := range t.unit.definitions(of) {
			found = append(found, occurrence{definition.file, definition.Head})
		}
	} else if t.mention.Role == ruletext.Variable {
		found = t.occurrences(nil)[:1]
	} else if main := t.mainFile(); main != nil {
		found = []occurrence{{file: main}}
	}
	places, err := locations(found)
	return protocol.LocationSlice(places), err
}

// mainFile returns the file that is named after the package under the cursor, or else its first, or nil.
func (t target) mainFile() *file {
	pack, ok := t.unit.library.Find(t.mention.Name)
	if !ok || t.mention.Role != ruletext.Package {
		return nil
	}
	files := t.unit.workspace.files.ofPack(pack)
	if at := slices.IndexFunc(files, func(f *file) bool { return filepath.Base(f.name) == pack.Name+".mg" }); at >= 0 {
		return files[at]
	}
	return append(files, nil)[0]
}

func (s *server) References(_ context.Context, params *protocol.ReferenceParams) ([]protocol.Location, error) {
	t, err := s.targetOf(params.TextDocumentPositionParams)
	if err != nil {
		return nil, err
	}
	return locations(slices.DeleteFunc(t.occurrences(t.readers), func(o occurrence) bool {
		return o.Role == ruletext.Declared && !params.Context.IncludeDeclaration
	}))
}

func (s *server) DocumentHighlight(_ context.Context, params *protocol.DocumentHighlightParams) (highlights []protocol.DocumentHighlight, err error) {
	t, err := s.targetOf(params.TextDocumentPositionParams)
	if err != nil {
		return nil, err
	}
	for _, o := range t.occurrences(func(symbol) []*file { return []*file{t.file} }) {
		highlights = append(highlights, protocol.DocumentHighlight{Range: o.rangeOf(o.Span), Kind: protocol.DocumentHighlightKindRead})
		if o.Defines() {
			highlights[len(highlights)-1].Kind = protocol.DocumentHighlightKindWrite
		}
	}
	return highlights, nil
}
