package ir

import (
	"slices"
	"sort"
	"strings"
)

// Users returns the functions and the numbered metadata nodes whose text may name a global, and decodes nothing.
// The headers of globals are not among them.
func (m *Module) Users(global Ref) (users []Ref) {
	name := plainName(m.Globals[global.Index()].Name)
	for _, offsets := range m.globalUses {
		for _, at := range offsets {
			if !m.namesAt(int(at)+1, name) {
				continue
			}
			if user := m.holder(at); user != 0 {
				users = append(users, user)
			}
		}
	}
	return slices.Compact(users)
}

// plainName is the same for all the ways to write a name, and for few others.
func plainName(written string) string { return strings.TrimLeft(Unquote(written), "0") }

func (m *Module) namesAt(start int, name string) bool {
	switch c := byteAt(m.Text, start); {
	case c == '"':
		return plainName(m.Text[start:skipString(m.Text, start)]) == name // the outline's scan has found its end
	case isDigit(c):
		return plainName(m.Text[start:skipDigits(m.Text, start)]) == name
	}
	return strings.HasPrefix(m.Text[start:], name) && !nameBytes[byteAt(m.Text, start+len(name))]
}

// holder returns the function whose body holds an offset, or the node that does, or 0.
func (m *Module) holder(at uint32) Ref {
	i := sort.Search(len(m.Globals), func(i int) bool { return m.Globals[i].Span.End > at || m.Globals[i].Span.End == 0 })
	if i < len(m.Globals) && m.Globals[i].Body.Start <= at && at < m.Globals[i].Body.End {
		return MakeRef(KindGlobal, i)
	}
	if i = sort.Search(len(m.Nodes), func(i int) bool { return m.Nodes[i].Span.End > at }); i < len(m.Nodes) && m.Nodes[i].Span.Start <= at {
		return MakeRef(KindNode, i)
	}
	return 0
}
