package lsp

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"go.lsp.dev/protocol"

	"github.com/irdl/irdl/engine"
	"github.com/irdl/irdl/engine/ruletext"
)

// completion gathers what may be written at a cursor, the likeliest first.
type completion struct {
	target
	cursor ruletext.Cursor
	// typed is what an item must contain, in small letters.
	typed    string
	snippets bool
	items    []protocol.CompletionItem
	offered  map[string]bool
}

func (s *server) Completion(_ context.Context, params *protocol.CompletionParams) (protocol.CompletionResult, error) {
	t, err := s.targetOf(params.TextDocumentPositionParams)
	if err != nil {
		return nil, err
	}
	c := &completion{target: t, cursor: t.index().CursorAt(t.offset), items: []protocol.CompletionItem{}, offered: map[string]bool{}}
	if c.cursor.Slot != ruletext.NoSlot {
		c.typed = strings.ToLower(strings.TrimLeft(t.text[c.cursor.Word.Start:t.offset], "\"'`"))
		c.snippets = s.abilities.snippets && !strings.HasPrefix(strings.TrimLeft(t.text[t.offset:], "abcdefghijklmnopqrstuvwxyz0123456789_"), "(")
		c.gather()
	}
	// The items depend on what is typed, so the editor must ask again.
	return &protocol.CompletionList{IsIncomplete: true, Items: c.items}, nil
}

func (c *completion) gather() {
	switch c.cursor.Slot {
	case ruletext.HeadSlot:
		c.relations("", func(r engine.Declaration) bool { return r.Open || c.owns(r) })
		c.add(protocol.CompletionItemKindKeyword, "Decl", "Use", "Package")
	case ruletext.PremiseSlot:
		c.variables()
		c.relations("", func(engine.Declaration) bool { return true })
		c.calls(":")
	case ruletext.ValueSlot:
		c.values()
	case ruletext.DescriptorSlot:
		c.documented(keywords().Descriptors)
	case ruletext.TypeSlot:
		for draft := range c.unit.drafts(c.file) {
			c.add(protocol.CompletionItemKindClass, draft.Types(c.pkg)...)
		}
	case ruletext.PackageSlot:
		c.add(protocol.CompletionItemKindModule, c.unit.library.Packages()...)
	case ruletext.MergeSlot:
		c.strings(keywords().Merges)
		c.relationStrings(func(r engine.Declaration) bool { return r.Deferred && c.owns(r) })
	case ruletext.OperatorSlot:
		c.strings(keywords().GraphOperators)
	case ruletext.RelationSlot:
		c.relationStrings(func(engine.Declaration) bool { return true })
	case ruletext.BlockSlot:
		c.add(protocol.CompletionItemKindKeyword, "descr", "bound")
	case ruletext.TransformSlot:
		c.add(protocol.CompletionItemKindKeyword, "let", "do")
	case ruletext.GroupSlot:
		c.documented([]string{"fn:group_by"})
	case ruletext.NoSlot:
	}
}

// offer adds an item and returns it, unless it is there already or does not fit what is typed.
func (c *completion) offer(kind protocol.CompletionItemKind, label string) *protocol.CompletionItem {
	if c.offered[label] || !strings.Contains(strings.ToLower(label), c.typed) || c.cursor.InString && !strings.HasPrefix(label, `"`) {
		return nil
	}
	c.offered[label] = true
	c.items = append(c.items, protocol.CompletionItem{Label: label, Kind: kind, SortText: protocol.NewOptional(fmt.Sprintf("%05d", len(c.items))),
		TextEdit: c.edit(label)})
	return &c.items[len(c.items)-1]
}

func (c *completion) edit(text string) *protocol.TextEdit {
	return &protocol.TextEdit{Range: c.rangeOf(c.cursor.Word), NewText: text}
}

func (c *completion) add(kind protocol.CompletionItemKind, labels ...string) {
	for _, label := range labels {
		c.offer(kind, label)
	}
}

func (c *completion) strings(texts []string) {
	for _, text := range texts {
		c.offer(protocol.CompletionItemKindEnumMember, `"`+text+`"`)
	}
}

func (c *completion) documented(names []string) {
	for _, name := range names {
		if item := c.offer(protocol.CompletionItemKindFunction, name); item != nil {
			item.Documentation = &protocol.MarkupContent{Kind: protocol.MarkupKindMarkdown, Value: manualEntry(name)}
		}
	}
}

