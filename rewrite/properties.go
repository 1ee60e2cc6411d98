package rewrite

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/irdl/irdl/diag"
	"github.com/irdl/irdl/engine/value"
	"github.com/irdl/irdl/ir"
)

// setting is the wish for one property or flag: its text, or "" for none.
type setting struct {
	row        *row
	name, text string
}

// settings holds the wishes for each global or instruction, by name.
type settings map[ir.Ref]map[string]setting

// imply adds a wish that follows from another edit. One that is there already wins.
func (s settings) imply(owner ir.Ref, wish setting) {
	if s[owner] == nil {
		s[owner] = map[string]setting{}
	}
	if _, stated := s[owner][wish.name]; !stated {
		s[owner][wish.name] = wish
	}
}

// propertyForms shows how each property is written: _ is its value, and "_" that in quotes.
var propertyForms = map[string]string{
	"linkage": "_", "visibility": "_", "dll_storage": "_", "cc": "_", "thread_local": "thread_local(_)", "addrspace": "addrspace(_)",
	"section": `section "_"`, "partition": `partition "_"`, "code_model": `code_model "_"`, "gc": `gc "_"`, "comdat": "", "align": "align _",
	"predicate": "_", "operation": "_", "ordering": "_", "failure_ordering": "_", "syncscope": `syncscope("_")`,
}

// rivals lists the flags that exclude each other.
var rivals = [][]string{{"dso_local", "dso_preemptable"}, {"unnamed_addr", "local_unnamed_addr"}, {"tail", "musttail", "notail"}}

// collectSettings reads the wishes of the rows, and adds those that follow from them.
func (e *editor) collectSettings() {
	var owners []ir.Ref
	for _, rows := range e.byFirstCell(setsProperty, dropsProperty, setsFlag, dropsFlag) {
		owner := e.editableTarget(rows, ir.KindInst, ir.KindGlobal)
		if owner == 0 {
			continue
		}
		for _, r := range rows {
			if wish, ok := e.settingOf(r, owner); ok && e.claim(r, subject{owner, "setting", wish.name}, wish.text) {
				e.settings.imply(owner, wish)
			}
		}
		owners = append(owners, owner)
	}
	for _, owner := range owners {
		for _, name := range slices.Sorted(maps.Keys(e.settings[owner])) {
			e.implySettings(owner, e.settings[owner][name])
		}
	}
}

func (e *editor) settingOf(r *row, owner ir.Ref) (wish setting, ok bool) {
	wish = setting{row: r, name: e.values.Text(r.cells[1])}
	form, known := propertyForms[wish.name]
	switch isFlag := r.relation == setsFlag || r.relation == dropsFlag; {
	case isFlag && known:
		e.fail(r, "%s is a property; use edit.set_property or edit.drop_property", wish.name)
		return wish, false
	case isFlag && !isWord(wish.name):
		e.fail(r, "a flag is one word, such as \"nsw\" or \"dso_local\"")
		return wish, false
	case !isFlag && !known:
		e.fail(r, "there is no property %q to edit%s", wish.name, diag.Suggest(wish.name, slices.Sorted(maps.Keys(propertyForms))))
		return wish, false
	case r.relation == setsFlag:
		wish.text = wish.name
	case r.relation == setsProperty:
		wish.text = e.propertyText(r, owner, wish.name, form)
	}
	if wish.name == "linkage" && owner.Kind() == ir.KindGlobal && cmp.Or(wish.text, "external") == "external" {
		// A variable is a declaration if it has the word, and all else goes without.
		if g := e.global(owner); g.Kind == ir.Variable && !g.Defined() {
			wish.text = "external"
		} else {
			wish.text = ""
		}
	}
	return wish, true
}

func isWord(text string) bool {
	return text != "" && strings.Trim(text, "abcdefghijklmnopqrstuvwxyz0123456789_") == ""
}

func (e *editor) propertyText(r *row, owner ir.Ref, name, form string) string {
	content := e.data(r, r.cells[2])
	switch before, after, _ := strings.Cut(strings.TrimPrefix(form, name), "_"); {
	case name == "comdat" && owner.Kind() == ir.KindGlobal:
		e.needComdat(r, ir.QuoteName(content), "any")
		return e.comdatText(owner, ir.QuoteName(content))
	case strings.HasSuffix(before, `"`):
		return name + before[:len(before)-1] + ir.Quote(content) + after[1:]
	case !isWord(content):
		e.fail(r, "the %s must be one word or number, not %s", name, shorten(e.values.Literal(r.cells[2])))
		return ""
	case name == "thread_local" && content == "generaldynamic":
		return name
	case form == "_":
		return content
	default:
		return name + before + content + after
	}
}

// data spells a text that is a name or a string, and no IR.
func (e *editor) data(r *row, id value.ID) string {
	if items := e.values.Items(id); e.values.Kind(id) == value.List && len(items) == 2 &&
		(items[0] == e.values.Name("/quote") || items[0] == e.values.Name("/global")) {
		id = items[1]
	}
	return speller{e, r, 0}.plain(id)
}

func isLocalLinkage(word string) bool { return word == "internal" || word == "private" }

func (e *editor) implySettings(owner ir.Ref, wish setting) {
	drop := func(names ...string) {
		for _, name := range names {
			e.settings.imply(owner, setting{wish.row, name, ""})
		}
	}
	switch {
	case wish.name == "linkage" && isLocalLinkage(wish.text):
		drop("visibility", "dll_storage", "comdat")
	case wish.name == "linkage" && wish.text == "available_externally":
		drop("comdat")
	case wish.name == "cc" && owner.Kind() == ir.KindGlobal:
		for _, call := range e.directCalls(owner) {
			e.settings.imply(call, wish)
		}
	case wish.text != "":
		for _, flags := range rivals {
			if slices.Contains(flags, wish.name) {
				drop(flags...)
			}
		}
	}
}