// calls offers the built-in functions or predicates, by the start of their names.
func (c *completion) calls(prefix string) {
	if c.typed != "" {
		c.documented(slices.DeleteFunc(slices.Clone(keywords().Calls), func(name string) bool { return !strings.HasPrefix(name, prefix) }))
	}
}

func (c *completion) values() {
	if of, ok := c.relationOfAtom(c.cursor.Column); ok {
		for _, draft := range []*engine.Draft{c.unit.glance(c.file)(), c.unit.reviewed, c.unit.builtInDraft(of)} {
			if draft != nil {
				c.add(protocol.CompletionItemKindEnumMember, draft.Words(of.name, c.cursor.Column.Index, c.cursor.Column.Strings)...)
			}
		}
		if relation, _ := c.unit.describe(c.file, of); c.cursor.Atom.Name == c.cursor.Column.Name && c.cursor.Column.Index < len(relation.Columns) {
			column := relation.Columns[c.cursor.Column.Index]
			if item := c.offer(protocol.CompletionItemKindField, column.Name); item != nil {
				item.Detail.Set(column.Type)
			}
		}
	}
	if typed := c.slice(c.cursor.Word); strings.HasPrefix(typed, "/") && len(c.items) == 0 { // the user's own, such as a flow's
		c.add(protocol.CompletionItemKindEnumMember, slices.DeleteFunc(c.index().Names(), func(name string) bool { return name == typed })...)
	}
	c.variables()
	if c.calls("fn:"); strings.HasPrefix(c.typed, "fn:") {
		c.documented([]string{"fn:lt", "fn:le", "fn:gt", "fn:ge"})
		c.relations("fn:", func(r engine.Declaration) bool { return len(r.Columns) > 0 })
	}
}

func (c *completion) variables() {
	for _, m := range c.cursor.Statement.Mentions {
		if m.Role == ruletext.Variable && !m.Touches(c.offset) {
			c.offer(protocol.CompletionItemKindVariable, m.Name)
		}
	}
}

func (c *completion) owns(r engine.Declaration) bool {
	return r.Position.File != "" && packageOf(r.Name) == c.pkg
}

// visible returns the relations that the file can read, its own first and under their bare names.
// Until something is typed, the other packs' are left out: their names stand for them.
func (c *completion) visible(wanted func(engine.Declaration) bool) []engine.Declaration {
	var own, others []engine.Declaration
	typed := strings.TrimPrefix(c.typed, "fn:")
	fits := func(name string) bool {
		return (typed != "" || packageOf(name) == c.pkg || packageOf(name) == "") && strings.Contains(strings.ToLower(name), typed)
	}
	for i, get := range []func() *engine.Draft{c.unit.glance(c.file), c.unit.catalogue} {
		if get() == nil {
			continue
		}
		for _, r := range get().DeclarationsNamed(fits) {
			switch {
			case !wanted(r) || strings.HasPrefix(r.Name, engine.HiddenPrefix):
			case !c.owns(r):
				if !r.Private {
					others = append(others, r)
				}
			case i == 0: // the catalogue's may be stale
				r = c.unit.withInferredTypes(r)
				r.Name = bareName(r.Name)
				own = append(own, r)
			}
		}
	}
	return append(own, others...)
}

func (c *completion) relationStrings(wanted func(engine.Declaration) bool) {
	for _, r := range c.visible(wanted) {
		c.strings([]string{r.Name})
	}
}

// relations offers them as atoms or, after a prefix, as functions.
func (c *completion) relations(prefix string, wanted func(engine.Declaration) bool) {
	for _, r := range c.visible(wanted) {
		item := c.offer(protocol.CompletionItemKindFunction, prefix+r.Name)
		if item == nil {
			continue
		}
		label, _ := signature(r)
		item.Detail, item.Documentation = protocol.NewOptional(label), protocol.String(r.Doc)
		if prefix != "" {
			r.Columns = r.Columns[:len(r.Columns)-1]
		}
		if c.snippets {
			item.TextEdit, item.InsertTextFormat = c.edit(item.Label+placeholders(r.Columns)), protocol.InsertTextFormatSnippet
		}
	}
	if c.typed == "" {
		for _, pkg := range c.unit.library.Packages() {
			c.offer(protocol.CompletionItemKindModule, pkg+".")
		}
	}
}

func placeholders(columns []engine.Column) string {
	stops := make([]string, len(columns))
	for i, column := range columns {
		stops[i] = fmt.Sprintf("${%d:%s}", i+1, column.Name)
	}
	return "(" + strings.Join(stops, ", ") + ")"
}
